package ui

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"bowerbird/internal/collection"
	"bowerbird/internal/estimate"
	"bowerbird/internal/glossary"
	"bowerbird/store"
)

type labelPage struct {
	topicFrame
	collection.Standing
	Lineup   store.Lineup
	Orders   glossary.Choices
	Pictures []store.Record
	Trends   []trend
	Onward   bool // it is not the first page
}

// Reviews reports whether the page lists pictures that have labels, and not those that need one.
func (p labelPage) Reviews() bool {
	return slices.Contains([]string{"labelled", "yes", "no"}, p.Lineup.Order)
}

var labelOrders = glossary.Choices{
	{Value: "uncertain", Name: "Most uncertain"},
	{Value: "best", Name: "Best"},
	{Value: "newest", Name: "Newest"},
	{Value: "random", Name: "Random"},
	{Value: "labelled", Name: "Labelled"},
}

func (c *console) labelPage(r *http.Request, t store.Topic) (p labelPage, err error) {
	p.topicFrame, p.Orders = newTopicFrame(t, "label"), labelOrders
	if p.Standing, err = c.collection.Standing(r.Context(), t); err != nil {
		return p, err
	}
	p.Trends = []trend{
		newTrend("Estimated precision", "%s of what it accepts is right", p.History, func(e collection.Expectation) (float64, *estimate.Range) {
			return e.Precision, e.PrecisionRange
		}),
		newTrend("Estimated recall", "%s of the right ones are accepted", p.History, func(e collection.Expectation) (float64, *estimate.Range) {
			return e.Recall, e.RecallRange
		}),
	}
	if p.Lineup, err = readLineup(r, p.Standing); err != nil || p.Lineup.Limit == 0 { // 0 asks for the figures alone
		return p, err
	}
	skipped, err := readSkipped(r)
	if err != nil {
		return p, err
	}
	p.Onward = p.Lineup.Offset > 0 || len(skipped) > 0
	p.Pictures, err = c.lineUp(r.Context(), t, p.Lineup, skipped...)
	return p, err
}

// readSkipped returns the pictures that earlier pages left without a label. No
// offset could stand for them, since every label changes the order.
func readSkipped(r *http.Request) (ids []int64, err error) {
	for typed := range strings.FieldsSeq(r.URL.Query().Get("skipped")) {
		id, err := strconv.ParseInt(typed, 10, 64)
		if err != nil {
			return nil, badRequest("%.100q is no picture's id", typed)
		}
		ids = append(ids, id)
	}
	return ids, nil
}
