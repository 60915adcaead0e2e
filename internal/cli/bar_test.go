package cli

import (
	"strings"
	"testing"
	"time"
)

func TestDrawBar(t *testing.T) {
	for progress, filled := range map[[2]int]int{{0, 0}: 0, {1, 4}: 6, {4, 4}: 24, {5, 4}: 24} {
		if got := drawBar(progress[0], progress[1]); got != strings.Repeat("█", filled)+strings.Repeat("░", barWidth-filled) {
			t.Errorf("%v is drawn as %s", progress, got)
		}
	}
}

func TestTimeLeft(t *testing.T) {
	if got := timeLeft(10*time.Second, 100, 900); got != ", 1m30s left" {
		t.Errorf("got %q", got)
	}
	if got := timeLeft(time.Second, 100, 900) + timeLeft(time.Minute, 0, 900) + timeLeft(time.Minute, 100, 0); got != "" {
		t.Errorf("without a pace or anything left, got %q", got)
	}
}
