package extract

import "testing"

func TestHeaderDirectives(t *testing.T) {
	for _, c := range []struct {
		values []string
		want   Directives
	}{
		{list("all"), Directives{}},
		{list("None"), Directives{NoIndex: true, NoFollow: true}},
		{list("noai"), Directives{NoImages: true}},
		{list("noimageai", "nofollow"), Directives{NoImages: true, NoFollow: true}},
		{list("noindex noimageindex"), Directives{NoIndex: true, NoImages: true}},
		{list("otherbot: noindex, nofollow", "noai"), Directives{NoImages: true}},
		{list("otherbot: noindex, BowerBird: nofollow, noai"), Directives{NoImages: true, NoFollow: true}},
		{list("max-image-preview: none, nofollow"), Directives{NoFollow: true}},
		{list("unavailable_after: Friday, 25 Jun 2100 15:00:00 GMT, noindex"), Directives{NoIndex: true}},
	} {
		if got := HeaderDirectives(c.values, "bowerbird"); got != c.want {
			t.Errorf("HeaderDirectives(%q) = %+v, want %+v", c.values, got, c.want)
		}
	}
}

func TestMetaDirectives(t *testing.T) {
	page := parse(t, `<meta name=ROBOTS content=NOIMAGEINDEX><meta name=Bowerbird content=nofollow>
		<meta name=otherbot content=noindex><meta content=noindex>`)
	check(t, page.Robots, Directives{NoImages: true, NoFollow: true})
}
