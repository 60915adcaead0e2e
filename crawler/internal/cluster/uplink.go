package cluster

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"
)

// A worker's results share one connection with its heartbeats, which must not wait long
// behind them. So no more than about a window of bytes is on its way at a time.
const (
	uplinkWindow = 512 << 10
	// A result up to this size is one message; a larger one goes through the object store, by itself.
	inlineBytes = uplinkWindow / 2
	// And one up to this size, such as a page's, waits for no other.
	expressBytes = 32 << 10
)

// An uplink sends a worker's results. It is safe for concurrent use.
type uplink struct {
	link   *link
	bucket jetstream.ObjectStore
	timing timing
	window *semaphore.Weighted
}

func newUplink(l *link, bucket jetstream.ObjectStore, t timing) uplink {
	return uplink{l, bucket, t, semaphore.NewWeighted(uplinkWindow)}
}

// send waits its turn for as long as that takes, and then tries until the coordinator
// answers or must have given the job up. A worker that is stopping tries once,
// and only with a small result.
func (u uplink) send(ctx context.Context, o offer, result []byte) (err error) {
	if weight := int64(min(len(result), uplinkWindow)); weight > expressBytes {
		if err := u.window.Acquire(ctx, weight); err != nil {
			return err
		}
		defer u.window.Release(weight)
	}
	var failedAt time.Time
	for {
		err = u.try(ctx, o, result)
		failedAt = cmp.Or(failedAt, time.Now())
		if err == nil || time.Since(failedAt) >= u.timing.lostAfter() || !pause(ctx, u.timing.heartbeat()/2) {
			return err
		}
	}
}

func (u uplink) try(ctx context.Context, o offer, result []byte) error {
	msg := &nats.Msg{Subject: resultSubject(o.Crawl), Header: nats.Header{jobHeader: {o.ID}}, Data: result}
	if int64(len(result)) > min(inlineBytes, u.link.MaxPayload()-headerRoom) {
		msg.Data = nil
		msg.Header.Set(digestHeader, digest(result))
		if err := u.put(ctx, o.ID, result); err != nil {
			return err
		}
	}
	_, err := u.link.RequestMsg(msg, u.timing.fence())
	return err
}

// put takes as long as it must, while the bytes keep moving.
func (u uplink) put(ctx context.Context, name string, data []byte) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stalled := time.AfterFunc(u.timing.lostAfter(), cancel)
	defer stalled.Stop()
	_, err := u.bucket.Put(ctx, jetstream.ObjectMeta{Name: name}, &pacedReader{Reader: bytes.NewReader(data), drain: func() error {
		stalled.Reset(u.timing.lostAfter())
		return u.link.FlushTimeout(u.timing.lostAfter())
	}})
	return err
}

// A pacedReader has the connection drained after each half window that is read.
type pacedReader struct {
	io.Reader
	drain  func() error
	unsent int
}

func (r *pacedReader) Read(p []byte) (int, error) {
	if r.unsent >= uplinkWindow/2 {
		r.unsent = 0
		if err := r.drain(); err != nil {
			return 0, err
		}
	}
	n, err := r.Reader.Read(p)
	r.unsent += n
	return n, err
}
