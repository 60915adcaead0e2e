package extract

import (
	"fmt"
	"strings"
	"testing"
)

func benchmarkParse(b *testing.B, markup string) {
	b.Helper()
	b.SetBytes(int64(len(markup)))
	b.ReportAllocs()
	for b.Loop() {
		parse(b, markup)
	}
}

func BenchmarkGallery(b *testing.B) {
	const tile = `<li class=tile><a href="/photo/%[1]d"><img src="/thumb/%[1]d.jpg" alt="A fox at dusk"></a><p>Fox %[1]d`
	benchmarkParse(b, "<title>Foxes</title><nav>"+menu+"</nav><ul>"+numbered(tile, 20))
}

// BenchmarkPathological parses pages built to provoke quadratic work, at two
// sizes. Time is linear if MB/s is about the same for both; quadratic work
// would cut it to a tenth.
func BenchmarkPathological(b *testing.B) {
	repeat := strings.Repeat
	for _, c := range []struct {
		name string
		page func(n int) string
	}{
		{"nesting", func(n int) string { return repeat("<div>"+imgA+"x", n) }},
		{"stray end tags", func(n int) string { return repeat("<span>", n) + repeat("</p>", n) }},
		{"formatting", func(n int) string { return "<p>" + numbered("<b id=%d>", n) + repeat("<p>x", n) }},
		{"attributes", func(n int) string { return "<img " + numbered("a%d=x ", n) + "src=a.jpg>" }},
		{"flat", func(n int) string { return numbered("<img src=%d.jpg>some words ", n) }},
		{"punctuation", func(n int) string { return repeat("<div>", 200) + numbered("<img src=%d.jpg>- - - ", n) }},
		{"one target", func(n int) string { return numbered("<a href=p>word%d "+imgA+"</a>", n) }},
		{"table", func(n int) string { return "<table>" + numbered("<tr><td><img src=%d.jpg><td>x", n) }},
		{"licences", func(n int) string { return repeat("<div>", 200) + repeat("<a rel=license href=p>x</a>", n) }},
		{"sources", func(n int) string { return repeat("<source srcset=a.jpg>", n) + repeat(imgA, n) }},
		{"srcset", func(n int) string { return `<img srcset="` + numbered("a.jpg 1%dw,", n) + `">` }},
		{"style", func(n int) string { return `<p style="background:` + repeat("url('", n) + `">` }},
		{"JSON-LD", func(n int) string { return jsonLD(`{"image":[` + repeat(`"a.jpg",`, n) + `0]}`) }},
		{"long key", func(n int) string {
			return "<script>" + repeat("x", n/2) + ":[" + repeat("'',", n/4) + "'/a.jpg']</script>"
		}},
		{"deep data", func(n int) string {
			return "<script>" + repeat("large:[", n) + "'/" + repeat("1", n/10-10) + ".jpg'</script>"
		}},
		{"long base", func(n int) string { return "<base href=" + repeat("a/", 900) + ">" + numbered("<a href=%d>", n) }},
	} {
		for _, n := range []int{2_000, 20_000} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) { benchmarkParse(b, c.page(n)) })
		}
	}
}
