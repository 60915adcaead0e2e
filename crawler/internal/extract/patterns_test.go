package extract

import (
	"strings"
	"testing"
)

const imgA, imgB, imgC = "<img src=a.jpg>", "<img src=b.jpg>", "<img src=c.jpg>"

func caption(i Image) string { return i.Caption }

func TestStatedCaption(t *testing.T) {
	checkImages(t, caption, []listCase{
		{"caption", imgA + jsonLD(`{"image": {"url": "a.jpg", "name": "x", "caption": "Fox &amp; cub"}}`), list("Fox & cub")},
		{"name", jsonLD(`{"image": {"url": "a.jpg", "name": "Fox", "description": "At dusk"}}`), list("Fox At dusk")},
	})
}

func TestFigureCaption(t *testing.T) {
	checkImages(t, caption, []listCase{
		{"either order", "<figure><figcaption>Fox</figcaption>" + imgA + "</figure><figure>" + imgB + "<figcaption>Owl</figure>" + imgC, list("Fox", "Owl", "")},
		{"nested", "<figure><figure>" + imgA + "<figcaption>Fox</figure><figure>" + imgB + "</figure><figcaption>Both", list("Fox", "Both")},
		{"picture in the caption", "<figure>" + imgA + "<figcaption>Fox" + imgB, list("Fox", "")},
		{"credit", "<figure>" + imgA + "<figcaption><span>F<b>o</b>x</span><span>Ana</span>", list("Fox Ana")},
		{"labels", "<figure>" + imgA + "<figcaption><span class=sr-only>Caption</span>Fox<button>Share</button><script>x</script>", list("Fox")},
	})
}

func TestLightboxCaption(t *testing.T) {
	checkImages(t, caption, []listCase{
		{"on the link", `<a href=a.jpg data-caption="<p>A <b>fox</b></p>"></a>`, list("A fox")},
		{"title", `<a href=l.jpg data-title=Fox><img src=s.jpg></a>`, list("Fox", "")},
		{"selector", `<a href=a.jpg data-sub-html=".caption"></a>`, list("")},
		{"on a slide", `<div data-image=a.jpg data-caption=Fox></div>`, list("Fox")},
	})
}

func TestClassedCaption(t *testing.T) {
	checkImages(t, caption, []listCase{
		{"WordPress", `<div class=wp-caption>` + imgA + `<p class=wp-caption-text>Fox</p></div>Owl`, list("Fox")},
		{"with a credit", `<div><a href=p>` + imgA + `</a><p class=caption><b class=caption-title>Fox</b> by Ana</div>`, list("Fox by Ana")},
		{"another's", `<div>` + imgA + `<div>` + imgB + `<p class=caption>Owl</div></div>`, list("", "Owl")},
		{"among other text", `<div>` + imgA + `<p class=caption>Ana<p>Fox</div>`, list("")},
	})
}

func TestScriptedLinksPassTheThumbnailsText(t *testing.T) {
	checkImages(t, func(i Image) string { return i.URL + " " + i.Alt }, []listCase{
		{"lightbox", `<a href="javascript:;" data-src=l.jpg><img src=s.jpg alt=Fox></a>`, list("l.jpg Fox", "s.jpg Fox")},
		{"pop-up", `<a href="javascript:popup('l.jpg',640)"><img src=s.jpg alt=Fox></a>`, list("l.jpg Fox", "s.jpg Fox")},
	})
}

func TestDirectoryListingsDescribeNothing(t *testing.T) {
	checkImages(t, func(i Image) string { return i.Anchor + i.Cell + i.Nearby }, []listCase{
		{"table", `<table><tr><td><a href=a.jpg>a.jpg</a><td>2019-03-01 12:00<td>120K</table>`, list("")},
		{"lines", "<pre><a href=a.jpg>a.jpg</a> 01-Mar-2019 12:00 1234\n<a href=b.jpg>b.jpg</a> 01-Mar-2019 12:00 1.2M", list("", "")},
	})
}

func TestAltAndTitle(t *testing.T) {
	checkImages(t, func(i Image) string { return i.Alt }, []listCase{
		{"both", `<img src=a.jpg alt=Fox title="At dusk">`, list("Fox At dusk")},
		{"repeated", `<img src=a.jpg alt=Fox title="Fox at dusk">`, list("Fox at dusk")},
		{"every use", `<img src=a.jpg alt=foxglove><img src=a.jpg alt=fox>`, list("foxglove fox")},
		{"file name", `<img src=a.jpg alt="red fox.JPG (1234 bytes)" title=DSC_0042>`, list("")},
		{"names a file", `<img src=a.jpg alt="A fox, from fox.jpg">`, list("A fox, from fox.jpg")},
		{"markup", `<img src=a.jpg alt="<b>Fox</b><br>Tom &amp;amp; Ana" title="1 < 2">`, list("Fox Tom & Ana 1 < 2")},
		{"labels", `<img src=a.jpg alt=点击查看大图 title="Нажмите для увеличения" aria-label="Original file">`, list("")},
		{"cleaned", "<img src=a.jpg alt=' Red\x01\n&nbsp;f&shy;ox\u202e '>", list("Red fox")},
		{"preview", `<meta property=og:image content=a.jpg><meta property=og:image:alt content=Fox>`, list("Fox")},
	})
}

func anchorText(i Image) string { return i.Anchor }

func TestLinksToPicture(t *testing.T) {
	checkImages(t, anchorText, []listCase{
		{"text and title", `<a href=a.jpg title="At dusk">Fox</a>`, list("Fox At dusk")},
		{"shown elsewhere", imgA + `<p><a href=a.jpg>Fox</a>`, list("Fox")},
		{"filler", `<a href=a.jpg>a.jpg</a><a href=b.jpg>Click to enlarge</a>`, list("", "")},
	})
}

func TestLinksToSameTarget(t *testing.T) {
	checkImages(t, anchorText, []listCase{
		{"before and after", `<a href=p>Fox</a><hr><a href=p>` + imgA + `</a><a href=p>Cub</a><a href=q>Owl</a>`, list("Fox Cub")},
		{"fragments", `<a href=p#1>` + imgA + `</a><a href=p#1>Fox</a><a href=p#2>Owl</a><a href=p>Diary</a>`, list("Fox Diary")},
	})
}

func TestTableCell(t *testing.T) {
	table := func(rows ...string) string {
		return "<table><tr><td>" + strings.ReplaceAll(strings.Join(rows, "<tr><td>"), "|", "<td>") + "</table>"
	}
	checkImages(t, func(i Image) string { return i.Cell }, []listCase{
		{"same cell", table(imgA + "<br>Fox|" + imgB + "<br>Owl"), list("Fox", "Owl")},
		{"next cell", table(imgA+"|Fox", imgB+"|Owl"), list("Fox", "Owl")},
		{"previous cell", table("Fox|"+imgA, "Owl|"+imgB), list("Fox", "Owl")},
		{"row below", table(imgA+"|"+imgB, "Fox|Owl", imgC, "Elk"), list("Fox", "Owl", "Elk")},
		{"row above", table("Fox|Owl", imgA+"|"+imgB, "Elk", imgC), list("Fox", "Owl", "Elk")},
		{"one missing", table(imgA+"|Fox", imgB+"|&nbsp;", imgC+"|Elk"), list("Fox", "", "Elk")},
		{"colspan", "<table><tr><td colspan=2>" + imgA + "<td>" + imgB + "<tr><td colspan=2>Fox<td>Owl", list("Fox", "Owl")},
		{"out of line", "<table><tr><td colspan=2>" + imgA + "<tr><td>Founded<td>1998", list("")},
		{"bullet in the caption", table(imgA + "|<img src=dot.gif width=8>Fox"), list("Fox", "")},
		{"nested", table("Menu|" + table(imgA+"|"+imgB, "Fox|Owl")), list("Fox", "Owl")},
		{"layout", table(imgA + "Fox" + imgB + "Owl"), list("", "")},
	})
}

func TestSurroundingText(t *testing.T) {
	checkImages(t, func(i Image) string { return i.Nearby }, []listCase{
		{"lowest ancestor", "<div><p>" + imgA + " » </p><p>Fox</div><div>Owl<span>" + imgB + "</span></div>", list("» Fox", "Owl")},
		{"both sides", "<p>A red " + imgA + " fox", list("A red fox")},
		{"flat, after", imgA + "Fox" + imgB + "Owl", list("Fox", "Owl")},
		{"flat, before", "Fox" + imgA + "Owl" + imgB, list("Fox", "Owl")},
		{"flat, introduced", "My trip" + imgA + "Fox" + imgB + "Owl<hr>Contact", list("Fox", "Owl")},
		{"flat, headings", "Intro<h2>Fox</h2>" + imgA + "<h2>Owl</h2>" + imgB + "<hr>Contact", list("Fox", "Owl")},
		{"shared heading", "<h1>Foxes</h1><ul><li>" + imgA + "<li>" + imgB + "</ul>", list("Foxes", "Foxes")},
		{"another item's", "<ul><li>" + imgA + "<li>" + imgB + "Owl</ul>", list("", "Owl")},
		{"another row's", "<table><tr><td>" + imgA + "<td>Fox<tr><td>" + imgB + "<td></table>", list("", "")},
		{"logo", "<header>" + imgA + "</header>Fox", list("")},
		{"menu", imgA + menu, list("")},
		{"captioned", "<figure>" + imgA + "<figcaption>Fox</figure>Owl", list("")},
		{"fallbacks", imgA + "<noscript>Turn on JavaScript</noscript><noscript>&lt;img src=x></noscript><style>p{}</style>", list("")},
		{"linked file", "<p><a href=a.jpg>1</a> Fox<p><a href=b.jpg>2</a> Owl", list("1 Fox", "2 Owl")},
		{
			"bounded", strings.Repeat("far ", 500) + imgA + strings.Repeat("off ", 500),
			list(strings.Repeat("far ", 38) + strings.Repeat("off ", 36) + "off"),
		},
	})
}
