package demo

import (
	"fmt"
	"strings"
	"unicode"
)

// A vocabulary is what a photographer says of one kind of picture.
type vocabulary struct {
	keyword string
	named   []string // subjects that contain the keyword
	oblique []string // subjects that a search for it misses
	places  []string
	remarks []string
}

// classWords makes do with a folder's name.
func classWords(folder string) vocabulary {
	name := strings.NewReplacer("_", " ", "-", " ").Replace(folder)
	return vocabulary{
		keyword: name,
		named:   []string{name, name + " in the morning", name + " up close", "A study of " + name},
		oblique: []string{"A lucky find", "Second attempt", "On the way back", "Worth the wait", "From the archive"},
		places:  []string{"Eastwick", "Port Alder", "Marlow Green", "San Telmo", "Kestrel Point", "Old Harbury"},
		remarks: []string{"", "Straight from the camera.", "Scanned from a slide.", "The best of a dozen frames."},
	}
}

// describe names the kind in a little over half of its captions.
func (d dice) describe(words vocabulary, place string) (title, caption string) {
	title = pick(d, words.oblique)
	if d.chance(0.55) {
		title = capitalised(pick(d, words.named))
	}
	caption = fmt.Sprintf("%s, %s. %s", title, place, pick(d, words.remarks))
	return title, strings.TrimSpace(caption)
}

func (d dice) albumTitle(words vocabulary, place string) string {
	if d.chance(0.5) {
		return fmt.Sprintf("%s: %s pictures", place, words.keyword)
	}
	return fmt.Sprintf(pick(d, albumTitles), place)
}

func (d dice) prose(paragraphs int) []string {
	const length = 3 // sentences
	unused := shuffled(d, sentences)
	prose := make([]string, paragraphs)
	for i := range prose {
		prose[i] = strings.Join(unused[i*length:][:length], " ")
	}
	return prose
}

func capitalised(text string) string {
	letters := []rune(text)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}
