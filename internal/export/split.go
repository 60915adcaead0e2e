package export

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"bowerbird/internal/glossary"
	"bowerbird/store"
)

// splitNames are those that Hugging Face recognises as folders.
var splitNames = [...]string{"train", "validation", "test"}

// A Split holds the shares of the train, validation and test splits. The zero
// value leaves a data set whole. It is a command-line flag's value.
type Split struct {
	percents [len(splitNames)]float64
}

// Set reads "80,10,10" or, for train and test alone, "90,10". The shares may
// also be fractions of 1. The empty string is no split.
func (s *Split) Set(text string) error {
	shares, err := parseShares(text)
	switch {
	case err != nil:
		return err
	case text == "":
		*s = Split{}
	case len(shares) == 2:
		s.percents = [...]float64{shares[0], 0, shares[1]}
	case len(shares) == 3:
		s.percents = [3]float64(shares)
	default:
		return errShares
	}
	return nil
}

var errShares = errors.New("give percentages that add up to 100: 80,10,10 for train, validation and test, or 90,10 for train and test")

// parseShares returns percentages.
func parseShares(text string) (shares []float64, err error) {
	var sum float64
	spaced := strings.Join(glossary.SplitList(text), " ")
	for field := range strings.FieldsFuncSeq(spaced, func(r rune) bool { return strings.ContainsRune("/:% ", r) }) {
		share, err := strconv.ParseFloat(field, 64)
		if err != nil || share < 0 {
			return nil, errShares
		}
		shares, sum = append(shares, share), sum+share
	}
	const slack = 1e-6
	switch {
	case len(shares) == 0 || math.Abs(sum-100) < slack:
	case math.Abs(sum-1) < slack:
		for i := range shares {
			shares[i] *= 100
		}
	default:
		return nil, errShares
	}
	return shares, nil
}

// String returns the split as Set reads it.
func (s Split) String() string {
	if s == (Split{}) {
		return ""
	}
	fields := make([]string, len(s.percents))
	for i, percent := range s.percents {
		fields[i] = strconv.FormatFloat(percent, 'g', 10, 64)
	}
	return strings.Join(fields, ",")
}

// Type names the kind of value in a command's help.
func (Split) Type() string { return "shares" }

// lot returns a group's place from 0 to 100. It depends on nothing but the
// group's founder, so no other picture can move the group to another split.
// Changing it would leak the test pictures of every earlier export into training.
func lot(founder store.Digest) float64 {
	sum := sha256.Sum256([]byte(founder))
	return 100 * float64(binary.BigEndian.Uint32(sum[:])) / (1 << 32)
}

// name returns the split that a lot falls in, or "" if there are no splits.
func (s Split) name(lot float64) (name string) {
	for i, percent := range s.percents {
		if percent > 0 && lot >= 0 {
			name, lot = splitNames[i], lot-percent
		}
	}
	return name
}

// pinOrder is the order in which a class gets its splits: train, test, validation.
var pinOrder = []int{0, 2, 1}

// pinOldest puts each class in every split, which lots alone do only for large
// classes: its oldest groups go one to each. A group's split then depends on
// older groups alone, so no new picture moves it. Filling only the splits that
// the lots left empty would move pictures back as soon as one was filled.
func (s Split) pinOldest(picks []pick) {
	classes := map[int64][]string{}
	for _, p := range picks {
		classes[p.group] = p.classes
	}
	held, pinned := map[classSplit]bool{}, map[int64]int{}
	for _, group := range slices.Sorted(maps.Keys(classes)) {
		if split, wanted := s.mostWanted(classes[group], held); wanted {
			pinned[group] = split
			for _, class := range classes[group] {
				held[classSplit{class, splitNames[split]}] = true
			}
		}
	}
	for i, p := range picks {
		if split, ok := pinned[p.group]; ok {
			picks[i].lot, picks[i].pinned = s.within(split, p.lot), true
		}
	}
}

type classSplit struct{ class, split string }

// mostWanted returns the split that most of the classes still lack, if any does.
func (s Split) mostWanted(classes []string, held map[classSplit]bool) (split int, wanted bool) {
	most := 0
	for _, i := range pinOrder {
		lacking := 0
		for _, class := range classes {
			if s.percents[i] > 0 && !held[classSplit{class, splitNames[i]}] {
				lacking++
			}
		}
		if lacking > most {
			split, most = i, lacking
		}
	}
	return split, most > 0
}

// within scales a lot into one split's range, where it still serves to shuffle.
func (s Split) within(split int, lot float64) float64 {
	lot *= s.percents[split] / 100
	for _, percent := range s.percents[:split] {
		lot += percent
	}
	return lot
}

// A part is the picks of one split.
type part struct {
	name  string // "" in a data set without splits
	picks []pick
}

// splits returns the splits that have pictures.
func (d *dataSet) splits() (parts []part) {
	for rest := d.picks; len(rest) > 0; {
		name, end := d.options.Split.name(rest[0].lot), 1
		for end < len(rest) && d.options.Split.name(rest[end].lot) == name {
			end++
		}
		parts, rest = append(parts, part{name, rest[:end]}), rest[end:]
	}
	return parts
}
