package index

import (
	"context"
	"math"
	"slices"
	"strings"

	"bowerbird/store"
)

const (
	// mergeWidth is the fewest segments that are worth merging.
	mergeWidth = 8
	// mergeGrowth is how many times larger than its oldest part a merged segment
	// must be, which bounds how often a posting is rewritten.
	mergeGrowth = 3
	// maxSegmentBytes keeps a merge in memory, and its transaction short.
	maxSegmentBytes = 8 << 20
)

// toMerge returns the run of newest segments that is due to become one, if any.
func toMerge(segments []store.Segment) (run []store.Segment) {
	total := 0
	for i, segment := range slices.Backward(segments) {
		total += segment.Bytes
		if total > maxSegmentBytes {
			break
		}
		if len(segments)-i >= mergeWidth && total >= mergeGrowth*segment.Bytes {
			run = segments[i:]
		}
	}
	return run
}

func (x *Index) merge(ctx context.Context) error {
	segments, err := x.store.Segments(ctx, math.MaxInt64)
	run := toMerge(segments)
	if err != nil || run == nil {
		return err
	}
	first, last := run[0].First, run[len(run)-1].Last
	if segments, err = x.store.Segments(ctx, first-1); err != nil {
		return err
	}
	cards, serials, err := mergeCards(segments)
	if err != nil {
		return err
	}
	blocks, err := x.store.TermBlocks(ctx, "", afterAllTerms, first, last)
	if err != nil {
		return err
	}
	lists, err := decodeBlocks(blocks, "", afterAllTerms)
	if err != nil {
		return err
	}
	lists = mergeLists(slices.DeleteFunc(lists, func(l List) bool { return strings.HasPrefix(l.Term, poolMark) }), serials)
	lists = append(lists, poolsOf(lists, "")...)
	slices.SortFunc(lists, func(a, b List) int { return strings.Compare(a.Term, b.Term) })
	var merged blockWriter
	for _, list := range lists {
		merged.add(list.Term, list.data)
	}
	return x.save(ctx, first, last, cards, merged)
}

// mergeCards keeps each picture's newest card, and says which segment that came from.
func mergeCards(segments []store.Segment) (cards []byte, serials map[ID]int64, err error) {
	serials = map[ID]int64{}
	for _, segment := range slices.Backward(segments) {
		err := decodeCards(segment.Cards, math.MaxInt32, func(id ID, card Card) {
			if serials[id] == 0 {
				cards, serials[id] = appendCard(cards, id, card), segment.Last
			}
		})
		if err != nil {
			return nil, nil, err
		}
	}
	return cards, serials, nil
}

// mergeLists joins the lists of each term, without their superseded postings.
func mergeLists(lists []List, serials map[ID]int64) (merged []List) {
	slices.SortFunc(lists, func(a, b List) int {
		if a.Term == b.Term {
			return int(a.first - b.first) // Ids then come nearly in order.
		}
		return strings.Compare(a.Term, b.Term)
	})
	var postings []posting
	for i, list := range lists {
		for id, occurrences := range list.all {
			if list.covers(serials[id]) {
				postings = append(postings, posting{id, occurrences})
			}
		}
		if lastOfTerm := i+1 == len(lists) || lists[i+1].Term != list.Term; lastOfTerm && len(postings) > 0 {
			merged = append(merged, List{Term: list.Term, data: encodeList(postings)})
			postings = postings[:0]
		}
	}
	return merged
}
