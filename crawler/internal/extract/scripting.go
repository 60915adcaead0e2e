package extract

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Scripting says how likely a page's scripts are to show more than its markup does.
type Scripting int

// The degrees of Scripting, in rising order.
const (
	NoScripts Scripting = iota
	Plain               // it has scripts, as most pages do, and seems complete
	MayGrow             // it has content, and also an empty place for more, or the means to load more
	Shell               // it has next to no content
)

// A page with less than this is a shell: a name and a word such as "Loading".
const (
	shellText  = 200 // bytes
	shellLinks = 3
)

// A page with this many pictures may have only its logos.
const fewPictures = 2

// MoreWords matches the label of a button that loads more, in lower case and without
// punctuation. It is valid in JavaScript too.
const MoreWords = `^(load|show|view|see|display|get)( \d+)? (more|all|older|next)\b` +
	`|^(more|older|next) (\d+|photos|pictures|images|posts|results|items)$|^(more|older)$` +
	`|^(mehr|weitere)\b|\bmehr (laden|anzeigen)` +
	`|^(voir|afficher|charger) (plus|la suite)|^plus de ` +
	`|^(ver|cargar|mostrar|carregar) (más|mais)|^(carica|mostra) (altr|di più)` +
	`|^(meer laden|toon meer|laad meer|visa fler|pokaż więcej|daha fazla)` +
	`|^(показать|загрузить) (ещ|больше)` +
	`|加载更多|載入更多|查看更多|显示更多|顯示更多|もっと見る|さらに表示|さらに読み込|더 ?보기`

var (
	loaderName  = regexp.MustCompile(`(?i)(load|show)[-_]?more|infinite[-_]?(ajax|scroll|load)|sentinel`)
	loaderWords = regexp.MustCompile(MoreWords)
	nonWords    = regexp.MustCompile(`[^\pL\pN]+`)
	galleryName = regexp.MustCompile(`(?i)galler|album|photos|pictures|images|masonry|portfolio|slideshow|carousel|\b(grid|feed|results)\b`)
)

// scripting takes a pass of its own, since only crawls that may render ask for it.
func (d *document) scripting() Scripting {
	switch {
	case !d.hasScripts:
		return NoScripts
	case d.needsScript():
		return Shell
	case d.hasEmptyMount:
		return MayGrow
	}
	for _, e := range d.elements {
		if d.awaitsMore(e) || len(d.pictures) <= fewPictures && isVacant(e) {
			return MayGrow
		}
	}
	return Plain
}

// isEmptyMount recognises the element that a framework will fill with the page.
func isEmptyMount(e *element) bool {
	if !e.isEmpty() {
		return false
	}
	switch e.attr("id") {
	case "root", "app", "__next", "__nuxt", "___gatsby":
		return true
	}
	return e.Data == "app-root"
}

// needsScript guesses whether a browser would show pictures that the markup
// lacks. Most pages have scripts, so the page must also be bare.
func (d *document) needsScript() bool {
	if !d.hasScripts {
		return false
	}
	littleText := len(d.text) < shellText
	if d.hasEmptyMount && littleText && len(d.pictures) <= 1 { // perhaps a logo
		return true
	}
	return len(d.pictures) == 0 && (d.hasEmptyMount || littleText && (d.asksForJS || len(d.links) < shellLinks))
}

// isVacant recognises an empty container that a script can find, or an empty custom element.
func isVacant(e *element) bool {
	if !e.isEmpty() {
		return false
	}
	return isContainer(e) && e.attr("id") != "" || e.DataAtom == 0 && strings.Contains(e.Data, "-")
}

func isContainer(e *element) bool {
	return slices.Contains([]atom.Atom{atom.Div, atom.Section, atom.Main, atom.Ul, atom.Ol}, e.DataAtom)
}

func (d *document) awaitsMore(e *element) bool {
	const (
		shortText = 60 // such as "Loading…"
		fewNodes  = 3  // a spinner
	)
	names, short := e.attr("id")+" "+e.attr("class"), e.to-e.from <= shortText
	switch {
	case e.DataAtom == atom.Script:
		return loaderName.MatchString(e.attr("src"))
	case e.attr("hx-get") != "" || e.Data == "turbo-frame" && e.attr("src") != "": // markup that a library fetches into the page
		return true
	case e.DataAtom == atom.Button || e.DataAtom == atom.A:
		return e.end-e.index <= 2*fewNodes && isScripted(e.attr("href")) &&
			(loaderWords.MatchString(d.label(e)) || loaderName.MatchString(names))
	}
	return len(names) > 1 && (loaderName.MatchString(names) ||
		isContainer(e) && short && e.end-e.index <= fewNodes && galleryName.MatchString(names) && !d.holdsImg(e))
}

// label returns the first words of a small element. The outline leaves that of buttons out.
func (d *document) label(e *element) (text string) {
	const enough = 100
	for _, inner := range d.elements[e.index:e.end] {
		for child := inner.FirstChild; child != nil && len(text) < enough; child = child.NextSibling {
			if child.Type == html.TextNode {
				text += head(strings.TrimSpace(child.Data), enough) + " "
			}
		}
	}
	return strings.TrimSpace(nonWords.ReplaceAllString(strings.ToLower(text), " "))
}

func (d *document) holdsImg(e *element) bool {
	return slices.ContainsFunc(d.elements[e.index:e.end], func(inner *element) bool { return inner.DataAtom == atom.Img })
}
