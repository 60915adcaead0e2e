package extract

import (
	"slices"
	"strings"
	"testing"
)

func TestLinks(t *testing.T) {
	summary := func(l Link) string { return l.URL + "|" + l.Text + "|" + strings.TrimPrefix(l.Thumbnail, site) }
	for _, c := range []listCase{
		{"pooled", `<a href=b>Owl</a><a href=a>Hawk</a><a href="b#c" title=Bird>Owl</a>`, list("b|Owl Bird|", "a|Hawk|")},
		{"self", `<a href="#top">1</a><a href="">2</a><a href="./index.html#x">3</a><a name=x>4</a>`, nil},
		{"nofollow", `<a rel="ugc NoFollow" href=a>1</a>`, nil},
		{"not pages", `<a href=mailto:a@b>1</a><a href="javascript:go()">2</a><a href=a.zip>3</a><a href=a.png>4</a>`, nil},
		{"frames", `<frameset><frame src=a><noframes><a href=b>B</a></noframes></frameset><iframe src=c></iframe>`, list("a||", "b|B|", "c||")},
		{"lazy frame", `<iframe src=about:blank data-src=a.html></iframe>`, list("a.html||")},
		{"pop-up", `<a href=# onclick="window.open('a.html','w');return false">A</a>`, list("a.html|A|")},
		{"other scripts", `<a href="javascript:vote('a.php?id=1')">1</a><a onclick="open('b.php?id='+id)">2</a>`, nil},
		{"jump menu", `<select><option value=en>English<option value=a.html>Owls</select>`, list("a.html|Owls|")},
		{"image map", `<map><area href=a alt=Wales></map>`, list("a|Wales|")},
		{"paging", `<link rel=next href=2><link rel=stylesheet href=style>`, list("2||")},
		{"refresh", `<meta http-equiv=Refresh content="0; URL=a">`, list("a||")},
		{"thumbnail", `<a href=a><span><img src=t.jpg alt=Owl></span></a>`, list("a|Owl|t.jpg")},
		{"background thumbnail", `<a href=a style="background:url(t.jpg)"></a>`, list("a||t.jpg")},
		{"badge", `<a href=a><img src=new.png><img src=t.jpg></a><img src=new.png>`, list("a||t.jpg")},
		{"unclosed", `<a href=a>One<a href=b>Two`, list("a|One|", "b|Two|")},
		{"around a block", `<p><a href=a><div><img src=t.jpg></div></a></p>`, list("a||t.jpg")},
	} {
		t.Run(c.name, func(t *testing.T) { check(t, each(parse(t, c.markup).Links, summary), c.want) })
	}
}

func TestRefreshTarget(t *testing.T) {
	for content, want := range map[string]string{
		"5": "", "soon": "", "0;url=a?b=c": "a?b=c", "1.5 , URL = 'a b' x": "a b", "0; a?b=c": "a?b=c", `0;url="a`: "a",
	} {
		check(t, refreshTarget(content), want)
	}
}

func TestSections(t *testing.T) {
	first := parse(t, `<body class=home><nav><ul><li class=active><b><a href=1></a></b><li><a href=2></a></ul></nav>
		<div class=grid><div class="odd card"><a href=3></a></div><div class="card post-7"><a href=4></a></div></div>
		<div class=pager><div class=card><a href=5></a></div></div>`).Links
	second := parse(t, `<body class=album><h1>Owls</h1><div class=grid><div class=card><a href=6></a></div></div>`).Links

	links := slices.Concat(first, second)
	var firstOfSection []int
	for _, link := range links {
		firstOfSection = append(firstOfSection, slices.IndexFunc(links, func(l Link) bool { return l.Section == link.Section }))
	}
	check(t, firstOfSection, []int{0, 0, 2, 2, 4, 2})
}
