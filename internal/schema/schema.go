// Package schema holds the types that store exchanges with the program's own
// packages alone. A method of store that takes or returns one of them is no part
// of the library's promise, and may change in any release.
package schema

// A TopicID identifies a topic.
type TopicID int64

// A DescriptorID identifies one version of a descriptor.
type DescriptorID int64

// A Class is a kind of work in a crawl's queue. A higher class is served first,
// and priorities order the entries within one. The numbers are stored.
type Class int

// The classes of work. A host's pictures come before its pages, since they say
// which pages are worth fetching.
const (
	Link     Class = iota // a page or sitemap that has to earn its place
	Seed                  // where a person asked to start
	Retry                 // asked for again, by a recheck or a retry of failures
	Picture               // shown or linked by a fetched page
	Listed                // a row of an imported list
	Original              // a stored picture whose file is wanted after all
	NoWork                // above all others; no entry has it
)

// A Candidate is a scored picture, which need not be stored.
type Candidate struct {
	Digest        string // by which a label is found
	Score         float64
	Width, Height int
}

// A Verdict is what a topic makes of one picture.
type Verdict struct {
	Score     float64 // 1 or 0 if it is labelled
	Threshold float64
	Accepted  bool
	Passed    bool  // a copy's label has passed to it
	Unjudged  bool  // it waits in the backlog
	Skipped   bool  // the costly descriptor is not to be run on it
	Group     int64 // 0 if the picture is not stored
}

// A VerdictsVersion tells a cache which of a topic's verdicts may have changed.
type VerdictsVersion struct {
	Rules         string // when this changes, any may have
	ScoredThrough int64  // pictures with higher ids may be scored at any time
	Scorings      int64  // rises when they are
}

// A Digest is a store.Digest.
type Digest string

// A Guess stands in for a picture's score until a costly descriptor has judged it.
type Guess struct {
	ImageID int64
	Score   float64
}

// A Backlog sums up pictures that wait to be judged.
type Backlog struct {
	Pictures int
	Bytes    int64 // of their spooled originals
}

// Plus returns the sum of two backlogs.
func (b Backlog) Plus(other Backlog) Backlog {
	return Backlog{b.Pictures + other.Pictures, b.Bytes + other.Bytes}
}

// HeldOut has the scores that a topic's examples and counter-examples get when
// they are left out of its model, in the order in which they were given.
type HeldOut struct{ Like, Unlike []float64 }

// Bands is the number of equal parts that scores are counted in.
const Bands = 100

// A Population counts the distinct stored pictures that a topic has scored and could accept.
type Population struct {
	Yes        int        // labelled so
	Unlabelled [Bands]int // by score
}

// Growth is the factor by which something must have grown to be learned again.
type Growth float64

// A Redirect leads from one URL to another.
type Redirect struct {
	FromID, ToID int64
	Temporary    bool
}

// A Loss is a URL that brought nothing.
type Loss struct {
	URL     string `json:"url"`
	Outcome string `json:"outcome"`
	Reason  string `json:"reason"`
	Detail  string `json:"detail"`
	Via     string `json:"via"` // the page that first led to it
}

// Scratch lists folders for temporary files, the preferred one first.
type Scratch []string

// An Index is a fetched page that was the first to lead to pages with pictures.
type Index struct {
	ID               int64
	URL, Via, Anchor string // Via led to it, by a link with that text
}

// Following is how a topic keeps up with its sites.
type Following struct {
	EverySeconds int   `json:"follow_every_seconds"` // 0 if it does not
	Unseen       int   `json:"unseen"`               // accepted pictures that came after a curator's last look
	Newest       int64 `json:"newest"`               // the last picture that was counted
}

// A URLID is the id of a URL.
type URLID int64

// An ImageID identifies a picture.
type ImageID int64

// ImageIDs identify some pictures.
type ImageIDs []int64

// A Limit is the most rows to read. A negative one is none.
type Limit int
