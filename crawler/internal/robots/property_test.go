package robots

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// A modelRule restates RFC 9309 with regular expressions, which are slow to
// build but plainly right.
type modelRule struct{ verb, pattern string }

func modelAllows(rules []modelRule, target string) bool {
	longest := map[string]int{}
	for _, rule := range rules {
		if regexp.MustCompile("^" + strings.ReplaceAll(rule.pattern, "*", ".*")).MatchString(target) {
			longest[rule.verb] = max(longest[rule.verb], len(rule.pattern))
		}
	}
	return longest["Allow"] >= longest["Disallow"]
}

func TestAllowsAgreesWithTheModel(t *testing.T) {
	random := rand.New(rand.NewPCG(9309, 1))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	path := func(pieces ...string) string {
		path := []string{"/"}
		for range random.IntN(6) {
			path = append(path, pick(pieces...))
		}
		return strings.Join(path, "")
	}
	for range 1000 {
		var model []modelRule
		lines := []string{"User-agent: *"}
		for range random.IntN(6) {
			rule := modelRule{pick("Allow", "Disallow"), path("a", "b", "/", "*") + pick("", "", "$")}
			model, lines = append(model, rule), append(lines, rule.verb+": "+rule.pattern)
		}
		file := strings.Join(lines, pick("\n", "\r", "\r\n", " # note\n\nstray\n"))
		rules := Parse([]byte(file), agent)
		for range 5 {
			target := path("a", "b", "/")
			if got, want := rules.Allows(target), modelAllows(model, target); got != want {
				t.Fatalf("Allows(%q) = %v, want %v, for %q", target, got, want, file)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range files {
		f.Add(file, "/no")
	}
	f.Fuzz(func(t *testing.T, file, target string) {
		rules := Parse([]byte(file), agent)
		if rules.Delay < 0 || rules.Delay > maxDelay {
			t.Errorf("Delay = %v", rules.Delay)
		}
		extended := Parse([]byte(file+"\nDisallow:\nUser-agent: other\nDisallow: /"), agent)
		isUTF16 := strings.HasPrefix(file, "\xff\xfe") || strings.HasPrefix(file, "\xfe\xff")
		if !isUTF16 && extended.Allows(target) != rules.Allows(target) {
			t.Errorf("another crawler's group changed the answer for %q", target)
		}
	})
}
