package index

import (
	"context"
	"maps"
	"strings"

	"bowerbird/internal/text"
)

// Spellings returns those words, as texts spell them, that begin with a prefix and pass a
// test, each with the number of pictures that have it.
func (v *View) Spellings(ctx context.Context, prefix string, wanted func(word string) bool) (map[string]int, error) {
	lists, err := v.startingWith(ctx, prefix)
	stems, spelt := map[string]int{}, map[string]int{}
	for _, list := range lists {
		word, isSpelt := strings.CutSuffix(list.Term, spellingMark)
		counts := stems
		if isSpelt {
			counts = spelt
		}
		matters := wanted(word) || isSpelt && wanted(stemOf(word))
		if !matters || strings.HasSuffix(word, variantMark) {
			continue
		}
		for range v.Postings(list) {
			counts[word]++
		}
	}
	for word, pictures := range spelt { // A stem is a word only as far as no other spelling accounts for it.
		stems[stemOf(word)] -= pictures
	}
	maps.Copy(stems, spelt)
	maps.DeleteFunc(stems, func(word string, pictures int) bool { return pictures <= 0 || !wanted(word) })
	return stems, err
}

func stemOf(word string) string {
	for token := range text.Tokens(word) {
		return token.Term
	}
	return word
}
