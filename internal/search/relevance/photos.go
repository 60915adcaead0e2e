package main

import (
	"fmt"
	"html"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	captioned     = 0.5 // of the photos; the rest have no text at all
	misleading    = 0.2 // of the captions name another class
	photosPerPage = 20
)

var filler = strings.Fields(`morning evening holiday trip view favourite old new first last summer winter
	weekend north south near far early late quiet busy small large another lovely`)

type photo struct{ file, caption string }

// readPhotos makes a gallery of labelled photos, with generated captions.
func readPhotos(folder string) (corpus, error) {
	c := corpus{name: filepath.Base(folder)}
	classes, err := os.ReadDir(folder)
	if err != nil {
		return c, err
	}
	for _, class := range classes {
		if files, _ := filepath.Glob(filepath.Join(folder, class.Name(), "*.jp*g")); len(files) > 0 {
			c.needs = append(c.needs, need{words: class.Name(), relevant: files, examples: 10})
		}
	}
	if len(c.needs) < 2 {
		return c, fmt.Errorf("%s needs two or more folders of JPEG files", folder)
	}
	c.site = gallery(caption(c.needs))
	return c, nil
}

func caption(classes []need) (photos []photo) {
	random := rand.New(rand.NewPCG(1, 1))
	for i, class := range classes {
		for _, file := range class.relevant {
			words := []string{class.words}
			if random.Float64() < misleading {
				words[0] = classes[(i+1+random.IntN(len(classes)-1))%len(classes)].words
			}
			for range 1 + random.IntN(6) {
				words = append(words, filler[random.IntN(len(filler))])
			}
			if random.Float64() >= captioned {
				words = nil
			}
			photos = append(photos, photo{file, strings.Join(words, " ")})
		}
	}
	random.Shuffle(len(photos), func(i, j int) { photos[i], photos[j] = photos[j], photos[i] })
	return photos
}

// gallery serves the photos under paths that say nothing about them.
func gallery(photos []photo) http.Handler {
	site := http.NewServeMux()
	page := func(path, body string) {
		site.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html>", body) })
	}
	var home strings.Builder
	pages := 0
	for shown := range slices.Chunk(photos, photosPerPage) {
		pages++
		var body strings.Builder
		for i, p := range shown {
			path := fmt.Sprintf("/%d/%d.jpg", pages, i)
			fmt.Fprintf(&body, `<img src="%s" alt="%s">`, path, html.EscapeString(p.caption))
			site.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, p.file) })
		}
		page(fmt.Sprintf("/%d", pages), body.String())
		fmt.Fprintf(&home, `<a href="/%d"></a>`, pages)
	}
	page("/{$}", home.String())
	return site
}
