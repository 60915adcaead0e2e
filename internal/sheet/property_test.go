package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func TestReadsWhatEncodingCSVWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(4180, 1))
	for range 200 {
		file, want := randomTable(t, random)
		got, err := read(strings.NewReader(pick(random, file, "\ufeff"+file, utf16(file, unicode.LittleEndian))))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatalf("reading %q: error %v; rows (-want +got):\n%s", file, err, diff)
		}
	}
}

func randomTable(t *testing.T, random *rand.Rand) (file string, entries []entry) {
	t.Helper()
	var out strings.Builder
	writer := csv.NewWriter(&out)
	writer.Comma = pick(random, ',', ';', '\t')
	order := random.Perm(3)
	write := func(cells ...string) {
		if err := writer.WriteAll([][]string{{cells[order[0]], cells[order[1]], cells[order[2]]}}); err != nil {
			t.Fatal(err)
		}
	}
	for range random.IntN(3) {
		write(pick(random, "", "Birds, fish; others"), "", "")
	}
	write("URL", "Caption", "Notes")
	for i := range 1 + random.IntN(5) {
		awkward := func() string { return pick(random, "", ",", ";", "\t", `"`, `""`, "\n", " ", "é") }
		e := entry{
			Line:    1 + strings.Count(out.String(), "\n"),
			Key:     fmt.Sprint("/", pick(random, "", "a,", "a;"), i),
			Caption: "x" + awkward() + awkward() + awkward() + "y",
		}
		write(e.Key, e.Caption, "")
		entries = append(entries, e)
	}
	return out.String(), entries
}

func FuzzRows(f *testing.F) {
	for _, test := range layouts {
		f.Add(test.file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		entries, err := read(strings.NewReader(file))
		if err != nil && !errors.Is(err, ErrNotText) {
			t.Fatal(err)
		}
		previous, last := 0, 1+strings.Count(file, "\n")+strings.Count(file, "\r")
		for _, e := range entries {
			if e.Line <= previous || e.Line > last {
				t.Fatalf("line %d follows line %d in a file of at most %d", e.Line, previous, last)
			}
			previous = e.Line
		}
	})
}
