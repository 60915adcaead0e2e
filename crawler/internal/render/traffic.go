package render

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/network"
)

// handover is how long a request may take from the page to us, or its answer back.
// The browser does not report the end of every one.
const handover = 2 * time.Second

// handoverPerByte is added for an answer: a busy machine takes seconds to pass on a large one.
const handoverPerByte = 500 * time.Nanosecond

var bytesLimit = limit(fmt.Sprint(maxBytes>>20, " MB of scripts and data"))

// traffic keeps count of one page's requests. It is safe for concurrent use.
type traffic struct {
	mu sync.Mutex

	inBrowser        map[network.RequestID]time.Time // until when each is waited for
	waiting, sending int                             // for its host's turn; after that
	awaited          int                             // of those two
	ignoresData      bool                            // new requests for data are not waited for

	requests, dataRequests, bytes int
	exceeded                      string
	opened                        bool     // the page itself has been served
	pictures                      []string // "" for each that is only counted
	departure                     string   // the first URL that the page tried to go to
}

func newTraffic() traffic { return traffic{inBrowser: map[network.RequestID]time.Time{}} }

func (t *traffic) locked(fn func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	fn()
}

func (t *traffic) announce(id network.RequestID, data bool) {
	t.locked(func() {
		if !data || !t.ignoresData {
			t.inBrowser[id] = time.Now().Add(handover)
		}
	})
}

func (t *traffic) finish(id network.RequestID) { t.locked(func() { delete(t.inBrowser, id) }) }

// A transfer is a request that has been admitted.
type transfer struct {
	*traffic
	id            network.RequestID
	counted, sent bool
}

// admit returns nil if the page has had its share.
func (t *traffic) admit(id network.RequestID, data bool) (x *transfer) {
	t.locked(func() {
		switch {
		case t.requests >= maxRequests:
			t.exceeded = fmt.Sprint(maxRequests, " requests")
		case t.bytes >= maxBytes:
			t.exceeded = string(bytesLimit)
		default:
			x = &transfer{traffic: t, id: id, counted: !data || !t.ignoresData}
			t.requests++
			t.waiting++
			if x.counted {
				t.awaited++
			}
			if data {
				t.dataRequests++
			}
		}
	})
	return x
}

func (x *transfer) send() {
	x.locked(func() {
		if !x.sent {
			x.sent, x.waiting, x.sending = true, x.waiting-1, x.sending+1
		}
	})
}

// end reports whether the page may have an answer of that size.
func (x *transfer) end(bytes int) (fits bool) {
	x.send()
	x.locked(func() {
		x.sending--
		x.bytes += bytes
		fits = x.bytes <= maxBytes
		if x.counted {
			x.awaited--
			x.inBrowser[x.id] = time.Now().Add(handover + time.Duration(bytes)*handoverPerByte)
		}
	})
	return fits
}

func (t *traffic) underWay() (waiting, sending int) {
	t.locked(func() { waiting, sending = t.waiting, t.sending })
	return waiting, sending
}

// state says whether the page is waiting for anything, and how often it has asked for data.
func (t *traffic) state() (busy bool, dataRequests int) {
	t.locked(func() {
		maps.DeleteFunc(t.inBrowser, func(_ network.RequestID, until time.Time) bool { return time.Now().After(until) })
		busy, dataRequests = t.awaited+len(t.inBrowser) > 0, t.dataRequests
	})
	return busy, dataRequests
}

func (t *traffic) ignoreData(ignore bool) { t.locked(func() { t.ignoresData = ignore }) }

// notePicture reports whether the page may have another.
func (t *traffic) notePicture(url string) (allowed bool) {
	t.locked(func() {
		allowed = len(t.pictures) < maxPictures
		if allowed {
			t.pictures = append(t.pictures, url)
		}
	})
	return allowed
}

// navigate reports whether this is the first document that the tab asks for.
func (t *traffic) navigate(url string, get bool) (first bool) {
	t.locked(func() {
		first, t.opened = !t.opened, true
		if !first && get && t.departure == "" {
			t.departure = url
		}
	})
	return first
}

func (t *traffic) departed() (url string) {
	t.locked(func() { url = t.departure })
	return url
}

func (t *traffic) summary() (pictures []string, exceeded string) {
	t.locked(func() { pictures, exceeded = slices.Clone(t.pictures), t.exceeded })
	return pictures, exceeded
}
