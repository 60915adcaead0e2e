package export

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// arrange draws the lots, caps the classes and sorts the picks by split. Within a
// split the best stay first, except in shards: training reads those in order, so
// they are shuffled.
func (d *dataSet) arrange(ctx context.Context) error {
	for batch := range slices.Chunk(d.picks, recordBatch) {
		groups := make([]int64, len(batch))
		for i, p := range batch {
			groups[i] = p.group
		}
		founders, err := d.store.Founders(ctx, groups)
		if err != nil {
			return err
		}
		for i, founder := range founders {
			batch[i].lot = lot(founder)
		}
	}
	if d.options.namesClasses() {
		d.options.Split.pinOldest(d.picks)
	}
	d.capClasses()
	d.numberClasses()
	rank := func(p pick) float64 { return float64(slices.Index(splitNames[:], d.options.Split.name(p.lot))) }
	if d.options.sharded() {
		rank = func(p pick) float64 { return p.lot }
	}
	slices.SortStableFunc(d.picks, func(a, b pick) int { return cmp.Compare(rank(a), rank(b)) })
	return nil
}

// capClasses keeps the first pictures of each class, after those that are pinned
// to a split. The classes take turns, since a picture may fill several.
func (d *dataSet) capClasses() {
	if d.options.MaxPerClass == 0 {
		return
	}
	order, turn, seen := make([]int, len(d.picks)), make([]int64, len(d.picks)), map[string]int64{}
	pinned := map[int64]bool{}
	for i, p := range d.picks {
		order[i], turn[i] = i, seen[p.classes[0]]
		seen[p.classes[0]]++
		if p.pinned && !pinned[p.group] { // one copy is enough
			pinned[p.group], turn[i] = true, math.MinInt64+p.group
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(turn[a], turn[b]) })
	taken := map[string]int{}
	for _, i := range order {
		classes := d.picks[i].classes
		if slices.ContainsFunc(classes, func(name string) bool { return taken[name] == d.options.MaxPerClass }) {
			d.picks[i].id = 0
			d.summary.Capped++
			continue
		}
		for _, name := range classes {
			taken[name]++
		}
	}
	d.picks = slices.DeleteFunc(d.picks, func(p pick) bool { return p.id == 0 })
}

// numberClasses numbers the classes that have pictures as ImageFolder does, by
// the names of their folders, so that every loader and format agrees.
func (d *dataSet) numberClasses() {
	if !d.options.namesClasses() {
		if d.topic.ID != 0 {
			d.labels = []string{no, yes}
		}
		return
	}
	for _, c := range slices.SortedFunc(slices.Values(d.classes), func(a, b class) int { return cmp.Compare(a.folder, b.folder) }) {
		if slices.ContainsFunc(d.picks, func(p pick) bool { return slices.Contains(p.classes, c.name) }) {
			d.labels = append(d.labels, c.name)
		}
	}
}
