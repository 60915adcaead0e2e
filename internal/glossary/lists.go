package glossary

import "strings"

// listSeparators are the commas and semicolons of English and Chinese, and the end
// of a line. The console's forms.js has the same.
const listSeparators = ",;，；、\n"

// SplitList returns the items of a typed list, such as tags, words or hosts. It leaves their spaces.
func SplitList(typed string) []string {
	return strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(listSeparators, r) })
}
