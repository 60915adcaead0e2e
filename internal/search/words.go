package search

import (
	"context"
	"slices"
	"strings"

	"bowerbird/internal/search/index"
)

// A matcher finds the groups whose text matches clauses.
type matcher struct {
	view  *index.View
	model wordModel

	frequency []float32   // of the latest clause, by lead
	found     []index.ID  // where that is not 0
	fields    *wordFields // nil if they do not matter
}

// wordScores say how well each group's text matches a query. Slices are by lead.
type wordScores struct {
	scores  []float32 // 1 at best
	clauses []uint8   // how many of the required ones matched
	leads   []index.ID
	needed  uint8    // the clauses that make a match
	unknown []string // the required words that no text has
	partial bool     // no hit has them all

	// These are kept only for a search by meaning.
	fields   *wordFields
	literals []idSet // the leads that have each required phrase or prefix
}

func (w *wordScores) matches(lead index.ID) bool { return w != nil && w.clauses[lead] >= w.needed }

// hasLiterals reports whether a group's text has all that was asked for to the letter.
func (w *wordScores) hasLiterals(lead index.ID) bool {
	return !slices.ContainsFunc(w.literals, func(leads idSet) bool { return !leads.has(lead) })
}

// matchWords scores the clauses, and bans from the sieve what they exclude. It
// returns nil if none is required.
func matchWords(ctx context.Context, req request, s *sieve) (*wordScores, error) {
	size := len(s.view.Cards)
	m := matcher{view: s.view, model: newWordModel(s.view, req.Query), frequency: make([]float32, size)}
	w := &wordScores{scores: make([]float32, size), clauses: make([]uint8, size), needed: uint8(count(req.clauses, required))}
	if req.byMeaning() {
		w.fields = newWordFields(size, req)
		m.fields = w.fields
	}
	for _, c := range req.clauses {
		if err := m.match(ctx, c); err != nil {
			return nil, err
		}
		if req.byMeaning() {
			w.notePlaces(c, &m)
		}
		if len(m.found) == 0 && c.role == required && !c.literal {
			w.unknown = append(w.unknown, c.spelling)
		}
		if c.role != excluded {
			w.add(c.role, &m)
			continue
		}
		for _, lead := range m.found {
			s.banned.add(lead)
		}
	}
	if w.needed == 0 {
		return nil, nil
	}
	w.settle(s)
	return w, nil
}

func (w *wordScores) add(r role, m *matcher) {
	rarity := m.model.rarity(len(m.found), m.view.Groups)
	for _, lead := range m.found {
		w.scores[lead] += rarity * m.frequency[lead]
		if r == required {
			w.clauses[lead]++
		}
	}
}

func (w *wordScores) notePlaces(c clause, m *matcher) {
	w.fields.endClause(c.role, m.found)
	if c.literal && c.role == required {
		leads := newIDSet(m.view)
		for _, lead := range m.found {
			leads.add(lead)
		}
		w.literals = append(w.literals, leads)
	}
}

// settle lists the matching groups, asking for only some of the clauses if the
// sieve passes none with all, and scales their scores.
func (w *wordScores) settle(s *sieve) {
	all := w.needed
	w.list()
	passes := func(lead index.ID) bool { return s.first(lead) != 0 }
	if all > 1 && !slices.ContainsFunc(w.leads, passes) {
		w.needed = 1
		w.list()
		w.partial = slices.ContainsFunc(w.leads, passes)
	}
	var best float32
	for _, lead := range w.leads {
		w.scores[lead] *= float32(w.clauses[lead]) / float32(all)
		if w.scores[lead] > best && passes(lead) {
			best = w.scores[lead]
		}
	}
	for _, lead := range w.leads {
		w.scores[lead] /= max(best, 1e-30)
		if w.fields != nil {
			w.scores[lead] *= w.fields.trust(lead, float32(w.clauses[lead])/float32(all))
		}
	}
}

func (w *wordScores) list() {
	w.leads = w.leads[:0]
	for lead, clauses := range w.clauses {
		if clauses >= w.needed {
			w.leads = append(w.leads, index.ID(lead))
		}
	}
}

func (m *matcher) match(ctx context.Context, c clause) error {
	for _, lead := range m.found {
		m.frequency[lead] = 0
	}
	m.found = m.found[:0]
	if len(c.terms) > 1 {
		return m.matchPhrase(ctx, c.terms)
	}
	for _, variant := range c.variants {
		lists, err := m.view.Term(ctx, variant)
		if err != nil {
			return err
		}
		m.noteLists(lists)
	}
	if c.prefix != "" {
		lists, err := m.view.Prefix(ctx, c.prefix)
		m.noteLists(lists)
		if err != nil || strings.HasPrefix(c.terms[0].term, c.prefix) { // "puppy*" does not begin its stem
			return err
		}
	}
	lists, err := m.view.Word(ctx, c.terms[0].term)
	m.noteLists(lists)
	return err
}

func (m *matcher) noteLists(lists []index.List) {
	for _, list := range lists {
		for lead, places := range m.view.Postings(list) {
			m.note(lead, places)
		}
	}
}

// note keeps the best frequency among the words that a prefix stands for.
func (m *matcher) note(lead index.ID, places index.Occurrences) {
	frequency := m.model.frequency(&m.view.Cards[lead], places)
	if m.fields != nil && frequency > 0 {
		m.fields.byLead[lead].latest |= fieldsOf(places)
	}
	if frequency > m.frequency[lead] {
		if m.frequency[lead] == 0 {
			m.found = append(m.found, lead)
		}
		m.frequency[lead] = frequency
	}
}

// matchPhrase follows the places where the phrase could start, term by term.
func (m *matcher) matchPhrase(ctx context.Context, terms []placedTerm) error {
	starts := newPlaceTable(len(m.view.Cards))
	for i, t := range terms {
		lists, err := m.view.Term(ctx, t.term)
		if err != nil {
			return err
		}
		for _, list := range lists {
			for lead, places := range m.view.Postings(list) {
				if i == 0 {
					starts.set(lead, places)
				} else if starts.narrow(lead, i, t.offset, places) && i == len(terms)-1 {
					m.note(lead, starts.get(lead))
				}
			}
		}
	}
	return nil
}

// A placeTable holds a list of places for each lead, without a million pointers.
type placeTable struct {
	data    index.Occurrences
	entries []placeEntry
}

type placeEntry struct {
	start  uint32
	length uint16
	terms  uint8 // of the phrase, that have matched so far
}

func newPlaceTable(size int) *placeTable { return &placeTable{entries: make([]placeEntry, size)} }

func (t *placeTable) get(lead index.ID) index.Occurrences {
	entry := t.entries[lead]
	return t.data[entry.start:][:entry.length]
}

func (t *placeTable) set(lead index.ID, places index.Occurrences) {
	t.entries[lead] = placeEntry{uint32(len(t.data)), uint16(len(places)), 1}
	t.data = append(t.data, places...)
}

// narrow keeps those starts that the phrase's i-th term follows at an offset,
// and reports whether any remain.
func (t *placeTable) narrow(lead index.ID, i, offset int, places index.Occurrences) bool {
	entry := &t.entries[lead]
	if int(entry.terms) != i {
		return false
	}
	starts := t.get(lead)
	kept := starts[:0]
	for start := range starts.All {
		if places.Contains(start.Plus(offset)) {
			kept = kept.With(start)
		}
	}
	entry.length, entry.terms = uint16(len(kept)), entry.terms+1
	return len(kept) > 0
}
