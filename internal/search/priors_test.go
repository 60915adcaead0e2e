package search_test

import (
	"errors"
	"fmt"
	"testing"

	"bowerbird/features"
	"bowerbird/internal/search"
	"bowerbird/store"
)

func without(signal, words string) search.Query {
	return search.Query{Words: words, Signals: map[string]bool{signal: false}}
}

func with(signal, words string) search.Query {
	return search.Query{Words: words, Signals: map[string]bool{signal: true}}
}

func TestEachPriorBreaksATie(t *testing.T) {
	for signal, show := range map[string]func(c *collection){
		"photo": func(c *collection) {
			c.show(alt("wren").with(func(p *features.Picture) { p.Format = "gif" }))
			c.show(alt("wren"))
		},
		"embedded": func(c *collection) {
			c.show(showing{Occurrence: store.Occurrence{Alt: "wren", Tag: "link"}})
			c.show(alt("wren"))
		},
		"reuse": func(c *collection) {
			for range 12 { // a logo
				c.show(alt("wren").of(photo("reef", 0)))
			}
			for range 3 {
				c.show(alt("wren").of(photo("forest", 0)))
			}
		},
		"pagerank": func(c *collection) {
			c.show(alt("wren"))
			c.show(alt("wren").on("http://a.example/popular"))
			c.crawl(func(tx *store.CrawlTx) {
				old := tx.Locate("http://a.example/old").ID
				tx.SaveRedirect(old, tx.Locate("http://a.example/popular").ID)
				for i := range 3 {
					fan := tx.Locate(fmt.Sprint("http://b.example/", i)).ID
					tx.SavePage(fan, "", "")
					tx.SaveLink(store.Link{FromID: fan, ToID: old})
				}
			})
		},
	} {
		t.Run(signal, func(t *testing.T) {
			c := newCollection(t)
			show(c)
			check(t, c.Rebuild(t.Context()))
			c.expect(with(signal, "wren"), 2, 1)
			c.expect(without(signal, "wren"), 1, 2)
		})
	}
}

func TestClicksCountForTheSameWordsAndMoreFromFurtherDown(t *testing.T) {
	c := newCollection(t)
	top, middle, bottom := c.show(alt("barn owl")), c.show(alt("barn owl")), c.show(alt("barn owl"))
	check(t, c.Click(t.Context(), "Barn Owls", top, 1))
	check(t, c.Click(t.Context(), "the owl barn", bottom, 3))
	c.expect(words("barn owl"), bottom, top, middle)
	c.expect(words("owl"), top, middle, bottom)

	check(t, c.Reindex(t.Context()))
	c.expect(words("barn owl"), bottom, top, middle)
	if err := c.Click(t.Context(), "owl", 99, 1); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("a click on no picture gave %v", err)
	}
	if err := c.Click(t.Context(), "owl", top, 0); !errors.Is(err, search.ErrBadQuery) {
		t.Errorf("a click at position 0 gave %v", err)
	}
}

func TestClicksCannotLiftAPoorMatchOverAGoodOne(t *testing.T) {
	c := newCollection(t)
	poor, good := c.show(showing{title: "owl"}), c.show(alt("owl"))
	for range 50 {
		check(t, c.Click(t.Context(), "owl", poor, 30))
	}
	c.expect(words("owl"), good, poor)
}
