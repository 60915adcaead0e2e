package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"bowerbird/internal/weburl"
)

var (
	pictureName = regexp.MustCompile(`(?i)\.(jpe?g|png|webp|avif)$`)
	mediaName   = regexp.MustCompile(`(?i)\.(woff2?|[ot]tf|mp[34]|m4[asv]|webm|ogg|wav|m3u8|mpd)$`)
)

// blank stands in for every picture, so that a page lays itself out and sees its load events.
var blank = sync.OnceValue(func() Response {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 400, 300), color.Palette{color.Gray{Y: 128}})) // a buffer takes anything
	return Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {"image/png"}, "Access-Control-Allow-Origin": {"*"}}, Body: file.Bytes()}
})

func isData(kind network.ResourceType) bool {
	return kind == network.ResourceTypeXHR || kind == network.ResourceTypeFetch || kind == network.ResourceTypePreflight
}

// isCode takes in the scripts of workers, which have no type of their own.
func isCode(r *fetch.EventRequestPaused) bool {
	return r.ResourceType == network.ResourceTypeScript || r.ResourceType == network.ResourceTypeStylesheet ||
		r.ResourceType == network.ResourceTypeOther && !strings.HasPrefix(headerOf(r.Request).Get("Accept"), "image/")
}

// isNeedless recognises a stream, which would hold its host, and a fetch for a page that may be shown later.
func isNeedless(header http.Header) bool {
	return header.Get("Accept") == "text/event-stream" || strings.Contains(header.Get("Sec-Purpose")+header.Get("Purpose"), "prefetch")
}

// serve answers a request of the browser, or has one of fetches do so.
func (t *tab) serve(r *fetch.EventRequestPaused, fetches *sync.WaitGroup) {
	method, get := r.Request.Method, r.Request.Method == http.MethodGet
	url, err := weburl.Parse(r.Request.URL)
	switch {
	case r.ResourceType == network.ResourceTypeDocument:
		// Frames and the targets of scripts are left to the crawl, as links.
		if string(r.FrameID) == string(t.session.TargetID) && t.traffic.navigate(r.Request.URL, get) {
			t.fulfil(r, asDocument(t.page.Response))
		} else {
			t.refuse(r)
		}
	case err != nil || mediaName.MatchString(weburl.Path(url)) || isNeedless(headerOf(r.Request)):
		t.refuse(r)
	case r.ResourceType == network.ResourceTypeImage:
		t.fake(r, pictureName.MatchString(weburl.Path(url))) // the others are mostly counters
	case isData(r.ResourceType) && get && pictureName.MatchString(weburl.Path(url)):
		t.fake(r, true)
	case isCode(r) && get,
		isData(r.ResourceType) && slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodOptions}, method):
		t.forward(r, fetches)
	default:
		t.refuse(r)
	}
}

// fake answers with the blank picture. The URL of a wanted one is kept for the crawl.
func (t *tab) fake(r *fetch.EventRequestPaused, wanted bool) {
	url := ""
	if wanted {
		url = r.Request.URL
	}
	if !t.traffic.notePicture(url) {
		t.end(limit(fmt.Sprint(maxPictures, " pictures")))
	}
	t.fulfil(r, blank())
}

func (t *tab) forward(r *fetch.EventRequestPaused, fetches *sync.WaitGroup) {
	request := Request{Method: r.Request.Method, URL: r.Request.URL, Header: headerOf(r.Request)}
	for _, entry := range r.Request.PostDataEntries {
		request.Body = append(request.Body, entry.Bytes...)
	}
	key := cacheKey{t.page.CacheKey, request.Header.Get("Origin"), request.URL}
	if response, found := t.cache.get(key); found && isCode(r) {
		t.fulfil(r, response)
		return
	}
	transfer := t.traffic.admit(r.NetworkID, isData(r.ResourceType))
	if transfer == nil {
		t.refuse(r)
		return
	}
	request.Sending = transfer.send
	fetches.Go(func() {
		response, err := t.page.Fetch(t.ctx, request)
		if !transfer.end(len(response.Body)) {
			t.end(bytesLimit)
		}
		switch {
		case err != nil:
			t.refuse(r)
		case response.Picture:
			t.fake(r, request.Method == http.MethodGet)
		default:
			if isCode(r) {
				t.cache.put(key, response)
			}
			t.fulfil(r, response)
		}
	})
}

func headerOf(r *network.Request) http.Header {
	header := http.Header{}
	for name, value := range r.Headers {
		header.Set(name, fmt.Sprint(value))
	}
	return header
}

// asDocument has the browser show as a page what the crawl has taken for one.
func asDocument(r Response) Response {
	r.Status, r.Header = http.StatusOK, r.Header.Clone()
	r.Header.Del("Content-Disposition")
	if !strings.Contains(strings.ToLower(r.Header.Get("Content-Type")), "html") {
		r.Header.Set("Content-Type", "text/html")
	}
	return r
}

func (t *tab) fulfil(r *fetch.EventRequestPaused, response Response) {
	// Without a phrase, the browser refuses a status that it does not know.
	answer := fetch.FulfillRequestParams{RequestID: r.RequestID, ResponseCode: int64(response.Status), ResponsePhrase: "-", Body: response.Body}
	for name, values := range response.Header {
		if name == "Content-Encoding" || name == "Content-Length" {
			continue
		}
		for _, value := range values {
			answer.ResponseHeaders = append(answer.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	if call(t, fetch.FulfillRequest, answer) != nil {
		t.refuse(r)
	}
}

// refuse aborts, since any other error would put an error page in the document's place.
func (t *tab) refuse(r *fetch.EventRequestPaused) {
	_ = call(t, fetch.FailRequest, fetch.FailRequestParams{RequestID: r.RequestID, ErrorReason: network.ErrorReasonAborted})
}
