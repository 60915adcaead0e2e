package ui_test

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bowerbird/internal/collection"
	"bowerbird/internal/meaning/meaningtest"
)

// facts returns, a line for each, the rows and files that an undo must bring back.
func (c *console) facts() (lines []string) {
	c.t.Helper()
	db := c.database()
	defer db.Close()
	for _, query := range []string{
		`id, name, descriptor, about, not_about, words, threshold, min_size, settings, follow_every FROM topics`,
		`* FROM labels`, `* FROM passed_labels`, `* FROM seeds ORDER BY rowid`, `* FROM blocked_hosts`, `* FROM queue`,
		`topic_id, started_at, progress FROM runs ORDER BY id`, `* FROM images`, `* FROM hash_bands`,
		`image_id, length(jpeg) FROM thumbnails`, `image_id, hash FROM looks`, `descriptor_id, image_id FROM vectors ORDER BY 1, 2`,
	} {
		rows, err := db.Query("SELECT " + query)
		if err != nil {
			c.t.Fatal(err)
		}
		columns, _ := rows.Columns()
		for rows.Next() {
			values, into := make([]any, len(columns)), make([]any, len(columns))
			for i := range into {
				into[i] = &values[i]
			}
			if err := rows.Scan(into...); err != nil {
				c.t.Fatal(err)
			}
			lines = append(lines, fmt.Sprint(query, values))
		}
		if err := rows.Err(); err != nil {
			c.t.Fatal(err)
		}
	}
	files, _ := filepath.Glob(filepath.Join(c.dir, "images", "*", "*"))
	return append(lines, files...)
}

func (c *console) database() *sql.DB {
	db, err := sql.Open("sqlite3", filepath.Join(c.dir, "bowerbird.db")+"?_busy_timeout=60000")
	if err != nil {
		c.t.Fatal(err)
	}
	return db
}

// undoes checks that a request changes something, and that its undo leaves no trace of that.
func (c *console) undoes(request string, body any) {
	c.t.Helper()
	before, separator := c.facts(), "?"
	if strings.Contains(request, "?") {
		separator = "&"
	}
	c.must(request+separator+"undo=key", body)
	if slices.Equal(c.facts(), before) {
		c.t.Errorf("%s changed nothing", request)
	}
	c.must("POST /api/undo/key", nil)
	c.must("POST /api/undo/key", nil) // as if the first answer was lost
	if after := c.facts(); !slices.Equal(after, before) {
		without := func(lines, others []string) []string {
			return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
		}
		c.t.Errorf("the undo of %s changed the order, or lost %q and left %q", request, without(before, after), without(after, before))
	}
}

func TestUndoRestoresTheEarlierStateExactly(t *testing.T) {
	c, g := crawled(t)
	example, best := c.lineup("yes")[2].ID, c.lineup("best")[0]
	picture := fmt.Sprintf("/api/images/%d", best.ID)
	smallFile := smallCopy(t, file{"reef.jpg", []byte(c.must("GET "+picture+"/original", nil).body)})
	small := c.add(smallFile)[0]
	c.must(fmt.Sprintf("PATCH /api/images/%d", small.ID), object{"tags": []string{"small"}})
	c.must("PATCH "+picture, object{"title": "Staghorn", "description": "At noon"})
	c.must("POST "+reefs+"/labels", object{"label": "yes", "ids": []int64{best.ID}})
	c.must("POST "+reefs+"/seeds", object{"urls": []string{g.URL + "/z", g.URL + "/found", g.URL + "/a"}})
	c.must("POST "+reefs+"/blocked-hosts", object{"host": "127.0.0.1:1"})
	db := c.database()
	defer db.Close()
	if _, err := db.Exec(`UPDATE seeds SET typed = 2 WHERE url LIKE '%/found'`); err != nil {
		t.Fatal(err)
	}

	c.undoes("POST "+reefs+"/labels", object{"label": "clear", "ids": []int64{example, best.ID}})
	c.undoes("POST "+reefs+"/labels", object{"label": "no", "ids": []int64{example, small.ID}})
	c.undoes("POST "+reefs+"/examples", form{"unlike": []file{drawing("reef", 100), smallFile}})
	c.undoes("PATCH "+reefs, object{"threshold": 0.3, "words": "coral", "min_size": 10})
	c.must("PATCH "+reefs, object{"threshold": 0.123})
	c.undoes("PATCH "+reefs, object{"threshold": nil})
	c.undoes("DELETE "+reefs+"/seeds?url="+url.QueryEscape(g.URL+"/found"), nil)
	c.undoes("DELETE "+reefs+"/blocked-hosts?host=127.0.0.1:1", nil)
	c.undoes("POST "+reefs+"/blocked-hosts", object{"host": "127.0.0.1:2"})
	c.undoes("PATCH "+picture, object{"title": "", "tags": []string{}})
	c.undoes("DELETE "+picture+"?duplicates=true", nil)
	c.undoes(fmt.Sprintf("DELETE /api/images/%d", example), nil)
	accepted := c.settled(reefs).Accepted
	c.undoes("DELETE "+reefs, nil)

	if again := c.settled(reefs).Accepted; again != accepted {
		t.Errorf("the topic accepts %d pictures, and did %d", again, accepted)
	}
	eventually(t, "the picture is found again", func() bool { return len(get[hits](c, "/api/search?q=staghorn").Hits) == 1 })
}

func TestOneKeyUndoesEveryBatchOfAnUpload(t *testing.T) {
	c := serve(t)
	c.createReefs()
	before := c.settled(reefs).Likes
	for batch := range 2 {
		c.must("POST "+reefs+"/examples?undo=upload", form{"like": drawings("reef", batch, 1)})
	}
	c.must("POST /api/undo/upload", nil)
	if likes := c.settled(reefs).Likes; likes != before {
		t.Errorf("the topic has %d examples, and had %d", likes, before)
	}
}

func TestUndoOfAFirstDescriptionRestoresTheDescriptor(t *testing.T) {
	c, _ := serveWith(t, collection.Options{Descriptors: new(meaningtest.Model).Find})
	c.createReefs()
	c.must("PATCH "+reefs+"?undo=key", object{"about": []string{"a reef"}})
	changed := c.topicDescriptor()
	c.must("POST /api/undo/key", nil)
	if restored := c.topicDescriptor(); changed == "classic" || restored != "classic" {
		t.Errorf("the descriptor became %v, and then %v", changed, restored)
	}
}

func (c *console) topicDescriptor() any {
	c.settled(reefs)
	return get[object](c, reefs)["descriptor"]
}

func TestUndoAfterOtherChanges(t *testing.T) {
	c := serve(t)
	c.createReefs()
	c.refuses("POST /api/undo/unknown", nil, http.StatusNotFound, "can no longer be undone")

	example := fmt.Sprintf("/api/images/%d", c.lineup("yes")[0].ID)
	c.must("PATCH "+example+"?undo=tags", object{"tags": []string{"coral"}})
	c.must("PATCH "+example, object{"title": "From another tab"})
	c.must("POST /api/undo/tags", nil)
	if p := get[object](c, "%s", example); p["title"] != "From another tab" || p["tags"] != nil {
		t.Errorf("the title is %v and the tags are %v", p["title"], p["tags"])
	}

	c.must("PATCH "+reefs+"?undo=words", object{"words": "coral"})
	c.must("DELETE "+reefs+"?undo=topic", nil)
	c.must("DELETE "+example, nil)
	c.must("POST /api/topics", form{"name": "Reefs", "like": drawings("city", 100, 1)})
	c.refuses("POST /api/undo/words", nil, http.StatusConflict, "an earlier topic")
	c.refuses("POST /api/undo/topic", nil, http.StatusConflict, "another topic has that name")
	c.must("DELETE "+reefs, nil)
	c.must("POST /api/undo/topic", nil)
	if likes := c.settled(reefs).Likes; likes != 4 {
		t.Errorf("the topic is back with %d examples, of which 4 exist", likes)
	}
}
