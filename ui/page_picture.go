package ui

import (
	"math"
	"net/http"
	"slices"
	"strconv"

	"bowerbird/internal/search"
	"bowerbird/store"
)

const similarLength = 18

type picturePage struct {
	frame
	picture
	Back            string // to the search that led here, if one did
	Position        int    // in that search, from 1; 0 if it is not there
	Previous, Next  string // its neighbours there
	Rank            *rank
	Said            []saying
	Stakes          []stake
	Copies, Similar []tile
}

// A rank explains a picture's place in the search that led to it.
type rank struct {
	Score  float64
	Shares []search.Share // named in words
}

// A saying is a text, with its kind in words.
type saying struct {
	store.Text
	Kind string
}

var textKinds = map[store.Field]string{
	store.CuratorText: "Your own",
	store.CaptionText: "Caption",
	store.AnchorText:  "Link to it",
	store.AltText:     "Alt text",
	store.FileText:    "In its file",
	store.CellText:    "Table cell",
	store.NearbyText:  "Nearby text",
	store.TargetTitle: "Page it links to",
	store.PathText:    "Address or file",
	store.PageTitle:   "Page title",
	store.PageAnchor:  "Link to its page",
	store.PageMeta:    "Page keywords",
}

var signalNames = map[string]string{
	"words":    "Its text has the words",
	"meaning":  "It shows what the words say",
	"exact":    "Its caption is just those words",
	"example":  "It looks like the example",
	"copy":     "It is a copy of the example",
	"lsi":      "It looks like pictures with the words",
	"unlike":   "It looks like a counter-example",
	"clicks":   "It was opened for these words before",
	"pagerank": "Its page is well linked",
	"photo":    "It is not a GIF",
	"embedded": "A page shows it",
	"reuse":    "Several pages show it",
}

// inWords returns a code's name, or the code if it has none.
func inWords[Code ~string](names map[Code]string, code Code) string {
	if name, known := names[code]; known {
		return name
	}
	return string(code)
}

func (c *console) picturePage(r *http.Request) (p picturePage, err error) {
	if p.picture, err = c.picture(r); err != nil {
		return p, err
	}
	p.frame = frame{template: "picture", Section: "search"}
	p.Copies = tilesOf(p.Duplicates)
	for _, text := range p.Texts {
		p.Said = append(p.Said, saying{text, inWords(textKinds, text.Field)})
	}
	if p.Stakes, err = c.stakes(r.Context(), p.picture); err != nil {
		return p, err
	}
	if p.Similar, err = c.similar(r, p.Record); err != nil {
		return p, err
	}
	return p, c.showRank(r, &p)
}

func (c *console) similar(r *http.Request, to store.Record) ([]tile, error) {
	q, err := c.withTopicsDescriptor(r.Context(), search.Query{Like: []search.Example{{ID: to.ID}}, Limit: similarLength + 1})
	if err != nil {
		return nil, err
	}
	results, err := c.find(r.Context(), q)
	others := slices.DeleteFunc(recordsOf(results.Hits), func(r store.Record) bool { return r.Group == to.Group })
	return tilesOf(others[:min(len(others), similarLength)]), unlessRefusal(err)
}

// showRank runs the search in the page's URL again. One that no longer works,
// or no longer finds the picture, is no reason to withhold the page.
func (c *console) showRank(r *http.Request, p *picturePage) error {
	const drift = 100 // places that a picture may have moved, as by a label
	position, _ := number(r, "position", 0, math.MaxInt32)
	values, _ := c.withoutLostExamples(r.Context(), r.URL.Query())
	q, err := c.query(values)
	if position == 0 || err != nil {
		return unlessRefusal(err)
	}
	state := newSearchState(q, values["upload"])
	p.Back = state.except().URL()
	if q, err = c.withTopicsDescriptor(r.Context(), q); err != nil {
		return err
	}
	q.Offset, q.Limit, q.Explain, q.Patience = max(position-drift, 0), 2*drift, true, pagePatience
	results, err := c.find(r.Context(), q)
	if err != nil {
		return unlessRefusal(err)
	}
	p.showPlace(state, results, q.Offset, position)
	return nil
}

// showPlace finds the picture among the hits from some offset. If it has left
// them, it stands before the one that has taken its position.
func (p *picturePage) showPlace(s searchState, found search.Results, offset, position int) {
	link := func(i int) string {
		if i < 0 || i >= len(found.Hits) {
			return ""
		}
		return s.hitURL(found.Hits[i].ID, offset+i+1, found)
	}
	at := slices.IndexFunc(found.Hits, func(h search.Hit) bool { return h.ID == p.ID })
	if at < 0 {
		at = min(position-offset-1, len(found.Hits))
		p.Next = link(at)
	} else {
		p.Position, p.Next, p.Rank = offset+at+1, link(at+1), rankOf(found.Hits[at])
	}
	p.Previous, p.Back = link(at-1), s.from((offset+at)/pageLength*pageLength, found).URL()
}

// rankOf returns nil for a hit of a plain listing.
func rankOf(hit search.Hit) *rank {
	if hit.Shares == nil {
		return nil
	}
	r := &rank{Score: *hit.Score}
	for _, share := range hit.Shares {
		r.Shares = append(r.Shares, search.Share{Signal: inWords(signalNames, share.Signal), Score: share.Score})
	}
	return r
}

// Cropping offers to search by a part of the picture.
func (p picturePage) Cropping() cropping {
	return cropping{Picture: largeURL(p.Record), Search: "/", Parameter: "like", Name: strconv.FormatInt(p.ID, 10)}
}
