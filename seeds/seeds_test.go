package seeds

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"bowerbird/internal/sheet"
	"bowerbird/internal/weburl"
)

// Each file holds the same two seeds.
var files = map[string]string{
	"list":               "https://a.example/\nhttps://b.example/x,y\n",
	"untidy list":        "\ufeff# birds, mostly\r\n\r\n  a.example  # the best, by far\r\nb.example/x,y\r\nHTTPS://A.example/#top",
	"one column":         "Bird sites\n\nWebsite\na.example\n\"b.example/x,y\"\n",
	"header":             "name,url\nAnn,a.example\nBo,\"https://b.example/x,y\"\n",
	"title":              "Bird sites;;\n;;\nNr;Adresse;Notiz\n1;a.example;gut, neu\n2;b.example/x,y;\n",
	"no header":          "https://a.example/,Ann\n\"https://b.example/x,y\",Bo\n",
	"no header, tabs":    "https://a.example/\tAnn\nhttps://b.example/x,y\tBo\n",
	"trailing separator": "https://a.example/;\nhttps://b.example/x,y;\n",
	"names like domains": "Site,Start URL,URL\nc.example,c.example,a.example\nd.example,d.example,\"b.example/x,y\"\n",
	"UTF-16":             "\xff\xfe" + strings.Join(strings.Split("a.example\r\nb.example/x,y", ""), "\x00") + "\x00",
}

func TestRead(t *testing.T) {
	want := []string{"https://a.example/", "https://b.example/x,y"}
	for name, file := range files {
		t.Run(name, func(t *testing.T) {
			urls, bad, err := Read(strings.NewReader(file))
			if !slices.Equal(urls, want) || bad != nil || err != nil {
				t.Errorf("Read = %q, %v, %v; want %q", urls, bad, err, want)
			}
		})
	}
}

func TestReadReportsEveryBadLine(t *testing.T) {
	long := strings.Repeat("é", 300)
	tests := map[string][]BadLine{
		"not a url\n\na.example\nftp://b.example\n" + long: {
			{1, "not a url", errNotURL}, {4, "ftp://b.example", weburl.ErrScheme}, {5, long[:400] + "…", errNotURL},
		},
		"name,url\nAnn,notes.txt\n\"Bo\nand Cy\",a.example\nDi,\n": {{2, "notes.txt", errFileName}, {5, "Di,", errEmptyCell}},
	}
	for file, want := range tests {
		urls, bad, err := Read(strings.NewReader(file))
		if err != nil || !slices.Equal(urls, []string{"https://a.example/"}) {
			t.Errorf("Read(%q) = %q, %v; want the one good seed", file, urls, err)
		}
		if diff := cmp.Diff(want, bad, cmpopts.EquateErrors()); diff != "" {
			t.Errorf("bad lines of %q (-want +got):\n%s", file, diff)
		}
	}
}

func TestReadRefusesAWorkbook(t *testing.T) {
	_, _, err := Read(strings.NewReader("PK\x03\x04\x14\x00\x06\x00"))
	if !errors.Is(err, sheet.ErrNotText) || !strings.Contains(err.Error(), "CSV") {
		t.Errorf("error = %v, want advice to save as CSV", err)
	}
}

func TestAListOfURLsReadsBackUnchanged(t *testing.T) {
	random := rand.New(rand.NewPCG(3986, 1))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 100 {
		var want []string
		for i := range 1 + random.IntN(4) {
			path := pick("", "full/800,/0/a.jpg", "full/,600/0/a.jpg", "@51.5,-0.1,12z", "wiki/Paris,_Texas", "a;v=2", "?tags=a,b")
			want = append(want, fmt.Sprintf("https://%d.example/%s", i, path))
		}
		file := pick("", "URL\n", "# a,b;c\n") + strings.Join(want, pick("\n", "\r\n", "\r", "\n\n", " # a,b\n"))
		if urls, bad, err := Read(strings.NewReader(file)); !slices.Equal(urls, want) || bad != nil || err != nil {
			t.Fatalf("Read(%q) = %q, %v, %v", file, urls, bad, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range files {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		urls, bad, err := Read(strings.NewReader(file))
		if err != nil && !errors.Is(err, sheet.ErrNotText) {
			t.Fatal(err)
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(urls))); len(distinct) != len(urls) {
			t.Errorf("duplicates among %q", urls)
		}
		for _, line := range bad {
			if line.Line < 1 || line.Err == nil {
				t.Errorf("incomplete report %v", line)
			}
		}
	})
}
