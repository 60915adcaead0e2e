package schema

// Judging says on which of a crawl's pictures a costly descriptor is run.
type Judging string

// The empty Judging is JudgeLikely.
const (
	JudgeLikely Judging = "likely" // all but those that cheap evidence rules out
	JudgeAll    Judging = "all"
)

// Pending says why a stored picture has no score. It is empty for one that has.
type Pending string

// The reasons for which a score is pending.
const (
	Unjudged Pending = "unjudged" // it waits for the costly descriptor
	Unlikely Pending = "unlikely" // it was skipped
)

// Skips is a number of distinct pictures that were skipped as unlikely.
type Skips int

// Grounds are all of a topic that decides which pictures it can skip.
type Grounds struct {
	Descriptor      DescriptorID
	About, NotAbout string
	Revision        int64
	Threshold       float64
}

// A Specimen is a picture of a topic's, with what decides whether it can be skipped.
type Specimen struct {
	ImageID, VariantID, PageID int64
	Score                      *float64 // nil if it is not judged
}

// A PageYield counts a page's pictures, and those of them that are on topic.
type PageYield struct{ Pictures, OnTopic int }

// A Census is a sample of a topic's distinct pictures, in an order that means nothing.
type Census struct {
	OnTopic, Others []Specimen
	Share           float64 // of all its pictures, that are known to be on topic
}
