package search

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bowerbird/internal/text"
)

func FuzzParseWords(f *testing.F) {
	for _, seed := range []string{`"a b" -c d* -"e`, `--"" * -`, "熊猫*\u3000-“竹子”", "\xff\"-\u0085", strings.Repeat("猫 a-b ", 99)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, words string) {
		clauses := parseWords(words)
		if len(clauses) > maxClauses || count(clauses, optional) > 0 && count(clauses, required) == 0 {
			t.Fatalf("bad clauses %v", clauses)
		}
		for _, c := range clauses {
			if len(c.terms) == 0 || len(c.terms) > maxPhraseTerms || c.terms[0].offset != 0 || c.prefix != "" && len(c.terms) > 1 {
				t.Fatalf("bad clause %v", c)
			}
		}
	})
}

func TestOperatorsNeverSwallowAWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.StringMatching(`[xyz "*(),-]{0,40}`).Draw(t, "words")
		var parsed []string
		for _, c := range parseWords(words) {
			for _, placed := range c.terms {
				parsed = append(parsed, placed.term)
			}
		}
		for _, term := range text.Terms(words) {
			if !slices.Contains(parsed, term) {
				t.Fatalf("%q is missing from %q", term, parsed)
			}
		}
	})
}

func TestWordOrderDoesNotChangeTheNormalForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`-?[a-e熊猫]{1,3}\*?`), 0, 8).Draw(t, "words")
		shuffled := rapid.Permutation(words).Draw(t, "shuffled")
		a, b := normalForm(parseWords(strings.Join(words, " "))), normalForm(parseWords(strings.Join(shuffled, " ")))
		if a != b {
			t.Fatalf("%q is not %q", a, b)
		}
	})
}
