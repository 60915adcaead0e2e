package search

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"bowerbird/store"
)

// DefaultLimit is the length of a page of results when a query names none.
const DefaultLimit = 20

// DefaultWeight gives examples and words equal say.
const DefaultWeight = 0.5

// maxExamples bounds a query's work: each example is compared with every picture.
const maxExamples = 1000

// ErrBadQuery is wrapped by errors that are the fault of the query.
var ErrBadQuery = errors.New("bad query")

// A Query asks for pictures by words, by example or by both. With neither it
// browses: the topic's best pictures first or, without a topic, the newest.
type Query struct {
	Words        string // with "phrases", -exclusions and prefixes*
	Literal      bool   // looks for the words in the pictures' text alone, not in what they show
	Like, Unlike []Example
	Sketch       string   // colours on a grid, as package sketch reads them; it counts as an example
	Weight       *float64 // of the examples against the words, from 0 to 1; nil is DefaultWeight
	Descriptor   string   // compares examples; "" is the topic's, or the default

	Topic string // keeps the pictures that this topic accepts
	Filter
	Duplicates bool // lists every copy, not only the largest

	Limit, Offset int
	Through       int64 // from Results: keeps a running crawl from shifting later pages
	ClicksBefore  int64 // from Results: keeps the hits that are opened from moving up

	// Patience bounds the wait for pictures to be measured, after which the rest
	// are left out, with a notice. With 0 a query waits for them all. See also awaitSkipped.
	Patience time.Duration

	Model   Model           // scores the words; "" is BM25F
	Signals map[string]bool // switches signals on or off, by name
	Explain bool            // fills Hit.Shares
}

func badQuery(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrBadQuery, fmt.Errorf(format, args...))
}

// Check returns what is wrong with a query, as far as that is known without a collection.
func (q Query) Check() error {
	switch {
	case q.Limit < 0 || q.Offset < 0 || q.MinSize < 0 || q.Through < 0 || q.ClicksBefore < 0:
		return badQuery("limit, offset, min-size, through and clicks-before cannot be negative")
	case q.Weight != nil && !(0 <= *q.Weight && *q.Weight <= 1):
		return badQuery("weight %v is not between 0 and 1", *q.Weight)
	case q.Label != "" && q.Topic == "":
		return badQuery("labels belong to a topic: name the topic too")
	case len(q.Like)+len(q.Unlike) > maxExamples:
		return badQuery("there are over %d examples: give fewer, or make a topic of them", maxExamples)
	}
	_, err := q.cardTests()
	return cmp.Or(checkSignals(q.Signals), q.checkChoices(), q.checkSketch(), err)
}

// ByLooks reports whether the query ranks every picture, by its likeness to examples or to a sketch.
func (q Query) ByLooks() bool { return len(q.Like) > 0 || q.Sketch != "" }

// HasWords reports whether the query asks for words, beyond excluding some.
func (q Query) HasWords() bool { return count(parseWords(q.Words), required) > 0 }

func (q Query) switchesOff(signal string) bool {
	on, switched := q.Signals[signal]
	return switched && !on
}

// An Example is a stored picture or, if Data is set, the bytes of an image file.
type Example struct {
	ID   int64
	Data []byte
	Name string // of the file, for error messages; may be empty
	Part Box    // the zero value is the whole picture
}

// A Model is a way to score words.
type Model string

// The models.
const (
	BM25F Model = "bm25f"
	TFIDF Model = "tfidf" // the vector-space baseline: cosine, with all fields equal
)

// Results are one page of a ranking.
type Results struct {
	Hits   []Hit  `json:"hits"`
	More   bool   `json:"more"`             // there is another page
	Notice string `json:"notice,omitempty"` // for the searcher: what the hits, or the search, lack

	DidYouMean string `json:"did_you_mean,omitempty"` // the query, with known words in place of unknown ones

	ByMeaning bool     `json:"by_meaning,omitempty"` // the words were also compared with what pictures show
	Omissions []string `json:"-"`                    // the sentences of the Notice that say what could not be searched

	Total   int   `json:"total"`   // the hits for the words that are not weak or, without words, the filters
	Through int64 `json:"through"` // the newest picture that was considered

	ClicksBefore int64 `json:"-"` // marks the clicks that counted; 0 without words
}

// The values of Hit.Match.
const (
	MatchWords   = "words" // the text of the picture, or of a copy of it, matched
	MatchSimilar = "similar"
)

// A Hit is a picture that was found. Its Score is the query's or, when browsing
// a topic, the topic's.
type Hit struct {
	store.Record
	Match  string  `json:"match"`
	Copy   bool    `json:"copy,omitempty"`    // it is a copy of an example, edited or not
	Shows  bool    `json:"shows,omitempty"`   // the model finds that the picture shows what the words say
	Weak   bool    `json:"weak,omitempty"`    // it neither clearly does, nor has all the words in its text
	Shares []Share `json:"explain,omitempty"` // they add up to the score

	Partial bool `json:"-"` // its text has only some of the words, since none has all
}

// Answers reports whether a hit is there for the words, and not only for being
// near to them or to an example.
func (h Hit) Answers() bool { return h.Shows || h.Match == MatchWords && !h.Weak }

// A Share is what one signal added to a score.
type Share struct {
	Signal string  `json:"signal"`
	Score  float64 `json:"score"`
}
