// Package reason names why a URL brought nothing, or less than it might have.
// The command line and the console share its wording and advice.
package reason

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// A Code is a reason as it is stored and printed. The empty Code is no reason.
type Code string

// The outcomes that reasons lead to, as package store spells them.
const (
	skipped   = "skipped"
	forbidden = "forbidden"
	failed    = "failed"
	junk      = "junk"
	fetched   = "fetched"
)

// The reasons, besides those that Status and UnsupportedFormat make.
var (
	OutOfScope  = define("out_of_scope", skipped, "outside the scope", "see --scope, --include and --exclude")
	TooDeep     = define("too_deep", skipped, "further from a seed than --max-depth", "")
	BlockedHost = define("blocked_host", skipped, "its host is blocked for this topic", "")
	Trap        = define("trap", skipped, "part of an endless run of pages without new pictures", "")
	TooFar      = define("too_far", skipped, "too many links from any relevant page", "")
	PageUnread  = define("page_unread", skipped, "a sitemap places it on a page that has not been read, and that may opt out", "")
	OtherType   = define("other_type", skipped, "neither a page nor a picture", "")

	Robots         = define("robots", forbidden, "forbidden by the site's robots.txt", "")
	OptOut         = define("opt_out", forbidden, "the site asks robots not to take these pictures", "")
	PrivateAddress = define("private_address", forbidden, "not a public address", "--allow-private permits it, and workers need that flag too")

	RobotsUnreachable = define("robots_unreachable", failed, "the site's robots.txt could not be read, so nothing there may be fetched", "")
	NoSuchHost        = define("no_such_host", failed, "no such host", "")
	ConnectionRefused = define("connection_refused", failed, "the connection was refused", "")
	BadCertificate    = define("bad_certificate", failed, "its TLS certificate is not valid", "")
	Timeout           = define("timeout", failed, "no complete answer in time", "see --timeout")
	CutShort          = define("cut_short", failed, "the answer was cut short", "")
	Network           = define("network", failed, "the connection failed", "")
	BadCoding         = define("bad_coding", failed, "its Content-Encoding is unknown, or its compressed data is damaged", "")
	TooLarge          = define("too_large", failed, "over the size limit", "")
	BadRedirect       = define("bad_redirect", failed, "redirects to something that is no web address", "")
	RedirectLoop      = define("redirect_loop", failed, "redirects without end", "")
	NotImage          = define("not_image", failed, "not a picture", "")
	Unsupported       = define("unsupported", failed, "a picture type that cannot be read", "")
	Damaged           = define("damaged", failed, "a damaged or cut-off picture", "")
	Unreadable        = define("unreadable", failed, "could not be parsed", "")
	DamagedRecord     = define("damaged_record", failed, "a damaged record of an archive", "")
	BadRow            = define("bad_row", failed, "a row of a list without a usable URL", "")
	WorkerLost        = define("worker_lost", failed, "its worker was lost before it reported", "")
	Crashes           = define("crashes", failed, "the program died each time that it was tried", "")

	SmallFile    = define("small_file", junk, "a very small file", "")
	SmallPicture = define("small_picture", junk, "a very small picture", "")
	Banner       = define("banner", junk, "shaped like a banner", "")
	Flat         = define("flat", junk, "a flat graphic", "")
	GIF          = define("gif", junk, "a GIF", "crawl --gifs takes them")
	Bullet       = define("bullet", junk, "used many times on one page", "")
	Placeholder  = define("placeholder", junk, "a placeholder, served for many different URLs", "")
	Deleted      = define("deleted", junk, "deleted by a curator", "")

	NeedsScript  = define("needs_script", fetched, "seems to need JavaScript, which was not run", "--render auto runs it where that pays, and --render always everywhere")
	RenderFailed = define("render_failed", fetched, "could not be rendered to its end, so pictures may be missing", "")
	RenderLimit  = define("render_limit", fetched, "was rendered up to a limit, so pictures may be missing", "")
	PartlyRead   = define("partly_read", fetched, "a sitemap that is damaged or over a limit, of which only the start was read", "")
	Truncated    = define("truncated", fetched, "has more links or pictures than are read from one page", "")
)

type definition struct{ outcome, meaning, advice string }

var definitions = map[Code]definition{}

func define(code Code, outcome, meaning, advice string) Code {
	definitions[code] = definition{outcome, meaning, advice}
	return code
}

// Status returns the reason for an HTTP status that brought no content.
func Status(status int) Code { return Code("http_" + strconv.Itoa(status)) }

// UnsupportedFormat is Unsupported by type, so that a user sees what is missed.
func UnsupportedFormat(format string) Code { return Unsupported + Code("_"+format) }

func (c Code) definition() definition {
	if digits, ok := strings.CutPrefix(string(c), "http_"); ok {
		status, _ := strconv.Atoi(digits)
		d := definition{outcome: failed, meaning: strings.TrimSpace(fmt.Sprintf("the server answered %s %s", digits, http.StatusText(status)))}
		if status == http.StatusForbidden {
			d.advice = "some sites admit only crawlers that say who runs them, which --contact does"
		}
		return d
	}
	if format, ok := strings.CutPrefix(string(c), string(UnsupportedFormat(""))); ok {
		d := definitions[Unsupported]
		d.meaning += ": " + strings.ToUpper(format)
		return d
	}
	if d, known := definitions[c]; known {
		return d
	}
	return definition{outcome: failed, meaning: string(c)}
}

// Outcome returns what becomes of a URL for this reason.
func (c Code) Outcome() string { return c.definition().outcome }

// Meaning returns the reason in words, without advice for the command line.
func (c Code) Meaning() string { return c.definition().meaning }

// Explain returns the reason in words, with what a user can do about it.
func (c Code) Explain() string {
	d := c.definition()
	if d.advice == "" {
		return d.meaning
	}
	return d.meaning + "; " + d.advice
}
