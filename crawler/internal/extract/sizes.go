package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A sizeClass is what the name of an attribute or a property says of a picture's size.
type sizeClass int

const (
	small sizeClass = iota - 2
	medium
	unsized // as a plain src is: a name for a reduction is worse, and one for an enlargement better
	large
	larger
	original
)

// sizeWords are tried in order.
var sizeWords = []struct {
	class sizeClass
	words *regexp.Regexp
}{
	{original, regexp.MustCompile(`orig(inal)?[-_]?(file|size)|^orig(inal)?$|full|master|max`)},
	{larger, regexp.MustCompile(`zoom|hi(gh)?[-_]?res|x[-_]?large|xl($|[-_])|huge|retina`)},
	{large, regexp.MustCompile(`large|big|lg($|[-_])|desktop`)},
	{medium, regexp.MustCompile(`medium|(md|med|mid)($|[-_])|tablet`)},
	{small, regexp.MustCompile(`small|thumb|tiny|mini|preview|mobile|(sm|xs)($|[-_])`)},
}

var (
	sizeInKey = regexp.MustCompile(`\d{3,5}|\dx`)
	sizeInURL = regexp.MustCompile(`(?:[-_/](\d{2,5})x\d*[-_./]|[?&](?:w|width)=(\d{2,5})\b)`)
	otherKey  = regexp.MustCompile(`hover|fallback|error|placeholder|next|prev($|[-_])|poster|set$`)
)

// A sizeRank orders the versions of a picture.
type sizeRank struct {
	class  sizeClass
	pixels int // as its name or URL says; 0 if neither does
}

// A version is a reference to a picture in one of its sizes.
type version struct {
	ref  string
	size sizeRank
}

func rankSize(key, ref string) sizeRank {
	key = strings.ToLower(key)
	var r sizeRank
	for _, s := range sizeWords {
		if s.words.MatchString(key) {
			r.class = s.class
			break
		}
	}
	if match := sizeInURL.FindStringSubmatch(ref); match != nil {
		r.pixels = integer(match[1] + match[2])
	}
	if number := sizeInKey.FindString(key); number != "" && r.class == unsized {
		r.class = large
		r.pixels = cmp.Or(r.pixels, integer(strings.TrimSuffix(number, "x")))
	}
	return r
}

// compare trusts stated pixels over names, where both have them.
func (r sizeRank) compare(other sizeRank) int {
	if r.pixels > 0 && other.pixels > 0 && r.pixels != other.pixels {
		return cmp.Compare(r.pixels, other.pixels)
	}
	return cmp.Compare(r.class, other.class)
}

// sizedVersions returns the readable pictures in those of an element's attributes that are named for a size.
func sizedVersions(e *element) (versions []version) {
	for _, a := range e.Attr[:min(len(e.Attr), maxSourceAttributes)] {
		ref := strings.TrimSpace(a.Val)
		if !strings.HasPrefix(a.Key, "data-") || !namesPicture(ref) || !readableName.MatchString(ref) || !worthResolving(ref) || otherKey.MatchString(a.Key) {
			continue
		}
		if size := rankSize(a.Key, ref); size.class != unsized {
			versions = append(versions, version{ref, size})
		}
	}
	return versions
}

// largestVersion returns the zero version, which is unsized, if there are none.
func largestVersion(versions []version) version {
	if len(versions) == 0 {
		return version{}
	}
	return slices.MaxFunc(versions, func(a, b version) int { return a.size.compare(b.size) })
}

// enlargement returns the largest of a link's lightbox attributes if that is larger than ref, and else ref.
func enlargement(link *element, ref string) string {
	if ref != "" && !namesPicture(ref) {
		return ref
	}
	versions := sizedVersions(link)
	if ref != "" {
		versions = slices.Insert(versions, 0, version{ref, rankSize("", ref)})
	}
	return largestVersion(versions).ref
}
