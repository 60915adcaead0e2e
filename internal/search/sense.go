package search

import (
	"context"

	"bowerbird/internal/search/cosines"
)

// A sense is what a description means, with the vectors to compare that with.
type sense struct {
	descriptor string
	vectors    cosines.Snapshot
	wanted     concept // zero if nothing is
	unwanted   []concept
}

// readSense gives a request its sense, if the collection's pictures have vectors
// for that. Without the model, it notes why instead.
func (e *Engine) readSense(ctx context.Context, req *request) (err error) {
	if req.Literal || req.switchesOff(meaningSignal) {
		return nil
	}
	req.description = describe(req.Words)
	if count(req.clauses, required) == 0 { // The clauses may have run out before the words.
		req.description.wanted = ""
	}
	if req.description.empty() {
		return nil
	}
	r, err := e.readers.find(ctx)
	if r != nil {
		if req.describing, err = e.awaitSkipped(ctx, req.Query, r); err != nil {
			return err
		}
		req.sense, err = r.read(ctx, req.description)
	}
	if isModelError(err) {
		req.modelError = err
		return ctx.Err()
	}
	return err
}

func (r *reader) read(ctx context.Context, d description) (_ *sense, err error) {
	s := &sense{descriptor: r.model.Name()}
	if d.wanted != "" {
		if s.wanted, err = r.concept(ctx, d.wanted); err != nil {
			return nil, err
		}
	}
	for _, text := range d.unwanted {
		c, err := r.concept(ctx, text)
		if err != nil {
			return nil, err
		}
		s.unwanted = append(s.unwanted, c)
	}
	s.vectors, err = r.table.Current(ctx)
	return s, err
}
