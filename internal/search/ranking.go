package search

import (
	"slices"

	"bowerbird/internal/search/index"
	"bowerbird/internal/similar"
)

// fusionDepth is how many of the words' matches are compared with the examples
// in earnest. The rest count as unrelated. It does not depend on the page, so
// pages fit together.
const fusionDepth = 1000

// feedbackDepth is how many of those matches then help the examples to find
// pictures without the words.
const feedbackDepth = 20

// unrelated is the likeness of pictures that have nothing in common.
const unrelated = 0.5

// A ranking is the evidence for one query, and its best hits so far.
type ranking struct {
	view    *index.View
	sieve   *sieve
	signals []signal
	weight  float64 // of the examples

	words                        *wordScores    // nil without words
	meaning                      *meaningScores // nil unless a model has read them
	likeness, unlikeness, latent pictureScores
	copies                       idSet // of leads
	clicks                       map[index.ID]float64
	authority                    authority
	verdicts                     []verdict // nil without a topic
	unjudged                     unjudged  // by a filter of quality
	unsketched                   int       // pictures whose colours have not been read yet

	best  shortlist
	total int
}

// pictureScores hold a value for some pictures, and one for all others.
type pictureScores struct {
	byID   []float32
	others float64
}

func (p *pictureScores) of(id index.ID) float64 {
	if p.byID == nil || p.byID[id] == 0 {
		return p.others
	}
	return float64(p.byID[id])
}

func (p *pictureScores) set(view *index.View, hits ...similar.Hit) {
	if p.byID == nil {
		p.byID = make([]float32, len(view.Cards))
	}
	for _, hit := range hits {
		p.byID[hit.ID] = float32(hit.Score)
	}
}

// group returns the card that describes a picture's whole group.
func (r *ranking) group(id index.ID) *index.Card { return &r.view.Cards[r.view.Cards[id].Lead] }

// score adds up the signals, and reports each to explain unless that is nil.
// It stops early once the sum can no longer reach a floor.
func (r *ranking) score(id index.ID, floor float64, explain func(Share)) (total float64) {
	words := wordsValue(r, id)
	found := words + meaningWeight*meaningValue(r, id)
	for i := range r.signals {
		s := &r.signals[i]
		if s.prior && total+found*s.headroom < floor {
			break
		}
		share := s.weight * s.value(r, id)
		if s.tieBreak {
			share *= words
		} else if s.prior {
			share *= found
		}
		total += share
		if explain != nil && share != 0 {
			explain(Share{s.name, share})
		}
	}
	return total
}

func (r *ranking) consider(id index.ID) { r.offer(id, r.score(id, r.best.floor(), nil)) }

func (r *ranking) offer(id index.ID, score float64) {
	r.best.add(entry{score: score, id: id, lead: r.view.Cards[id].Lead})
}

// browse ranks all that the sieve admits by the topic's scores, or else by age.
// The more a picture looks like a counter-example, the further it falls behind.
func (r *ranking) browse(x *examples) {
	const perID = 1e-12 // so that age only orders pictures that are otherwise equal
	if !r.uses("unlike") {
		x = nil
	}
	for id := r.sieve.through; id > 0; id-- {
		if !r.sieve.admits(int64(id)) {
			continue
		}
		r.total++
		score := perID * float64(id)
		if r.verdicts != nil {
			score = float64(r.verdicts[id].score)
		}
		r.offer(id, score-x.unwanted(int64(id)))
	}
}

func (r *ranking) considerWordMatches() {
	gain := r.mostGain()
	for _, lead := range r.words.leads {
		r.considerGroup(lead, gain == 0 || gain*float64(r.words.scores[lead]) >= r.best.floor())
	}
	if r.meaning == nil {
		return
	}
	for _, lead := range r.meaning.leads {
		// Without examples, only clicks can add to what meaning gives a group whose text does not match.
		hopeful := r.weight > 0 || meaningWeight*r.meaning.value(lead) >= r.best.floor() || r.clicks[lead] > 0
		r.considerGroup(lead, hopeful)
	}
}

// mostGain returns the largest factor by which a match's score can exceed that of its words, or 0 if more than priors add to it.
func (r *ranking) mostGain() float64 {
	if r.meaning != nil || r.likeness.byID != nil || r.latent.byID != nil || r.weight > 0 {
		return 0
	}
	gain := 1 + 1e-9 // for rounding
	for _, s := range r.signals {
		if s.prior && (s.name != "clicks" || len(r.clicks) > 0) {
			gain += max(s.weight, 0)
		}
	}
	return gain
}

// considerGroup counts a group's hits and, if they may be among the best, scores them.
func (r *ranking) considerGroup(lead index.ID, hopeful bool) {
	for id := r.sieve.first(lead); id != 0; id = r.sieve.next(id) {
		if !r.weak(lead) {
			r.total++
		}
		if hopeful {
			r.consider(id)
		}
	}
}

// foundByWords reports whether the words find a group, in its text or in what it shows.
func (r *ranking) foundByWords(lead index.ID) bool {
	return r.words.matches(lead) || r.meaning.lists(lead)
}

func (r *ranking) admitsByWords(id int64) bool {
	return r.foundByWords(r.view.Lead(id)) && r.sieve.admits(id)
}

// considerExamples ranks by look, and by words too if there are any.
func (r *ranking) considerExamples(x *examples) {
	like := x.like.vectors
	if r.words != nil {
		if matches := x.nearest(like, fusionDepth, r.admitsByWords); len(matches) > 0 {
			r.likeness.set(r.view, matches...)
			r.likeness.others = min(unrelated, matches[len(matches)-1].Score)
			// Squaring the weight gained two points of recall on labelled photos.
			like = x.movedTowards(matches[:min(feedbackDepth, len(matches))], 1-r.weight*r.weight)
		}
	}
	// Beyond the words' matches only looks count, so the nearest are enough.
	others := x.nearest(like, r.best.size, func(id int64) bool { return r.sieve.admits(id) && !r.admitsByWords(id) })
	r.likeness.set(r.view, others...)
	for _, id := range r.noteCopies(x) {
		r.consider(id)
	}
	for _, hit := range others {
		if !r.copies.has(r.view.Lead(hit.ID)) {
			r.consider(index.ID(hit.ID))
		}
	}
	if r.words != nil {
		r.considerWordMatches()
	} else {
		r.countAdmitted()
	}
}

// noteCopies marks the examples' stored copies, and returns those that the words did not find.
func (r *ranking) noteCopies(x *examples) (unmatched []index.ID) {
	for _, stored := range x.like.copies {
		lead := r.view.Lead(stored)
		if lead == 0 || r.copies.has(lead) {
			continue
		}
		r.copies.add(lead)
		for id := r.sieve.first(lead); id != 0; id = r.sieve.next(id) {
			r.likeness.set(r.view, similar.Hit{ID: int64(id), Score: x.projection.closeness(int64(id), x.like.vectors...)})
			if !r.foundByWords(lead) {
				unmatched = append(unmatched, id)
			}
		}
	}
	return unmatched
}

func (r *ranking) countAdmitted() {
	for id := range r.sieve.through + 1 {
		if r.sieve.admits(int64(id)) {
			r.total++
		}
	}
}

// noteUnlikeness serves "less like this" in a search by words alone.
func (r *ranking) noteUnlikeness(x *examples) {
	hits := x.projection.search(similar.Query{Like: x.unlike.vectors, Limit: fusionDepth, Allow: r.admitsByWords})
	r.unlikeness.set(r.view, hits...)
}

func (r *ranking) uses(name string) bool {
	return slices.ContainsFunc(r.signals, func(s signal) bool { return s.name == name })
}
