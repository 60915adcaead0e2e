package export

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"bowerbird/internal/estimate"
	"bowerbird/internal/search"
	"bowerbird/store"
)

// background names the class of the pictures that every topic rejects.
const background = "background"

// A class is a topic's part of a data set, or the background.
type class struct {
	name, folder string

	topic      store.Topic // zero for the background, like all that follows
	threshold  float64
	acceptsAll bool
	quality    estimate.Quality
}

// topicClasses brings each topic up to date, and returns the classes in the order given.
func (e *Exporter) topicClasses(ctx context.Context, q search.Query, o Options) (classes []class, err error) {
	topics, err := e.topics(ctx, q, o)
	if err != nil {
		return nil, err
	}
	for _, t := range topics {
		scorer, err := e.collection.CatchUp(ctx, t.Name)
		if err != nil {
			return nil, err
		}
		s, err := e.collection.Curator.Summarize(ctx, scorer)
		if err != nil {
			return nil, err
		}
		classes = append(classes, class{name: t.Name, topic: scorer.Topic, threshold: s.Threshold, acceptsAll: s.AcceptsAll, quality: s.Quality})
	}
	if o.Background {
		classes = append(classes, class{name: background})
	}
	nameFolders(classes)
	return classes, nil
}

// topics looks up all names first: catching up may take long, and a slip in the last should not wait for that.
func (e *Exporter) topics(ctx context.Context, q search.Query, o Options) (topics []store.Topic, err error) {
	names := o.Topics
	if len(names) == 0 {
		names = []string{q.Topic}
	}
	for _, name := range names {
		t, err := e.collection.Topic(ctx, name)
		switch {
		case err != nil:
			return nil, err
		case slices.ContainsFunc(topics, func(other store.Topic) bool { return other.ID == t.ID }):
			return nil, badOptions("the topic %q is named twice: name each class once", t.Name)
		case o.Background && strings.EqualFold(t.Name, background):
			return nil, badOptions("the topic %q has the name of the background class: leave out one of the two", t.Name)
		}
		topics = append(topics, t)
	}
	return topics, nil
}

func (d *dataSet) class(name string) class {
	return d.classes[slices.IndexFunc(d.classes, func(c class) bool { return c.name == name })]
}

// pickClasses lists the pictures of each class in turn, best first.
func (e *Exporter) pickClasses(ctx context.Context, d *dataSet) (all []pick, err error) {
	contests, err := d.contests(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range d.classes {
		var picks []pick
		if c.topic.ID == 0 {
			picks, err = e.pickBackground(ctx, d, contests)
		} else {
			picks, err = e.pickTopic(ctx, d, c, contests)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, picks...)
	}
	return all, nil
}

// pickTopic lists the matches that go to one topic, and counts those that go to none.
func (e *Exporter) pickTopic(ctx context.Context, d *dataSet, c class, contests map[int64]*contest) (won []pick, err error) {
	q := d.query
	q.Topic = c.name
	matches, err := e.pick(ctx, q, d.options.usable)
	for _, p := range matches {
		contest := contests[p.group]
		if contest == nil { // a running crawl has just stored it
			continue
		}
		p.classes, p.labelled = contest.decide(d.options.MultiLabel)
		switch {
		case len(p.classes) == 0:
			d.summary.countLost(contest)
		case p.classes[0] == c.name:
			won = append(won, p)
		}
	}
	return won, err
}

func (s *Summary) countLost(c *contest) {
	if !c.counted && len(c.claims) > 0 {
		s.Ambiguous++
	}
	c.counted = true
}

// pickBackground lists what every topic rejects. The order is arbitrary but
// fixed, so that a cap takes a fair sample and not only the easiest pictures.
func (e *Exporter) pickBackground(ctx context.Context, d *dataSet, contests map[int64]*contest) (rejected []pick, err error) {
	// The words and examples describe the topics, so only the filters apply.
	q := search.Query{Filter: d.query.Filter, Duplicates: d.query.Duplicates, Through: d.query.Through}
	q.Label = ""
	matches, err := e.pick(ctx, q, d.options.usable)
	topics := len(d.classes) - 1
	for _, p := range matches {
		c := contests[p.group]
		if c == nil || c.rejections < topics {
			continue
		}
		p.score, p.labelled = new(1-c.highest), c.refusals == topics
		if d.query.Label == "" || p.labelled == (d.query.Label == yes) {
			rejected = append(rejected, p)
		}
	}
	const scatter = 0x9E3779B97F4A7C15 // Fibonacci hashing
	slices.SortStableFunc(rejected, func(a, b pick) int { return cmp.Compare(uint64(a.group)*scatter, uint64(b.group)*scatter) })
	return inClass(background, rejected), err
}
