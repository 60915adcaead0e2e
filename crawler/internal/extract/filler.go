package extract

import (
	"regexp"
	"strings"
)

// defaultTitle matches what editors and project templates call a new page.
var defaultTitle = regexp.MustCompile(`(?i)^(` +
	`untitled([ -](document|page))?|new (page|document)|no title|(page )?title|document|index|default|` +
	`insert title here|title goes here|(react|vite|vue) app|create next app|` +
	`unbenanntes dokument|neue seite|(document )?sans (titre|nom)|nouvelle page|` +
	`(documento )?(sin título|sem título|senza titolo)|página nueva|nuova pagina|naamloos document|` +
	`документ без названия|без названия|новая страница|` +
	`无标题(文档|页)?|無標題(文件|文檔)?|未命名(文件|文档)?|新建网页|新網頁|新增網頁|無題(ドキュメント)?|제목 ?없음|무제 문서` +
	`)[ -]?\d*$`)

func unlessDefault(title string) string {
	if defaultTitle.MatchString(title) {
		return ""
	}
	return title
}

var (
	// Some editors append the size: "fox.jpg (12345 bytes)".
	fileName = regexp.MustCompile(`^([^ ,:;]+ ){0,7}[^ ]+\.(jpe?g|png|gif|webp|avif|bmp|tiff?|heic)( ?\([\d.,]+ ?\pL+\))?$`)
	// A camera's serial name, or a word that fits any picture.
	anyPicture = regexp.MustCompile(`^(` +
		`(_?dsc[nf]?|_?mg|pict|pxl|p|img|image|photo|picture|pic|thumbnail|untitled|null|undefined)[ _\d-]*|` +
		`(click (here )?(to|for) )?(enlarge|zoom|download|(view |a )?(larger|full[ -]?size)( image| version)?)|` +
		`click here|(read )?more)$`)
)

// unlessFiller drops what an editor or a template puts where the author wrote
// nothing.
func unlessFiller(text string) string {
	lower := strings.ToLower(text)
	if anyPicture.MatchString(lower) || strings.Contains(lower, ".") && fileName.MatchString(lower) {
		return ""
	}
	return text
}
