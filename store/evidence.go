package store

// An Inlink is one link to a page, with what is known about where it stands.
type Inlink struct {
	FromID    int64
	Title     string // of the page that holds the link
	Anchor    string
	Section   int
	Position  int
	Thumbnail float64 // the score of the picture inside the link; negative if there is none
	Relevance float64 // of that page
	Distance  int     // of that page from a relevant one
}

// Inlinks returns a few of the links to an entry, from pages that the topic
// appraised before it visited the entry, if it has.
func (tx *CrawlTx) Inlinks(id int64) []Inlink {
	return all(tx.db, func(l *Inlink) []any {
		return []any{&l.FromID, &l.Title, &l.Anchor, &l.Section, &l.Position, &l.Thumbnail, &l.Relevance, &l.Distance}
	}, `SELECT l.from_id, (SELECT title FROM pages WHERE id = l.from_id), l.anchor, l.section, l.position,
			coalesce((SELECT v.score FROM urls t CROSS JOIN verdicts v ON v.topic_id = ?1 AND v.image_id = t.image_id
			          WHERE t.id = l.thumbnail_id), -1),
			coalesce(parent.relevance, 0), coalesce(parent.distance, 0)
		FROM (SELECT * FROM links WHERE to_id = ?2 LIMIT 32) l
		CROSS JOIN queue parent ON parent.topic_id = ?1 AND parent.url_id = l.from_id
		WHERE parent.visited_at <= coalesce((SELECT visited_at FROM queue WHERE topic_id = ?1 AND url_id = ?2), parent.visited_at)
		LIMIT 12`, tx.topicID, id)
}

// A Sighting is a stored picture on a page.
type Sighting struct {
	Score    float64
	Accepted bool
	Fresh    bool   // the crawl first met this picture on this page
	Preview  bool   // it is inside a link to another page
	Text     string // what the page says about it
}

// Sightings returns the stored pictures that a page shows.
func (tx *CrawlTx) Sightings(pageID int64) []Sighting {
	return all(tx.db, func(s *Sighting) []any { return []any{&s.Score, &s.Accepted, &s.Fresh, &s.Preview, &s.Text} },
		`SELECT v.score, v.accepted, coalesce(first.via_id = ?2, 0),
			EXISTS (SELECT 1 FROM links WHERE to_id = o.link_id AND from_id = ?2),
			concat_ws(' ', o.caption, o.alt, o.anchor, o.cell, o.nearby)
		FROM occurrences o CROSS JOIN urls u ON u.id = o.url_id
		CROSS JOIN verdicts v ON v.topic_id = ?1 AND v.image_id = u.image_id
		CROSS JOIN images i ON i.id = u.image_id
		LEFT JOIN queue first ON first.topic_id = ?1 AND first.url_id = i.url_id
		WHERE o.page_id = ?2`, tx.topicID, pageID)
}

// Title returns a fetched page's title.
func (tx *CrawlTx) Title(pageID int64) string {
	return value[string](tx.db, `SELECT title FROM pages WHERE id = ?`, pageID)
}

// SaveAppraisal records how relevant a fetched page is, and how many links it
// lies from a relevant one.
func (tx *CrawlTx) SaveAppraisal(pageID int64, relevance float64, distance int) {
	tx.db.exec(`UPDATE queue SET relevance = ?3, distance = ?4`+ofEntry, tx.topicID, pageID, relevance, distance)
}

const selectQueued = `SELECT ` + entryColumns + ` FROM queue q JOIN urls u ON u.id = q.url_id WHERE q.topic_id = ?1 `

// RecentPages returns the pages that the topic requested last, oldest first.
func (tx *CrawlTx) RecentPages(limit int) []Entry {
	return all(tx.db, (*Entry).fields, selectQueued+`AND q.url_id IN (
			SELECT url_id FROM queue WHERE topic_id = ?1 AND kind = 'page' AND attempts > 0 AND outcome NOT IN ('', 'redirected')
			ORDER BY visited_at DESC LIMIT ?2)
		ORDER BY q.visited_at, q.url_id`, tx.topicID, limit)
}

// BestPages returns the waiting pages that have the highest priorities below 1.
func (tx *CrawlTx) BestPages(limit int) []Entry {
	return all(tx.db, (*Entry).fields, selectQueued+`AND q.kind = 'page' AND q.url_id IN (
			SELECT url_id FROM queue INDEXED BY queue_waiting WHERE topic_id = ?1 AND outcome = '' AND priority < 1
			ORDER BY priority DESC LIMIT ?2)`, tx.topicID, limit)
}

// EntriesAfter returns the topic's next entries in order of id, waiting or not.
func (tx *CrawlTx) EntriesAfter(id int64, limit int) []Entry {
	return all(tx.db, (*Entry).fields, selectQueued+`AND q.url_id > ?2 ORDER BY q.url_id LIMIT ?3`, tx.topicID, id, limit)
}

// Barren returns how many pages of a URL pattern in a row had no new picture.
func (tx *CrawlTx) Barren(pattern string) int {
	return value[int](tx.db, `SELECT barren FROM patterns WHERE topic_id = ? AND pattern = ?`, tx.topicID, pattern)
}

// SaveBarren stores the number that Barren returns.
func (tx *CrawlTx) SaveBarren(pattern string, pages int) {
	if pages == 0 {
		tx.db.exec(`DELETE FROM patterns WHERE topic_id = ? AND pattern = ?`, tx.topicID, pattern)
		return
	}
	tx.db.exec(`INSERT OR REPLACE INTO patterns VALUES (?, ?, ?)`, tx.topicID, pattern, pages)
}
