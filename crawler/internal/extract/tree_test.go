package extract

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// shape writes the elements and text under node as "ul(li(a)li(b))".
func shape(node *html.Node) string {
	var out strings.Builder
	for child := range node.ChildNodes() {
		out.WriteString(child.Data)
		if child.Type == html.ElementNode {
			out.WriteString("(" + shape(child) + ")")
		}
	}
	return out.String()
}

func TestTreeAgreesWithStandardParser(t *testing.T) {
	for _, body := range []string{
		"<p>1<p>2<div>3</div>4<br>5<hr>6",
		"<ul><li>1<ul><li>2<li>3</ul><li><p>4<li>5</ul>6",
		"<dl><dt>1<dd>2<dt>3<dd><dl><dd>4</dl></dl>",
		"<table><td>1<th><b>2<tr><td><p>3</table>4",
		"<table><caption>1<thead><tr><th>2<tbody><tr><td><table><tr><td>3</table>4<td>5</table>",
		"<div><table><tr><td>1</div>2</table>3</div>4",
		"<span><div>1</span>2</div>3</span>",
		"<a>1<a>2</a></a></b></div>3",
		"<noscript><img><p>1</p></noscript>2",
		"<select><option>1<option>2</select><textarea><p></textarea>",
		"<my-card><div/>1</div></my-card>2</body></html>3",
	} {
		page := "<!doctype html><html><head><title>t</title><body>" + body
		want, err := html.ParseWithOptions(strings.NewReader(page), html.ParseOptionEnableScripting(false))
		if err != nil {
			t.Fatal(err)
		}
		want.RemoveChild(want.FirstChild) // the doctype
		got, _ := buildTree([]byte(page))
		check(t, shape(got), shape(want))
	}
}

func TestTreeDropsDrawings(t *testing.T) {
	root, _ := buildTree([]byte("<svg><style/><svg></svg><text>1</text></svg>2<svg/>3<svg><g><p>4"))
	check(t, shape(root), "svg(svg())2svg()3svg()p(4)")
}
