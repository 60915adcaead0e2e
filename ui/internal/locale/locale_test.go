package locale_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"bowerbird/ui/internal/locale"
)

func languageOf(accepted, cookie string) *locale.Language {
	r := httptest.NewRequest(http.MethodGet, "/", nil)
	r.Header.Set("Accept-Language", accepted)
	r.Header.Set("Cookie", "bowerbird_language="+cookie)
	return locale.Of(r)
}

func TestTheSwitchGoesBeforeTheBrowser(t *testing.T) {
	for _, c := range []struct{ accepted, cookie, want string }{
		{"", "", "en"},
		{"*", "", "en"},
		{"de-DE,de;q=0.9", "", "en"},
		{"en-US,en;q=0.9,zh-CN;q=0.8", "", "en"},
		{"zh-CN,zh;q=0.9,en;q=0.8", "", "zh-Hans"},
		{"zh", "", "zh-Hans"},
		{"zh-SG", "", "zh-Hans"},
		{"zh-TW,zh;q=0.9,en;q=0.8", "", "zh-Hans"},
		{"fr,zh;q=0.5", "", "zh-Hans"},
		{"zh-CN", "en", "en"},
		{"en-GB", "zh-Hans", "zh-Hans"},
		{"zh-CN", "no such thing", "zh-Hans"},
	} {
		if got := languageOf(c.accepted, c.cookie).Tag; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestFormattedMessagesAreTranslated(t *testing.T) {
	long := strings.Repeat("not a URL: ", 1000)
	for english, want := range map[string]string{
		"not a URL":                          "不是网址",
		"picture 652 not found":              "图片 652 不存在",
		"1,200 pictures":                     "1,200 张图片",
		"82% (70 to 91%)":                    "82%（70 至 91%）",
		"1m30s":                              "1 分 30 秒",
		"a tag may have up to 60 characters": "标签最多可有 60 个字符",
		"cannot read 100%d.jpg: the picture is damaged: the file is cut off":                                                        "无法读取 100%d.jpg：图片已损坏：文件不完整",
		`topic "not a URL" is being crawled already`:                                                                                `主题 "not a URL" 已在抓取中`,
		"cannot read Search: the file is not an image":                                                                              "无法读取 Search：该文件不是图片",
		"No picture has those words or clearly shows that. These are weak matches.":                                                 "没有图片包含这些关键词，或明确呈现这一内容。 以下是匹配度较低的结果。",
		"The examples were not compared with 1 picture that dinov2 has not described: run `bowerbird reindex --descriptor dinov2`.": "部分图片未与示例比较，即 dinov2 尚未分析的 1 张图片：请运行 `bowerbird reindex --descriptor dinov2`。",
		"the search failed: an error of the system":                                                                                 "搜索失败：an error of the system",
		"cannot read St. Ives; day 2.jpg: the file is not an image":                                                                 "无法读取 St. Ives; day 2.jpg：该文件不是图片",
		"open a.jpg: permission denied":                                                                                             "open a.jpg: permission denied",
		"the disk broke after a fall":                                                                                               "the disk broke after a fall",
		"what nobody has translated":                                                                                                "what nobody has translated",
		long:                                                                                                                        long,
	} {
		if got := languageOf("zh", "").Message(english); got != want {
			t.Errorf("%.100q: got %.100q", english, got)
		}
		if got := languageOf("en", "").Message(english); got != english {
			t.Errorf("%.100q has become %.100q in English", english, got)
		}
	}
}

func TestEnglishCountsAgreeWithTheirNouns(t *testing.T) {
	english := languageOf("en", "")
	for n, want := range map[int]string{0: "0 pages", 1: "1 page", 1200: "1,200 pages"} {
		if got := english.Counted(n, "page"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
