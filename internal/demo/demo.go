// Package demo serves a small web of photo galleries and blogs on loopback, to
// be crawled without a network.
//
// The same options give the same web, apart from its ports, and no link leads
// out of it. As on the real web, pictures of a kind cluster on a few sites, text
// describes them only some of the time, and most pages have none.
package demo

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"time"
)

// Options say which pictures the web shows.
type Options struct {
	// Photos is a folder with a folder of JPEG or PNG files for each kind. If it
	// is empty, the pictures are drawn.
	Photos string
	// Kind is the kind to look for. If it is empty, the first is taken.
	Kind string
	// Scattered makes Kind hard to find: the web is three times as large, most
	// albums lie on any site, and few recommend others of their kind.
	Scattered bool
}

// A Web is a running set of sites, and what a crawl of them needs to know.
type Web struct {
	Kind  string
	Word  string // a word that many captions of Kind contain
	Seeds []string
	// Like and Unlike are encoded pictures of Kind and of the other kinds. They
	// appear nowhere on the web.
	Like, Unlike [][]byte
	Pages        int // that robots.txt allows, the endless calendars aside
	Wanted       int // full-size pictures of Kind

	servers []*http.Server

	mu    sync.Mutex
	found map[*photo]bool
}

// Start builds the web and serves each of its sites on a port of 127.0.0.1.
func Start(o Options) (*Web, error) {
	dice := dice{rand.New(rand.NewPCG(1, 1))}
	kinds, err := loadKinds(o, dice)
	if err != nil {
		return nil, err
	}
	topic := kinds[0]
	w := &Web{Kind: topic.name, Word: topic.words.keyword, found: map[*photo]bool{}}
	if w.Like, w.Unlike, err = withholdExamples(kinds); err != nil {
		return nil, err
	}
	listeners, origins, err := listen(len(siteNames))
	if err != nil {
		return nil, err
	}
	sites := build(kinds, origins, o.shape(), dice)
	for i, site := range sites {
		server := &http.Server{Handler: w.handler(site), ReadHeaderTimeout: time.Minute}
		w.servers = append(w.servers, server)
		w.Pages += len(site.pages)
		go func() { _ = server.Serve(listeners[i]) }() // returns once Close is called
	}
	w.Seeds, w.Wanted = seeds(sites), len(topic.pictures)
	return w, nil
}

func listen(count int) (listeners []net.Listener, origins []string, err error) {
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			for _, opened := range listeners {
				err = errors.Join(err, opened.Close())
			}
			return nil, nil, fmt.Errorf("starting the demo web: %w", err)
		}
		listeners, origins = append(listeners, listener), append(origins, "http://"+listener.Addr().String())
	}
	return listeners, origins, nil
}

// TakeFound returns how many distinct full-size pictures of Kind have been
// served since the last call.
func (w *Web) TakeFound() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	count := len(w.found)
	clear(w.found)
	return count
}

func (w *Web) noteServed(p *photo) {
	if p.kind.name != w.Kind {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.found[p] = true
}

// Close stops every site.
func (w *Web) Close() error {
	var err error
	for _, server := range w.servers {
		err = errors.Join(err, server.Close())
	}
	return err
}
