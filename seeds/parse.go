package seeds

import (
	"errors"
	"fmt"
	"net/netip"
	neturl "net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"

	"bowerbird/internal/weburl"
)

var (
	errNotURL   = fmt.Errorf("%w; write an address such as https://example.org/photos", weburl.ErrNotURL)
	errFileName = fmt.Errorf("%w: it looks like a file name; if it is a site, put https:// in front", weburl.ErrNotURL)
	errSpace    = fmt.Errorf("%w: it has a space; give one address at a time, and write a space inside it as %%20", weburl.ErrNotURL)
	errEncoding = errors.New("it has a character that is not UTF-8; save the file as UTF-8")
)

var (
	// A colon after a word, unless a port follows it.
	schemePrefix = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+-]*:(\D|$)`)
	filePath     = regexp.MustCompile(`^(\.{0,2}/[^/]|~|[a-zA-Z]:[\\/]|[^/?:]*\\)`)
)

// Parse returns the canonical URL for an address as a person would type it.
// Without a scheme, a domain gets https, and localhost, an IP address or a
// one-word host with a port gets http. Words and file names are refused. The
// error gives the cause, and does not repeat the address.
func Parse(typed string) (string, error) {
	address := unwrap(typed)
	switch {
	case strings.ContainsRune(address, unicode.ReplacementChar):
		return "", errEncoding
	case filePath.MatchString(address):
		return "", errFileName
	}
	if space := strings.IndexFunc(address, unicode.IsSpace); space >= 0 {
		if _, err := parseAddress(address[:space]); err != nil {
			return "", errNotURL
		}
		return "", errSpace
	}
	return parseAddress(address)
}

// unwrap removes the space, quotes and brackets that come with a pasted address.
func unwrap(typed string) string {
	address := strings.TrimFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	for _, pair := range [][2]string{{"<", ">"}, {`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		if inner, ok := strings.CutPrefix(address, pair[0]); ok {
			return strings.TrimSuffix(inner, pair[1])
		}
	}
	return address
}

func parseAddress(address string) (string, error) {
	if !schemePrefix.MatchString(address) {
		address = strings.TrimPrefix(address, "//")
		scheme, err := impliedScheme(address)
		if err != nil {
			return "", err
		}
		address = scheme + "://" + address
	}
	url, err := weburl.Parse(address)
	if errors.Is(err, weburl.ErrNotURL) || err == nil && !isPlausible(weburl.Host(url)) {
		return "", errNotURL
	}
	return url, err
}

// isPlausible also catches a doubled scheme, "https://https://example.org".
func isPlausible(host string) bool {
	return weburl.IsPlausibleHost(host) && host != "http" && host != "https"
}

// impliedScheme decides whether an address without a scheme names a host at all.
func impliedScheme(address string) (string, error) {
	authority := address[:strings.IndexAny(address+"/", "/?#")]
	typed := neturl.URL{Host: strings.ToLower(authority)}
	name := strings.TrimSuffix(typed.Hostname(), ".")
	ending := name[strings.LastIndexByte(name, '.')+1:]
	_, notIP := netip.ParseAddr(name)
	switch {
	case notIP == nil || ending == "localhost":
		return "http", nil
	case strings.Contains(authority, "@") || !strings.ContainsFunc(ending, unicode.IsLetter):
		return "", errNotURL // an e-mail address, a number or a date
	case name == ending && typed.Port() != "":
		return "http", nil
	case name == ending:
		return "", errNotURL
	case !isDomain(name, ending):
		return "", errFileName
	}
	return "https", nil
}

var (
	privateEndings = []string{"example", "test", "invalid", "local", "internal", "lan", "home", "corp"}
	// These are top-level domains too, but far more often files.
	fileEndings = []string{"zip", "mov", "md"}
)

func isDomain(name, ending string) bool {
	if slices.Contains(fileEndings, ending) {
		return strings.Count(name, ".") > 1
	}
	if ascii, err := weburl.Parse("https://" + name); err == nil {
		name = weburl.Host(ascii)
	}
	suffix, registered := publicsuffix.PublicSuffix(name)
	return registered || strings.Contains(suffix, ".") || slices.Contains(privateEndings, ending)
}
