package extract

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func parseForRendering(t *testing.T, markup string) Page {
	t.Helper()
	page, err := Parse([]byte(markup), "https://a.example/", "text/html", Options{Scripting: true})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestMergeKeepsAllThatAnyViewHad(t *testing.T) {
	source := parseForRendering(t, `<title>App</title><meta name=robots content=nofollow><noscript><img src=a.jpg alt="An avocet"></noscript>`)
	page, added := Merge(source, []Page{
		parseForRendering(t, `<title>Birds</title><link rel=alternate type="application/rss+xml" href=feed><img src=a.jpg><img src=b.jpg>`),
		parseForRendering(t, `<meta name=robots content=noai><img src=c.jpg><a href=next>Next</a>`),
	}, Unwritten{Pictures: []string{"https://a.example/d.jpg", "blob:x"}, Link: "https://a.example/moved", Redirect: "https://a.example/moved"})
	if want := strings.Fields(strings.ReplaceAll("@b.jpg @c.jpg @d.jpg @next @moved", "@", "https://a.example/")); !slices.Equal(added, want) {
		t.Errorf("added %q", added)
	}
	if page.Title != "Birds" || len(page.Feeds) != 1 || page.Images[0].Alt != "An avocet" || page.Robots != (Directives{NoImages: true, NoFollow: true}) || page.Refresh == "" {
		t.Errorf("got %+v", page)
	}
}

func TestAMergedPageKeepsTheLimits(t *testing.T) {
	var full Page
	for i := range maxImages {
		full.Images = append(full.Images, Image{URL: fmt.Sprint(i)})
	}
	page, _ := Merge(Page{}, []Page{full, {Images: []Image{{URL: "over"}}, Links: []Link{{URL: "link", Thumbnail: "over", MayBePicture: true}}}}, Unwritten{})
	if len(page.Images) != maxImages || !page.Truncated || page.Links[0] != (Link{URL: "link"}) {
		t.Errorf("%d images, truncated %t, links %+v", len(page.Images), page.Truncated, page.Links)
	}
}
