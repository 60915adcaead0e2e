package ui_test

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/disintegration/imaging"

	"bowerbird/store"
)

func edited(t testing.TB, original file, name string, edit func(image.Image) *image.NRGBA) file {
	pixels, err := imaging.Decode(bytes.NewReader(original.data))
	var data bytes.Buffer
	if err == nil {
		err = imaging.Encode(&data, edit(pixels), imaging.JPEG)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file{name, data.Bytes()}
}

func halve(pixels image.Image) *image.NRGBA {
	return imaging.Resize(pixels, pixels.Bounds().Dx()/2, 0, imaging.Lanczos)
}

func notes(count int) (files []file) {
	for i := range count {
		files = append(files, file{fmt.Sprintf("note-%d.txt", i), []byte("hello")})
	}
	return files
}

func oversized() file { return file{"huge.jpg", make([]byte, 50<<20+1)} }

// annotated checks the pictures' titles and tags, each written as "title [tag tag]".
func (c *console) annotated(ids []int64, want ...string) {
	c.t.Helper()
	for i, id := range ids {
		p := get[struct {
			Title string
			Tags  []string
		}](c, "/api/images/%d", id)
		if got := fmt.Sprint(p.Title, " ", p.Tags); got != want[i] {
			c.t.Errorf("picture %d has %q, want %q", id, got, want[i])
		}
	}
}

func TestAnOversizedFileIsSkippedLikeAnyOther(t *testing.T) {
	c := serve(t)
	topic := call[pictures](c, "POST /api/topics", form{"name": "reefs", "like": []file{oversized(), drawing("reef", 0)}})
	if len(topic.Skipped) != 1 || topic.Skipped[0].Name != "huge.jpg" || c.settled(reefs).Likes != 1 {
		t.Errorf("skipped %v", topic.Skipped)
	}
	c.refuses("POST /api/uploads", form{"image": []file{drawing("reef", 0), oversized()}}, 413, "huge.jpg is over")
	c.refuses("POST /api/images", form{"image": notes(5)}, 400, `"name":"note-4.txt"`)
}

func TestTitlesAndTagsOfSeveralPictures(t *testing.T) {
	c := serve(t)
	reef := drawing("reef", 0)
	small := ids(call[pictures](c, "POST /api/images", form{"image": []file{edited(t, reef, "small.jpg", halve)}, "tags": "old； sea"}).Images)
	c.must("POST /api/images", form{"image": []file{reef}, "title": "Coral", "tags": "blue"})
	both := ids(call[pictures](c, "POST /api/images", form{"image": []file{reef, drawing("city", 0)}, "title": " Trip ", "tags": "2024,,Blue"}).Images)
	before := []string{"Coral [blue 2024 old sea]", "Trip [2024 Blue]", " [old sea]"}
	all := slices.Concat(both, small)
	c.annotated(all, before...)

	c.must("POST /api/annotations?undo=key", object{"ids": all, "title": "Ours", "add_tags": []string{"best"}, "remove_tags": []string{"OLD", "blue"}})
	c.annotated(all, "Ours [2024 best sea]", "Ours [2024 best]", "Ours [sea best]")
	if found := get[hits](c, "/api/search?q=best&literal=1"); found.Total != 2 {
		t.Errorf("the new tag finds %d pictures", found.Total)
	}
	c.must("POST /api/undo/key", nil)
	c.annotated(all, before...)

	var hundred []string
	for i := range 100 {
		hundred = append(hundred, fmt.Sprint("tag", i))
	}
	c.refuses("POST /api/annotations", object{"ids": append(both, 999), "title": "Lost"}, 404, "999")
	c.refuses("POST /api/annotations", object{"ids": both, "add_tags": hundred}, 409, "up to 100 tags")
	c.refuses("POST /api/annotations", object{"ids": both, "add_tags": []string{" "}}, 400, "give a title")
	c.refuses("POST /api/annotations", object{"title": "None"}, 400, "select at least one")
	c.refuses("POST /api/images", form{"image": []file{drawing("city", 1)}, "title": strings.Repeat("a", 301)}, 400, "300 characters")
	c.annotated(all, before...)
}

// reads waits until an element shows each of the texts.
func (b browser) reads(selector string, texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.until(`$(%q).innerText.includes(%q)`, selector, text)
	}
}

func (b browser) tallies(texts ...string) {
	b.t.Helper()
	b.reads(".contents:not([aria-busy])", texts...)
}

func TestBrowserIntake(t *testing.T) {
	b := newBrowser(t, serve(t))
	b.addNothingUsable()
	b.addCopiesAndSkips()
	b.createTopicDespiteBadFiles()
	b.tagASelection()
	b.countADownload()
}

func (b browser) addNothingUsable() {
	b.open("/add")
	b.choose("[name=image]", notes(5)...)
	b.click(".actions .primary")
	b.reads(".form-status", "None of the files")
	b.reads("#receipt", "Skipped: 5", "note-0.txt", "note-4.txt")
}

func (b browser) addCopiesAndSkips() {
	t, reef := b.t, drawing("reef", 0)
	b.add(reef)
	b.open("/add")
	copies := []file{edited(t, reef, "small.jpg", halve), edited(t, reef, "mirrored.jpg", imaging.FlipH)}
	b.choose("[name=image]", slices.Concat(notes(4), []file{{"<b>.txt", []byte("x")}, reef}, copies, drawings("city", 0, 3))...)
	b.fill("[name=title]", "Trip")
	b.fill("[name=tags]", "holiday, 2024"+kb.Enter)
	b.until(`location.pathname === "/" && $$(".tile img[alt=Trip]").length === 4`)
	b.open("/")
	b.reads("#receipt", "New pictures: 3", "Already in the collection: 1", "that you have: 2", "small.jpg", "mirrored.jpg", "Skipped: 5", "note-3.txt", "<b>.txt")
	b.click("#receipt button")
	b.open("/")
	b.until(`!$("#receipt")`)
}

func (b browser) createTopicDespiteBadFiles() {
	b.open("/new-topic")
	b.fill("[name=name]", "reefs")
	// The notes fill the first batch, and the only counter-example is unreadable.
	b.choose("[name=like]", slices.Concat([]file{oversized()}, notes(64), drawings("reef", 100, 2))...)
	b.choose("[name=unlike]", file{"other.txt", []byte("hello")})
	b.click(".actions .primary")
	b.until(`location.pathname === "/topics/reefs/crawl"`)
	b.reads("#receipt", "Skipped: 66", "huge.jpg the file is over 50 MB", "note-63.txt", "other.txt")
	if likes := b.settled(reefs).Likes; likes != 2 {
		b.t.Errorf("the topic has %d examples", likes)
	}
}

func (b browser) tagASelection() {
	var listed []int64
	for _, hit := range get[struct{ Hits []store.Record }](b.console, "/api/search").Hits {
		listed = append(listed, hit.ID)
	}
	const old, tagged = "Trip [holiday 2024]", "Trip [holiday 2024 best]"
	b.open("/")
	b.click("#select")
	b.press(" ")
	b.click(".tile:nth-child(3) > a", chromedp.ButtonModifiers(chromedp.ModifierShift))
	b.click(".tile:nth-child(2) > a")
	b.reads("#selection", "Selected: 2")
	b.click("#annotate-open")
	b.click("#annotate .primary")
	b.reads("#annotate", "Give a title")
	b.fill("#annotate [name=add_tags]", "best"+kb.Enter)
	b.reads("#toast", "are saved")
	b.annotated(listed, tagged, old, tagged, old)

	b.click("#select-all")
	b.click("#annotate-open")
	b.fill("#annotate [name=title]", "Ours"+kb.Enter)
	b.until(`$$("[aria-checked=true] img[alt=Ours]").length === 4`)
	b.click(".offer .undo")
	b.until(`$$(".tile img[alt=Trip]").length === 4`)
	b.annotated(listed, tagged, old, tagged, old)

	b.click("#select-done")
	b.click(".tile > a")
	b.until(`$("#next").checkVisibility()`) // the refreshed results still leave a trail
}

func (b browser) countADownload() {
	b.open("/")
	b.click("[data-opens=export]")
	b.tallies("Pictures in this download: 4")
	b.fill("[name=split]", "99.98,0.01,0.01")
	b.tallies("Train: 4", "Test: 0", "The validation split is empty", "The test split is empty")
	b.click("[name=as][value=csv]")
	b.tallies("There is nothing to export")
}

func TestADownloadIsCountedBeforehand(t *testing.T) {
	got := withClasses(t).must("GET /api/export/check?class=reefs&class=cities&label=yes&split=80,10,10", nil).body
	for _, want := range []string{`"pictures":5`, `"gaps":[{"class":"cities","split":"validation"}]`, `"ambiguous":1`} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}
