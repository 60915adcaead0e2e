package extract

import (
	"encoding/json"
	"iter"
	"strings"
)

// maxKey is how many bytes of a key count. A list's key is examined again for each of its items.
const maxKey = 64

// A dataToken is a string or a bracket in JavaScript or JSON.
type dataToken struct {
	bracket byte
	text    string
	key     string // of the property that it is the value of, if any
}

// dataTokens leaves out the strings that are joined to others, since they are only
// parts. A stray quote, as in a regular expression, costs no more than its line.
func dataTokens(code string) iter.Seq[dataToken] {
	return func(yield func(dataToken) bool) {
		var name, key string // the last word or string, and the one before a colon
		var previous byte
		for i := 0; i < len(code); {
			c, end := code[i], i+1
			token, found := dataToken{key: key}, false
			switch {
			case c <= ' ':
				i++
				continue
			case c == '"' || c == '\'' || c == '`':
				name, end = stringAt(code, i)
				next := strings.TrimLeft(code[end:min(end+16, len(code))], " \t\r\n") + ";"
				token.text, found = name, previous != '+' && next[0] != '+' && (next[0] != ':' || previous == '?')
			case isWordByte(c):
				for end < len(code) && isWordByte(code[end]) {
					end++
				}
				name = code[i:end]
			case strings.IndexByte("{}[]", c) >= 0:
				token.bracket, found = c, true
			}
			if found && !yield(token) {
				return
			}
			key = ""
			if c == ':' || c == '=' {
				key = name[:min(len(name), maxKey)]
			}
			i, previous = end, c
		}
	}
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// stringAt returns the value of the string that opens at an offset, and where it ends.
func stringAt(code string, start int) (value string, end int) {
	for end = start + 1; end < len(code) && code[end] != code[start] && code[end] != '\n'; end++ {
		if code[end] == '\\' {
			end++
		}
	}
	if end >= len(code) {
		return "", len(code)
	}
	value = code[start+1 : end]
	if strings.Contains(value, `\`) {
		_ = json.Unmarshal([]byte(`"`+value+`"`), &value) // one that only JavaScript can read stays as it is written
	}
	return value, end + 1
}
