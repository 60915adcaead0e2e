package index

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A prefix of very many terms would have a search read thousands of short lists, each
// all over the pictures. So a merged segment also pools them in one list. That has
// a posting for each different way in which a picture's fields hold one of the terms.

const (
	poolMark     = "#pool:"
	fewestPooled = 1000 // terms
)

// Prefix returns lists for all terms, and all words as they were spelt, that begin
// with prefix. Their occurrences tell only fields, and a picture may come several times.
func (v *View) Prefix(ctx context.Context, prefix string) ([]List, error) {
	pools, err := v.Term(ctx, poolMark+prefix)
	if err != nil {
		return nil, err
	}
	lists, next := slices.Clone(pools), int64(1)
	for _, pool := range append(pools, List{first: math.MaxInt64}) {
		if next < pool.first {
			unpooled, err := v.lists(ctx, prefix, prefix+afterAllTerms, next, pool.first-1)
			if err != nil {
				return nil, err
			}
			lists = append(lists, unpooled...)
		}
		next = pool.last + 1
	}
	return lists, nil
}

// poolsOf takes sorted lists whose terms all begin with prefix, and returns the pools of longer prefixes.
func poolsOf(lists []List, prefix string) (pools []List) {
	for len(lists) > 0 {
		_, size := utf8.DecodeRuneInString(lists[0].Term[len(prefix):])
		longer, end := lists[0].Term[:len(prefix)+size], 1
		for size > 0 && end < len(lists) && strings.HasPrefix(lists[end].Term, longer) {
			end++
		}
		if end >= fewestPooled && longer >= firstWordTerm {
			pools = append(append(pools, List{Term: poolMark + longer, data: pool(lists[:end])}), poolsOf(lists[:end], longer)...)
		}
		lists = lists[end:]
	}
	return pools
}

func pool(lists []List) []byte {
	var (
		postings []uint64 // an id, and a position in kinds
		kinds    []Occurrences
		position = map[string]int{}
		fields   Occurrences
	)
	for _, list := range lists {
		for id, occurrences := range list.all {
			fields = fields[:0]
			for field := range occurrences.Fields() {
				fields = fields.With(Occurrence(field))
			}
			kind, known := position[string(fields)]
			if !known {
				kind, kinds = len(kinds), append(kinds, slices.Clone(fields))
				position[string(fields)] = kind
			}
			postings = append(postings, uint64(id)<<32|uint64(kind))
		}
	}
	slices.Sort(postings)
	var pooled listWriter
	for _, p := range slices.Compact(postings) {
		pooled.add(ID(p>>32), kinds[uint32(p)])
	}
	return pooled.data
}
