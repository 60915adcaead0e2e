package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"bowerbird/internal/glossary"
	"bowerbird/internal/quality"
	"bowerbird/internal/search/index"
)

var noOrYes = []string{"no", "yes"}

// ByQuality reports whether the filter needs pictures to be measured.
func (f Filter) ByQuality() bool { return f.Blurred != "" || f.Upscaled != "" }

func (f Filter) allows(flaws quality.Flaws) bool {
	agrees := func(wanted string, has bool) bool { return wanted == "" || has == (wanted == "yes") }
	return agrees(f.Blurred, flaws.Blurred) && agrees(f.Upscaled, flaws.Upscaled)
}

// surveyQuality has the pictures that pass the other filters measured, and returns
// what is known then. Its Waiting are only those that the query had no patience for.
func (e *Engine) surveyQuality(ctx context.Context, req request) (quality.Survey, error) {
	survey, err := e.store.Quality(ctx, quality.Version)
	if err != nil || len(survey.Waiting) == 0 || e.Measure == nil {
		return survey, err
	}
	wanted, err := e.passing(ctx, req, survey.Waiting)
	if err != nil || len(wanted) == 0 {
		return quality.Survey{Measured: survey.Measured}, err
	}
	patient := ctx
	if req.Patience > 0 {
		var cancel context.CancelFunc
		patient, cancel = context.WithTimeout(ctx, req.Patience)
		defer cancel()
	}
	err = e.Measure(patient, wanted)
	finished := err == nil
	if !finished && patient.Err() == nil || ctx.Err() != nil {
		return survey, cmp.Or(ctx.Err(), err)
	}
	if survey, err = e.store.Quality(ctx, quality.Version); finished {
		survey.Waiting = slices.DeleteFunc(survey.Waiting, func(id int64) bool {
			_, unreadable := slices.BinarySearch(wanted, id)
			return unreadable
		})
	}
	return survey, err
}

// passing returns, in order, those of the ids that pass all filters but those of quality.
func (e *Engine) passing(ctx context.Context, req request, ids []int64) (passing []int64, err error) {
	err = e.read(ctx, func(view *index.View) error {
		s, _, err := e.topicSieve(ctx, view, req)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if view.Lead(id) != 0 && s.passes(index.ID(id)) {
				passing = append(passing, id)
			}
		}
		return nil
	})
	slices.Sort(passing)
	return passing, err
}

// unjudged counts the groups that pass the other filters, but of which no such copy is measured.
type unjudged struct{ waiting, withoutOriginal int }

// requireQuality must come after the other filters. A picture that is not measured does not pass.
func (s *sieve) requireQuality(f Filter, survey quality.Survey) (left unjudged) {
	passing, judged, waiting := newIDSet(s.view), newIDSet(s.view), newIDSet(s.view)
	for _, found := range survey.Measured {
		if lead := s.view.Lead(found.ImageID); lead != 0 && s.passes(index.ID(found.ImageID)) {
			judged.add(lead)
			if f.allows(found.Flaws) {
				passing.add(index.ID(found.ImageID))
			}
		}
	}
	for _, id := range survey.Waiting {
		if lead := s.view.Lead(id); lead != 0 && s.passes(index.ID(id)) {
			waiting.add(lead)
		}
	}
	for id := range index.ID(len(s.view.Cards)) {
		switch {
		case !s.view.Leads(id) || s.first(id) == 0:
		case waiting.has(id):
			left.waiting++
		case !judged.has(id):
			left.withoutOriginal++
		}
	}
	s.required = append(s.required, passing)
	return left
}

func (u unjudged) notices() (sentences []string) {
	if u.waiting > 0 {
		sentences = append(sentences, fmt.Sprintf("Left out %s not yet measured for blur and upscaling: try again shortly.",
			glossary.Counted(u.waiting, "picture")))
	}
	if u.withoutOriginal > 0 {
		sentences = append(sentences, fmt.Sprintf("Left out %s without a stored original to judge blur and upscaling by. "+
			"`bowerbird crawl TOPIC --keep all` fetches originals; if files were lost, run `bowerbird check --repair` first.",
			glossary.Counted(u.withoutOriginal, "picture")))
	}
	return sentences
}
