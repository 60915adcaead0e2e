package cluster

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"bowerbird/crawler/internal/visit"
	"bowerbird/features"
	"bowerbird/internal/demo/scene"
	"bowerbird/internal/reason"
)

// A heldSite holds every request until it is opened.
type heldSite struct {
	url      string
	requests atomic.Int64
	open     context.CancelFunc
}

func newHeldSite(t *testing.T) *heldSite {
	opened, open := context.WithCancel(t.Context())
	held := &heldSite{open: open}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		held.requests.Add(1)
		<-opened.Done()
		_, _ = w.Write([]byte("<html>"))
	}))
	t.Cleanup(site.Close)
	held.url = site.URL + "/"
	return held
}

func (held *heldSite) awaitRequest(t *testing.T) {
	eventually(t, "the site is asked", func() bool { return held.requests.Load() > 0 })
}

func TestAJobWaitsForAWorkerAndIsRequestedOnce(t *testing.T) {
	t.Parallel()
	a, held := startNATS(t, "-js").access(), newHeldSite(t)
	r, log := coordinator(t, a)
	result := visitLater(t.Context(), r, job(held.url))
	eventually(t, "it says that it is waiting", func() bool { return len(r.Workers()) == 0 && log.has("waiting") })
	eventually(t, "the job is offered twice", func() bool {
		stream, err := r.js.Stream(t.Context(), jobStream)
		return err == nil && stream.CachedInfo().State.Msgs >= 2
	})
	startWorker(t, a)
	startWorker(t, a)
	held.awaitRequest(t)
	time.Sleep(brisk.lostAfter() + 2*brisk.heartbeat()) // heartbeats must keep a slow job alive
	held.open()
	if got := result(); got.Page == nil || held.requests.Load() != 1 {
		t.Errorf("%d requests; failure %v", held.requests.Load(), got.Failure)
	}
	if w := r.Workers(); len(w) != 2 || w[0].Done+w[1].Done != 1 {
		t.Errorf("workers = %+v", w)
	}
}

func TestALostWorkersJobComesBackAndItsLateResultIsDropped(t *testing.T) {
	t.Parallel()
	a, held := startNATS(t, "-js").access(), newHeldSite(t)
	r, _ := coordinator(t, a)
	visited := make(chan bool)
	startWorker(t, a, func(w *worker) {
		w.timing = timing(time.Hour) // no heartbeats
		w.Visited = func(visit.Result) { close(visited) }
	})
	if got := visitLater(t.Context(), r, job(held.url))(); got.Failure == nil || got.Failure.Reason != reason.WorkerLost {
		t.Fatalf("result = %+v", got)
	}
	late, err := r.link.SubscribeSync(resultSubject(r.crawl))
	must(t, err)
	must(t, r.link.Flush()) // or the result may reach the server before the subscription
	held.open()
	<-visited
	msg, err := late.NextMsgWithContext(t.Context())
	must(t, err)
	_, err = r.link.RequestMsgWithContext(t.Context(), &nats.Msg{Subject: msg.Subject, Header: msg.Header, Data: msg.Data})
	must(t, err)
	r.locked(func() {
		for _, m := range r.roster.members {
			if m.Done != 0 {
				t.Errorf("%d late results were taken", m.Done)
			}
		}
	})
}

func TestAStoppingWorkerHandsItsJobBack(t *testing.T) {
	t.Parallel()
	a, held := startNATS(t, "-js").access(), newHeldSite(t)
	r, log := coordinator(t, a)
	w := startWorker(t, a)
	result := visitLater(t.Context(), r, job(held.url))
	held.awaitRequest(t)
	w.stop()
	if got := result(); got.Failure == nil || got.Failure.Detail != "its worker stopped" || w.ended() != nil {
		t.Errorf("result = %+v; the worker ended with %v", got, w.ended())
	}
	eventually(t, "its leaving is told", func() bool { return log.has("has left") })
}

func TestOffersOfAnEndedCrawlAreNotRequested(t *testing.T) {
	t.Parallel()
	a, stale, live := startNATS(t, "-js").access(), newHeldSite(t), newHeldSite(t)
	ended, _ := coordinator(t, a)
	ctx, cancel := context.WithTimeout(t.Context(), brisk.heartbeat())
	defer cancel()
	visitLater(ctx, ended, job(stale.url))()
	ended.Close()

	r, _ := coordinator(t, a)
	startWorker(t, a, func(w *worker) { w.Slots = 1 })
	live.open()
	if got := visitLater(t.Context(), r, job(live.url))(); got.Page == nil || stale.requests.Load() != 0 {
		t.Errorf("%d stale requests; failure %v", stale.requests.Load(), got.Failure)
	}
}

func TestWorkersThatDifferAreRefused(t *testing.T) {
	t.Parallel()
	with := func(d features.Descriptor, err error) func(*worker) {
		return func(w *worker) { w.Descriptors = func(string) (features.Descriptor, error) { return d, err } }
	}
	for words, change := range map[string]func(*worker){
		"speaks protocol 0":        func(w *worker) { w.protocol = 0 },
		"has paper version":        with(features.Paper(), nil),
		"has classic version next": with(nextVersion{features.Classic()}, nil),
		"cannot load: no model":    with(nil, errors.New("no model")),
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			address, held := freeAddress(t), newHeldSite(t)
			r, log := coordinator(t, Access{Listen: address})
			visitLater(t.Context(), r, job(held.url))
			err := startWorker(t, Access{URL: address}, change).ended()
			if err == nil || !strings.Contains(err.Error(), words) || !log.has(words) || held.requests.Load() > 0 {
				t.Errorf("the worker ended with %v, after %d requests", err, held.requests.Load())
			}
		})
	}
}

func TestAWorkerRunsTheCostlyDescriptorOnlyIfItHasThatVeryOne(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(scene.JPEG("reef", 1)) }))
	t.Cleanup(site.Close)
	for has, costly := range map[bool]features.Descriptor{true: features.Paper(), false: nextVersion{features.Paper()}} {
		address := freeAddress(t)
		r, _ := coordinator(t, Access{Listen: address})
		r.Costly = features.Paper()
		startWorker(t, Access{URL: address}, func(w *worker) {
			w.Descriptors = func(name string) (features.Descriptor, error) {
				return map[string]features.Descriptor{"classic": features.Classic(), "paper": costly}[name], nil
			}
		})
		if got := visitLater(t.Context(), r, job(site.URL))(); got.Picture == nil || (got.CostlyVector != nil) != has {
			t.Errorf("with version %s: failure %v, and %d costly values", costly.Version(), got.Failure, len(got.CostlyVector))
		}
	}
}

type nextVersion struct{ features.Descriptor }

func (nextVersion) Version() string { return "next" }

func TestAWorkerAppliesItsOwnAllowPrivate(t *testing.T) {
	t.Parallel()
	address, held := freeAddress(t), newHeldSite(t)
	r, _ := coordinator(t, Access{Listen: address})
	startWorker(t, Access{URL: address}, func(w *worker) { w.AllowPrivate = false })
	if got := visitLater(t.Context(), r, job(held.url))(); got.Failure == nil || got.Failure.Reason != reason.PrivateAddress {
		t.Errorf("result = %+v", got)
	}
}

func TestLargeResultsExpireAndAreCheckedByHash(t *testing.T) {
	t.Parallel()
	r, _ := coordinator(t, Access{Listen: freeAddress(t)})
	if status, err := r.bucket.Status(t.Context()); err != nil || status.TTL() != objectLifetime {
		t.Errorf("the bucket does not expire: %v", err)
	}
	msg := &nats.Msg{Header: nats.Header{jobHeader: {"job"}, digestHeader: {digest([]byte("a result"))}}}
	_, err := r.bucket.PutBytes(t.Context(), "job", []byte("something else"))
	must(t, err)
	if got, _ := r.open(t.Context(), msg); got.Failure == nil || !strings.Contains(got.Failure.Detail, "hash") {
		t.Errorf("result = %+v", got)
	}
	body := []byte("\xff\xd8\xff\xe0")
	for _, p := range []features.Picture{{Format: "../x"}, {Format: "jpeg", Vector: []float32{1}}} {
		if verify(visit.Result{Status: 200, Picture: &p, Body: body, Digest: digest(body)}, features.Classic(), nil) == nil {
			t.Errorf("%+v passed", p)
		}
	}
}

func TestAServerWithoutJetStreamIsNamed(t *testing.T) {
	t.Parallel()
	_, err := Dial(t.Context(), startNATS(t).access(), features.Classic(), slog.New(slog.DiscardHandler))
	if err == nil || !strings.Contains(err.Error(), "-js") {
		t.Errorf("error = %v", err)
	}
}
