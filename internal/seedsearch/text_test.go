package seedsearch

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestQueries(t *testing.T) {
	for _, c := range []struct{ given, about, words, want string }{
		{"", "a kingfisher\nA photo of an otter\nanemones", "Kingfisher, alcedo", "kingfisher|otter|anemones|alcedo"},
		{" the  who，翠鸟, ", "a kingfisher", "alcedo", "the who|翠鸟"},
		{"Category:Paris, Texas", "", "", "Category:Paris, Texas"},
		{"", "", "otter; heron\n翠鸟；鹭、wren", "otter|heron|翠鸟|鹭|wren"},
		{" , ", "", "", "river birds"},
		{"", "", "1,2,3,4,5,6,7,8,9", "1|2|3|4|5|6|7|8"},
	} {
		if got := strings.Join(Queries(c.given, c.about, c.words, "river-birds"), "|"); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestParseSource(t *testing.T) {
	for typed, want := range map[string]string{
		"commons": "https://commons.wikimedia.org/w/api.php", "Commons": "https://commons.wikimedia.org/w/api.php",
		"wiki.example/w": "https://wiki.example/w", "localhost:8888": "http://localhost:8888/",
		"": "", "searxng": "", "file:///etc/passwd": "",
	} {
		if got, err := ParseSource(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
}

func TestWantsContact(t *testing.T) {
	for address, want := range map[string]bool{commonsAPI: true, "https://wikipedia.org/": true, "https://notwikipedia.org/": false} {
		if WantsContact(address) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}

func TestReadWikitext(t *testing.T) {
	for source, want := range map[string]description{
		"A ''grey'' [[heron]] &amp; its<br>nest<!-- to do --> [[Category:Birds|H]]":                      {"A grey heron & its nest", "", ""},
		"== Summary ==\nA heron\nat dawn\n== Licensing ==\n{{PD-old}}\n== History ==\nUploaded twice":    {"A heron at dawn", "", "PD-old"},
		"Note: a heron\n* Author: [https://ines.example/ Ines]\n'''Licence:''' CC BY 4.0":                {"Note: a heron", "Ines", "CC BY 4.0"},
		"{{Artwork|artist={{Creator:Hokusai}}|description={{en|A wave}}{{de|1=Welle}}|permission=CC0}}":  {"A wave Welle", "Hokusai", "CC0"},
		"{{Information|Author=[[User:Ines]]|permission=see below|description=1+1=2}}{{self|GFDL|cc-by}}": {"1+1=2", "Ines", "GFDL"},
		"==Licensing==\nAsk the museum":       {"", "", "Ask the museum"},
		"{{Fair use}}{{Cleanup|date=May}} {{": {"{{", "", "Fair use"},
	} {
		if got := readWikitext(source); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func FuzzReadWikitext(f *testing.F) {
	f.Add("== a ==\n{{Information|author=[[b|c]]|description={{en|1=<b>&#27;d}}}}\nLicense: [//e f]")
	f.Fuzz(func(t *testing.T, source string) {
		d := readWikitext(source)
		if strings.ContainsFunc(d.caption+d.author+d.license, unicode.IsControl) {
			t.Errorf("got %q", d)
		}
	})
}

func TestBestCategories(t *testing.T) {
	got := bestCategories("kingfisher", []string{"Alcedo atthis", "Ceryle", "Halcyon"}, []string{"Kingfisher Airlines", "Kingfishers"})
	if !slices.Equal(got, []string{"Kingfishers", "Alcedo atthis", "Ceryle"}) {
		t.Errorf("got %q", got)
	}
}
