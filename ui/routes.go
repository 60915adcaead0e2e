package ui

import (
	"net/http"
	"strings"

	"bowerbird/ui/internal/guard"
)

// A handler answers a request, or returns an error before it has written anything.
type handler func(http.ResponseWriter, *http.Request) error

// routes lists all that is served. A test holds those under /api/ against openapi.json.
func (c *console) routes() map[string]handler {
	return map[string]handler{
		"GET /{$}":                  c.home,
		"GET /browse":               page(c.browsePage),
		"GET /add":                  page(c.addPage),
		"GET /images/{id}":          page(c.picturePage),
		"GET /topics":               page(c.topicsPage),
		"GET /new-topic":            page(c.newTopicPage),
		"GET /topics/{topic}":       page(ofTopic(c, c.topicPage)),
		"GET /topics/{topic}/label": page(ofTopic(c, c.labelPage)),
		"GET /topics/{topic}/crawl": page(ofTopic(c, c.crawlPage)),

		"GET /topics/{topic}/losses/{reason}": page(ofTopic(c, c.lossesPage)),

		"GET /static/{version}/{file...}": serveStatic,
		"GET /api/openapi.json":           serveOpenAPI,

		"GET /api/search":                     api(c.search),
		"POST /api/search":                    api(c.searchByFile),
		"POST /api/uploads":                   api(c.holdUploads),
		"GET /api/uploads/{upload}/thumbnail": c.serveUpload,
		"POST /api/clicks":                    api(c.click),
		"GET /api/directory":                  api(c.directory),
		"GET /api/export":                     c.serveExport,
		"GET /api/export/check":               api(c.checkExport),

		"POST /api/images":                api(c.addPictures),
		"GET /api/images/{id}":            api(c.picture),
		"PATCH /api/images/{id}":          api(c.editPicture),
		"DELETE /api/images/{id}":         api(c.deletePicture),
		"POST /api/images/{id}/ungroup":   api(c.ungroup),
		"DELETE /api/images/{id}/ungroup": api(c.ungroup),
		"GET /api/images/{id}/thumbnail":  c.serveThumbnail,
		"GET /api/images/{id}/preview":    c.servePreview,
		"GET /api/images/{id}/large":      c.serveLarge,
		"GET /api/images/{id}/original":   c.serveOriginal,

		"POST /api/annotations": api(c.annotate),
		"POST /api/undo/{key}":  api(c.undo),

		"GET /api/model":  api(c.modelDownload),
		"POST /api/model": api(c.startModelDownload),

		"GET /api/topics":                   api(c.topics),
		"POST /api/topics":                  api(c.createTopic),
		"GET /api/topics/{topic}":           api(ofTopic(c, c.topic)),
		"PATCH /api/topics/{topic}":         api(ofTopic(c, c.changeTopic)),
		"DELETE /api/topics/{topic}":        api(ofTopic(c, c.removeTopic)),
		"POST /api/topics/{topic}/examples": api(ofTopic(c, c.addExamples)),
		"GET /api/topics/{topic}/preview":   api(ofTopic(c, c.preview)),
		"GET /api/topics/{topic}/lineup":    api(ofTopic(c, c.lineup)),
		"POST /api/topics/{topic}/labels":   api(ofTopic(c, c.label)),

		"GET /api/topics/{topic}/crawl":            api(ofTopic(c, c.crawl)),
		"POST /api/topics/{topic}/crawl":           api(ofTopic(c, c.startCrawl)),
		"POST /api/topics/{topic}/crawl/pause":     api(ofTopic(c, c.pauseCrawl)),
		"GET /api/topics/{topic}/following":        api(ofTopic(c, c.following)),
		"PATCH /api/topics/{topic}/following":      api(ofTopic(c, c.changeFollowing)),
		"POST /api/topics/{topic}/seeds":           api(ofTopic(c, c.addSeeds)),
		"POST /api/topics/{topic}/seeds/find":      api(ofTopic(c, c.findSeeds)),
		"DELETE /api/topics/{topic}/seeds":         api(ofTopic(c, c.removeSeeds)),
		"POST /api/topics/{topic}/blocked-hosts":   api(ofTopic(c, withHostsUndo(c, c.blockHost))),
		"DELETE /api/topics/{topic}/blocked-hosts": api(ofTopic(c, withHostsUndo(c, c.unblockHost))),
	}
}

func (c *console) handler(token string) http.Handler {
	mux, admission := http.NewServeMux(), newAdmission()
	for pattern, serve := range c.routes() {
		serve = admission.limit(serve)
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := serve(w, r); err != nil {
				c.fail(w, r, err)
			}
		})
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { c.fail(w, r, unrouted(mux, w, r)) })
	return guard.Guard{Token: token, Public: "/static/", Refuse: c.fail}.Wrap(mux)
}

// unrouted tells a wrong method from a wrong path, which the mux would do only in plain text.
func unrouted(mux *http.ServeMux, w http.ResponseWriter, r *http.Request) error {
	var methods []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete} {
		if _, pattern := mux.Handler(&http.Request{Method: method, Host: r.Host, URL: r.URL}); pattern != "/" {
			methods = append(methods, method)
		}
	}
	if len(methods) == 0 {
		return refuse(http.StatusNotFound, "there is nothing at %s", r.URL.Path)
	}
	allowed := strings.Join(methods, ", ")
	w.Header().Set("Allow", allowed)
	return refuse(http.StatusMethodNotAllowed, "%s takes %s, and not %s", r.URL.Path, allowed, r.Method)
}
