package seedsearch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"bowerbird/internal/weburl"
)

// errOtherService says that an address does not answer as the service that was tried.
var errOtherService = errors.New("another service")

// recognize finds the API behind the request's address, and queues its first steps.
// Both services name themselves in every page. Failing that, their usual places are tried.
func (s *search) recognize(ctx context.Context) error {
	wikis, instance := []string{withoutQuery(s.Address)}, ""
	if !strings.HasSuffix(wikis[0], "/api.php") {
		front, err := s.client.fetch(ctx, s.Address)
		if err != nil {
			return err
		}
		api, isSearXNG := readHead(front)
		folder := strings.TrimSuffix(strings.TrimSuffix(withoutQuery(front.URL), "/"), "/search")
		wikis, instance = []string{folder + "/api.php", weburl.Origin(front.URL) + "/w/api.php"}, folder+"/search"
		if isSearXNG {
			s.startSearXNG(instance)
			return nil
		}
		if api != "" {
			wikis, instance = []string{api}, ""
		}
	}
	for _, api := range slices.Compact(wikis) {
		if err := s.startWiki(ctx, api); !errors.Is(err, errOtherService) {
			return err
		}
	}
	if instance == "" {
		return fmt.Errorf("no MediaWiki API answers at %s: check the address, and that the wiki lets anybody use its API", wikis[0])
	}
	return s.probeSearXNG(ctx, instance)
}

// readHead returns the address of a wiki's API, or else whether the page is SearXNG's.
func readHead(page Answer) (api string, isSearXNG bool) {
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(page.Body))
	if err != nil {
		return "", false
	}
	// WordPress has such a link too, to its xmlrpc.php.
	link := resolve(page.URL, doc.Find(`link[rel="EditURI"]`).AttrOr("href", ""))
	if link != "" && strings.HasSuffix(weburl.Path(link), "/api.php") {
		return withoutQuery(link), false
	}
	return "", strings.HasPrefix(strings.ToLower(doc.Find(`meta[name="generator"]`).AttrOr("content", "")), "searx")
}

// probeSearXNG takes an address for SearXNG's if it answers the first query as one.
func (s *search) probeSearXNG(ctx context.Context, endpoint string) error {
	s.startSearXNG(endpoint)
	err := s.takeStep(ctx)
	refusal, answered := errors.AsType[searxRefusal](err)
	switch {
	case !answered:
		return err
	case refusal.status == http.StatusForbidden:
		return fmt.Errorf("%s refuses the search. If it is a SearXNG instance, its JSON format is switched off: %s", s.Address, enableJSON)
	}
	return fmt.Errorf("%s is neither a MediaWiki nor a SearXNG instance. To crawl it, give it as a seed; for a wiki, try the address of its api.php", s.Address)
}
