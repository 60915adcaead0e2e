package ui

import (
	"testing"

	"bowerbird/store"
	"bowerbird/ui/internal/locale"
)

func TestOnlyWebAddressesBecomeLinks(t *testing.T) {
	for text, want := range map[string]bool{
		"https://example.org/a": true, "http://example.org": true,
		"javascript:alert(1)": false, "data:text/html,x": false, "mailto:a@example.org": false,
		"//example.org": false, "/api/export": false, "http:relative": false, "CC BY 4.0": false,
	} {
		if got := isWeb(text); got != want {
			t.Errorf("isWeb(%q) = %v", text, got)
		}
	}
}

func TestUploadsForgetTheLeastRecentlyUsed(t *testing.T) {
	u := uploads{budget: 20}
	for _, key := range []string{"a", "b", "a", "c"} {
		u.put(upload{key: key, data: make([]byte, 10)})
	}
	for key, want := range map[string]bool{"a": true, "b": false, "c": true} {
		if _, err := u.get(key); (err == nil) != want {
			t.Errorf("%s: %v", key, err)
		}
	}
}

func TestCurveFillsItsBox(t *testing.T) {
	got := newCurve([]store.Milestone{{Pages: 10, Accepted: 50}, {Pages: 40, Accepted: 150}})
	if got.Top != 200 || got.Points != "0.0,100.0 25.0,75.0 100.0,25.0 " {
		t.Errorf("got %+v", got)
	}
}

func TestASentenceEndsOnce(t *testing.T) {
	for text, want := range map[string]string{"it is gone": "It is gone.", "it is gone. Add it.": "It is gone. Add it.", "is it gone?": "Is it gone?"} {
		if got := sentence(locale.All()[0], text); got != want {
			t.Errorf("sentence(%q) = %q", text, got)
		}
	}
}
