// Package index is the inverted index of a collection's text, with a card of
// filterable facts for each picture.
//
// Pictures are indexed in batches, always a whole group of near-duplicates at a
// time. A batch becomes an immutable segment, and the newest segments are merged
// as they accumulate. Nothing is updated in place: a picture's latest card
// carries a serial, and only the segment that covers that serial speaks for it.
// So a reader needs no transaction, and another process may merge meanwhile.
//
// A group's text is pooled and posted under its lead, the largest listed copy.
// Facets, such as site and tag, are posted under each copy's own id.
package index

import (
	"context"
	"iter"
	"math"
	"strings"
	"sync"

	"bowerbird/store"
)

// An ID is a picture's id. Ids are dense, so they index slices.
type ID = int32

// An Index reads and writes one collection's index. It is safe for concurrent use.
type Index struct {
	store   *store.Store
	writing chan struct{} // a lock whose wait can be cancelled

	mu   sync.RWMutex
	view View
}

// New returns an Index that has loaded nothing yet.
func New(s *store.Store) *Index {
	return &Index{store: s, writing: make(chan struct{}, 1), view: View{store: s}}
}

// A View is the index as of one serial.
type View struct {
	Cards  []Card // by id
	Serial int64
	Groups int // the number of leads

	store   *store.Store
	epoch   int64
	lengths [Fields]struct{ total, groups int }
}

// Read calls fn with a current view, which is valid only until fn returns.
func (x *Index) Read(ctx context.Context, fn func(*View) error) error {
	if err := x.refresh(ctx); err != nil {
		return err
	}
	x.mu.RLock()
	defer x.mu.RUnlock()
	return fn(&x.view)
}

func (x *Index) refresh(ctx context.Context) error {
	state, err := x.store.IndexState(ctx)
	if err != nil {
		return err
	}
	x.mu.RLock()
	current := x.view.Serial >= state.Serial && x.view.epoch == state.Epoch
	x.mu.RUnlock()
	if current {
		return nil
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.view.epoch != state.Epoch {
		x.view = View{store: x.store, epoch: state.Epoch}
	}
	return x.view.load(ctx)
}

func (v *View) load(ctx context.Context) error {
	segments, err := v.store.Segments(ctx, v.Serial)
	if err != nil {
		return err
	}
	last, err := v.store.LastImageID(ctx)
	if err != nil {
		return err
	}
	v.Cards = append(v.Cards, make([]Card, int(last)+1-len(v.Cards))...)
	for _, segment := range segments {
		err := decodeCards(segment.Cards, ID(last), func(id ID, card Card) {
			card.Serial = segment.Last
			v.tally(id, -1)
			v.Cards[id] = card
			v.tally(id, +1)
		})
		if err != nil {
			return err
		}
		v.Serial = max(v.Serial, segment.Last)
	}
	return nil
}

// tally adds a card to the collection's statistics, or takes it out.
func (v *View) tally(id ID, sign int) {
	if !v.Leads(id) {
		return
	}
	v.Groups += sign
	for field, length := range v.Cards[id].Lengths {
		if length > 0 {
			v.lengths[field].total += sign * int(length)
			v.lengths[field].groups += sign
		}
	}
}

// Leads reports whether a picture is the largest listed copy in its group.
func (v *View) Leads(id ID) bool { return id != 0 && v.Cards[id].Lead == id }

// Lead returns the lead of any picture's group, or 0 if the picture is not listed.
func (v *View) Lead(id int64) ID {
	if id <= 0 || id >= int64(len(v.Cards)) {
		return 0
	}
	return v.Cards[id].Lead
}

// MeanLength returns the mean length of a field, among the groups that have it.
func (v *View) MeanLength(field int) float32 {
	l := v.lengths[field]
	return float32(max(l.total, 1)) / float32(max(l.groups, 1))
}

// Term returns a term's lists, one for each segment that has it.
func (v *View) Term(ctx context.Context, term string) ([]List, error) {
	return v.lists(ctx, term, term, 0, math.MaxInt64)
}

// Word returns the lists of a term, and of the words that it is another way to write.
func (v *View) Word(ctx context.Context, term string) ([]List, error) {
	return v.lists(ctx, term, term+variantMark, 0, math.MaxInt64) // nothing sorts between the two
}

// startingWith returns the lists of all terms that begin with prefix.
func (v *View) startingWith(ctx context.Context, prefix string) ([]List, error) {
	return v.lists(ctx, prefix, prefix+afterAllTerms, 0, math.MaxInt64)
}

// Facet returns the lists of a facet, each with one of its values as the Term.
func (v *View) Facet(ctx context.Context, facet Facet) ([]List, error) {
	lists, err := v.startingWith(ctx, string(facet))
	for i := range lists {
		lists[i].Term = strings.TrimPrefix(lists[i].Term, string(facet))
	}
	return lists, err
}

// EachTerm visits the lists of all terms, holding one segment at a time.
func (v *View) EachTerm(ctx context.Context, visit func(List)) error {
	segments, err := v.store.Segments(ctx, math.MaxInt64)
	if err != nil {
		return err
	}
	for _, segment := range segments {
		lists, err := v.lists(ctx, firstWordTerm, afterAllTerms, segment.First, segment.Last)
		if err != nil {
			return err
		}
		for _, list := range lists {
			// If the segment has just been merged, the rest belongs to other rounds.
			list.first, list.last = segment.First, segment.Last
			if !strings.HasSuffix(list.Term, spellingMark) && !strings.HasSuffix(list.Term, variantMark) {
				visit(list)
			}
		}
	}
	return nil
}

func (v *View) lists(ctx context.Context, from, to string, first, last int64) ([]List, error) {
	blocks, err := v.store.TermBlocks(ctx, from, to, first, last)
	if err != nil {
		return nil, err
	}
	return decodeBlocks(blocks, from, to)
}

// Postings yields the pictures for which a list is still true, in order.
func (v *View) Postings(list List) iter.Seq2[ID, Occurrences] {
	return func(yield func(ID, Occurrences) bool) {
		for id, occurrences := range list.all {
			if uint(id) < uint(len(v.Cards)) && list.covers(v.Cards[id].Serial) && !yield(id, occurrences) {
				return
			}
		}
	}
}
