package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bowerbird/internal/demo"
	"bowerbird/store"
)

// These benchmarks measure quality on the labelled photos of -photos.

var (
	descriptor  = flag.String("descriptor", "classic", "the descriptor for the benchmarks on -photos")
	onlyClasses = flag.String("classes", "", "make topics of only these classes of -photos, with commas between them")
)

// A photoSet is a folder with a folder of photos for each class.
type photoSet struct {
	*testing.B
	classes []string
	files   map[string][]string // by class
	classOf map[store.Digest]string
	means   map[string]float64
}

func loadPhotoSet(b *testing.B) *photoSet {
	if *photoFolder == "" {
		b.Skip("it needs -photos")
	}
	s := &photoSet{B: b, files: map[string][]string{}, classOf: map[store.Digest]string{}, means: map[string]float64{}}
	folder, _ := filepath.Abs(*photoFolder) // as records name their sources
	paths, _ := filepath.Glob(filepath.Join(folder, "*", "*.jp*g"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		class := filepath.Base(filepath.Dir(path))
		s.files[class] = append(s.files[class], path)
		if len(s.files[class]) == 1 {
			s.classes = append(s.classes, class)
		}
		s.classOf[store.DigestOf(data)] = class
	}
	if len(s.classes) < 2 {
		b.Fatalf("%s needs at least two folders of JPEGs", *photoFolder)
	}
	if *onlyClasses != "" {
		s.classes = strings.Split(*onlyClasses, ",")
	}
	return s
}

// tally adds one class's figure to the mean over all classes, and reports that.
func (s *photoSet) tally(metric string, value float64) {
	s.means[metric] += value / float64(len(s.classes))
	s.ReportMetric(s.means[metric], metric)
}

type hit struct {
	store.Record
	Accepted bool
}

// hits runs a command, and returns its records but for those of the files left out.
func (s *photoSet) hits(leftOut []string, args ...string) (hits []hit) {
	for line := range strings.Lines(start(s, append(args, "--json")...).succeed()) {
		var h hit
		if err := json.Unmarshal([]byte(line), &h); err != nil {
			s.Fatal(err)
		}
		if !slices.Contains(leftOut, h.Source) {
			hits = append(hits, h)
		}
	}
	return hits
}

// A ranking says of each picture, best first, whether it is of the class sought.
type ranking []bool

func (s *photoSet) judge(class string, hits []hit) (r ranking) {
	for _, h := range hits {
		r = append(r, slices.Contains(s.files[class], h.Source) || s.classOf[h.SHA256] == class && h.URL != "")
	}
	return r
}

func (r ranking) right() (n float64) {
	for _, right := range r {
		if right {
			n++
		}
	}
	return n
}

func (r ranking) precision() float64 { return r.right() / float64(max(len(r), 1)) }

func (r ranking) averagePrecision(relevant int) float64 {
	var found, sum float64
	for i, right := range r {
		if right {
			found++
			sum += found / float64(i+1)
		}
	}
	return sum / float64(relevant)
}

// BenchmarkRelevance puts all the photos in a collection. It searches by every
// tenth, and ranks the rest by a topic of 20 examples for each class.
func BenchmarkRelevance(b *testing.B) {
	s := loadPhotoSet(b)
	for b.Loop() {
		clear(s.means)
		b.Setenv("BOWERBIRD_DIR", b.TempDir())
		start(b, "add", "--descriptor", *descriptor, *photoFolder).succeed()
		for i, class := range s.classes {
			s.searchByExample(class)
			s.rankByTopic(class, rand.New(rand.NewPCG(1, uint64(i))))
		}
	}
}

func (s *photoSet) searchByExample(class string) {
	queries := slices.Collect(slices.Chunk(s.files[class], 10))
	for _, tenth := range queries {
		r := s.judge(class, s.hits(tenth[:1],
			"search", "--descriptor", *descriptor, "--like", tenth[0], "--duplicates", "--limit", strconv.Itoa(len(s.classOf))))
		s.tally("P@20", r[:20].precision()/float64(len(queries)))
		s.tally("mAP", r.averagePrecision(len(s.files[class])-1)/float64(len(queries)))
	}
}

func (s *photoSet) rankByTopic(class string, dice *rand.Rand) {
	const likes, unlikes = 20, 40
	var given []string
	rankAfter := func(flag string, n int, files []string) []hit {
		args := []string{"topic", "add", class, "--descriptor", *descriptor}
		for _, i := range dice.Perm(len(files))[:n] {
			args, given = append(args, flag, files[i]), append(given, files[i])
		}
		start(s, args...).succeed()
		hits := s.hits(given, "topic", "score", class, *photoFolder)
		dice.Shuffle(len(hits), func(i, j int) { hits[i], hits[j] = hits[j], hits[i] }) // ties must not follow the folders
		slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(*b.Score, *a.Score) })
		return hits
	}
	var others []string
	for _, other := range s.classes {
		if other != class {
			others = append(others, s.files[other]...)
		}
	}
	relevant := len(s.files[class]) - likes
	s.tally("AP-likes-only", s.judge(class, rankAfter("--like", likes, s.files[class])).averagePrecision(relevant))
	hits := rankAfter("--unlike", unlikes, others)
	s.tally("AP", s.judge(class, hits).averagePrecision(relevant))
	accepted := s.judge(class, slices.DeleteFunc(hits, func(h hit) bool { return !h.Accepted }))
	s.tally("F1", 2*accepted.right()/float64(len(accepted)+relevant))
}

// BenchmarkPhotoHarvest crawls the demo web for each class in turn, with three
// pages to spend for each of its photos. That is a fifth of the clustered web, and a
// fifteenth of the scattered one.
func BenchmarkPhotoHarvest(b *testing.B) {
	for _, web := range []string{"clustered", "scattered"} {
		for _, strategy := range []string{"focused", "paper", "bfs"} {
			b.Run(web+"/"+strategy, func(b *testing.B) {
				harvestEach(b, web == "scattered", func(w *demo.Web, _ string) []string {
					return demoCrawl(b, w, "--descriptor", *descriptor, "--strategy", strategy)
				})
			})
		}
	}
}

// BenchmarkDescribedHarvest is the same on the clustered web, with each class's name for a description, and no examples.
func BenchmarkDescribedHarvest(b *testing.B) {
	harvestEach(b, false, func(w *demo.Web, class string) []string {
		w.Like, w.Unlike = nil, nil
		return demoCrawl(b, w, "--about", class)
	})
}

func harvestEach(b *testing.B, scattered bool, crawl func(w *demo.Web, class string) (args []string)) {
	s := loadPhotoSet(b)
	for b.Loop() {
		clear(s.means)
		worst := 1.0
		for _, class := range s.classes {
			w := demoWeb(b, demo.Options{Kind: class, Scattered: scattered})
			worst = min(worst, s.harvest(w, class, crawl(w, class)))
		}
		b.ReportMetric(worst, "worst-found")
	}
}

func (s *photoSet) harvest(w *demo.Web, class string, args []string) (share float64) {
	args = append(args, "--max-pages", strconv.Itoa(3*w.Wanted))
	start(s, args...).succeed()
	found := float64(w.TakeFound())
	// Search lists one copy of each. A thumbnail whose photo was not fetched counts as wrong.
	accepted := s.judge(class, s.hits(nil, args[0], args[1], "search", "--topic", "t", "--limit", "10000"))
	s.tally("of-pages", float64(3*w.Wanted)/float64(w.Pages))
	s.tally("found", found/float64(w.Wanted))
	s.tally("precision", accepted.precision())
	s.tally("recall", accepted.right()/max(found, 1))
	return found / float64(w.Wanted)
}
