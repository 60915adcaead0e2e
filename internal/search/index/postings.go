package index

import (
	"encoding/binary"
	"errors"
	"iter"
	"strings"
	"unicode/utf8"

	"bowerbird/store"
)

// A block is a run of (term, list) pairs, each part preceded by its length. A
// list is a run of (id minus the id before, length, occurrences). All numbers
// are varints.

// blockBytes lets a block fit a database page, unless one list alone is longer.
const blockBytes = 3800

// Terms of text begin with a digit or above, which leaves room below for facets.
const (
	firstWordTerm = "0"
	afterAllTerms = string(utf8.MaxRune)
	// spellingMark ends a word that is posted unstemmed as well, for prefixes to
	// find: "runn" begins "running", but not its stem.
	spellingMark = "."
	// variantMark ends the term of another way to write a word, such as "moewe" for Möwe.
	variantMark = "!"
)

var errDamaged = errors.New("the search index is damaged: `bowerbird reindex` rebuilds it")

// A List holds one segment's postings of one term.
type List struct {
	Term        string
	first, last int64 // the segment's serials
	data        []byte
}

func (l List) covers(serial int64) bool { return l.first <= serial && serial <= l.last }

// all yields the postings, superseded ones too.
func (l List) all(yield func(ID, Occurrences) bool) {
	id := ID(0)
	for r := (reader{data: l.data}); len(r.data) > 0; {
		id += ID(r.number())
		if occurrences := r.bytes(r.number()); r.damaged || !yield(id, occurrences) {
			return
		}
	}
}

// A listWriter takes postings in order of id.
type listWriter struct {
	data []byte
	last ID
}

func (w *listWriter) add(id ID, occurrences Occurrences) {
	w.data = appendBytes(binary.AppendUvarint(w.data, uint64(id-w.last)), occurrences)
	w.last = id
}

// An Occurrence is a place in a group's text: a position within a field.
type Occurrence uint32

const fieldBits = 4

// Plus returns the place some words further on.
func (o Occurrence) Plus(words int) Occurrence { return o + Occurrence(words)<<fieldBits }

// Occurrences are the encoded places of one term in one group's text.
type Occurrences []byte

// All yields the places.
func (o Occurrences) All(yield func(Occurrence) bool) {
	for r := (reader{data: o}); len(r.data) > 0; {
		if !yield(Occurrence(r.number())) {
			return
		}
	}
}

// Fields yields each place's field, as a position in FieldOrder. It is quicker
// than All, since a field lies in the first byte of its varint.
func (o Occurrences) Fields() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, b := range o {
			if (i == 0 || o[i-1] < 0x80) && !yield(min(int(b&(1<<fieldBits-1)), Fields-1)) {
				return
			}
		}
	}
}

// Contains reports whether a place is among them.
func (o Occurrences) Contains(wanted Occurrence) bool {
	for place := range o.All {
		if place == wanted {
			return true
		}
	}
	return false
}

// With appends a place.
func (o Occurrences) With(place Occurrence) Occurrences {
	return binary.AppendUvarint(o, uint64(place))
}

// A blockWriter takes lists in order of term.
type blockWriter struct {
	blocks []store.TermBlock
	bytes  int // without pools, which a merge makes anew
}

func (w *blockWriter) add(term string, list []byte) {
	size := len(term) + len(list)
	if len(w.blocks) == 0 || len(w.blocks[len(w.blocks)-1].Data)+size > blockBytes {
		w.blocks = append(w.blocks, store.TermBlock{})
	}
	block := &w.blocks[len(w.blocks)-1]
	block.LastTerm, block.Data = term, appendBytes(appendBytes(block.Data, []byte(term)), list)
	if !strings.HasPrefix(term, poolMark) {
		w.bytes += size
	}
}

// decodeBlocks returns the lists of the terms from one to another.
func decodeBlocks(blocks []store.TermBlock, from, to string) ([]List, error) {
	var lists []List
	for _, block := range blocks {
		for r := (reader{data: block.Data}); len(r.data) > 0; {
			term, data := r.bytes(r.number()), r.bytes(r.number())
			if r.damaged {
				return nil, errDamaged
			}
			if from <= string(term) && string(term) <= to {
				lists = append(lists, List{string(term), block.First, block.Last, data})
			}
		}
	}
	return lists, nil
}

func appendBytes(data, part []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(part))), part...)
}

// A reader that runs out of data is marked as damaged, and returns zeros.
type reader struct {
	data    []byte
	damaged bool
}

func (r *reader) number() (n uint32) {
	for i, b := range r.data {
		n |= uint32(b&0x7f) << (7 * uint(i))
		if b < 0x80 {
			r.data = r.data[i+1:]
			return n
		}
	}
	*r = reader{damaged: true}
	return 0
}

func (r *reader) bytes(n uint32) (part []byte) {
	if int(n) > len(r.data) {
		*r = reader{damaged: true}
		return nil
	}
	part, r.data = r.data[:n:n], r.data[n:]
	return part
}
