package store

import (
	"context"
	"fmt"
)

// Details are what a collection knows about a picture beyond its Record and its Texts.
type Details struct {
	Title       string    `json:"title"`
	Description string    `json:"description"`
	Listed      bool      `json:"listed"` // false for a picture that is only a topic's example
	Palette     []Swatch  `json:"palette"`
	Pages       []PageUse `json:"pages"`      // the first thousand
	PageCount   int       `json:"page_count"` // all of them
	Duplicates  []Record  `json:"duplicates"` // the best hundred other copies
}

// A Swatch is one of a picture's main colours.
type Swatch struct {
	Color string  `json:"color"` // as #rrggbb
	Share float64 `json:"share"` // of the picture's area
}

// A PageUse is one page's use of a picture, in however many sizes.
type PageUse struct {
	Page  string `json:"page"` // empty for a row of a URL list
	Title string `json:"title"`
	URL   string `json:"url"`  // of the picture, as that page has it
	Copy  bool   `json:"copy"` // the page has a near-duplicate, and not these bytes
}

// Details returns the details of a picture.
func (s *Store) Details(ctx context.Context, id int64) (Details, error) {
	const shown = ` FROM (SELECT ?1 AS id UNION ALL ` + otherCopies + `) i
		CROSS JOIN urls u ON u.image_id = i.id CROSS JOIN occurrences o ON o.url_id = u.id `
	return read(ctx, s, func(db *session) Details {
		d, found := one(db, func(d *Details) []any { return []any{&d.Title, &d.Description, &d.Listed} },
			`SELECT title, description, state = 'listed' FROM images WHERE id = ? AND state IN ('listed', 'example')`, id)
		if !found {
			db.fail(noPicture(id))
		}
		d.Palette = swatches(value[storedPalette](db, `SELECT palette FROM looks WHERE image_id = ?`, id))
		d.Pages = all(db, func(s *PageUse) []any { return []any{(*orEmpty)(&s.Page), (*orEmpty)(&s.Title), &s.URL, &s.Copy} },
			`SELECT place.url, p.title, u.url, min(i.id != ?1)`+shown+`LEFT JOIN pages p ON p.id = o.page_id
			LEFT JOIN urls place ON place.id = o.page_id GROUP BY o.page_id ORDER BY 4, o.page_id LIMIT 1000`, id)
		d.PageCount = value[int](db, `SELECT count(*) FROM (SELECT DISTINCT o.page_id`+shown+`)`, id)
		d.Duplicates = s.records(db, 0, column[int64](db, otherCopies+` ORDER BY merit DESC, id LIMIT 100`, id))
		return d
	})
}

const otherCopies = `SELECT id FROM images
	WHERE group_id = (SELECT group_id FROM images WHERE id = ?1) AND id != ?1 AND state = 'listed'`

func swatches(palette storedPalette) (list []Swatch) {
	for _, s := range palette {
		list = append(list, Swatch{fmt.Sprintf("#%02x%02x%02x", s.R, s.G, s.B), float64(s.Share)})
	}
	return list
}
