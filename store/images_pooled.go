package store

import "cmp"

// leadsCopies is true of a picture i that has copies, and stands for them.
const leadsCopies = `i.state = 'listed' AND EXISTS (SELECT 1 FROM images WHERE group_id = i.group_id AND id != i.id AND state = 'listed')
	AND NOT EXISTS (SELECT 1 FROM images WHERE group_id = i.group_id AND state = 'listed' AND (merit, -id) > (i.merit, -i.id))`

func leads(db *session, id int64) bool {
	return value[bool](db, `SELECT `+leadsCopies+` FROM images i WHERE id = ?`, id)
}

// wordingsOfCopies returns those of a picture's other copies whose text is pooled, the annotated ones first.
func wordingsOfCopies(db *session, id int64) []wording {
	return all(db, (*wording).fields, selectWordings+`WHERE id IN (`+otherCopies+`)
		ORDER BY title || description || tags = '[]', merit DESC, id LIMIT ?2`, id, pooledCopies-1)
}

// poolEdits gives a group's best copy the tags of the others and, if it has none, a title. It returns their ids.
func poolEdits(db *session, r *Record) (copies []int64) {
	others := wordingsOfCopies(db, r.ID)
	r.Tags = pooledTags(r.Tags, others)
	for _, w := range others {
		copies, r.Caption = append(copies, w.id), cmp.Or(r.Caption, w.title, w.description)
	}
	return copies
}

func pooledTags(tags []string, copies []wording) []string {
	for _, w := range copies {
		tags = withTags(tags, w.tags)
	}
	return tags
}

// pooledTexts returns what is said about a picture and, if it stands for copies, about those.
func pooledTexts(db *session, id int64) []Text {
	texts := imageTexts(db, id)
	if leads(db, id) {
		for _, w := range wordingsOfCopies(db, id) {
			texts = append(texts, imageTexts(db, w.id)...)
		}
	}
	return distinctTexts(texts)
}
