package ui

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"sync"
)

//go:embed static
var staticFiles embed.FS

//go:embed openapi.json
var openAPI []byte

const cacheForever = "private, max-age=31536000, immutable"

// staticTypes does not depend on the system's table, which nosniff would hold us to.
var staticTypes = map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".png": "image/png"}

// staticVersion is in the static files' URLs, so that browsers may keep them for ever.
var staticVersion = sync.OnceValue(func() string {
	hash := sha256.New()
	names, _ := fs.Glob(staticFiles, "static/*/*") // embedded files cannot fail
	for _, name := range names {
		data, _ := staticFiles.ReadFile(name)
		hash.Write(data)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
})

func staticURL(file string) string { return "/static/" + staticVersion() + "/" + file }

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	file := r.PathValue("file")
	data, err := staticFiles.ReadFile("static/" + file)
	if err != nil {
		return refuse(http.StatusNotFound, "there is no file %s", file)
	}
	if r.PathValue("version") == staticVersion() {
		w.Header().Set("Cache-Control", cacheForever)
	}
	send(w, http.StatusOK, staticTypes[path.Ext(file)], data)
	return nil
}

func serveOpenAPI(w http.ResponseWriter, _ *http.Request) error {
	send(w, http.StatusOK, "application/json", openAPI)
	return nil
}
