package sitemap

import (
	"strings"
	"time"

	"bowerbird/internal/weburl"
)

// resolve returns "" for an unusable reference. An empty one would resolve to the document itself.
func resolve(base weburl.Base, ref string) string {
	if ref = strings.TrimSpace(ref); ref == "" {
		return ""
	}
	url, _ := base.Resolve(ref)
	return url
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

// noteChange records when a URL may last have changed, if the stated time can be read.
func (s *Sitemap) noteChange(url, stated string) {
	at, ok := latestTime(strings.TrimSpace(stated))
	if !ok || url == "" {
		return
	}
	if s.Changed == nil {
		s.Changed = map[string]time.Time{}
	}
	s.Changed[url] = at
}

// latestTime reads the times of sitemaps, Atom and JSON Feed.
func latestTime(stated string) (time.Time, bool) {
	// A bare date may be in any zone, and lasts all day there.
	const latestOnADay = 36 * time.Hour
	if day, err := time.Parse(time.DateOnly, stated); err == nil {
		return day.Add(latestOnADay), true
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00"} {
		if at, err := time.Parse(layout, stated); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}
