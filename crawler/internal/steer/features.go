package steer

import (
	"hash/fnv"
	"math"
	"slices"
	"strconv"

	"bowerbird/internal/text"
	"bowerbird/internal/weburl"
)

// The first weights belong to measurements; the rest are hashed names.
const (
	bias = iota
	goodThumbnail
	badThumbnail
	parentRelevance
	topicWords
	depth
	popularity
	measurements

	weightCount = 1 << 18
)

// priors are the weights of the measurements before any visit, in log-odds.
var priors = [measurements]float32{
	bias:            -2,
	goodThumbnail:   3,
	badThumbnail:    -2,
	parentRelevance: 2,
	topicWords:      2,
	depth:           -0.1,
}

type feature struct {
	index uint32
	value float32
}

// features describe a link to the model.
type features struct {
	list           []feature
	host, siblings uint32 // the groups whose novelty earns a bonus
}

func hashed(family, name string) uint32 {
	h := fnv.New32a()
	h.Write([]byte(family))
	h.Write([]byte(name))
	return measurements + h.Sum32()%(weightCount-measurements)
}

func describe(c *Clues, topicTerms []string) *features {
	f := &features{host: hashed("host ", weburl.Host(c.URL))}
	var anchorTerms, groups, sections []string
	thumbnail, relevance := -1.0, 0.0
	for _, link := range c.Inlinks {
		thumbnail, relevance = max(thumbnail, link.Thumbnail), max(relevance, link.Relevance)
		anchorTerms = append(anchorTerms, text.Terms(link.Anchor)...)
		section := strconv.Itoa(link.Section)
		sections = append(sections, section)
		groups = append(groups, strconv.FormatInt(link.FromID, 10)+" "+section)
	}
	urlTerms := text.Terms(text.PathWords(c.URL))

	f.add(bias, 1)
	if thumbnail >= 0 {
		f.add(goodThumbnail, thumbnail)
		f.add(badThumbnail, 1-thumbnail)
	}
	f.add(parentRelevance, relevance)
	if slices.ContainsFunc(topicTerms, func(t string) bool { return slices.Contains(anchorTerms, t) || slices.Contains(urlTerms, t) }) {
		f.add(topicWords, 1)
	}
	f.add(depth, math.Log1p(float64(c.Depth)))
	f.add(popularity, math.Log1p(float64(len(c.Inlinks)))/2)
	f.add(f.host, 1)
	f.add(hashed("pattern ", weburl.Pattern(c.URL)), 0.5)
	f.siblings = f.host
	if len(groups) > 0 {
		f.siblings = hashed("siblings ", groups[0])
	}
	f.addSet("siblings ", groups, 1)
	f.addSet("section ", sections, 0.5)
	f.addSet("anchor ", anchorTerms, 1.5)
	f.addSet("url ", urlTerms, 1)
	return f
}

func (f *features) add(index uint32, value float64) {
	if value != 0 {
		f.list = append(f.list, feature{index, float32(value)})
	}
}

// addSet adds distinct names, scaled so that many weigh no more than a few.
func (f *features) addSet(family string, names []string, norm float64) {
	const most = 24
	names = names[:min(len(names), 2*most)]
	slices.Sort(names)
	names = slices.Compact(names)
	for _, name := range names[:min(len(names), most)] {
		f.add(hashed(family, name), norm/math.Sqrt(float64(len(names))))
	}
}
