package ui

import (
	"cmp"
	"math"
	"net/http"

	"bowerbird/internal/collection"
	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

type topicsPage struct {
	frame
	Cards []topicCard
}

// Export offers the topics as the classes of one data set.
func (p topicsPage) Export() (form exportForm) {
	for _, card := range p.Cards {
		form.Classes = append(form.Classes, card.Name)
	}
	return form
}

type topicCard struct {
	collection.Standing
	Problem   string
	Crawling  bool
	Following schema.Following
	Cover     []store.Record
}

func (c *console) topicsPage(r *http.Request) (topicsPage, error) {
	p := topicsPage{frame: frame{template: "topics", Section: "topics"}}
	topics, err := c.collection.Topics(r.Context())
	p.Cards = make([]topicCard, len(topics))
	for i := 0; i < len(topics) && err == nil; i++ {
		p.Cards[i], err = c.topicCard(r, topics[i])
	}
	return p, err
}

func (c *console) topicCard(r *http.Request, t store.Topic) (card topicCard, err error) {
	// One topic's missing neural model must not hide the others.
	if card.Standing, err = c.collection.Standing(r.Context(), t); err != nil {
		card.Name, card.Problem = t.Name, explain(err)
	}
	if card.Crawling, err = c.collection.Crawling(t.ID); err != nil {
		return card, err
	}
	if card.Following, err = c.following(r, t); err != nil {
		return card, err
	}
	card.Cover, err = c.lineUp(r.Context(), t, store.Lineup{Order: "yes", Limit: coverLength})
	return card, err
}

type newTopicPage struct {
	frame
	Download collection.Download
}

func (c *console) newTopicPage(*http.Request) (newTopicPage, error) {
	return newTopicPage{frame{template: "new-topic", Section: "topics"}, c.collection.Download()}, nil
}

// A topicFrame is the frame of a topic's three pages.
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
