package store

import (
	"context"
	"errors"
)

// withdrawnRows lists the tables that a withdrawn picture leaves. Each condition
// holds for every row: it lets SQLite use an index that begins with another column.
var withdrawnRows = []struct{ table, condition string }{
	{"labels", `topic_id IN (SELECT id FROM topics)`},
	{"scores", `topic_id IN (SELECT id FROM topics)`},
	{"vectors", `descriptor_id IN (SELECT id FROM descriptors)`},
	{"thumbnails", "true"},
	{"file_texts", "true"},
	{"quality", "true"},
	{"looks", "true"},
}

// withdraw takes pictures out of the collection, leaving rows that keep them
// from coming back. The caller removes their files after the commit.
func withdraw(db *session, state string, ids ...int64) {
	for _, id := range ids {
		db.exec(`UPDATE images SET state = ?, kept = 0, title = '', description = '', tags = '[]' WHERE id = ?`, state, id)
		db.exec(`UPDATE topics SET revision = revision + 1 WHERE id IN (SELECT topic_id FROM labels WHERE image_id = ?)`, id)
		removeBands(db, id)
		for _, rows := range withdrawnRows {
			db.exec(`DELETE FROM `+rows.table+` WHERE `+rows.condition+` AND image_id = ?`, id)
		}
		realignVariant(db, id)
	}
	passLabelsOf(db, ids...)
}

// DeleteImage deletes a picture and, if asked to, its near-duplicates, with
// their files and labels. No crawl stores the same bytes again. It returns the
// ids of the deleted pictures.
func (s *Store) DeleteImage(ctx context.Context, id int64, withDuplicates bool) (ids []int64, err error) {
	return s.deleteImage(ctx, id, withDuplicates, func(*session, []Record) {})
}

func (s *Store) deleteImage(ctx context.Context, id int64, withDuplicates bool, first func(*session, []Record)) (ids []int64, err error) {
	var doomed []Record
	err = s.writeDurably(ctx, func(db *session) {
		requirePicture(db, id)
		ids = []int64{id}
		if withDuplicates {
			ids = append(ids, column[int64](db, otherCopies, id)...)
		}
		doomed = s.records(db, 0, ids)
		first(db, doomed)
		keepingEvidence(db, func() { withdraw(db, deleted, ids...) })
		db.exec(`UPDATE queue SET outcome = 'junk', reason = 'deleted' WHERE outcome IN ('stored', 'duplicate', '') AND `+servingAny, jsonArray(ids))
	})
	if err != nil {
		return nil, err
	}
	for _, r := range doomed {
		err = errors.Join(err, removeFile(s.originalPath(r.SHA256, r.Format)))
	}
	return ids, err
}

// servingAny holds for the entries, in any topic's queue, that serve one of a JSON array of pictures.
const servingAny = `topic_id IN (SELECT id FROM topics)
	AND url_id IN (SELECT id FROM urls WHERE image_id IN (SELECT value FROM json_each(?)))`
