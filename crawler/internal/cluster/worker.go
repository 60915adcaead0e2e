package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"bowerbird/crawler/internal/render"
	"bowerbird/crawler/internal/visit"
	"bowerbird/features"
)

// WorkerOptions describe a worker.
type WorkerOptions struct {
	Access       Access
	Name         string
	Slots        int  // visits at once
	AllowPrivate bool // a job that may reach private addresses needs this too
	Getter       visit.Getter
	Descriptors  func(name string) (features.Descriptor, error)
	Browser      func() (*render.Browser, error) // is called only for crawls that render
	Visited      func(visit.Result)              // is told of each visit; may be nil
	Log          *slog.Logger
}

type worker struct {
	WorkerOptions
	id       string
	protocol int
	timing   timing
	link     *link
	js       jetstream.JetStream
	consumer jetstream.Consumer
	uplink   uplink
	running  sync.Map // cancel functions, by job id
	lacking  sync.Map // the stamps of the costly descriptors that it has warned of
}

// Work carries out the jobs of any crawl in the cluster until ctx ends, which is
// no error. It fails if a crawl refuses it or its descriptor breaks.
func Work(ctx context.Context, o WorkerOptions) error {
	w := &worker{WorkerOptions: o, protocol: protocol, timing: timing(time.Second)}
	return w.run(ctx)
}

func (w *worker) run(parent context.Context) (err error) {
	w.id = rand.Text()
	if w.link, err = connect(w.Access, w.Log); err != nil {
		return err
	}
	defer w.link.close()
	if w.js, err = jetstream.New(w.link.Conn); err != nil {
		return err
	}
	consumer, bucket, err := declare(parent, w.js)
	if err != nil {
		return err
	}
	w.consumer, w.uplink = consumer, newUplink(w.link, bucket, w.timing)
	w.Log.Info(fmt.Sprintf("Worker %s is ready for jobs.", w.Name))

	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	var group sync.WaitGroup
	group.Go(func() { w.beat(ctx) })
	for slots := make(chan struct{}, w.Slots); ctx.Err() == nil; {
		slots <- struct{}{}
		o, found := w.next(ctx)
		if err := w.link.broken(); err != nil {
			stop(err)
		}
		group.Go(func() {
			defer func() { <-slots }()
			if !found {
				return
			}
			if err := w.serve(ctx, o); err != nil {
				stop(err)
			}
		})
	}
	group.Wait()
	w.announce(true)
	if parent.Err() != nil {
		return nil
	}
	return context.Cause(ctx)
}

// next waits a moment for an offer.
func (w *worker) next(ctx context.Context) (o offer, found bool) {
	wait, cancel := context.WithTimeout(ctx, w.timing.heartbeat())
	defer cancel()
	msg, err := w.consumer.Next(jetstream.FetchContext(wait))
	if err == nil {
		_ = msg.Ack() // from here on, the coordinator looks after the job
		return o, json.Unmarshal(msg.Data(), &o) == nil
	}
	if idle := errors.Is(err, nats.ErrTimeout) || wait.Err() != nil; !idle {
		pause(ctx, w.timing.heartbeat()/4)
	}
	mend, cancel := context.WithTimeout(ctx, w.timing.heartbeat())
	defer cancel()
	if _, err := w.consumer.Info(mend); err != nil && w.link.IsConnected() {
		_, _, _ = declare(mend, w.js) // the server has restarted; if this fails, the next round tries again
	}
	return o, false
}

// serve claims an offer and, if that is granted, visits and reports.
func (w *worker) serve(ctx context.Context, o offer) error {
	visiting, cancel := context.WithCancel(ctx)
	defer cancel()
	if _, repeated := w.running.LoadOrStore(o.ID, cancel); repeated {
		return nil
	}
	defer w.running.Delete(o.ID)
	descriptor, granted, err := w.claim(ctx, o)
	if !granted {
		return err
	}
	var job visit.Job
	var result visit.Result
	if err = json.Unmarshal(o.Job, &job); err == nil {
		job.AllowPrivate = job.AllowPrivate && w.AllowPrivate
		local := visit.Local{Getter: w.Getter, Descriptor: descriptor, Costly: w.costly(o)}
		if o.Render {
			job.Gate = w.gate(o)
			local.Browser, _ = w.Browser() // without one, the claim was refused
		}
		result, err = local.Visit(visiting, job)
	}
	switch {
	case err != nil && visiting.Err() != nil:
		result, err = lost("its worker stopped"), nil
	case errors.Is(err, errUnanswered):
		result, err = lost(err.Error()), nil
	case err != nil:
		result = lost("its worker failed: " + err.Error())
	case w.Visited != nil:
		w.Visited(result)
	}
	w.report(ctx, o, job.URL, result)
	return err
}

func (w *worker) claim(ctx context.Context, o offer) (d features.Descriptor, granted bool, err error) {
	c := claim{ID: o.ID, Worker: w.id, Name: w.Name, Protocol: w.protocol}
	if d, err = w.Descriptors(o.Descriptor); err != nil {
		c.DescriptorFail = err.Error()
	} else {
		c.Descriptor = stamp(d)
	}
	if o.Render {
		if _, err := w.Browser(); err != nil {
			c.BrowserFail = err.Error()
		}
	}
	request, _ := json.Marshal(c) // strings and numbers always encode
	ctx, cancel := context.WithTimeout(ctx, w.timing.fence())
	defer cancel()
	var g grant
	// Without an answer the crawl has ended, or will offer the job again.
	if answer, err := w.link.RequestWithContext(ctx, claimSubject(o.Crawl), request); err == nil {
		_ = json.Unmarshal(answer.Data, &g) // one that cannot be read grants nothing
	}
	if g.Refusal != "" {
		return nil, false, errors.New("a crawl has refused this worker: " + g.Refusal)
	}
	return d, g.Granted, nil
}

// costly returns the offer's second descriptor, or nil if the crawl must run that itself.
func (w *worker) costly(o offer) features.Descriptor {
	if o.Costly == "" {
		return nil
	}
	d, err := w.Descriptors(o.Costly)
	if err == nil && stamp(d) == o.CostlyStamp {
		return d
	}
	if err == nil {
		err = fmt.Errorf("this worker has %s", stamp(d))
	}
	if _, warned := w.lacking.LoadOrStore(o.CostlyStamp, true); !warned {
		w.Log.Warn(fmt.Sprintf("A crawl uses %s, and will have to run it alone: %v.", o.CostlyStamp, err))
	}
	return nil
}

func (w *worker) report(ctx context.Context, o offer, url string, result visit.Result) {
	packed, err := pack(result)
	if err == nil {
		err = w.uplink.send(ctx, o, packed)
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, nats.ErrNoResponders) { // unless either side has stopped
		w.Log.Warn(fmt.Sprintf("Could not hand in %s, which will be fetched again: %v.", url, err))
	}
}

// beat keeps the worker's jobs alive or, once it has been cut off for long, drops them.
func (w *worker) beat(ctx context.Context) {
	for connectedAt := time.Now(); ; {
		if w.announce(false) {
			connectedAt = time.Now()
		} else if time.Since(connectedAt) > w.timing.fence() {
			for _, cancel := range w.running.Range {
				cancel.(context.CancelFunc)()
			}
		}
		if !pause(ctx, w.timing.heartbeat()) {
			return
		}
	}
}

// announce reports whether the server has the heartbeat.
func (w *worker) announce(leaving bool) bool {
	beat := heartbeat{Worker: w.id, Name: w.Name, Leaving: leaving}
	for id := range w.running.Range {
		beat.Jobs = append(beat.Jobs, id.(string))
	}
	data, _ := json.Marshal(beat)
	return w.link.Publish(heartbeatSubject, data) == nil && w.link.FlushTimeout(w.timing.heartbeat()) == nil
}
