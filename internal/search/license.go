package search

import (
	"regexp"
	"strings"

	"bowerbird/internal/text"
)

// underLicense compares Creative Commons licences by name, since as mere text
// cc-by is also a part of the far stricter cc-by-nc-nd.
func underLicense(wanted string) func(string) bool {
	if wanted == "any" {
		return containing("")
	}
	if name := commonsName(wanted); name != "" {
		return func(license string) bool { return commonsName(license) == name }
	}
	return containing(wanted)
}

var (
	notWords       = regexp.MustCompile(`[^\pL\pN]+`)
	commonsLicense = regexp.MustCompile(`\b(?:cc|creative ?commons)(?: org)?(?: licen[cs]es?| publicdomain)? ?(?:(0|zero)|by|attribution)\b(.*)`)
)

// commonsTerms are the conditions beyond attribution, in the order of a licence's name.
var commonsTerms = []struct {
	name      string
	spellings *regexp.Regexp
}{
	{"nc", regexp.MustCompile(`\b(nc|non? ?commercial)\b`)},
	{"nd", regexp.MustCompile(`\b(nd|no ?deriv\w*)\b`)},
	{"sa", regexp.MustCompile(`\b(sa|share ?alike)\b`)},
}

// commonsName returns a name such as "by-nc" or "0", or "" for another licence.
// A condition counts wherever it follows, since to overlook one does more harm
// than to imagine one.
func commonsName(license string) string {
	found := commonsLicense.FindStringSubmatch(notWords.ReplaceAllString(text.Fold(license), " "))
	switch {
	case found == nil:
		return ""
	case found[1] != "":
		return "0"
	}
	parts := []string{"by"}
	for _, term := range commonsTerms {
		if term.spellings.MatchString(found[2]) {
			parts = append(parts, term.name)
		}
	}
	return strings.Join(parts, "-")
}
