// Package glossary holds the wording that the command line, the console and exports
// share: counts, sizes, and the codes for what became of a URL or why a crawl stopped.
package glossary

import (
	"net/http"
	"strconv"
	"strings"
)

var meanings = map[string]string{
	"out_of_scope": "outside the scope; see --scope, --include and --exclude",
	"too_deep":     "further from a seed than --max-depth",
	"blocked_host": "its host is blocked for this topic",
	"trap":         "part of an endless run of pages without new pictures",
	"too_far":      "too many links from any relevant page",
	"other_type":   "neither a page nor a picture",

	"robots":          "forbidden by the site's robots.txt",
	"opt_out":         "the site asks robots not to take these pictures",
	"private_address": "not a public address; --allow-private permits it, and workers need that flag too",

	"robots_unreachable": "the site's robots.txt could not be read, so nothing there may be fetched",
	"no_such_host":       "no such host",
	"connection_refused": "the connection was refused",
	"bad_certificate":    "its TLS certificate is not valid",
	"timeout":            "no complete answer in time; see --timeout",
	"cut_short":          "the answer was cut short",
	"network":            "the connection failed",
	"too_large":          "over the size limit",
	"bad_redirect":       "redirects to something that is no web address",
	"redirect_loop":      "redirects without end",
	"not_image":          "not a picture",
	"unsupported":        "a picture type that cannot be read",
	"damaged":            "a damaged or cut-off picture",
	"unreadable":         "could not be parsed",
	"damaged_record":     "a damaged record of an archive",
	"worker_lost":        "its worker was lost before it reported",
	"crashes":            "the program died each time that it was tried",

	"small_file":    "a very small file",
	"small_picture": "a very small picture",
	"banner":        "shaped like a banner",
	"flat":          "a flat graphic",
	"gif":           "a GIF; crawl --gifs takes them",
	"bullet":        "used many times on one page",
	"placeholder":   "a placeholder, served for many different URLs",
	"deleted":       "deleted by a curator",

	"needs_script": "seems to need JavaScript, which is not run",
	"truncated":    "has more links or pictures than are read from one page",

	"exhausted":     "nothing is left to fetch",
	"retries_later": "only retries more than half a minute away remain",
	"max_pages":     "the page budget is spent",
	"max_images":    "enough pictures are accepted",
	"max_time":      "the time is up",
	"max_disk":      "the collection has reached --max-disk",
	"disk_full":     "the disk is nearly full",
	"interrupted":   "interrupted",
	"paused":        "paused",
}

// Explain returns the meaning of a code, or the code itself if it has none.
func Explain(code string) string {
	if digits, ok := strings.CutPrefix(code, "http_"); ok {
		status, _ := strconv.Atoi(digits)
		return strings.TrimSpace("the server answered " + digits + " " + http.StatusText(status))
	}
	if format, ok := strings.CutPrefix(code, "unsupported_"); ok {
		return meanings["unsupported"] + ": " + strings.ToUpper(format)
	}
	if meaning, ok := meanings[code]; ok {
		return meaning
	}
	return code
}
