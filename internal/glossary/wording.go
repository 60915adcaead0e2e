package glossary

import (
	"strings"

	"github.com/dustin/go-humanize"
)

// Count returns "1,200".
func Count(n int) string { return humanize.Comma(int64(n)) }

// Counted returns "1 page" or "1,200 pages".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Size returns "12 MB".
func Size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }

// ShellWord quotes a name, if it needs that, for a command that is shown to be copied.
func ShellWord(s string) string {
	if !strings.ContainsAny(s, " '\"$`&|;<>()*?[]{}#~!") {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
