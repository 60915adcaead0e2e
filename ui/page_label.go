package ui

import (
	"net/http"
	"slices"

	"bowerbird/store"
)

type labelPage struct {
	topicFrame
	standing
	Lineup   store.Lineup
	Orders   []choice
	Pictures []store.Record
	Trends   []trend
}

// Reviews reports whether the page lists pictures that have labels, and not those that need one.
func (p labelPage) Reviews() bool {
	return slices.Contains([]string{"labelled", "yes", "no"}, p.Lineup.Order)
}

type choice struct{ Value, Name string }

var labelOrders = []choice{
	{"uncertain", "Most uncertain"}, {"best", "Best"}, {"newest", "Newest"}, {"random", "Random"}, {"labelled", "Labelled"},
}

func (c *console) labelPage(r *http.Request, t store.Topic) (p labelPage, err error) {
	p.topicFrame, p.Orders = newTopicFrame(t, "label"), labelOrders
	if p.standing, err = c.learner.standing(r.Context(), t); err != nil {
		return p, err
	}
	p.Trends = []trend{
		newTrend("precision", "of what it accepts is right", p.history, func(e expectation) float64 { return e.Precision }),
		newTrend("recall", "of the right ones are accepted", p.history, func(e expectation) float64 { return e.Recall }),
	}
	if p.Lineup, err = readLineup(r, p.standing); err != nil || p.Lineup.Limit == 0 { // 0 asks for the figures alone
		return p, err
	}
	p.Pictures, err = c.lineUp(r.Context(), t, p.Lineup)
	return p, err
}
