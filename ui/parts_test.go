package ui

import (
	"math"
	"testing"

	"bowerbird/store"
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

func TestScoresGiveExpectations(t *testing.T) {
	s := standing{bands: []store.ScoreBand{{Hundredths: 10, Pictures: 10, Sum: 1}, {Hundredths: 50, Pictures: 4, Sum: 2}, {Hundredths: 100, Pictures: 1, Sum: 1}}}
	// Without labels, even odds count as 1 to e²; the picture labelled yes counts whole.
	if got := s.expectAt(0.5); got.Pictures != 5 || math.Abs(got.Precision-(1+4/(1+math.E*math.E))/5) > 1e-9 {
		t.Errorf("without labels: %+v", got)
	}
	s.Unlikes = 1e9
	if got := s.expectAt(0.5); math.Abs(got.Precision-0.6) > 1e-6 || math.Abs(got.Recall-0.75) > 1e-6 {
		t.Errorf("with many labels: %+v", got)
	}
	if got := (standing{}).expectAt(0.5); got != (expectation{}) {
		t.Errorf("without pictures: %+v", got)
	}
}

func TestUndoneLabelsLeaveTheHistory(t *testing.T) {
	var s standing
	for _, labels := range []int{5, 6, 8, 6} {
		s = standing{Expected: expectation{labels: labels}}.after(s)
	}
	if len(s.history) != 2 || s.history[1].labels != 6 {
		t.Errorf("got %+v", s.history)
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
		if got := sentence(text); got != want {
			t.Errorf("sentence(%q) = %q", text, got)
		}
	}
}
