package steer

// A trail is what the way to a page says about it. It reaches further back than
// the page's parent, so that one stray picture, one wrong score or an index
// without pictures does not end an album.
type trail struct {
	host    string
	offSite bool // only other hosts link to the page

	relevance float64 // the best on the way, faded with each link
	local     float64 // the same, of the parents on the page's own host
	supply    float64 // the best of its parents
}

const (
	fading = 0.5 // of relevance, from one page to the next
	// A page without pictures is taken for the index of an album, if a thumbnail
	// led to it. It has this share of the thumbnail's relevance.
	coverShare = 0.9
)

// join takes in the trail that leaves one of the page's parents.
func (t *trail) join(parent trail) {
	t.relevance, t.supply = max(t.relevance, parent.relevance), max(t.supply, parent.supply)
	if parent.host == t.host {
		t.offSite, t.local = false, max(t.local, parent.relevance)
	}
}

// through returns the trail that leaves a visited page. Thumbnail is negative if none led to it.
func (t trail) through(a Appraisal, thumbnail float64) trail {
	next := trail{host: t.host, relevance: max(a.Relevance, fading*t.relevance), supply: a.Supply}
	if a.Weight == 0 && thumbnail >= 0 {
		next.relevance, next.supply = max(next.relevance, coverShare*thumbnail), 1
	}
	return next
}
