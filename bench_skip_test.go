package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/disintegration/imaging"

	"bowerbird/crawler"
	"bowerbird/features"
	"bowerbird/internal/curate"
	"bowerbird/internal/meaning"
	"bowerbird/internal/neural"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

var describedFolder = flag.String("described", "", "a collection to which -photos and -scenes were added with siglip2")

const (
	skippingRuns  = 5
	topicShare    = 0.06 // of a site's photos, at most
	photosPerPage = 10
	strayShare    = 0.15 // of an album's photos, which are of any class
	namedShare    = 0.4  // of the photos of -photos, whose captions name their class
)

// An exhibit is a photo for a site.
type exhibit struct{ path, class, caption string }

// BenchmarkSkipping crawls sites on which a described topic is rare, and then has the skipped
// pictures judged as well. It reports the share of model runs saved, and of the accepted pictures
// lost: medians of five runs, each of which shuffles the sites anew and pools all topics.
// "albums" groups the photos by class and has some captions; "bare" has neither.
func BenchmarkSkipping(b *testing.B) {
	model := newReplay(b)
	for name, load := range map[string]func(*testing.B) ([]exhibit, []string){"photos": classExhibits, "scenes": sceneExhibits} {
		for _, layout := range []string{"albums", "bare"} {
			b.Run(name+"/"+layout, func(b *testing.B) {
				exhibits, topics := load(b)
				for b.Loop() {
					var saved, lost []float64
					for run := range uint64(skippingRuns) {
						var sum skipCounts
						for i, topic := range topics {
							dice := rand.New(rand.NewPCG(run, uint64(i)))
							sum.add(crawlSkipping(b, model, topic, arrange(exhibits, topic, layout == "albums", dice)))
						}
						saved, lost = append(saved, 1-sum.runs/sum.pictures), append(lost, sum.lost/sum.accepted)
					}
					b.Logf("saved %.3f, lost %.3f", saved, lost)
					b.ReportMetric(slices.Sorted(slices.Values(saved))[skippingRuns/2], "runs-saved")
					b.ReportMetric(slices.Sorted(slices.Values(lost))[skippingRuns/2], "recall-lost")
				}
			})
		}
	}
}

func classExhibits(b *testing.B) (exhibits []exhibit, topics []string) {
	set, dice := loadPhotoSet(b), rand.New(rand.NewPCG(1, 1))
	for _, class := range slices.Sorted(maps.Keys(set.files)) {
		for _, path := range set.files[class] {
			e := exhibit{path: path, class: class}
			if dice.Float64() < namedShare {
				e.caption = class
			}
			exhibits = append(exhibits, e)
		}
	}
	return exhibits, set.classes
}

// sceneExhibits takes a scene's largest object for its class, and its own caption if it has one.
func sceneExhibits(b *testing.B) (exhibits []exhibit, topics []string) {
	set := loadSceneSet(b)
	var labels map[string]struct{ Captions []string }
	data, err := os.ReadFile(filepath.Join(*sceneFolder, "labels.json"))
	insist(b, cmp.Or(err, json.Unmarshal(data, &labels)))
	for _, path := range slices.Sorted(maps.Keys(set.areas)) {
		e, areas := exhibit{path: path, caption: cmp.Or(labels[filepath.Base(path)].Captions...)}, set.areas[path]
		for _, object := range slices.Sorted(maps.Keys(areas)) {
			if areas[object] > areas[e.class] {
				e.class = object
			}
		}
		exhibits = append(exhibits, e)
	}
	if *onlyClasses != "" {
		return exhibits, strings.Split(*onlyClasses, ",")
	}
	return exhibits, slices.DeleteFunc(set.classes, func(object string) bool { return 10*len(set.files[object]) >= len(exhibits) })
}

// arrange deals the photos onto pages, leaving out so many of the topic's class that it is rare.
func arrange(exhibits []exhibit, topic string, albums bool, dice *rand.Rand) (pages [][]exhibit) {
	piles, room := map[string][]exhibit{}, int(topicShare*float64(len(exhibits)))
	for _, i := range dice.Perm(len(exhibits)) {
		e, pile := exhibits[i], exhibits[i].class
		if e.class == topic {
			if room--; room < 0 {
				continue
			}
		}
		if !albums {
			e.caption, pile = "", ""
		} else if dice.Float64() < strayShare {
			pile = exhibits[dice.IntN(len(exhibits))].class
		}
		piles[pile] = append(piles[pile], e)
	}
	for _, pile := range slices.Sorted(maps.Keys(piles)) {
		pages = slices.AppendSeq(pages, slices.Chunk(piles[pile], photosPerPage))
	}
	dice.Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
	return pages
}

func serveExhibits(pages [][]exhibit) *httptest.Server {
	site, home := http.NewServeMux(), ""
	serve := func(path, markup string) {
		site.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html>", markup) })
	}
	for i, page := range pages {
		markup := ""
		for j, e := range page {
			path := fmt.Sprintf("/%d-%d.jpg", i, j)
			markup += fmt.Sprintf(`<img src=%s alt="%s">`, path, html.EscapeString(e.caption))
			site.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, e.path) })
		}
		serve(fmt.Sprint("/", i), markup)
		home += fmt.Sprintf("<a href=/%d>%[1]d</a> ", i)
	}
	serve("/{$}", home)
	return httptest.NewServer(site)
}

// skipCounts are of a crawl that skips (runs, lost), and of one that does not (pictures, accepted).
type skipCounts struct{ runs, pictures, lost, accepted float64 }

func (c *skipCounts) add(other skipCounts) {
	*c = skipCounts{c.runs + other.runs, c.pictures + other.pictures, c.lost + other.lost, c.accepted + other.accepted}
}

func crawlSkipping(b *testing.B, model *replay, about string, pages [][]exhibit) (c skipCounts) {
	ctx, site := b.Context(), serveExhibits(pages)
	defer site.Close()
	s, err := store.Create(ctx, b.TempDir())
	insist(b, err)
	defer os.RemoveAll(s.Dir())
	defer s.Close()
	topic, err := curate.New(s, model.find).Define(ctx, "t", curate.Definition{About: curate.Wording{Texts: []string{about}}})
	insist(b, err)
	o := crawler.Options{Topic: "t", Seeds: []string{site.URL + "/"}, Descriptors: model.find}
	o.Settings, err = crawler.Remembered(topic)
	insist(b, err)
	o.Settings.Delay, o.Settings.Strategy = 0, "bfs"
	crawl := func(judge schema.Judging) (crawler.Progress, map[int64]bool) {
		o.Settings.Judge = judge
		p, err := crawler.Run(ctx, s, o)
		insist(b, err)
		accepted := map[int64]bool{}
		for r, err := range s.Images(ctx, topic.ID) {
			insist(b, err)
			accepted[r.Group] = true
		}
		return p, accepted
	}
	model.runs.Store(0)
	p, found := crawl(schema.JudgeLikely)
	c.runs, c.pictures = float64(model.runs.Load()), float64(p.Accepted+p.OffTopic+int(p.Unlikely))
	_, all := crawl(schema.JudgeAll)
	c.accepted = float64(len(all))
	maps.DeleteFunc(all, func(group int64, _ bool) bool { return found[group] })
	c.lost = float64(len(all))
	if testing.Verbose() {
		b.Logf("%s: %+v", about, c)
	}
	return c
}

// A replay is siglip2, but it looks pictures up in -described. So it takes a thumbnail for its original.
type replay struct {
	meaning.Model
	glimpses [][]uint8
	vectors  [][]float32
	runs     atomic.Int64
	texts    sync.Map
}

func newReplay(b *testing.B) *replay {
	if *describedFolder == "" {
		b.Skip("it needs -described")
	}
	ctx := b.Context()
	cache, _ := os.UserCacheDir()
	d, err := neural.NewCache(neural.Options{Folder: cmp.Or(os.Getenv("BOWERBIRD_CACHE"), filepath.Join(cache, "bowerbird")), Offline: true}).
		Descriptor(curate.MeaningDescriptor)
	insist(b, err)
	s, err := store.Open(ctx, *describedFolder)
	insist(b, err)
	defer s.Close()
	id, err := s.NewestDescriptorID(ctx, d.Name())
	insist(b, err)
	vectors, err := s.Vectors(ctx, id, 0, math.MaxInt32)
	insist(b, err)
	r := &replay{Model: d.(meaning.Model)}
	for _, v := range vectors {
		data, err := s.Thumbnail(ctx, v.ImageID)
		insist(b, err)
		thumbnail, err := imaging.Decode(bytes.NewReader(data))
		insist(b, err)
		r.glimpses, r.vectors = append(r.glimpses, glimpse(thumbnail)), append(r.vectors, v.Values)
	}
	return r
}

func glimpse(picture image.Image) []uint8 { return imaging.Resize(picture, 8, 8, imaging.Box).Pix }

func (r *replay) find(name string) (features.Descriptor, error) {
	if name == r.Name() {
		return r, nil
	}
	return curate.BuiltIn(name)
}

func (*replay) MinSide() int { return 0 }

// Encode spares the model too: every run meets the same texts.
func (r *replay) Encode(ctx context.Context, texts ...string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		known, ok := r.texts.Load(text)
		if !ok {
			encoded, err := r.Model.Encode(ctx, text)
			if err != nil {
				return nil, err
			}
			known = encoded[0]
			r.texts.Store(text, known)
		}
		vectors = append(vectors, slices.Clone(known.([]float32)))
	}
	return vectors, nil
}

func (r *replay) Describe(_ context.Context, picture *image.NRGBA) (vector []float32, _ error) {
	r.runs.Add(1)
	seen, least := glimpse(picture), math.MaxInt
	for i, known := range r.glimpses {
		distance := 0
		for j, value := range known {
			difference := int(value) - int(seen[j])
			distance += difference * difference
		}
		if distance < least {
			vector, least = r.vectors[i], distance
		}
	}
	if least > 25*len(seen) {
		return nil, fmt.Errorf("a photo is not in %s: add it with --descriptor siglip2", *describedFolder)
	}
	return vector, nil
}

func insist(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
