package fetch

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"syscall"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// Bodies over smallBody wait for their share of bodyBudget, so that hundreds
	// of requests in flight cannot each hold 50 MB.
	smallBody  = 1 << 20
	bodyBudget = 192 << 20

	timePerByte = time.Second / 100_000
)

// A transport sits below Colly and hands it bodies that are already bounded.
type transport struct {
	// Two pools, so that a connection that was let through is never reused for
	// a request that would not have been.
	guarded, open *http.Transport
	proxy         func(*http.Request) (*url.URL, error)
	memory        *semaphore.Weighted
}

func newTransport(proxy func(*http.Request) (*url.URL, error)) *transport {
	pool := func(control func(string, string, syscall.RawConn) error) *http.Transport {
		return &http.Transport{
			Proxy:                  proxy,
			DialContext:            (&net.Dialer{Control: control, Timeout: time.Minute}).DialContext,
			ForceAttemptHTTP2:      true,
			MaxIdleConns:           512,
			MaxIdleConnsPerHost:    1,
			IdleConnTimeout:        30 * time.Second,
			TLSHandshakeTimeout:    time.Minute,
			MaxResponseHeaderBytes: 256 << 10,
		}
	}
	return &transport{guarded: pool(guardDial), open: pool(nil), proxy: proxy, memory: semaphore.NewWeighted(bodyBudget)}
}

func (t *transport) closeIdle() {
	t.guarded.CloseIdleConnections()
	t.open.CloseIdleConnections()
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	x := req.Context().Value(exchangeKey{}).(*exchange)
	pool, err := t.pool(req, x.AllowPrivate)
	if err != nil {
		return nil, err
	}
	res, err := pool.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	x.response.Status, x.response.Header = res.StatusCode, res.Header
	// Shown no headers, neither net/http nor Colly follows, inflates or transcodes anything.
	res.Header, res.Uncompressed = http.Header{}, true

	body := &boundedBody{ctx: req.Context(), x: x, memory: t.memory, source: res.Body, length: res.ContentLength}
	if err := body.start(); err != nil {
		return nil, errors.Join(err, res.Body.Close())
	}
	res.Body = body
	return res, nil
}

// pool checks a proxied request's target here, since only the proxy is dialled.
func (t *transport) pool(req *http.Request, allowPrivate bool) (*http.Transport, error) {
	proxy, err := t.proxy(req)
	switch {
	case err != nil:
		return nil, err
	case allowPrivate:
		return t.open, nil
	case proxy != nil:
		return t.open, guardTarget(req.Context(), req.URL.Hostname(), net.DefaultResolver.LookupNetIP)
	default:
		return t.guarded, nil
	}
}

// A boundedBody ends at the request's limit, and buys time and memory as it is read.
type boundedBody struct {
	ctx    context.Context
	x      *exchange
	memory *semaphore.Weighted
	source io.ReadCloser
	length int64 // as announced, or negative

	rest        io.Reader
	read, limit int64
}

func (b *boundedBody) start() error {
	prefix, err := io.ReadAll(io.LimitReader(b.source, SniffLength))
	b.limit = max(int64(b.x.Limit(b.x.response.Status, b.x.response.Header, prefix)), SniffLength)
	b.rest = io.MultiReader(bytes.NewReader(prefix), b.source)
	if b.length > b.limit && b.limit > smallBody { // there is no use in the start of a large file
		b.limit = SniffLength
	}
	return err
}

func (b *boundedBody) Read(p []byte) (int, error) {
	if b.read > smallBody && b.x.response.release == nil {
		if err := b.reserve(); err != nil {
			return 0, err
		}
	}
	n, err := b.rest.Read(p)
	if b.read += int64(n); b.read > b.limit {
		b.x.response.Truncated = true
		return n - int(b.read-b.limit), io.EOF
	}
	b.x.extend(time.Duration(n) * timePerByte)
	return n, err
}

// reserve stops the clock while it waits: that is not the server's fault.
func (b *boundedBody) reserve() error {
	size := min(b.limit, bodyBudget)
	if b.length > 0 {
		size = min(size, b.length)
	}
	b.x.timer.Stop()
	began := time.Now()
	if err := b.memory.Acquire(b.ctx, size); err != nil {
		return err
	}
	b.x.response.release = func() { b.memory.Release(size) }
	b.x.extend(time.Since(began))
	return nil
}

func (b *boundedBody) Close() error { return b.source.Close() }
