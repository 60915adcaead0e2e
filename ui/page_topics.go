package ui

import (
	"net/http"

	"bowerbird/internal/collection"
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
