package furniture

import (
	"iter"
	"slices"
	"strings"
)

// A Kind of text says how readily a part of it is taken for furniture.
type Kind struct {
	share float64 // of a site's pages that must have the phrase
	joint joint   // the least at which it is cut off
	long  int     // the weight from which a repeated passage is furniture on however few pages; 0 for none
}

var (
	// Written is a caption, an alt text or a title. Many may fairly begin "Kingfisher on a".
	Written = Kind{share: 0.3, joint: parted}
	// Nearby is text that merely stands beside a picture.
	Nearby = Kind{share: 0.1, joint: loose, long: 8 * wordWeight}
)

// A span is the words from one index up to another.
type span struct{ from, to int }

// Strip returns the longest stretch of a text that is no furniture, or "" if that is only a scrap.
func (s Site) Strip(text string, kind Kind) string {
	if len(s) <= headerBytes {
		return text
	}
	words := split(text)
	cuts := s.find(words, kind)
	if len(cuts) == 0 {
		return text
	}
	var best span
	from := 0
	for _, cut := range append(cuts, span{len(words), len(words)}) {
		if stretch := trimSigns(words, span{from, cut.from}); weigh(words, stretch) > weigh(words, best) {
			best = stretch
		}
		from = cut.to
	}
	// What is left of "12 March 2019 Read more" or "Related: Risotto" is no caption either.
	left := weigh(words, best)
	if left == 0 || kind == Nearby && left <= 2*wordWeight && best.from > 0 || !slices.ContainsFunc(words[best.from:best.to], isNoNumber) {
		return ""
	}
	return text[words[best.from].from:words[best.to-1].to]
}

func isNoNumber(w word) bool { return strings.Trim(w.key, "0") != "" }

// find returns the furniture among some words, in order.
func (s Site) find(words []word, kind Kind) (cuts []span) {
	common, repeated := make([]bool, len(words)), make([]bool, len(words))
	for p := range phrases(words) {
		share := s.share(p.hash)
		for i := p.from; i < p.to; i++ {
			common[i], repeated[i] = common[i] || share >= kind.share, repeated[i] || share > 0
		}
	}
	for run := range runs(repeated) {
		// Once a part is common, so are the rarer words that come with it, such as a date's month.
		if kind.long > 0 && (slices.Contains(common[run.from:run.to], true) || weigh(words, run) >= kind.long) {
			copy(common[run.from:run.to], repeated[run.from:run.to])
		}
	}
	for run := range runs(common) {
		if run = betweenJoints(words, run, kind.joint); weigh(words, run) > 0 {
			cuts = append(cuts, run)
		}
	}
	return cuts
}

func runs(marked []bool) iter.Seq[span] {
	return func(yield func(span) bool) {
		for from := 0; from < len(marked); from++ {
			to := from
			for to < len(marked) && marked[to] {
				to++
			}
			if to > from && !yield(span{from, to}) {
				return
			}
			from = to
		}
	}
}

// betweenJoints narrows a span until neither of its ends is in the middle of a sentence.
func betweenJoints(words []word, s span, least joint) span {
	for s.from < s.to && words[s.from].joint < least {
		s.from++
	}
	for s.from < s.to && s.to < len(words) && words[s.to].joint < least {
		s.to--
	}
	return s
}

func trimSigns(words []word, s span) span {
	for s.from < s.to && words[s.from].key == "" {
		s.from++
	}
	for s.from < s.to && words[s.to-1].key == "" {
		s.to--
	}
	return s
}

func weigh(words []word, s span) (weight int) {
	for _, w := range words[s.from:s.to] {
		if w.key != "" {
			weight += w.weight
		}
	}
	return weight
}
