package ui

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"bowerbird/ui/internal/locale"
)

// Each file in templates/ is a page. The layout, and what pages share, is in templates/parts/.
//
//go:embed templates
var templateFiles embed.FS

// templates holds the pages, by language and name.
var templates = sync.OnceValue(func() map[*locale.Language]map[string]*template.Template {
	byLanguage := map[*locale.Language]map[string]*template.Template{}
	for _, l := range locale.All() {
		byLanguage[l] = parsePages(l)
	}
	return byLanguage
})

func parsePages(l *locale.Language) map[string]*template.Template {
	parts := template.Must(template.New("").Funcs(templateFuncs).Funcs(wordingFuncs(l)).ParseFS(templateFiles, "templates/parts/*.html"))
	files, _ := fs.Glob(templateFiles, "templates/*.html") // the pattern is valid
	pages := map[string]*template.Template{}
	for _, file := range files {
		pages[strings.TrimSuffix(path.Base(file), ".html")] = template.Must(template.Must(parts.Clone()).ParseFS(templateFiles, file))
	}
	return pages
}

// A frame is what the layout needs. The data of every page embeds one.
type frame struct {
	template string
	status   int // 0 is 200

	Section string // of the main navigation
}

func (f frame) framed() frame { return f }

type pageData interface{ framed() frame }

// page makes a handler that renders a function's result.
func page[T pageData](load func(*http.Request) (T, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		data, err := load(r)
		if err != nil {
			return err
		}
		return render(w, r, data)
	}
}

// render writes nothing if the template fails.
func render(w http.ResponseWriter, r *http.Request, data pageData) error {
	var html bytes.Buffer
	f := data.framed()
	if err := templates()[locale.Of(r)][f.template].ExecuteTemplate(&html, "layout", data); err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("Vary", "Accept-Language, Cookie")
	send(w, cmp.Or(f.status, http.StatusOK), "text/html; charset=utf-8", html.Bytes())
	return nil
}
