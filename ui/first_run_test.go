package ui_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"bowerbird/internal/collection"
	"bowerbird/internal/meaning/meaningtest"
	"bowerbird/store"
	"bowerbird/ui"
)

const startButton = "#first-run .primary"

func TestBrowserFirstRunFromPhotos(t *testing.T) {
	g, wiki, b := newGallery(t), newWiki(t), newBrowser(t, serve(t))
	b.open("/")
	b.click(startButton)
	b.shows(".form-status", "give an example photo")
	b.choose("[name=like]", drawings("reef", 100, 5)...)
	b.fill("[name=name]", "reefs")
	b.click(startButton)
	b.shows(".form-status", "Say where to look")
	b.fill("[name=seeds]", "no address")
	b.click(startButton)
	b.shows(".form-status", "Cannot start from")

	// This fails after the topic is made.
	b.fill("[name=seeds]", g.URL+"/held")
	b.click("summary")
	b.fill("[name=from]", wiki.URL)
	b.fill("[name=query]", "hostile")
	b.fill("[name=contact]", "me@example.org")
	b.click(startButton)
	b.shows(".form-status.failed", "<b>bold</b>")
	b.fill("[name=query]", "reefs")
	b.click(startButton)
	b.shows("#state", "Crawling")
	b.shows("#accepted", "1")
	if likes := get[topicReport](b.console, reefs).Likes; likes != 5 {
		t.Errorf("the topic has %d examples", likes)
	}
	b.text(`setTimeout(() => history.back())`)
	b.until(`$("#search") && !$("#first-run")`)
}

// A notingCrawler only tells which topics it is asked to crawl.
type notingCrawler chan store.Topic

func (notingCrawler) Plan(store.Topic) (ui.Plan, error) {
	return ui.Plan{Scope: "web", Strategy: "focused"}, nil
}

func (n notingCrawler) Crawl(_ context.Context, t store.Topic, _ ui.Plan) error {
	n <- t
	return nil
}

func TestBrowserFirstRunFromASentence(t *testing.T) {
	installer, crawls := &slowInstaller{ending: make(chan error, 1)}, make(notingCrawler, 1)
	c, _ := serveCrawling(t, collection.Options{Descriptors: new(meaningtest.Model).Find, Installer: installer}, crawls)
	b, seed := newBrowser(t, c), newGallery(t).URL+"/"
	b.open("/")
	b.shows("#wanted", "downloads a model of 200 MB")
	b.fill("[name=about]", "a reef")
	b.fill("[name=seeds]", seed)
	b.click(startButton)
	b.shows(".form-status", "100 of 200 MB")
	installer.ending <- errors.New("the disk is full")
	b.shows(".form-status.failed", "the disk is full")

	b.open("/")
	installer.ending <- nil
	b.click(startButton)
	b.until(`location.pathname === "/topics/reef/crawl"`)
	if got := <-crawls; got.About != "a reef" || !slices.Equal(get[crawlReport](c, "/api/topics/reef/crawl").Seeds, []string{seed}) {
		t.Errorf("it crawled %+v", got)
	}
}
