package ui_test

import (
	"net/url"
	"slices"
	"testing"
)

func TestSeedsMayBePartedByCommas(t *testing.T) {
	c := serve(t)
	c.createReefs("http://127.0.0.1:1/a,http://127.0.0.1:1/b，http://127.0.0.1:1/c,d?of=x,http://127.0.0.1:1/")
	if seeds := c.report().Seeds; len(seeds) != 3 {
		t.Errorf("the seeds are %q", seeds)
	}
}

func TestASeedWithAnAddressInItsPathCanBeRemoved(t *testing.T) {
	const seed = "http://127.0.0.1:1/w_300,http://127.0.0.1:1/reef.jpg"
	c := serve(t)
	c.createReefs()
	if status, said := c.command("seeds", "add", "reefs", seed); status != 0 || !slices.Equal(c.report().Seeds, []string{seed}) {
		t.Fatalf("adding it gave %d and %q: %s", status, c.report().Seeds, said)
	}
	c.must("DELETE "+reefs+"/seeds?url="+url.QueryEscape(seed), nil)
	if seeds := c.report().Seeds; len(seeds) > 0 {
		t.Errorf("the seeds are %q", seeds)
	}
}
