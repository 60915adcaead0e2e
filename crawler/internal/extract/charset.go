package extract

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

var charsetDeclaration = regexp.MustCompile(`(?i)<meta[^<>]+charset`)

// toUTF8 decodes a page. The standard's sniffing sees only the first kilobyte,
// and settles for Windows-1252 when that says nothing. Browsers then look at
// the rest, and many pages count on it.
func toUTF8(body []byte, contentType string) []byte {
	encoding, name, certain := charset.DetermineEncoding(body, contentType)
	undecided := !certain && name == "windows-1252"
	if name == "utf-8" || undecided && utf8.Valid(body) {
		return withoutBOM(body)
	}
	if undecided {
		if late := charsetDeclaration.FindIndex(body); late != nil {
			encoding, _, _ = charset.DetermineEncoding(body[late[0]:], "")
		}
	}
	decoded, _ := encoding.NewDecoder().Bytes(body) // decoders replace bad bytes and do not fail
	return withoutBOM(decoded)
}

func withoutBOM(text []byte) []byte {
	return bytes.TrimPrefix(text, []byte("\uFEFF"))
}
