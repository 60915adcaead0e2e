package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"bowerbird/internal/demo"
)

var (
	photoFolder = flag.String("photos", "", "build the demo web from a folder-per-class photo set")
	plotFile    = flag.String("plot", "", "draw BenchmarkHarvest's curves into this SVG file")
)

func demoWeb(b *testing.B, o demo.Options) *demo.Web {
	o.Photos = *photoFolder
	w, err := demo.Start(o)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { w.Close() })
	return w
}

// demoCrawl returns the arguments of a crawl of the web, in a new collection.
func demoCrawl(b *testing.B, w *demo.Web, flags ...string) []string {
	dir := b.TempDir()
	args := []string{"--dir", dir, "crawl", "t", "--allow-private", "--delay", "0"}
	for role, pictures := range map[string][][]byte{"--like": w.Like, "--unlike": w.Unlike} {
		for i, picture := range pictures {
			path := filepath.Join(dir, fmt.Sprint(role, i))
			if err := os.WriteFile(path, picture, 0o644); err != nil {
				b.Fatal(err)
			}
			args = append(args, role, path)
		}
	}
	return append(append(args, flags...), w.Seeds...)
}

const harvestStep, harvestSteps = 30, 12

// BenchmarkHarvest follows the share of a topic's pictures that each strategy has
// found, in runs of a few pages each, and reports it at a fifth of the web.
func BenchmarkHarvest(b *testing.B) {
	curves := map[string][]float64{}
	kinds := []string{"sunset", "forest", "city"}
	if *photoFolder != "" {
		kinds = []string{""}
	}
	for b.Loop() {
		for _, strategy := range []string{"focused", "paper", "bfs"} {
			curve := make([]float64, harvestSteps+1)
			for _, kind := range kinds {
				w, found := demoWeb(b, demo.Options{Kind: kind}), 0
				args := demoCrawl(b, w, "--strategy", strategy, "--max-pages", strconv.Itoa(harvestStep))
				for step := 1; step <= harvestSteps; step++ {
					start(b, args...).succeed()
					found = min(found+w.TakeFound(), w.Wanted)
					curve[step] += float64(found) / float64(w.Wanted*len(kinds))
				}
			}
			curves[strategy] = curve
			b.ReportMetric(curve[180/harvestStep], strategy+"-found")
		}
	}
	if *plotFile != "" {
		if err := os.WriteFile(*plotFile, []byte(plot(curves)), 0o644); err != nil {
			b.Fatal(err)
		}
	}
}

func plot(curves map[string][]float64) string {
	x := func(step int) int { return 70 + step*40 }
	y := func(share float64) float64 { return 280 - share*250 }
	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	draw(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 340" font-family="sans-serif" font-size="13" fill="#444">`)
	draw(`<rect width="640" height="340" fill="white"/><text x="70" y="18">Share of the topic's pictures found</text>`)
	draw(`<text x="310" y="326" text-anchor="middle">Pages fetched</text>`)
	for share := 0.0; share <= 1; share += 0.25 {
		draw(`<path d="M70 %.1fH550" stroke="#ddd"/><text x="60" y="%.1f" text-anchor="end">%.0f%%</text>`, y(share), y(share)+4, 100*share)
	}
	for step := 0; step <= harvestSteps; step += 2 {
		draw(`<text x="%d" y="302" text-anchor="middle">%d</text>`, x(step), step*harvestStep)
	}
	for _, line := range [][2]string{{"focused", "#0b62c4"}, {"paper", "#c4660b"}, {"bfs", "#666"}} {
		curve, points := curves[line[0]], ""
		for step, share := range curve {
			points += fmt.Sprintf("%d,%.1f ", x(step), y(share))
		}
		draw(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2.5"/>`, points, line[1])
		draw(`<text x="558" y="%.1f" fill="%s">%s</text>`, y(curve[harvestSteps])+4, line[1], line[0])
	}
	draw(`</svg>`)
	return svg.String()
}
