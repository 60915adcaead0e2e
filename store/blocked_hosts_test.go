package store

import (
	"errors"
	"testing"
)

func TestProspectsLookOnlyAtTheBlockedHostsThatAreWaitedFor(t *testing.T) {
	s, ctx := toMigrate(t), t.Context()
	topic, err := s.ChangeTopic(ctx, "t", TopicChange{Descriptor: "classic"})
	err = errors.Join(err, s.BlockHost(ctx, topic.ID, "stock.test", true), s.Crawl(ctx, topic.ID, func(tx *CrawlTx) {
		put := func(url string, outcome Outcome) {
			e := tx.Locate(url)
			e.Kind, e.Outcome = Page, outcome
			tx.Put(e)
		}
		put("http://stock.test/1", Waiting)
		put("http://stock.test/2", Waiting)
		put("http://done.stock.test/", Fetched)
		tx.Locate("http://unqueued.stock.test/")
		put("http://open.test/", Waiting)
		put("http://cdn.stock.test:81/", Waiting)
		if ids := blockedHostIDs(tx.db, topic.ID); len(ids) != 2 {
			t.Errorf("the hosts are %v, want the two with waiting entries", ids)
		}
	}))
	if err != nil {
		t.Fatal(err)
	}
	if next, err := s.Prospects(ctx, topic.ID, 10); err != nil || len(next) != 1 || next[0].URL != "http://open.test/" {
		t.Errorf("got %v and %v", next, err)
	}
}
