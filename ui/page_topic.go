package ui

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"time"

	"bowerbird/internal/collection"
	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// A topicFrame is the frame of a topic's pages.
type topicFrame struct {
	frame
	TopicName string
	Tab       string
}

func newTopicFrame(t store.Topic, tab string) topicFrame {
	return topicFrame{frame{template: tab, Section: "topics"}, t.Name, tab}
}

// Export offers all that the topic accepts.
func (f topicFrame) Export() exportForm {
	return exportForm{Query: searchState{"topic": {f.TopicName}}}
}

const (
	exampleLength = 24
	marginLength  = 8
)

type topicPage struct {
	topicFrame
	collection.Standing
	Liked, Unliked, Doubted []store.Record

	// The threshold that is being tried, which the URL may give.
	Trial        float64
	AtTrial      collection.Expectation
	Histogram    []bar
	Above, Below []tile

	Following schema.Following
	Paces     []pace
	Unseen    []tile // the newest of those

	Download collection.Download
	Preview  *preview // of the descriptions that the URL gives, if any
}

type preview struct {
	curate.Trial
	FirstGained, FirstLost []tile
}

func (c *console) topicPage(r *http.Request, t store.Topic) (p topicPage, err error) {
	p.topicFrame = newTopicFrame(t, "topic")
	if p.Standing, err = c.collection.Standing(r.Context(), t); err != nil {
		return p, err
	}
	if p.Trial, err = number(r, "threshold", p.Threshold, 1); err != nil {
		return p, err
	}
	if p.AtTrial, err = c.collection.Preview(r.Context(), t, p.Standing, p.Trial); err != nil {
		return p, err
	}
	if p.Preview, err = c.previewOnPage(r, t); err != nil {
		return p, err
	}
	if p.Following, err = c.following(r, t); err != nil {
		return p, err
	}
	p.Download, p.Paces = c.collection.Download(), pacesWith(p.Following.EverySeconds)
	p.Histogram = histogram(p.Bands, int(math.Round(100*p.Trial)))
	lineUp := func(order string, limit int) []store.Record {
		records, failed := c.lineUp(r.Context(), t, store.Lineup{Order: order, Threshold: p.Trial, Limit: limit})
		err = cmp.Or(err, failed)
		return records
	}
	p.Liked, p.Unliked = lineUp("yes", exampleLength), lineUp("no", exampleLength)
	p.Unseen = tilesOf(lineUp("accepted", min(p.Following.Unseen, findsLength)))
	p.Above, p.Below = tilesOf(lineUp("above", marginLength)), tilesOf(lineUp("below", marginLength))
	if err != nil {
		return p, err
	}
	var suspects []int64
	for _, s := range p.Suspects[:min(len(p.Suspects), marginLength)] {
		suspects = append(suspects, s.ID)
	}
	p.Doubted, err = c.collection.Records(r.Context(), t.ID, suspects)
	return p, err
}

func (c *console) previewOnPage(r *http.Request, t store.Topic) (*preview, error) {
	if !descriptionsIn(r.URL.Query()).given() {
		return nil, nil
	}
	trial, err := c.preview(r, t)
	margin := func(records []store.Record) []tile { return tilesOf(records[:min(len(records), marginLength)]) }
	return &preview{trial, margin(trial.Gained), margin(trial.Lost)}, err
}

// A pace is a choice of how often to look for new pictures.
type pace struct {
	Seconds int
	Name    string
}

// pacesWith returns the usual choices, and the present one if the API has set another.
func pacesWith(seconds int) []pace {
	const hour = 3600
	paces := []pace{{0, "Never"}, {hour, "Every hour"}, {6 * hour, "Every 6 hours"}, {24 * hour, "Every day"}, {7 * 24 * hour, "Every week"}}
	if !slices.ContainsFunc(paces, func(p pace) bool { return p.Seconds == seconds }) {
		paces = append(paces, pace{seconds, fmt.Sprintf("Every %s", time.Duration(seconds)*time.Second)})
	}
	return paces
}
