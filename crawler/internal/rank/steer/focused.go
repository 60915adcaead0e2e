package steer

import (
	"math"

	"bowerbird/internal/text"
	"bowerbird/internal/weburl"
)

// Memory is how many of the latest visits the focused strategy learns from.
const Memory = 2000

// These, and the scales in reading.go, are rounded from a random search over
// simulated crawls of photo galleries, blogs and a software manual.
const (
	// Doubt is added to log-odds, so that unseen hosts, words and groups of links get tried.
	subjectOptimism = 0.42
	supplyOptimism  = 0.3
	// Any new picture also teaches and leads on, so supply counts for more than its odds.
	supplyPower = 3
	// An index page earns this share of what the pages below it supply, level by level.
	passBackShare  = 0.4
	passBackLevels = 3
	// What pictures behind thumbnails say of their host weighs this much.
	hostEvidence = 0.3
)

// focused splits a link's promise into two questions, and learns each online:
// will the page supply new pictures, and will their subject be the topic? The
// first learns from every page, off topic or not, so a crawl finds its way
// around a site before it has accepted anything. The second also learns the
// topic's vocabulary from the captions of pictures that it has scored.
type focused struct {
	topicTerms      []string
	supply, subject *regression
	visits          map[int64]pastVisit
	order           []int64 // of visits, oldest first
}

type pastVisit struct {
	viaID  int64
	supply *lesson
	trail  trail
}

func newFocused(words string) *focused {
	return &focused{topicTerms: text.Terms(words), supply: newRegression(), subject: newRegression(), visits: map[int64]pastVisit{}}
}

func (s *focused) read(c *Clues) *reading {
	if c.reading == nil {
		c.reading = read(c, s.topicTerms, s.trailTo(c))
	}
	return c.reading
}

// trailTo pools the trails of the pages that link to a page.
func (s *focused) trailTo(c *Clues) trail {
	t := trail{host: weburl.Host(c.URL), offSite: len(c.Inlinks) > 0}
	for _, link := range c.Inlinks {
		if parent, known := s.visits[link.FromID]; known {
			t.join(parent.trail)
		} else { // most links stay on their site
			t.join(trail{host: t.host, relevance: link.Relevance})
		}
	}
	return t
}

func (s *focused) Priority(c *Clues) float64 {
	r := s.read(c)
	supply, supplyDoubt := s.supply.predict(r.supply, r.supplyOffset)
	subject, subjectDoubt := s.subject.predict(r.subject, r.subjectOffset)
	promise := math.Pow(sigmoid(supply+supplyOptimism*supplyDoubt), supplyPower) * sigmoid(subject+subjectOptimism*subjectDoubt)
	return min(max(promise, 1e-9), 0.999)
}

func (s *focused) Learn(v Visit) {
	r, a := s.read(v.Clues), v.Appraisal
	supply := &lesson{features: r.supply, offset: r.supplyOffset, label: a.Supply, weight: 1}
	s.supply.learn(supply)
	s.remember(v.ID, pastVisit{v.ViaID, supply, r.trail.through(a, r.thumbnail)})
	s.passBack(v.ViaID, a.Supply)
	if a.Weight > 0 {
		s.subject.learn(&lesson{features: r.subject, offset: r.subjectOffset, label: a.Subject, weight: a.Weight})
		s.subject.learn(&lesson{features: textFeatures(v.Title + " " + a.Text), offset: pictureOdds, label: a.Subject, weight: a.Weight})
		if r.thumbnail >= 0 { // without one, the link's own lesson has the host
			s.subject.learn(&lesson{features: hostFeatures(r.trail.host), offset: pictureOdds, label: a.Subject, weight: hostEvidence * a.Weight})
		}
	}
}

func (s *focused) remember(id int64, v pastVisit) {
	if len(s.order) == Memory {
		delete(s.visits, s.order[0])
		s.order = s.order[1:]
	}
	s.visits[id], s.order = v, append(s.order, id)
}

func (s *focused) passBack(id int64, share float64) {
	for range passBackLevels {
		v, known := s.visits[id]
		if !known || share == 0 {
			return
		}
		share *= passBackShare
		v.supply.label += (1 - v.supply.label) * share
		s.supply.train(v.supply)
		id = v.viaID
	}
}
