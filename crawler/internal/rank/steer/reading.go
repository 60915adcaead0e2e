package steer

import (
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"

	"bowerbird/internal/text"
	"bowerbird/internal/weburl"
)

// What is expected before anything is learned, in log-odds.
const (
	pictureOdds   = -1.5 // that a picture is on topic
	subjectOdds   = -2
	perRelevance  = 1   // of the best page that links here
	perLocalTrail = 2   // albums seldom span sites
	perThumbnail  = 5.4 // times its confidence, less one half
	onSeedSite    = 0.9 // people choose seeds for a reason
	withTopicWord = 2
	perAffinity   = 2 // a word that means the topic counts like its name

	supplyOdds      = -0.5 // any higher, and pages without pictures take much of a small budget
	perParentSupply = 0.6
	behindThumbnail = 1.25
	offSiteSupply   = -1 // such links most often lead to front pages
)

// A reading is what the focused strategy makes of a link's clues.
type reading struct {
	subject, supply             []feature
	subjectOffset, supplyOffset float64
	trail                       trail
	thumbnail                   float64
}

// facts are a link's clues, pooled over its inlinks.
type facts struct {
	*Clues
	host, pattern                      string
	anchorTerms, urlTerms, parentTerms []string
	topicWord                          bool
	sections                           []string // places in a site's templates
	siblings                           []string // lists of links on one page
	stretches                          []string // runs of neighbours in a long list
	thumbnail                          float64  // the best confidence; negative without one
	relevance                          float64  // of the best parent
}

func read(c *Clues, topicTerms []string, t trail) *reading {
	f := gather(c, topicTerms)
	r := &reading{
		subject: f.subjectFeatures(), subjectOffset: subjectOdds + perRelevance*f.relevance + perLocalTrail*t.local,
		supply: f.supplyFeatures(), supplyOffset: supplyOdds + perParentSupply*t.supply,
		trail: t, thumbnail: f.thumbnail,
	}
	if t.offSite {
		r.supplyOffset += offSiteSupply
	}
	if f.thumbnail >= 0 {
		r.subjectOffset += perThumbnail * (f.thumbnail - 0.5)
		r.supplyOffset += behindThumbnail
	}
	if c.SeedSite {
		r.subjectOffset += onSeedSite
	}
	if f.topicWord {
		r.subjectOffset += withTopicWord
	} else {
		r.subjectOffset += perAffinity * c.Affinity
	}
	return r
}

func gather(c *Clues, topicTerms []string) facts {
	f := facts{
		Clues: c, host: weburl.Host(c.URL), pattern: weburl.Pattern(c.URL),
		urlTerms: text.Terms(text.PathWords(c.URL)), thumbnail: -1,
	}
	for _, link := range c.Inlinks {
		f.thumbnail, f.relevance = max(f.thumbnail, link.Thumbnail), max(f.relevance, link.Relevance)
		f.anchorTerms = append(f.anchorTerms, text.Terms(link.Anchor)...)
		if len(f.parentTerms) < maxNames {
			f.parentTerms = append(f.parentTerms, text.Terms(link.Title)...)
		}
		page, section := strconv.FormatInt(link.FromID, 10)+" ", strconv.Itoa(link.Section)
		f.sections, f.siblings = append(f.sections, section), append(f.siblings, page+section)
		if link.Position >= 16 { // in a short list, siblings say it all
			for _, length := range [...]int{8, 24, 72} {
				f.stretches = append(f.stretches, page+strconv.Itoa(length)+" "+strconv.Itoa(link.Position/length))
			}
		}
	}
	f.topicWord = slices.ContainsFunc(topicTerms, func(term string) bool {
		return slices.Contains(f.anchorTerms, term) || slices.Contains(f.urlTerms, term)
	})
	return f
}

// In the lists below, a scale is how far a feature is expected to move the log-odds.

const hostScale = 2

func (f facts) subjectFeatures() featureList {
	var l featureList
	l.add("link", 1.2)
	l.add("relevance", 0.9*f.relevance)
	l.add("pattern "+f.pattern, 0.3)
	l.addSet("section ", f.sections, 0.3)
	l.addSet("word ", f.anchorTerms, fewWords(f.anchorTerms, 4))
	l.addSet("word ", f.urlTerms, 1)
	if f.topicWord {
		l.add("topic word", 0.9)
	}
	if f.thumbnail >= 0 { // a look at the picture beats any guess from its company
		l.add("good thumbnail", 0.9*f.thumbnail)
		l.add("bad thumbnail", 0.9*(1-f.thumbnail))
		return l
	}
	l.add("host "+f.host, hostScale)
	l.addSet("word ", f.parentTerms, 0.4)
	l.addSet("siblings ", f.siblings, 1.1)
	l.addSet("stretch ", f.stretches, 2)
	return l
}

// textFeatures shares its words' weights with subjectFeatures.
func textFeatures(said string) featureList {
	var l featureList
	terms := text.Terms(said)
	l.add("text", 1.2)
	l.addSet("word ", terms, fewWords(terms, 6))
	return l
}

// hostFeatures shares its host's weight with subjectFeatures.
func hostFeatures(host string) featureList {
	var l featureList
	l.add("site", 1)
	l.add("host "+host, hostScale)
	return l
}

func (f facts) supplyFeatures() featureList {
	var l featureList
	l.add("link", 1)
	if f.thumbnail >= 0 {
		l.add("thumbnail", 1.25)
	}
	l.add("relevance", 1.25*f.relevance)
	l.add("depth", 0.6*math.Log1p(float64(f.Depth)))
	l.add("popularity", 0.6*math.Log1p(float64(len(f.Inlinks))))
	l.add("host "+f.host, 0.25)
	l.add("pattern "+f.pattern, 0.5)
	l.add("path "+strings.TrimPrefix(f.pattern, f.host), 0.5) // sites that run the same software are alike
	l.addSet("siblings ", f.siblings, 1.4)
	l.addSet("stretch ", f.stretches, 0.7)
	l.addSet("section ", f.sections, 1)
	l.addSet("anchor ", f.anchorTerms, 0.5*fewWords(f.anchorTerms, 4))
	l.addSet("url ", f.urlTerms, 0.8)
	return l
}

// fewWords returns the scale at which each of up to so many words counts in full.
func fewWords(terms []string, most int) float64 { return math.Sqrt(float64(min(len(terms), most))) }

type featureList []feature

func (l *featureList) add(name string, value float64) {
	if value != 0 {
		hash := fnv.New32a()
		hash.Write([]byte(name))
		*l = append(*l, feature{hash.Sum32() % weightCount, float32(value)})
	}
}

const maxNames = 24

// addSet adds the first distinct names, which share the scale between them.
func (l *featureList) addSet(family string, names []string, scale float64) {
	var distinct []string
	for _, name := range names {
		if len(distinct) < maxNames && !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	for _, name := range distinct {
		l.add(family+name, scale/math.Sqrt(float64(len(distinct))))
	}
}
