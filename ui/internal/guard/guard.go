// Package guard decides which requests reach the console, and tells browsers
// what its answers may do.
//
// Without a token, only requests that name a loopback host pass: a site that
// points its own name at 127.0.0.1 gets nothing. With a token, the host may be
// any, and every request must carry the token. Either way, a browser's write
// from another origin is refused.
package guard

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// The reasons for which a request is refused.
var (
	ErrHost        = errors.New("the console answers only to localhost: to reach it under another name, start it with --token")
	ErrToken       = errors.New("this console needs its token: the one it was started with, or else the one in the URL that it printed")
	ErrCrossOrigin = errors.New("a page of another site may not change this collection")
)

var headers = map[string]string{
	// blob: is for previews of files that are about to be uploaded.
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; " +
		"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	"X-Content-Type-Options":       "nosniff",
	"Referrer-Policy":              "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
}

// A Guard stands in front of a handler.
type Guard struct {
	Token  string // may be empty
	Public string // the prefix of the paths that need no token
	Refuse func(http.ResponseWriter, *http.Request, error)
}

// Wrap returns a handler that passes on the requests that are allowed.
func (g Guard) Wrap(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		switch {
		case g.Token == "" && !Loopback(r.Host):
			g.Refuse(w, r, ErrHost)
		case origins.Check(r) != nil:
			g.Refuse(w, r, ErrCrossOrigin)
		case g.Token == "" || strings.HasPrefix(r.URL.Path, g.Public):
			next.ServeHTTP(w, r)
		case r.Method == http.MethodGet && g.matches(r.URL.Query().Get("token")):
			g.signIn(w, r)
		case g.signedIn(r):
			next.ServeHTTP(w, r)
		default:
			w.Header().Set("WWW-Authenticate", "Bearer")
			g.Refuse(w, r, tokenError(r))
		}
	})
}

// tokenError keeps a failed sign-in from looking as if nothing had happened.
func tokenError(r *http.Request) error {
	if r.URL.Query().Has("token") {
		return fmt.Errorf("that did not work, and %w", ErrToken)
	}
	return ErrToken
}

// Loopback reports whether a host, with or without its port, can only be this machine.
func Loopback(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	if address, err := netip.ParseAddr(name); err == nil {
		return address.IsLoopback()
	}
	return name == "localhost" || strings.HasSuffix(name, ".localhost")
}

func (g Guard) matches(offered string) bool { return equal(offered, g.Token) }

// equal compares digests, so that its time tells nothing of the length either.
func equal(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}

func (g Guard) signedIn(r *http.Request) bool {
	if token, found := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); found {
		return g.matches(token)
	}
	cookie, err := r.Cookie(cookieName(r))
	return err == nil && equal(cookie.Value, g.cookieValue())
}

// signIn trades the token in a URL for a cookie, and takes it out of the address bar.
func (g Guard) signIn(w http.ResponseWriter, r *http.Request) {
	const month = 30 * 24 * 60 * 60
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(r), Value: g.cookieValue(), Path: "/", MaxAge: month, HttpOnly: true,
		SameSite: http.SameSiteLaxMode, Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	})
	query := r.URL.Query()
	query.Del("token")
	// A path that began with two slashes would name another host.
	target := url.URL{Path: "/" + strings.TrimLeft(r.URL.Path, `/\`), RawQuery: query.Encode()}
	http.Redirect(w, r, target.String(), http.StatusSeeOther)
}

// cookieName has the port in it, since browsers share cookies among a host's ports.
func cookieName(r *http.Request) string { return "bowerbird" + (&url.URL{Host: r.Host}).Port() }

// cookieValue is a digest, since a token may have characters that a cookie may not.
func (g Guard) cookieValue() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte("cookie "+g.Token)))
}
