package extract

import (
	"strings"

	"golang.org/x/net/html/atom"

	"bowerbird/internal/weburl"
)

// A resolver turns one page's references into canonical URLs. It gives URLs
// with the same weburl.Key one spelling, so that they compare as strings.
type resolver struct {
	self        string
	base        weburl.Base
	byReference map[string]string // empty if the reference is unusable
	byKey       map[string]string
	exhausted   bool // a reference was refused for being past maxReferences
}

// newResolver honours the first <base href>, which also governs what precedes it.
func newResolver(self string, elements []*element) (*resolver, error) {
	base, err := weburl.NewBase(self)
	if err != nil {
		return nil, err
	}
	for _, e := range elements {
		if e.DataAtom == atom.Base && e.attr("href") != "" {
			base = rebase(base, e.attr("href"))
			break
		}
	}
	return &resolver{
		self:        self,
		base:        base,
		byReference: map[string]string{},
		byKey:       map[string]string{weburl.Key(self): self},
	}, nil
}

// rebase returns base itself if ref is unusable.
func rebase(base weburl.Base, ref string) weburl.Base {
	if url, err := base.Resolve(ref); err == nil {
		if declared, err := weburl.NewBase(url); err == nil {
			return declared
		}
	}
	return base
}

// resolve returns the URL of another page or of a raster picture, or else "".
func (r *resolver) resolve(ref string) string {
	if url := r.resolveAny(ref); url != r.self && typeOf(url) != unwantedFile {
		return url
	}
	return ""
}

// resolveAny returns the URL of a file of any type, or else "".
func (r *resolver) resolveAny(ref string) string {
	if !worthResolving(ref) {
		return ""
	}
	ref, _, _ = strings.Cut(ref, "#")
	if url, known := r.byReference[ref]; known {
		return url
	}
	if len(r.byReference) == maxReferences {
		r.exhausted = true
		return ""
	}
	url, err := r.base.Resolve(ref)
	if err != nil {
		r.byReference[ref] = ""
		return ""
	}
	key := weburl.Key(url)
	if r.byKey[key] == "" {
		r.byKey[key] = url
	}
	r.byReference[ref] = r.byKey[key]
	return r.byKey[key]
}

// worthResolving cheaply refuses places within the page, inline data, and the
// blanks of a template that a script was to fill.
func worthResolving(ref string) bool {
	return ref != "" && ref[0] != '#' && !strings.HasPrefix(ref, "data:") &&
		!strings.Contains(ref, "{{") && !strings.Contains(ref, "${") && !strings.Contains(ref, "{width}")
}
