package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"bowerbird/internal/search"
)

func asItIs(*search.Query) {}

func weighted(weight float64) variant {
	return variant{fmt.Sprint("Both, weight ", weight), func(q *search.Query) { q.Weight = &weight }}
}

var fusions = []variant{
	{"Words alone", func(q *search.Query) { q.Like = nil }},
	{"Example alone", func(q *search.Query) { q.Words = "" }},
	weighted(0.25), weighted(search.DefaultWeight), weighted(0.75),
}

// ablations switch each signal from its default, except those that only examples bring.
func ablations() []variant {
	variants := []variant{{"Default", asItIs}, {"TF-IDF for BM25F", func(q *search.Query) { q.Model = search.TFIDF }}}
	for _, s := range search.Signals() {
		if !slices.Contains([]string{"words", "example", "copy", "unlike"}, s.Name) {
			name := map[bool]string{true: "Without", false: "With"}[s.On] + " `" + s.Name + "`"
			variants = append(variants, variant{name, func(q *search.Query) { q.Signals = map[string]bool{s.Name: !s.On} }})
		}
	}
	return variants
}

func report(ctx context.Context, w io.Writer, benches []*bench) error {
	for _, b := range benches {
		fmt.Fprintf(w, "%s: %d pictures\n", b.name, b.pictures)
	}
	if err := table(ctx, w, benches, ablations(), func(b *bench) []judged { return b.byWords }); err != nil {
		return err
	}
	if err := table(ctx, w, benches, fusions, func(b *bench) []judged { return b.byBoth }); err != nil {
		return err
	}
	fmt.Fprintln(w)
	for _, b := range benches {
		added, relevant, err := b.lookalikes(ctx)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s: LSI added %d hits, of which %d are relevant\n", b.name, added, relevant)
	}
	return nil
}

func table(ctx context.Context, w io.Writer, benches []*bench, variants []variant, queries func(*bench) []judged) error {
	fmt.Fprintf(w, "\n| nDCG@%d / recall@%d |", gainDepth, recallDepth)
	for _, b := range benches {
		fmt.Fprintf(w, " %s (%d queries) |", b.name, len(queries(b)))
	}
	fmt.Fprintf(w, "\n|%s\n", strings.Repeat("---|", len(benches)+1))
	for _, v := range variants {
		fmt.Fprintf(w, "| %s |", v.name)
		for _, b := range benches {
			f, err := b.measure(ctx, queries(b), v)
			if err != nil {
				return err
			}
			fmt.Fprintf(w, " %.3f / %.3f |", f.gain, f.recall)
		}
		fmt.Fprintln(w)
	}
	return nil
}
