package export

import (
	"cmp"
	"context"
	"os"
	"slices"

	"bowerbird/internal/schema"
	"bowerbird/internal/search"
	"bowerbird/store"
)

// A pick is a picture that was chosen. Its record is read again when its turn comes.
type pick struct {
	id, group int64 // id is 0 while the group has no usable copy
	score     *float64
	lot       float64
	partial   bool // it has only some of the words

	classes  []string // the likeliest first; none without a topic
	labelled bool     // with named classes: a curator decided them
	pinned   bool     // it is its class's sure share of a split
}

// label returns its likeliest class, or "" without a topic.
func (p pick) label() string {
	if len(p.classes) == 0 {
		return ""
	}
	return p.classes[0]
}

// choose decides which pictures a data set has, and in what order.
func (e *Exporter) choose(ctx context.Context, q search.Query, o Options) (*dataSet, error) {
	if len(o.Topics) > 0 {
		q.Topic = cmp.Or(q.Topic, o.Topics[0])
	}
	if err := cmp.Or(o.Check(), q.Check(), o.checkQuery(q)); err != nil {
		return nil, err
	}
	o.Format, o.ShardSize = cmp.Or(o.Format, Folder), cmp.Or(o.ShardSize, DefaultShardSize)
	d := &dataSet{store: e.collection.Store, query: q, options: o, summary: newSummary()}
	if err := e.catchUp(ctx, d); err != nil {
		return nil, err
	}
	if q.Words != "" || q.ByLooks() || q.ByQuality() {
		q.Limit = 1
		first, err := e.collection.Engine.Search(ctx, q)
		if err != nil {
			return nil, err
		}
		d.omitted = first.Omissions
	}
	pickAll := e.pickMatches
	if o.namesClasses() {
		pickAll = e.pickClasses
	}
	all, err := pickAll(ctx, d)
	if err != nil {
		return nil, err
	}
	d.keepUsable(all)
	if len(d.picks) == 0 {
		return nil, d.emptiness()
	}
	return d, d.arrange(ctx)
}

// catchUp brings the groups and the data set's topics up to date.
func (e *Exporter) catchUp(ctx context.Context, d *dataSet) (err error) {
	if err := e.collection.CatchUpGroups(ctx); err != nil {
		return err
	}
	switch {
	case d.options.namesClasses():
		if d.classes, err = e.topicClasses(ctx, d.query, d.options); err == nil {
			d.topic = d.classes[0].topic
		}
	case d.query.Topic != "":
		scorer, err := e.collection.CatchUp(ctx, d.query.Topic)
		if err != nil {
			return err
		}
		d.topic = scorer.Topic
	}
	return err
}

// pickMatches lists the pictures of one topic or of none, and any counter-examples.
func (e *Exporter) pickMatches(ctx context.Context, d *dataSet) ([]pick, error) {
	matches, err := e.pick(ctx, d.query, d.options.usable)
	if err != nil || d.topic.ID == 0 {
		return matches, err
	}
	if d.query.Label == no {
		return inClass(no, matches), nil
	}
	var counterExamples []pick
	if d.options.CounterExamples {
		// The words and examples describe the first class, so only the filters apply.
		q := search.Query{Topic: d.query.Topic, Filter: d.query.Filter, Duplicates: d.query.Duplicates}
		q.Label = no
		counterExamples, err = e.pick(ctx, q, d.options.usable)
	}
	return slices.Concat(inClass(yes, matches), inClass(no, withoutGroupsOf(matches, counterExamples))), err
}

func inClass(name string, picks []pick) []pick {
	classes := []string{name}
	for i := range picks {
		picks[i].classes = classes
	}
	return picks
}

// keepUsable takes the picks that have a usable copy, and counts the others.
func (d *dataSet) keepUsable(all []pick) {
	d.picks = slices.DeleteFunc(all, func(p pick) bool {
		if p.id == 0 && d.options.Background && p.classes[0] == background {
			d.unavailableBackground++
		}
		return p.id == 0
	})
	d.summary.Unavailable = len(all) - len(d.picks)
}

func (o Options) usable(r store.Record) bool {
	if o.Format == CSV {
		return hasLiveURL(r)
	}
	return hasOriginal(r)
}

func hasLiveURL(r store.Record) bool { return r.URL != "" && !r.Dead }

func hasOriginal(r store.Record) bool {
	info, err := os.Stat(r.File)
	return err == nil && info.Size() == r.Bytes
}

// pick lists a query's hits, each as its best usable copy.
func (e *Exporter) pick(ctx context.Context, q search.Query, usable func(store.Record) bool) ([]pick, error) {
	// A search pads its word matches with look-alikes and weak hits, which belong
	// in a data set only if the best few by example were asked for.
	wordsOnly := q.HasWords() && (!q.ByLooks() || q.Limit == 0)
	var picks []pick
	wanting := map[int64]*standIn{} // by group
	for hit, err := range e.collection.Engine.All(ctx, q) {
		if err != nil {
			return nil, err
		}
		if wordsOnly && !hit.Answers() {
			continue
		}
		p := pick{id: hit.ID, group: hit.Group, score: hit.Score, partial: hit.Partial}
		if !usable(hit.Record) {
			p.id, wanting[hit.Group] = 0, &standIn{pick: len(picks)}
		}
		picks = append(picks, p)
	}
	if q.Duplicates || len(wanting) == 0 {
		return picks, nil
	}
	return picks, e.pickStandIns(ctx, q, usable, picks, wanting)
}

// A standIn is the best usable copy so far, in a group whose best is not usable.
type standIn struct {
	pick  int // an index
	merit schema.Merit
}

func (e *Exporter) pickStandIns(ctx context.Context, q search.Query, usable func(store.Record) bool, picks []pick, wanting map[int64]*standIn) error {
	q.Duplicates, q.Limit, q.Offset = true, 0, 0
	for hit, err := range e.collection.Engine.All(ctx, q) {
		if err != nil {
			return err
		}
		if best := wanting[hit.Group]; best != nil && hit.Merit > best.merit && usable(hit.Record) {
			best.merit, picks[best.pick].id, picks[best.pick].score = hit.Merit, hit.ID, hit.Score
		}
	}
	return nil
}

// withoutGroupsOf keeps one picture from being in both classes.
func withoutGroupsOf(first, second []pick) []pick {
	taken := make(map[int64]bool, len(first))
	for _, p := range first {
		taken[p.group] = true
	}
	return slices.DeleteFunc(second, func(p pick) bool { return taken[p.group] })
}
