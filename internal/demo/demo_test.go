package demo

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"bowerbird/internal/demo/scene"
	"bowerbird/internal/weburl"
)

func start(t *testing.T, o Options) *Web {
	t.Helper()
	w, err := Start(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := w.Close(); err != nil {
			t.Error(err)
		}
	})
	return w
}

func get(t *testing.T, url string) []byte {
	t.Helper()
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("%s is outside the demo web", url)
	}
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("GET %s: %s, %v", url, response.Status, err)
	}
	return body
}

// photoFolder writes small distinct pictures, counts[i] of them to "class-i".
func photoFolder(t *testing.T, counts ...int) string {
	t.Helper()
	root := t.TempDir()
	for class, count := range counts {
		folder := filepath.Join(root, fmt.Sprint("class-", class))
		if err := os.Mkdir(folder, 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, "broken.jpg"), []byte("not a photo"), 0o600); err != nil {
			t.Fatal(err)
		}
		for i := range count {
			name := fmt.Sprint(i, []string{".JPG", ".png"}[i%2])
			if err := imaging.Save(imaging.New(10+class, 10+i, color.White), filepath.Join(folder, name)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return root
}

func TestAWebOfPhotosShowsAllButTheExamples(t *testing.T) {
	w := start(t, Options{Photos: photoFolder(t, 9, 30, 2, 6), Kind: "class-1"})
	if len(w.Like) != 10 || len(w.Unlike) != 5 || w.Wanted != 20 || w.Word != "class 1" {
		t.Errorf("got %d and %d examples, %d wanted and the word %q", len(w.Like), len(w.Unlike), w.Wanted, w.Word)
	}
	c := crawl(t, w, 2*w.Pages, breadthFirst)
	if len(c.pages) != w.Pages || w.Pages < 600 {
		t.Errorf("reached %d pages of %d", len(c.pages), w.Pages)
	}
	for url := range c.images {
		file := get(t, url)
		if _, _, err := image.Decode(bytes.NewReader(file)); err != nil {
			t.Errorf("%s: %v", url, err)
		}
		if slices.ContainsFunc(slices.Concat(w.Like, w.Unlike), func(example []byte) bool { return bytes.Equal(example, file) }) {
			t.Errorf("%s is an example", url)
		}
	}
	if first, second := w.TakeFound(), w.TakeFound(); first != w.Wanted || second != 0 {
		t.Errorf("TakeFound = %d and then %d, want %d and then 0", first, second, w.Wanted)
	}
}

func TestFollowingTheEvidenceBeatsBreadthFirst(t *testing.T) {
	w := start(t, Options{})
	found := func(order strategy) int {
		return crawl(t, w, w.Pages/5, order).wanted
	}
	blind, focused := found(breadthFirst), found(byEvidence)
	if blind > w.Wanted/5 || focused < w.Wanted*2/3 {
		t.Errorf("of %d pictures, breadth-first found %d and a focused crawl %d", w.Wanted, blind, focused)
	}
}

func TestAScatteredTopicIsHarderToFind(t *testing.T) {
	photos := photoFolder(t, 72, 72, 72, 72, 72, 72, 72, 72)
	usual, scattered := start(t, Options{Photos: photos}), start(t, Options{Photos: photos, Scattered: true})
	if scattered.Wanted != usual.Wanted || scattered.Pages < 2*usual.Pages {
		t.Errorf("%d pictures on %d pages, against %d on %d", scattered.Wanted, scattered.Pages, usual.Wanted, usual.Pages)
	}
	if easy, hard := crawl(t, usual, 120, byEvidence).wanted, crawl(t, scattered, 120, byEvidence).wanted; hard >= easy {
		t.Errorf("the same crawl found %d scattered pictures and %d clustered ones", hard, easy)
	}
}

func TestTheWebIsTheSameEveryTime(t *testing.T) {
	o := Options{Photos: photoFolder(t, 12, 12)}
	var visits [2][]string
	for i := range visits {
		for _, url := range crawl(t, start(t, o), 300, breadthFirst).pages {
			visits[i] = append(visits[i], weburl.Target(url))
		}
	}
	if !slices.Equal(visits[0], visits[1]) {
		t.Errorf("two webs differ:\n%q\n%q", visits[0], visits[1])
	}
}

func TestTraps(t *testing.T) {
	home := start(t, Options{Photos: photoFolder(t, 6, 6)}).Seeds[0]
	for path, want := range map[string]string{
		"":                     `href="/private/drafts"`,
		"robots.txt":           "Disallow: /private/",
		"events?month=2999-12": "month=3000-01",
	} {
		if body := get(t, home+path); !bytes.Contains(body, []byte(want)) {
			t.Errorf("/%s lacks %q:\n%s", path, want, body)
		}
	}
}

func TestEverySceneHasWords(t *testing.T) {
	for _, kind := range scene.Kinds {
		words := sceneWords[kind]
		hasKeyword := func(subject string) bool { return strings.Contains(strings.ToLower(subject), words.keyword) }
		if len(words.named) == 0 || slices.ContainsFunc(words.oblique, hasKeyword) {
			t.Errorf("%s needs subjects with its keyword and subjects without", kind)
		}
	}
}

func TestStartNamesWhatIsWrong(t *testing.T) {
	tests := map[string]Options{
		"choose one of sunset, mountains": {Kind: "cats"},
		"choose one of class-0, class-1":  {Photos: photoFolder(t, 6, 6), Kind: "cats"},
		"give a folder that has a folder": {Photos: filepath.Join(t.TempDir(), "missing")},
		"at least 2 class folders":        {Photos: photoFolder(t, 6, 5)},
		"class-2 has 3 readable":          {Photos: photoFolder(t, 6, 6, 3), Kind: "class-2"},
	}
	for want, o := range tests {
		if _, err := Start(o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Start(%+v): error %v, want one with %q", o, err, want)
		}
	}
}
