package store

import (
	"context"
	"iter"
	"time"

	"bowerbird/internal/schema"
)

// A Record describes one distinct picture. Its JSON form is what commands print.
type Record struct {
	ID      int64  `json:"id"`
	SHA256  Digest `json:"sha256"`
	URL     string `json:"url"`    // its lasting address
	Page    string `json:"page"`   // the page that it belongs to
	Source  string `json:"source"` // the file it was added from
	File    string `json:"file"`   // the untouched original, if kept
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	Format  string `json:"format"`
	Bytes   int64  `json:"bytes"`
	Caption string `json:"caption"`
	Group   int64  `json:"group"` // equal for copies of one picture, edited ones too

	License string    `json:"license,omitempty"`
	Author  string    `json:"author,omitempty"`
	Tags    []string  `json:"tags,omitempty"`
	Taken   time.Time `json:"taken,omitzero"`
	Fetched time.Time `json:"fetched"`
	Dead    bool      `json:"dead,omitempty"` // no URL serves it any more

	Score *float64 `json:"score,omitempty"` // with a topic or a query
	Label string   `json:"label,omitempty"` // with a topic: "yes" or "no"

	Merit schema.Merit `json:"-"` // its type may change

	kept  bool
	leads bool // it is the best of several copies
}

// selectRecords reads the images i as seen by the topic ?1, which may be 0.
const selectRecords = `SELECT i.id, i.sha256, coalesce(u.url, ''), coalesce(p.url, ''), i.source, i.kept,
	i.width, i.height, i.format, i.bytes, coalesce(nullif(i.title, ''), i.description), i.group_id,
	nullif(i.tags, '[]'), i.taken_at, i.stored_at, ` + allDead + `,
	coalesce(l.liked, passed.liked, s.score), CASE l.liked WHEN 1 THEN 'yes' WHEN 0 THEN 'no' ELSE '' END, i.merit, ` + leadsCopies + `
	FROM json_each(?2) wanted CROSS JOIN images i ON i.id = wanted.value
	LEFT JOIN urls u ON u.id = i.url_id
	LEFT JOIN urls p ON p.id = i.page_id
	LEFT JOIN scores s ON s.topic_id = ?1 AND s.image_id = i.id
	LEFT JOIN labels l ON l.topic_id = ?1 AND l.image_id = i.id
	LEFT JOIN passed_labels passed ON passed.topic_id = ?1 AND passed.image_id = i.id
	WHERE i.state IN ('listed', 'example') ORDER BY wanted.key`

func (r *Record) fields() []any {
	return []any{
		&r.ID, &r.SHA256, &r.URL, &r.Page, &r.Source, &r.kept,
		&r.Width, &r.Height, &r.Format, &r.Bytes, &r.Caption, &r.Group,
		fromJSON{&r.Tags}, (*millis)(&r.Taken), (*millis)(&r.Fetched), &r.Dead, &r.Score, &r.Label, &r.Merit, &r.leads,
	}
}

func (s *Store) records(db *session, topicID int64, ids []int64) []Record {
	records := all(db, (*Record).fields, selectRecords, topicID, jsonArray(ids))
	sites := furnitureCache{}
	for i, r := range records {
		var copies []int64
		if r.leads {
			copies = poolEdits(db, &records[i])
		}
		credit(db, &records[i], copies, sites)
		if r.kept {
			records[i].File = s.originalPath(r.SHA256, r.Format)
		}
	}
	return records
}

// Records returns the records of those ids that exist, in the same order, with
// the scores and labels of the topic unless its id is 0.
func (s *Store) Records(ctx context.Context, topicID int64, ids []int64) ([]Record, error) {
	return read(ctx, s, func(db *session) []Record { return s.records(db, topicID, ids) })
}

// Record is Records for one picture, which must exist.
func (s *Store) Record(ctx context.Context, topicID, id int64) (Record, error) {
	records, err := s.Records(ctx, topicID, []int64{id})
	if err != nil {
		return Record{}, err
	}
	if len(records) == 0 {
		return Record{}, noPicture(id)
	}
	return records[0], nil
}

// Images yields every listed picture in order of id or, given a topic's id,
// those that the topic accepts. It stops after the first error.
func (s *Store) Images(ctx context.Context, topicID int64) iter.Seq2[Record, error] {
	query := `SELECT id FROM images WHERE ?1 = 0 AND state = 'listed' AND id > ?2 ORDER BY id LIMIT 500`
	if topicID != 0 {
		query = `SELECT image_id FROM ` + verdicts + ` WHERE topic_id = ?1 AND accepted AND image_id > ?2 ORDER BY image_id LIMIT 500`
	}
	return func(yield func(Record, error) bool) {
		var after int64
		inBatches(ctx, s, yield, func(db *session) []Record {
			ids := column[int64](db, query, topicID, after)
			if len(ids) > 0 {
				after = ids[len(ids)-1]
			}
			return s.records(db, topicID, ids)
		})
	}
}

// SampleRecords returns up to limit listed pictures, spread evenly and repeatably
// over the collection, and no two of one group. Their scores are the topic's.
func (s *Store) SampleRecords(ctx context.Context, topic schema.TopicID, limit int) ([]Record, error) {
	return read(ctx, s, func(db *session) []Record {
		return s.records(db, int64(topic), column[int64](db, `SELECT id FROM (
			SELECT id, group_id, max(merit) FROM images WHERE state = 'listed' GROUP BY group_id) ORDER BY group_id`+scattered+`LIMIT ?`, limit))
	})
}
