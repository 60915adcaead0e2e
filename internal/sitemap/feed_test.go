package sitemap

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestFeeds(t *testing.T) {
	const site = "https://example.org"
	for name, c := range map[string]struct{ feed, want string }{
		"RSS": {`<rss xmlns:m="x"><channel><image><url>/logo.png</url></image><m:thumbnail url="/logo.png"/>
			<item><title>One</title><link>/1</link><enclosure url="/a" type="image/jpeg"/><enclosure url="/a.mp3" type="audio/mpeg"/><m:thumbnail url="/t.jpg"/></item>
			<item><m:content url="/b.jpg"><m:description>A jay</m:description></m:content><title>Two</title></item>
			<item><link>/3</link><m:group><m:content url="/v" medium="video"/><m:thumbnail url="/c.jpg"/></m:group></item></channel></rss>`,
			"/1 [/a One] /3 [/c.jpg] loose [/b.jpg A jay Two]"},
		"RSS 1": {`<rdf:RDF xmlns:rdf="x"><channel><link>/</link></channel><item><link>/1</link></item></rdf:RDF>`, "/1 loose"},
		"Atom": {`<feed><link href="/"/><entry><title>One</title><link rel="enclosure" type="image/png" href="/a" title="A rook"/><link href="/1"/>
			<content type="html">x</content></entry></feed>`, "/1 [/a A rook One] loose"},
		"JSON": {`{"version":"https:\/\/jsonfeed.org\/version\/1.1","items":[{"url":"/1","title":"One","image":"/a.jpg","banner_image":"/x.jpg"},
			{"attachments":[{"url":"/b","mime_type":"image/webp"},{"url":"/c.pdf"}]}]}`, "/1 [/a.jpg One] loose [/b]"},
	} {
		found, err := Parse([]byte(c.feed), site+"/feed")
		var got []string
		for _, page := range append(found.Pages, Page{"loose", found.Loose}) {
			got = append(got, page.URL)
			for _, i := range page.Images {
				got = append(got, "["+words(i.URL+" "+i.Caption+" "+i.Title)+"]")
			}
		}
		if said := strings.ReplaceAll(strings.Join(got, " "), site, ""); said != c.want || err != nil || !Sniff([]byte(c.feed)) {
			t.Errorf("%s: %s; want %s; %v", name, said, c.want, err)
		}
	}
}

func TestLastmod(t *testing.T) {
	for stated, want := range map[string]string{
		"2030-05-01": "2030-05-02T12:00:00Z", "2030-05-01T10:00+02:00": "2030-05-01T08:00:00Z", "2030-05-01T10:00:05.5Z": "2030-05-01T10:00:05Z",
		"yesterday": "0001-01-01T00:00:00Z",
	} {
		found, _ := Parse([]byte("<urlset><url><lastmod> "+stated+"</lastmod><loc>/a</loc></url></urlset>"), "https://example.org/")
		if got := found.Changed["https://example.org/a"].UTC().Format(time.RFC3339); got != want {
			t.Errorf("%q is read as %s", stated, got)
		}
	}
}

func jsonFeed(items string) string {
	return `{"version":"https://jsonfeed.org/version/1.1","items":` + items + `}`
}

func TestAnItemOfTheWrongShapeSpoilsNoOther(t *testing.T) {
	found, _ := Parse([]byte(jsonFeed(`[7, {"url":"/1","title":7,"attachments":{"url":"/x.jpg"}}, {"attachments":[7,{"url":"/a.jpg"}]}]`)), location)
	if len(found.Pages) != 1 || len(found.Pages[0].Images) != 0 || len(found.Loose) != 1 {
		t.Errorf("got %+v", found)
	}
}

func TestAFeedMayBeEmptyButItsItemsAreAList(t *testing.T) {
	for items, valid := range map[string]bool{`[]`: true, `null`: true, `{"url":"/1"}`: false} {
		if _, err := Parse([]byte(jsonFeed(items)), location); (err == nil) != valid {
			t.Errorf("%s: the error is %v", items, err)
		}
	}
}

func TestPicturesOnNoPageCountTowardsTheLimit(t *testing.T) {
	entry := `{"attachments":[` + strings.Repeat(`{"url":"/a.jpg"},`, maxImagesPerPage) + `{}]},`
	found, err := Parse([]byte(jsonFeed(`[{"url":"/1"},`+strings.Repeat(entry, maxEntries/maxImagesPerPage+2)+`{}]`)), location)
	if !errors.Is(err, ErrTooMany) || len(found.Pages) != 1 || len(found.Loose) != maxEntries-1 {
		t.Errorf("got %d pages, %d loose pictures and the error %v", len(found.Pages), len(found.Loose), err)
	}
}
