package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strings"

	"bowerbird/internal/curate"
	"bowerbird/internal/quality"
	"bowerbird/internal/search/index"
	"bowerbird/store"
)

// A request is a checked query, with all that is slow to prepare.
type request struct {
	Query
	clauses  []clause
	topic    store.Topic
	examples *examples      // nil if there are none
	sketched []float32      // by id: the likeness to the sketch, or 0 if it is not known
	quality  quality.Survey // empty unless a filter needs it

	description description
	sense       *sense // nil unless a model has read the description
	modelError  error  // why none has, if one should have
}

// A finding is one page of a ranking, before its records are read.
type finding struct {
	results Results
	picks   []pick
	topicID int64
	scored  bool // by words or examples, not browsed
	partial bool // no picture's text has all the words
}

type pick struct {
	score                      float64
	id                         index.ID
	byWords, shows, weak, copy bool
	shares                     []Share
}

func (e *Engine) find(ctx context.Context, q Query) (found finding, err error) {
	req, err := e.prepare(ctx, q)
	if errors.Is(err, curate.ErrEmpty) { // the examples' descriptor has no vectors
		return e.findNothing(ctx, req.Descriptor)
	}
	if err != nil {
		return finding{}, err
	}
	err = e.read(ctx, func(view *index.View) error {
		r, err := e.newRanking(ctx, view, req)
		if err == nil {
			err = e.rank(ctx, r, req)
		}
		if err != nil {
			return err
		}
		found = r.page(req)
		// A word that pictures show needs no text to have it.
		if r.words != nil && (r.meaning == nil || r.total == 0) {
			found.results.DidYouMean, err = suggest(ctx, view, req.Words, r.words.unknown)
		}
		return err
	})
	return found, err
}

// findNothing says what is missing, unless the collection is empty.
func (e *Engine) findNothing(ctx context.Context, descriptor string) (found finding, err error) {
	err = e.read(ctx, func(view *index.View) error {
		if view.Groups > 0 {
			notice := uncomparedNotice(view.Groups, descriptor)
			found.results = Results{Notice: notice, Omissions: []string{notice}}
		}
		return nil
	})
	return found, err
}

func (e *Engine) prepare(ctx context.Context, q Query) (req request, err error) {
	if err := q.Check(); err != nil {
		return req, err
	}
	if err := e.Index(ctx); err != nil {
		return req, err
	}
	if q.Signals[pageRankSignal] {
		if err := e.fitAuthority(ctx); err != nil {
			return req, err
		}
	}
	req = request{Query: q, clauses: parseWords(q.Words)}
	req.Limit, req.Offset = min(q.Limit, math.MaxInt32), min(q.Offset, math.MaxInt32)
	if q.Topic != "" {
		if req.topic, err = e.store.Topic(ctx, q.Topic); err != nil {
			return req, err
		}
	}
	req.Descriptor = cmp.Or(q.Descriptor, req.topic.Descriptor, curate.DefaultDescriptor)
	if req.examples, err = e.readExamples(ctx, req.Query); err != nil {
		return req, err
	}
	if err := e.markClicks(ctx, &req); err != nil {
		return req, err
	}
	if q.Sketch != "" {
		if req.sketched, err = e.compareSketch(ctx, q); err != nil {
			return req, err
		}
	}
	if q.ByQuality() {
		if req.quality, err = e.surveyQuality(ctx, req); err != nil {
			return req, err
		}
	}
	err = e.readSense(ctx, &req)
	return req, err
}

// read calls fn, when it is its turn, with a current view.
func (e *Engine) read(ctx context.Context, fn func(*index.View) error) error {
	select {
	case e.turns <- struct{}{}:
		defer func() { <-e.turns }()
		return e.index.Read(ctx, fn)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// browses reports whether the request asks for nothing to rank by.
func (req request) browses() bool { return !req.ByLooks() && count(req.clauses, required) == 0 }

// byMeaning reports whether the request ranks pictures by what they show.
func (req request) byMeaning() bool { return req.sense != nil && req.sense.wanted.vector != nil }

// newRanking applies the filters and matches the words.
func (e *Engine) newRanking(ctx context.Context, view *index.View, req request) (r *ranking, err error) {
	r = &ranking{view: view, signals: activeSignals(req), copies: newIDSet(view), weight: req.exampleWeight()}
	r.best.size = req.Offset + req.Limit + 1 // The last tells whether there is another page.
	if r.sieve, r.verdicts, err = e.topicSieve(ctx, view, req); err != nil {
		return nil, err
	}
	if req.ByQuality() {
		r.unjudged = r.sieve.requireQuality(req.Filter, req.quality)
	}
	if req.examples != nil {
		for _, id := range req.examples.unlike.copies {
			r.sieve.banned.add(view.Lead(id))
		}
	}
	return r, r.match(ctx, req)
}

// topicSieve applies the topic, if there is one, and all filters but those of quality.
func (e *Engine) topicSieve(ctx context.Context, view *index.View, req request) (*sieve, []verdict, error) {
	s, err := newSieve(ctx, view, req.Query)
	if err != nil || req.topic.ID == 0 {
		return s, nil, err
	}
	verdicts, err := e.verdicts.get(ctx, e.store, view, req.topic.ID)
	s.required = append(s.required, withLabel(view, verdicts, req.Label))
	return s, verdicts, err
}

// match compares the words with the pictures' text, and with what they show.
func (r *ranking) match(ctx context.Context, req request) (err error) {
	if req.sense != nil {
		banUnwanted(req.sense, r.sieve)
	}
	if len(req.clauses) > 0 {
		r.words, err = matchWords(ctx, req, r.sieve)
	}
	if err != nil || !req.byMeaning() {
		return err
	}
	r.meaning = matchMeaning(req.sense, r.words, r.sieve)
	if r.weight == 0 { // Otherwise the words' hits steer the examples, which weak ones would mislead.
		r.meaning.listWeak(r.words, r.sieve)
	}
	r.best.size += correctionDepth // Those may all fall behind the page.
	return nil
}

func (req request) exampleWeight() float64 {
	switch {
	case !req.ByLooks():
		return 0
	case count(req.clauses, required) == 0:
		return 1
	case req.Weight != nil:
		return *req.Weight
	}
	return DefaultWeight
}

func (e *Engine) rank(ctx context.Context, r *ranking, req request) error {
	if req.browses() {
		// Mere punctuation finds nothing, rather than everything.
		if len(req.clauses) > 0 || strings.TrimSpace(req.Words) == "" {
			r.browse(req.examples)
		}
		return nil
	}
	if err := e.loadPriors(ctx, r, req); err != nil {
		return err
	}
	if r.weight > 0 && req.Sketch != "" {
		r.considerSketch(req)
		return r.correctBest(ctx, req.sense)
	}
	if r.weight > 0 {
		r.considerExamples(req.examples)
		return r.correctBest(ctx, req.sense)
	}
	if len(req.Unlike) > 0 {
		r.noteUnlikeness(req.examples)
	}
	r.considerWordMatches()
	if err := r.correctBest(ctx, req.sense); err != nil {
		return err
	}
	if len(r.best.entries) < r.best.size && r.uses(lsiSignal) {
		return e.considerLookalikes(ctx, r, req)
	}
	return nil
}

func (e *Engine) loadPriors(ctx context.Context, r *ranking, req request) (err error) {
	if r.words == nil {
		return nil
	}
	if r.uses(pageRankSignal) {
		if r.authority, err = e.authority.get(ctx); err != nil {
			return err
		}
	}
	r.clicks, err = e.weighClicks(ctx, r.view, req)
	return err
}

func (r *ranking) page(req request) finding {
	entries := r.best.sorted()
	entries = entries[min(req.Offset, len(entries)):]
	found := finding{
		results: Results{
			More: len(entries) > req.Limit, Total: r.total, Through: int64(r.sieve.through),
			ByMeaning: r.meaning != nil, Omissions: r.omissions(req), ClicksBefore: req.ClicksBefore,
		},
		picks:   make([]pick, min(req.Limit, len(entries))),
		topicID: req.topic.ID,
		scored:  !req.browses(),
		partial: r.words != nil && r.words.partial,
	}
	found.results.Notice = strings.TrimSpace(r.shortfall() + " " + strings.Join(found.results.Omissions, " "))
	for i := range found.picks {
		e, p := entries[i], &found.picks[i]
		*p = pick{score: e.score, id: e.id, byWords: r.words.matches(e.lead), shows: r.meaning.shows(e.lead), weak: r.weak(e.lead), copy: r.copies.has(e.lead)}
		if req.Explain && found.scored {
			r.score(e.id, noFloor, func(s Share) { p.shares = append(p.shares, s) })
		}
	}
	return found
}
