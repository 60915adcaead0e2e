package sitemap

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkJSONFeed reads feeds of empty entries, which are far larger decoded than
// written. The bytes allocated must stay a small multiple of the feed's size.
func BenchmarkJSONFeed(b *testing.B) {
	const entries = 1_000_000
	for name, items := range map[string]string{"items": `[%s{}]`, "attachments": `[{"attachments":[%s{}]}]`} {
		feed := []byte(jsonFeed(fmt.Sprintf(items, strings.Repeat("{},", entries))))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(feed)))
			b.ReportAllocs()
			for b.Loop() {
				_, _ = Parse(feed, location)
			}
		})
	}
}
