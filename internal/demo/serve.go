package demo

import (
	"bytes"
	_ "embed"
	"html/template"
	"net/http"
	"path"
	"strings"
	"time"
)

//go:embed page.html
var pageHTML string

var pageTemplate = template.Must(template.New("page").Parse(pageHTML))

const robotsTxt = "User-agent: *\nDisallow: /private/\n"

func (w *Web) handler(s *site) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", s.servePage)
	mux.HandleFunc("GET /events", s.serveCalendar)
	mux.HandleFunc("GET /private/", func(out http.ResponseWriter, _ *http.Request) {
		send(out, (&page{Site: s, Title: "Drafts", Prose: []string{"A polite crawler never sees this page."}}).render)
	})
	mux.HandleFunc("GET /robots.txt", func(out http.ResponseWriter, _ *http.Request) {
		send(out, func() ([]byte, error) { return []byte(robotsTxt), nil })
	})
	for path, draw := range s.furniture() {
		mux.HandleFunc("GET "+path, func(out http.ResponseWriter, _ *http.Request) { send(out, draw) })
	}
	mux.Handle("GET /thumbs/{file}", s.withPhoto(func(out http.ResponseWriter, p *photo) { send(out, p.thumbnail) }))
	mux.Handle("GET /media/{file}", s.withPhoto(func(out http.ResponseWriter, p *photo) {
		w.noteServed(p)
		send(out, p.file)
	}))
	return mux
}

func (s *site) servePage(out http.ResponseWriter, r *http.Request) {
	if p := s.pages[r.URL.Path]; p != nil {
		send(out, p.render)
	} else {
		http.NotFound(out, r)
	}
}

// serveCalendar is a trap: every month links to the next.
func (s *site) serveCalendar(out http.ResponseWriter, r *http.Request) {
	const layout = "2006-01"
	month, err := time.Parse(layout, r.FormValue("month"))
	if err != nil {
		month = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	calendar := &page{Site: s, Title: "Events in " + month.Format("January 2006"), Prose: []string{"Nothing is planned."}}
	calendar.addList("", link{URL: "/events?month=" + month.AddDate(0, 1, 0).Format(layout), Text: "Next month"})
	send(out, calendar.render)
}

func (s *site) withPhoto(serve func(http.ResponseWriter, *photo)) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		file := r.PathValue("file")
		if p := s.photos[strings.TrimSuffix(file, path.Ext(file))]; p != nil {
			serve(out, p)
		} else {
			http.NotFound(out, r)
		}
	}
}

func (p *page) render() ([]byte, error) {
	var html bytes.Buffer
	err := pageTemplate.Execute(&html, p)
	return html.Bytes(), err
}

// send leaves the content type to net/http, which tells it from the bytes.
func send(out http.ResponseWriter, content func() ([]byte, error)) {
	body, err := content()
	if err != nil {
		http.Error(out, err.Error(), http.StatusInternalServerError)
		return
	}
	_, _ = out.Write(body) // fails only if the client has gone
}
