package seedsearch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"bowerbird/internal/weburl"
)

// maxLag has a wiki refuse requests while its databases are this far behind. It is
// the value that MediaWiki's manual recommends, and also the least pause afterwards.
const maxLag = 5 * time.Second

// A wiki is a search of one MediaWiki, through its Action API.
type wiki struct {
	*search
	api string

	describesFiles bool   // it has the extension CommonsMetadata
	license        string // of the wiki as a whole
	categories     map[string]bool
}

type wikiError struct {
	Code string `json:"code"`
	Info string `json:"info"`
}

func (e *wikiError) Error() string {
	return fmt.Sprintf("%.300s (%.50s)", strings.TrimSuffix(oneLine(e.Info), "."), oneLine(e.Code))
}

type wikiAnswer struct {
	Error         *wikiError           `json:"error"`
	Continue      map[string]looseText `json:"continue"`
	BatchComplete bool                 `json:"batchcomplete"`
	Query         struct {
		General    struct{ Generator string }
		Extensions []struct{ Name string }
		RightsInfo struct{ URL, Text string }

		Pages           []wikiPage
		Search          []struct{ Title string }
		CategoryMembers []struct{ Title string }
		AllCategories   []struct{ Category string }
	} `json:"query"`
}

// wikiIsBusy goes by the body, since these errors come with the status 200.
func (a Answer) wikiIsBusy() bool {
	var answer struct{ Error wikiError }
	return json.Unmarshal(a.Body, &answer) == nil && (answer.Error.Code == "maxlag" || answer.Error.Code == "ratelimited")
}

func (w *wiki) get(ctx context.Context, query url.Values) (Answer, error) {
	all := url.Values{"action": {"query"}, "format": {"json"}, "formatversion": {"2"}, "maxlag": {strconv.Itoa(int(maxLag.Seconds()))}}
	maps.Copy(all, query)
	return w.client.fetch(ctx, withQuery(w.api, all))
}

func (w *wiki) ask(ctx context.Context, query url.Values) (answer wikiAnswer, _ error) {
	a, err := w.get(ctx, query)
	if err != nil {
		return answer, err
	}
	if err := a.decode(&answer); err != nil {
		return answer, err
	}
	return answer, w.refusal(answer)
}

func (w *wiki) refusal(answer wikiAnswer) error {
	switch {
	case answer.Error == nil:
		return nil
	case answer.Error.Code == "readapidenied":
		return fmt.Errorf("the wiki at %[1]s is private: send a logged-in browser's cookies with --header '%[1]s=Cookie: …'", weburl.Host(w.api))
	}
	return fmt.Errorf("the wiki at %s says: %w", weburl.Host(w.api), answer.Error)
}

// startWiki asks a wiki about itself, and queues the searches of its files and categories.
func (s *search) startWiki(ctx context.Context, api string) error {
	w := &wiki{search: s, api: api, categories: map[string]bool{}}
	a, err := w.get(ctx, url.Values{"meta": {"siteinfo"}, "siprop": {"general|extensions|rightsinfo"}})
	if err != nil {
		return err
	}
	var site wikiAnswer
	err = a.decode(&site)
	switch {
	case err != nil && WantsContact(api): // which is known to be a wiki, so the status says more
		return err
	case site.Error != nil && site.Error.Code != "":
		return w.refusal(site)
	case !strings.HasPrefix(site.Query.General.Generator, "MediaWiki"):
		return errOtherService
	}
	w.api = withoutQuery(a.URL) // spares every later request the redirect
	w.describesFiles = slices.ContainsFunc(site.Query.Extensions, func(e struct{ Name string }) bool { return e.Name == "CommonsMetadata" })
	w.license = cmp.Or(site.Query.RightsInfo.URL, site.Query.RightsInfo.Text)
	s.report.Service = MediaWiki
	w.queueSearches()
	return nil
}

// queueSearches searches text and titles apart, as a wiki without a search extension needs.
func (w *wiki) queueSearches() {
	for _, query := range w.Queries {
		if name, is := categoryName(query); is {
			w.openCategory(name, 0)
			continue
		}
		w.then(w.findCategories(query))
		for _, what := range []string{"text", "title"} {
			w.then(w.files(url.Values{
				"generator": {"search"}, "gsrsearch": {query}, "gsrwhat": {what}, "gsrnamespace": {fileNamespace}, "gsrlimit": {w.batchSize()},
			}, nil))
		}
	}
}

// batchSize leaves part of the limit to the categories. The API describes at most 50 files at once.
func (w *wiki) batchSize() string { return strconv.Itoa(min(max(w.Limit/(2*len(w.Queries)), 5), 50)) }

// unsupported reports whether an error only says that the wiki lacks one way of searching.
// Wikimedia's search has no titles apart from the text.
func unsupported(err error) bool {
	e, refused := errors.AsType[*wikiError](err)
	return refused && strings.HasSuffix(e.Code, "search-title-disabled")
}

// continued returns a query with the parameters by which an answer says to go on.
func continued(query url.Values, from map[string]looseText) url.Values {
	next := maps.Clone(query)
	for name, value := range from {
		if strings.HasSuffix(name, "continue") || strings.HasSuffix(name, "offset") || name == "iistart" {
			next.Set(name, string(value))
		}
	}
	return next
}
