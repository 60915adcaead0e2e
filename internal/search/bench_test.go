package search_test

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"bowerbird/features"
	"bowerbird/internal/curate"
	"bowerbird/internal/search"
	"bowerbird/store"
)

var (
	benchPictures = flag.Int("pictures", 100_000, "the `number` of rows that a benchmark generates")
	benchFolder   = flag.String("collection", "", "keep the generated rows in this `folder`, or reuse them")
)

// BenchmarkSearch times a warm engine on generated rows.
func BenchmarkSearch(b *testing.B) {
	engine, _ := generatedEngine(b, madeUp{}, randomVector)
	searchFor(b, engine, "q=common&like=1")
	for _, bench := range []struct{ name, query string }{
		{"rare word", "q=w5%03d"},
		{"word in half", "q=common"},
		{"three words", "q=common+w1+w%d"},
		{"phrase", `q="common+w1"`},
		{"prefix of a hundred words", "q=w234*"},
		{"prefix of 11,000 words", "q=w2*"},
		{"word in half, filtered", "q=common&site=s3.example&min-size=400"},
		{"example", "like=%d"},
		{"both, word in half", "q=common&like=%d"},
		{"browse", ""},
	} {
		b.Run(bench.name, func(b *testing.B) {
			var times, cpuTimes []time.Duration
			for i := 1; b.Loop(); i++ {
				query := bench.query
				if strings.Contains(query, "%") {
					query = fmt.Sprintf(query, 1+i%999)
				}
				start, cpuStart := time.Now(), cpuTime(b)
				searchFor(b, engine, query)
				times, cpuTimes = append(times, time.Since(start)), append(cpuTimes, cpuTime(b)-cpuStart)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(p95(times), "p95-ms")
			b.ReportMetric(p95(cpuTimes), "p95-cpu-ms")
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}

// BenchmarkPrefix holds a prefix of 11,000 words against a word in half the pictures, in turns.
func BenchmarkPrefix(b *testing.B) {
	engine, _ := generatedEngine(b, madeUp{}, randomVector)
	cost := func(query string) float64 {
		start := cpuTime(b)
		for range 10 {
			searchFor(b, engine, query)
		}
		return (cpuTime(b) - start).Seconds()
	}
	cost("q=common")
	var ratios []float64
	for b.Loop() {
		ratios = append(ratios, cost("q=w2*")/cost("q=common"))
	}
	slices.Sort(ratios)
	b.Logf("ratios: %.2f", ratios)
	b.ReportMetric(ratios[len(ratios)/2], "times-a-common-word")
}

func p95(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)*95/100].Seconds() * 1000
}

// cpuTime is the process's, and so says more than the clock on a busy machine.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func searchFor(b *testing.B, engine *search.Engine, query string) search.Results {
	values, err := url.ParseQuery(query)
	check(b, err)
	q, err := search.ParseValues(values)
	check(b, err)
	results, err := engine.Search(b.Context(), q)
	check(b, err)
	return results
}

func generatedEngine(b *testing.B, descriptor features.Descriptor, vector func(*rand.Rand) []float32) (*search.Engine, *store.Store) {
	s, err := store.Create(b.Context(), cmp.Or(*benchFolder, b.TempDir()))
	check(b, err)
	b.Cleanup(func() { check(b, s.Close()) })
	curator := curate.New(s, func(string) (features.Descriptor, error) { return descriptor, nil })
	d, err := curator.Descriptor(b.Context(), descriptor.Name())
	check(b, err)
	engine := search.New(s, curator)
	last, err := s.LastImageID(b.Context())
	check(b, err)
	if last == 0 {
		generate(b, s.Dir(), d.ID, vector)
		start := cpuTime(b)
		check(b, engine.Index(b.Context()))
		indexed := cpuTime(b)
		check(b, engine.Rebuild(b.Context()))
		b.Logf("indexing took %v of CPU, and the rest of a rebuild %v", indexed-start, cpuTime(b)-indexed)
	}
	return engine, s
}

// madeUp has raw vectors as short as projected ones, which keeps a million of them small.
type madeUp struct{ features.Descriptor }

const madeUpSize = 64

func (madeUp) Name() string    { return curate.DefaultDescriptor }
func (madeUp) Version() string { return "made up" }
func (madeUp) Blocks() []features.Block {
	return []features.Block{{Name: "all", Size: madeUpSize, Weight: 1}}
}

// generate writes pages of ten pictures, each with 22 words from a Zipf distribution.
func generate(b *testing.B, dir string, descriptorID int64, vector func(*rand.Rand) []float32) {
	db, err := sql.Open("sqlite3", "file:"+filepath.Join(dir, "bowerbird.db")+"?_synchronous=OFF&_stmt_cache_size=16&_cache_size=-200000")
	check(b, err)
	defer db.Close()
	db.SetMaxOpenConns(1)
	exec := func(statement string, args ...any) {
		_, err := db.Exec(statement, args...)
		check(b, err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	zipf := rand.NewZipf(random, 1.1, 3, 200_000)
	sentence := func(words int) string {
		var s strings.Builder
		for range words {
			fmt.Fprint(&s, " w", zipf.Uint64())
		}
		return s.String()
	}
	exec(`BEGIN; INSERT INTO hosts (id, name) VALUES (1, 'example')`)
	for id := 1; id <= *benchPictures; id++ {
		page, site := *benchPictures+1+(id-1)/10, fmt.Sprintf("http://s%d.example/", (id-1)/10%20)
		if id%10 == 1 {
			exec(`INSERT INTO urls (id, key, host_id) VALUES (?1, ?2 || ?1, 1)`, page, site)
			exec(`INSERT INTO pages VALUES (?, ?, '')`, page, sentence(4))
			exec(`INSERT INTO links VALUES (?, ?, '', NULL, 0, 0)`, *benchPictures+1+random.IntN(1+id/10), page)
		}
		exec(`INSERT INTO images (id, sha256, format, width, height, bytes, url_id, page_id, state, stored_at, group_id)
			VALUES (?1, format('%064d', ?1), 'jpeg', 800, ?2, 0, ?1, ?3, 'listed', 0, ?1)`, id, 200+random.IntN(600), page)
		exec(`INSERT INTO urls (id, key, host_id, image_id) VALUES (?1, ?2 || ?1, 1, ?1)`, id, site)
		exec(`INSERT INTO occurrences VALUES (?1, ?1, ?2, NULL, 'img', '', ?3, '', '', ?4, '', '')`,
			id, page, []string{"common", "other"}[id%2]+sentence(5), sentence(12))
		blob, err := binary.Append(nil, binary.LittleEndian, vector(random))
		check(b, err)
		exec(`INSERT INTO vectors VALUES (?, ?, ?)`, descriptorID, id, blob)
		if id%10_000 == 0 { // or the log grows as large as the database
			exec(`COMMIT; BEGIN`)
		}
	}
	exec(`UPDATE descriptors SET embedded_through = ?; COMMIT`, *benchPictures)
}

func randomVector(random *rand.Rand) (vector []float32) {
	for range madeUpSize {
		vector = append(vector, float32(random.NormFloat64()))
	}
	return vector
}
