package seeds

import (
	"errors"
	"strings"
	"testing"

	"bowerbird/internal/weburl"
)

var addresses = map[string]string{
	"HTTP://Example.org:80/a?utm_source=x#top": "http://example.org/a",
	"example.org":                          "https://example.org/",
	"www.Example.co.za/a,b?c=d:e":          "https://www.example.co.za/a,b?c=d:e",
	"example.org:8443":                     "https://example.org:8443/",
	"example.org/@ann":                     "https://example.org/@ann",
	"//example.org/a":                      "https://example.org/a",
	"birds.example":                        "https://birds.example/",
	"ann.github.io":                        "https://ann.github.io/",
	"www.gov.md":                           "https://www.gov.md/",
	"пример.рф":                            "https://xn--e1afmkfd.xn--p1ai/",
	"localhost":                            "http://localhost/",
	"localhost:8080/a":                     "http://localhost:8080/a",
	"127.0.0.1:8080":                       "http://127.0.0.1:8080/",
	"[::1]:8080":                           "http://[::1]:8080/",
	"nas:5000":                             "http://nas:5000/",
	"https://intranet":                     "https://intranet/",
	"https://photos.zip":                   "https://photos.zip/",
	"\u200b <https://example.org/a>\u00a0": "https://example.org/a",
	"“example.org”":                        "https://example.org/",
}

func TestParse(t *testing.T) {
	for typed, want := range addresses {
		if got, err := Parse(typed); got != want || err != nil {
			t.Errorf("Parse(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestParseNamesTheCause(t *testing.T) {
	tests := map[error][]string{
		errNotURL: {
			"", "kingfishers", "red birds", "42", "3.14", "12:30", "ann@example.org", "photos/birds", "https://",
			"https//example.org", "https://example,org", "https://https://example.org", "https://a..org", "example.org:99999",
		},
		errFileName:       {"seeds.txt", "IMG_1.JPG", "photos.zip", "./birds", "../birds", "/home/ann", "~/birds", `C:\My Photos`, `lists\a.org`},
		errSpace:          {"https://example.org/my photos", "example.org example.com", "https://example.org/\tbirds"},
		errEncoding:       {"https://example.org/caf\xe9"},
		weburl.ErrScheme:  {"ftp://example.org/", "mailto:ann@example.org", "file:///home/ann", "htps://example.org"},
		weburl.ErrTooLong: {"example.org/" + strings.Repeat("a", weburl.MaxLength)},
	}
	for want, inputs := range tests {
		for _, typed := range inputs {
			if got, err := Parse(typed); got != "" || !errors.Is(err, want) {
				t.Errorf("Parse(%q) = %q, %v; want %v", typed, got, err, want)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for typed := range addresses {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		url, err := Parse(typed)
		if err != nil {
			return
		}
		if again, err := Parse(url); err != nil || weburl.Origin(again) != weburl.Origin(url) {
			t.Errorf("Parse(%q) = %q, which parses as %q, %v", typed, url, again, err)
		}
	})
}
