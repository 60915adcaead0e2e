package search

import (
	"context"
	"time"
)

// How long a search by meaning waits for the pictures that crawls have skipped. They may
// take hours, so even a query without a Patience is answered before they are all done.
const (
	skippedPatience      = time.Minute
	briefSkippedPatience = 2 * time.Second
)

// awaitSkipped has the reader's model run on the pictures that crawls have kept from
// it, and reports whether that is still going on. A topic accepts none of them, so a
// search within one leaves them alone.
func (e *Engine) awaitSkipped(ctx context.Context, q Query, r *reader) (unfinished bool, _ error) {
	if q.Topic != "" || e.DescribeSkipped == nil {
		return false, nil
	}
	skipped, err := e.store.Skipped(ctx, r.descriptor)
	if err != nil || len(skipped) == 0 {
		return false, err
	}
	patience := skippedPatience
	if q.Patience > 0 {
		patience = min(q.Patience, briefSkippedPatience)
	}
	patient, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	e.DescribeSkipped(patient, r.model.Name())
	return patient.Err() != nil, ctx.Err()
}
