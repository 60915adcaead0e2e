package export

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"
	"strconv"
	"strings"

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
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",/:% ", r) }) {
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
