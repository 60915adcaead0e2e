package text

import (
	"cmp"
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/kljensen/snowball/english"
)

// stopWords is a short list: in a caption even "up", "over" and "can" mean something.
var stopWords = setOf("a an and are as at be by for from in is it its of on or that the this to was were with")

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// singulars has the plurals of things in pictures that Porter2, which knows only
// regular endings, would part from their singulars.
var singulars = map[string]string{
	"men": "man", "women": "woman", "children": "child", "feet": "foot", "teeth": "tooth", "geese": "goose",
	"mice": "mouse", "lice": "louse", "oxen": "ox",
	"calves": "calf", "elves": "elf", "halves": "half", "hooves": "hoof", "knives": "knife", "leaves": "leaf",
	"loaves": "loaf", "scarves": "scarf", "shelves": "shelf", "thieves": "thief", "wives": "wife",
	"wolves": "wolf",
	"buses":  "bus", "busses": "bus", "gases": "gas", "lenses": "lens", "irises": "iris", "ibises": "ibis",
	"canvases": "canvas", "mantises": "mantis", "oases": "oasis",
	"algae": "alga", "antennae": "antenna", "larvae": "larva", "nebulae": "nebula", "pupae": "pupa",
	"bacteria": "bacterium", "cacti": "cactus", "fungi": "fungus", "octopi": "octopus",
	"bureaus": "bureau", "emus": "emu", "gnus": "gnu", "menus": "menu", "plateaus": "plateau",
	"tutus": "tutu",
}

type stemmed struct{ word, stem string }

// recentStems remembers one word per slot, since the stemmer takes microseconds
// and text repeats its words.
var (
	recentStems [1 << 14]atomic.Pointer[stemmed]
	slotSeed    = maphash.MakeSeed()
)

// stem returns the Porter2 stem of a word of Latin letters, and any other word as it is.
func stem(word string) string {
	if len(word) < 3 || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	slot := &recentStems[maphash.String(slotSeed, word)%uint64(len(recentStems))]
	if known := slot.Load(); known != nil && known.word == word {
		return known.stem
	}
	word = strings.Clone(word) // or the slot would keep the whole text alive
	fresh := &stemmed{word, english.Stem(cmp.Or(singulars[word], word), true)}
	slot.Store(fresh)
	return fresh.stem
}
