// Package text is the one tokeniser: indexed text, queries and topics' words all pass through it.
package text

import (
	"strings"
	"unicode"

	"bowerbird/internal/weburl"
)

// Terms returns the terms of a text, in order.
func Terms(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// PathWords returns the real words in a URL's path or a file's path.
func PathWords(location string) string {
	if strings.Contains(location, "://") {
		location = weburl.Unescape(weburl.Path(location))
	}
	return strings.Join(strings.FieldsFunc(location, func(r rune) bool { return !unicode.IsLetter(r) }), " ")
}
