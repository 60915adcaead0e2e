// Package cluster carries visits to other machines over NATS JetStream.
//
// The coordinator offers a job in a work queue. A worker that takes it must then
// claim it, and the coordinator grants each job once, and only while it waits
// for it. An offer may therefore be repeated, delayed or outlive its crawl
// without causing a request that the coordinator did not count. A granted job
// lives on its worker's heartbeats; without them it comes back as a failure,
// and the coordinator alone decides on a retry.
//
// Nothing durable lives in NATS: the collection's queue is the only record.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"bowerbird/crawler/internal/visit"
	"bowerbird/features"
	"bowerbird/internal/reason"
)

// protocol changes whenever a Job or a Result means something else. The
// envelope of an offer, and a claim and its answer, never change.
const protocol = 3

const (
	jobStream        = "BOWERBIRD_JOBS"
	jobSubject       = "bowerbird.jobs"
	jobConsumer      = "workers"
	resultBucket     = "bowerbird_results"
	heartbeatSubject = "bowerbird.heartbeats"
)

func claimSubject(crawl string) string    { return "bowerbird.crawl." + crawl + ".claim" }
func resultSubject(crawl string) string   { return "bowerbird.crawl." + crawl + ".result" }
func questionSubject(crawl string) string { return "bowerbird.crawl." + crawl + ".question" }

// timing holds the intervals on which both sides agree. The unit is a second,
// except in tests.
type timing time.Duration

func (t timing) heartbeat() time.Duration { return time.Duration(t) }
func (t timing) reoffer() time.Duration   { return 5 * time.Duration(t) }

// A worker that is cut off stops fetching before its jobs can be given to another.
func (t timing) fence() time.Duration     { return 4 * time.Duration(t) }
func (t timing) lostAfter() time.Duration { return 8 * time.Duration(t) }

const (
	offerLifetime  = time.Minute
	objectLifetime = 10 * time.Minute
)

// An offer is a job in the work queue.
type offer struct {
	Crawl, ID           string
	Descriptor          string // its name
	Costly, CostlyStamp string // a second descriptor, which a worker runs if it has that very one
	Render              bool   // the job has a visit.Gate
	Job                 []byte // JSON, read only once the claim is granted
}

// A claim asks for an offered job.
type claim struct {
	ID             string
	Worker, Name   string
	Protocol       int
	Descriptor     string // name and version
	DescriptorFail string // why it has none
	BrowserFail    string // why it cannot render, if the job may need that
}

// A grant answers a claim. Without Granted or Refusal, the job is not wanted any more.
type grant struct {
	Granted bool
	Refusal string
}

type heartbeat struct {
	Worker, Name string
	Jobs         []string
	Leaving      bool
}

// stamp leaves out the folders of a local model, which differ between machines.
func stamp(d features.Descriptor) string { return filepath.Base(d.Name()) + " version " + d.Version() }

// declare creates what is missing of the queue and the bucket. Either side may
// come first, and a restarted server may have lost both.
func declare(ctx context.Context, js jetstream.JetStream) (jetstream.Consumer, jetstream.ObjectStore, error) {
	// In memory, since jobs may carry a user's secret headers.
	stream, err := js.CreateStream(ctx, jetstream.StreamConfig{
		Name: jobStream, Subjects: []string{jobSubject},
		Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage, MaxAge: offerLifetime,
	})
	if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) { // an operator has tuned it
		stream, err = js.Stream(ctx, jobStream)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("create the job stream (was the server started with -js?): %w", err)
	}
	consumer, err := stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: jobConsumer, AckPolicy: jetstream.AckExplicitPolicy, MaxDeliver: 1,
	})
	if err != nil {
		return nil, nil, fmt.Errorf("create the job consumer: %w", err)
	}
	bucket, err := js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: resultBucket, TTL: objectLifetime})
	if errors.Is(err, jetstream.ErrBucketExists) {
		bucket, err = js.ObjectStore(ctx, resultBucket)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("create the object store: %w", err)
	}
	return consumer, bucket, nil
}

// lost is the result of a job that may have been requested, but was not reported.
func lost(detail string) visit.Result { return visit.Failed(reason.WorkerLost, detail) }

// pause reports whether ctx is still alive after the time.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
