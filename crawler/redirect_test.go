package crawler

import (
	"net/http"
	"testing"
)

func TestRedirectsThatHandOutSessions(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	s := b.site()
	withCookie := func(name, otherwise string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if _, err := r.Cookie(name); err == nil {
				html("welcome")(w, r)
			} else {
				reply(http.StatusFound, nil, "Location", otherwise, "Set-Cookie", name+"=1; Path=/")(w, r)
			}
		}
	}
	s.robots("User-agent: *\nDisallow: /shy;")
	s.redirect("/", "/?PHPSESSID=1")
	s.page("/?PHPSESSID=1", `<a href="/q?b=1&a=2">a</a><a href=/self>b</a><a href=/round>c</a><a href=/never>d</a><a href=/shy>e</a><a href=/plain>f</a>`)
	s.redirect("/q?b=1&a=2", "/q?a=2&b=1")
	s.page("/q?a=2&b=1", "sorted")
	s.route("/self", withCookie("a", "/self"))
	s.route("/round", withCookie("b", "/check"))
	s.redirect("/check", "/round")
	s.route("/never", reply(http.StatusFound, nil, "Location", "/never", "Set-Cookie", "c=1"))
	s.redirect("/shy", "/shy;jsessionid=1")
	b.crawl(s.home())
	b.wantFates(s, map[string]string{
		"/": "fetched", "/q?a=2&b=1": "fetched", "/self": "fetched", "/round": "fetched", "/never": "failed redirect_loop",
	})
	s.wantRequests(map[string]int{"/never": 2, "/shy": 1})
	if cookie := s.requests("/plain")[0].header.Get("Cookie"); cookie != "" {
		t.Errorf("a cookie outlived its redirects: %q", cookie)
	}
}

func TestAMissingPictureThatRedirectsSpoilsNoPage(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	s := b.site()
	s.page("/post", `<img src=/gone.jpg><img src=/lost.jpg><a href=/>home</a>`)
	s.redirect("/gone.jpg", "/")
	s.redirect("/lost.jpg", "/archive")
	s.page("/", `<a href=/archive>linked only now</a>`)
	s.page("/archive", "old posts")
	b.crawl(s.URL + "/post")
	b.wantFates(s, map[string]string{"/": "fetched", "/archive": "fetched"})
}

func TestPagesThatEndLikePicturesKeepToTheBudget(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	s, cdn := b.site(), b.site()
	s.page("/", repeat(`<a href="/photo/%[1]d/view.jpg">a</a><a href="`+cdn.URL+`/up/%[1]d.jpg">b</a>`, 10))
	s.page("/photo/*", "a page")
	cdn.page("/up/*", "not found")
	last := cdn.photo("/up/9.jpg", "reef")
	b.options.MaxPages, b.options.Settings.Scope = 5, "host"
	b.crawl(s.home())
	s.wantRequests(map[string]int{"/photo/": 4})
	if b.record(last).ID == 0 {
		t.Error("pages that say \"not found\" have cost a real picture")
	}
}

func TestASeedThatRefreshesExtendsTheScope(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	old, moved := b.site(), b.site()
	old.page("/", `<meta http-equiv=refresh content="0; url=`+moved.URL+`/people/john.doe">`)
	moved.page("/people/john.doe", `<a href=/people/john.doe/a>own</a><a href=/people/jane>other</a>`)
	b.options.Settings.Scope = "prefix"
	b.crawl(old.home())
	moved.wantRequests(map[string]int{"/people/john.doe/a": 1, "/people/jane": 0})
}
