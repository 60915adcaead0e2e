package furniture

import (
	"hash/fnv"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A word is a run of text between spaces, or one character of a script that has none.
type word struct {
	from, to int    // in the text
	key      string // without case or punctuation, and with 0 for any number; empty for a mere sign
	weight   int
	joint    joint // with the word before
}

// A joint says how likely it is that one piece of text ends between two words, and another begins.
type joint int

const (
	tight  joint = iota
	loose        // a capital or a number follows, or a space in a script that needs none
	parted       // by punctuation or a sign
)

// A phrase is about three words, or six characters of an unspaced script. The start and the end of a text count as words.
const wordWeight, characterWeight, phraseWeight = 2, 1, 6

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func split(text string) (words []word) {
	for from := 0; from < len(text); {
		first, size := utf8.DecodeRuneInString(text[from:])
		if unicode.IsSpace(first) {
			from += size
			continue
		}
		w := word{from: from, to: from + size, weight: characterWeight}
		if !isUnspaced(first) {
			w.to, w.weight = len(text), wordWeight
			if length := strings.IndexFunc(text[from:], func(r rune) bool { return unicode.IsSpace(r) || isUnspaced(r) }); length >= 0 {
				w.to = from + length
			}
		}
		w.key, w.joint = keyOf(text[w.from:w.to]), parted
		if len(words) > 0 {
			w.joint = jointOf(text, words[len(words)-1], w)
		}
		words, from = append(words, w), w.to
	}
	return words
}

func keyOf(spelling string) string {
	var key []rune
	for _, r := range spelling {
		if unicode.IsDigit(r) {
			r = '0'
		}
		repeated := r == '0' && len(key) > 0 && key[len(key)-1] == '0'
		if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !repeated {
			key = append(key, unicode.ToLower(r))
		}
	}
	return string(key)
}

func jointOf(text string, before, w word) joint {
	last, _ := utf8.DecodeLastRuneInString(text[:before.to])
	first, _ := utf8.DecodeRuneInString(text[w.from:])
	switch {
	case before.key == "" || w.key == "" || strings.ContainsRune(".!?:…|)]»。！？：", last) || unicode.In(first, unicode.Symbol, unicode.Ps):
		return parted
	case !unicode.IsLower(first) && before.to < w.from:
		return loose
	}
	return tight
}

// A phrase is a span, and the hash of its words.
type phrase struct {
	span
	hash uint64
}

// phrases yields the shortest one from each word on, and one from the start.
func phrases(words []word) iter.Seq[phrase] {
	return func(yield func(phrase) bool) {
		for start := -1; start < len(words); start++ {
			hash, weight, end := fnv.New64a(), 0, start
			for ; weight < phraseWeight && end <= len(words); end++ {
				w := word{key: "\n", weight: wordWeight}
				if 0 <= end && end < len(words) {
					w = words[end]
				}
				if w.key != "" {
					weight += w.weight
					hash.Write([]byte(w.key + " "))
				}
			}
			whole := start < 0 && len(words) > 0
			if (weight >= phraseWeight || whole) && !yield(phrase{span{max(start, 0), min(end, len(words))}, hash.Sum64()}) {
				return
			}
		}
	}
}
