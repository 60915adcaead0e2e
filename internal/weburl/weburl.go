// Package weburl is the one place where URLs are resolved and compared.
//
// Parse and Base.Resolve return a canonical URL: absolute, http or https,
// ASCII, with a path, and without credentials, fragment, tracking parameters or
// session ids. Every other function here takes such a URL.
package weburl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// MaxLength is the longest URL accepted, in bytes.
const MaxLength = 2048

// The reasons for which a reference is refused.
var (
	ErrNotURL  = errors.New("not a URL")
	ErrScheme  = errors.New("not an http or https URL")
	ErrTooLong = fmt.Errorf("longer than %d bytes", MaxLength)
)

var parser = whatwg.NewParser(whatwg.WithPercentEncodeSinglePercentSign())

// Parse returns the canonical form of an absolute URL.
func Parse(raw string) (string, error) {
	return canonical(raw, parser.Parse)
}

// ParseHost returns the canonical host of a typed host or URL.
func ParseHost(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	url, err := Parse(typed)
	return Host(url), err
}

var plausibleHost = regexp.MustCompile(`^([a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(:\d+)?$`)

// IsPlausibleHost reports whether a person may have meant a canonical host. Browsers
// also allow commas and quotes in one, which when typed only ever come from a slip.
func IsPlausibleHost(host string) bool { return plausibleHost.MatchString(host) }

// A Base resolves the references of one document, as a browser would.
type Base struct {
	url *whatwg.Url
	// Canonical prefixes for plain references; empty if the URL is not http(s).
	origin, folder string
}

// NewBase returns the base for a document at the absolute URL.
func NewBase(url string) (Base, error) {
	parsed, err := parser.Parse(url)
	if err != nil {
		return Base{}, ErrNotURL
	}
	base := Base{url: parsed}
	if folder, err := canonical(".", parsed.Parse); err == nil {
		base.origin, base.folder = Origin(folder), folder
	}
	return base, nil
}

// Resolve returns the canonical URL that ref refers to.
func (b Base) Resolve(ref string) (string, error) {
	if url, ok := b.resolvePlain(ref); ok {
		return url, nil
	}
	return canonical(ref, b.url.Parse)
}

// resolvePlain spares the parser, which is a quarter of a page's cost, for a
// path on the same origin in which nothing needs decoding, encoding or folding.
func (b Base) resolvePlain(ref string) (url string, ok bool) {
	if b.origin == "" || ref == "" {
		return "", false
	}
	prefix, path := b.folder, strings.TrimPrefix(ref, b.origin+"/")
	if len(path) < len(ref) {
		prefix = b.origin + "/"
	} else if ref[0] == '/' {
		prefix, path = b.origin+"/", ref[1:]
	}
	for i := range len(path) {
		startsSegment := i == 0 || path[i-1] == '/'
		if c := path[i]; !isUnreserved(c) && c != '/' || startsSegment && (c == '.' || c == '/') {
			return "", false
		}
	}
	return prefix + path, len(prefix)+len(path) <= MaxLength
}

func canonical(raw string, parse func(string) (*whatwg.Url, error)) (string, error) {
	if len(raw) > 2*MaxLength { // before parsing: data URLs run to megabytes
		return "", ErrTooLong
	}
	u, err := parse(raw)
	if err != nil {
		return "", ErrNotURL
	}
	if u.Scheme() != "http" && u.Scheme() != "https" {
		return "", ErrScheme
	}
	host := strings.TrimRight(u.Hostname(), ".")
	if host == "" {
		return "", ErrNotURL
	}
	if u.Port() != "" {
		host += ":" + u.Port()
	}
	url := u.Scheme() + "://" + host + NormalizeEscapes(withoutPathSession(u.Pathname()))
	if query := withoutNoise(NormalizeEscapes(u.Query())); query != "" {
		url += "?" + query
	}
	if len(url) > MaxLength {
		return "", ErrTooLong
	}
	return url, nil
}

// NormalizeEscapes gives a path or query its one spelling under RFC 3986:
// unreserved characters bare, escapes in upper case, and every byte that may
// not appear in a URL escaped. Reserved characters stay as they are written.
func NormalizeEscapes(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	for i := 0; i < len(s); i++ {
		c, escaped := s[i], false
		if c == '%' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, escaped = byte(n), true
				i += 2
			}
		}
		if isUnreserved(c) || !escaped && strings.IndexByte(":/?@!$&'()*+,;=[]", c) >= 0 {
			out.WriteByte(c)
		} else {
			fmt.Fprintf(&out, "%%%02X", c)
		}
	}
	return out.String()
}

func isUnreserved(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.IndexByte("-._~", c) >= 0
}

var (
	pathSession = regexp.MustCompile(`(?i);(jsessionid|phpsessid|sessionid)=[^/;]*`)
	// Short names such as "sid" also number real things, so they count as
	// session ids only with a long hexadecimal value.
	noiseParameter = regexp.MustCompile(`(?i)^(` +
		`(utm_\w*|fbclid|gclid|dclid|gbraid|wbraid|msclkid|yclid|igshid|mc_cid|mc_eid|_ga|_gl|replytocom|` +
		`phpsessid|jsessionid|aspsessionid\w*|sessionid|session_id|sessid|cfid|cftoken|oscsid|zenid)(=.*)?|` +
		`(sid|session)=[0-9a-f]{16,})$`)
	// Apache and nginx offer each directory listing in eight orders.
	listingOrder = regexp.MustCompile(`^C=[NMSD][;&]O=[AD]$`)
)

func withoutPathSession(path string) string {
	if !strings.Contains(path, ";") {
		return path
	}
	return pathSession.ReplaceAllString(path, "")
}

func withoutNoise(query string) string {
	kept := slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		return parameter == "" || noiseParameter.MatchString(parameter)
	})
	query = strings.Join(kept, "&")
	if listingOrder.MatchString(query) {
		return ""
	}
	return query
}

// Key is equal for URLs that differ only in the order of their parameters, or in
// a slash that is doubled right after the host. Further on, as in a proxy's path, that
// may matter. Requests use the URL itself, since robots rules and signatures see both.
func Key(url string) string {
	if HasDoubledSlash(url) {
		url = Origin(url) + "/" + strings.TrimLeft(Target(url), "/")
	}
	location, query, _ := strings.Cut(url, "?")
	if !strings.Contains(query, "&") {
		return url
	}
	parameters := strings.Split(query, "&")
	slices.SortStableFunc(parameters, func(a, b string) int {
		return strings.Compare(parameterName(a), parameterName(b))
	})
	return location + "?" + strings.Join(parameters, "&")
}

// HasDoubledSlash reports whether a URL's path begins with two.
func HasDoubledSlash(url string) bool { return strings.HasPrefix(Target(url), "//") }

func parameterName(parameter string) string {
	name, _, _ := strings.Cut(parameter, "=")
	return name
}
