package weburl

import (
	"cmp"
	"fmt"
	"strings"

	"bowerbird/internal/glossary"

	"golang.org/x/net/publicsuffix"
)

// A Blocklist says which hosts its entries cover. An entry covers its subdomains and,
// unless it names a port, every port. A site is the same with and without "www.".
type Blocklist map[string]string // the entries, by the hosts that they name

// NewBlocklist takes entries as they are stored. Older collections may have "*." or a whole list in one.
func NewBlocklist(entries []string) Blocklist {
	b := Blocklist{}
	for _, entry := range entries {
		for host := range strings.SplitSeq(entry, ",") {
			b[siteOf(plainHost(host))] = entry
		}
	}
	return b
}

// Covering returns an entry that covers a canonical host, or "".
func (b Blocklist) Covering(host string) string {
	if len(b) == 0 {
		return ""
	}
	name, port := splitPort(host)
	whole := strings.TrimPrefix(name, "www.")
	for ; name != ""; _, name, _ = strings.Cut(name, ".") {
		if name != whole && !strings.Contains(name, ".") {
			break // a single word names one machine, and no top-level domain
		}
		if entry := cmp.Or(b[name+port], b[name]); entry != "" {
			return entry
		}
	}
	return cmp.Or(b["www."+whole+port], b["www."+whole]) // where siteOf has kept it
}

// SameSite reports whether two entries name the same host.
func SameSite(a, b string) bool { return siteOf(plainHost(a)) == siteOf(plainHost(b)) }

// ParseHosts returns the canonical hosts in a typed list of hosts or URLs.
func ParseHosts(typed string) (hosts []string, err error) {
	for field := range strings.FieldsSeq(typed) {
		inPath := false // which may have commas of its own
		for _, item := range glossary.SplitList(field) {
			if inPath && !strings.Contains(item, "://") {
				continue
			}
			host, err := ParseHost(item)
			if host = plainHost(host); err != nil || !IsPlausibleHost(host) {
				return nil, notHost(item)
			}
			hosts = append(hosts, host)
			inPath = len(Target("http://"+strings.Replace(item, "://", "", 1))) > 1
		}
	}
	if len(hosts) == 0 {
		return nil, notHost(typed)
	}
	return hosts, nil
}

func notHost(typed string) error {
	return fmt.Errorf("%.100q is no host name: write one such as stock-photos.example", typed)
}

// plainHost drops a wildcard, which every entry implies, and a default port, which no canonical host shows.
func plainHost(host string) string {
	name, port := splitPort(strings.TrimPrefix(strings.TrimPrefix(host, "*."), "."))
	if port == ":80" || port == ":443" {
		return name
	}
	return name + port
}

// siteOf drops "www.", unless that would turn one site, such as www.gov.uk, into everyone's.
func siteOf(host string) string {
	site := strings.TrimPrefix(host, "www.")
	name, _ := splitPort(site)
	if suffix, _ := publicsuffix.PublicSuffix(name); suffix == name && strings.Contains(name, ".") {
		return host
	}
	return site
}

// splitPort leaves the colon with the port.
func splitPort(host string) (name, port string) {
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		return host[:colon], host[colon:]
	}
	return host, ""
}
