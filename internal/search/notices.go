package search

import (
	"fmt"

	"bowerbird/internal/glossary"
)

const (
	partialNotice = "No picture has all of those words, so these have some of them."
	absentNotice  = "No picture has those words or clearly shows that."
	weakNotice    = "These are weak matches."
)

// shortfall tells the searcher if the hits are less than the words asked for.
func (r *ranking) shortfall() string {
	switch {
	case r.meaning == nil && r.words != nil && r.words.partial:
		return partialNotice
	case r.meaning == nil || r.total > 0 || r.weight > 0:
		return ""
	case len(r.best.entries) == 0:
		return absentNotice
	}
	return absentNotice + " " + weakNotice
}

// omissions say what could not be searched, and how to mend that.
func (r *ranking) omissions(req request) (sentences []string) {
	sentences = r.unjudged.notices()
	if r.unsketched > 0 {
		sentences = append(sentences, fmt.Sprintf("The sketch was not yet compared with %s: search again to go on.", glossary.Counted(r.unsketched, "picture")))
	}
	if req.modelError != nil {
		sentences = append(sentences, fmt.Sprintf("Only the pictures' text was searched, not what they show: %v.", req.modelError))
	}
	if r.meaning != nil && r.meaning.undescribed > 0 && req.describing {
		return append(sentences, fmt.Sprintf("The model has yet to see %s, of which only the text was searched: search again to go on.",
			glossary.Counted(r.meaning.undescribed, "picture")))
	}
	if r.meaning != nil && r.meaning.undescribed > 0 {
		sentences = append(sentences, fmt.Sprintf("Only the text was searched of %s", Lacking(r.meaning.undescribed, req.sense.descriptor)))
		if req.sense.descriptor == req.Descriptor {
			return sentences // The examples miss the same pictures.
		}
	}
	if r.weight > 0 && len(req.Like) > 0 && req.examples.costly {
		if missed := req.examples.projection.countMissing(r.sieve); missed > 0 {
			sentences = append(sentences, uncomparedNotice(missed, req.Descriptor))
		}
	}
	return sentences
}

func uncomparedNotice(pictures int, descriptor string) string {
	return fmt.Sprintf("The examples were not compared with %s", Lacking(pictures, descriptor))
}

// Lacking ends a sentence about pictures without vectors, and says how they get them.
func Lacking(pictures int, descriptor string) string {
	return fmt.Sprintf("%s that %s has not described: run `bowerbird reindex --descriptor %s`.",
		glossary.Counted(pictures, "picture"), descriptor, glossary.ShellWord(descriptor))
}
