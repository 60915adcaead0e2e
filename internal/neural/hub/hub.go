// Package hub downloads files from the Hugging Face Hub, or from a mirror of it.
//
// A file appears under its name only once it is whole and has the hash that is
// expected of it. Until then it is kept beside that name, and the next download
// goes on from there. The token is sent to the endpoint alone, never to a host
// that it redirects to, and is neither stored nor part of any error.
package hub

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
)

// DefaultEndpoint is the Hub itself.
const DefaultEndpoint = "https://huggingface.co"

// ErrUnavailable is returned for a file that does not exist or may not be read.
// The Hub does not always tell the two apart.
var ErrUnavailable = errors.New("no such file, or it needs a token that may read it (HF_TOKEN)")

// A Client downloads from one endpoint.
type Client struct {
	Endpoint string // "" is DefaultEndpoint
	Token    string

	// Progress, unless nil, is told how many bytes of a file are there. The
	// total is negative if it is unknown.
	Progress func(name string, done, total int64)
}

// A File is a file in a model's repository.
type File struct {
	Repository string // owner/name
	Revision   string // "" is main
	Name       string
	SHA256     string // "" takes the Hub's word for it
}

func (c Client) url(f File) (*url.URL, error) {
	endpoint, err := url.Parse(cmp.Or(c.Endpoint, DefaultEndpoint))
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "https" && endpoint.Scheme != "http" {
		return nil, fmt.Errorf("the endpoint (HF_ENDPOINT) must be a URL such as %s", DefaultEndpoint)
	}
	return endpoint.JoinPath(f.Repository, "resolve", cmp.Or(f.Revision, "main"), f.Name), nil
}

// An exchange carries one request and its redirects. It adds the token itself,
// because http.Client would pass it on to subdomains and to other ports.
type exchange struct {
	origin *url.URL
	token  string
	linked string // the SHA-256 that the Hub announces as it redirects to a large file
}

func (e *exchange) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme != e.origin.Scheme || r.URL.Host != e.origin.Host {
		return http.DefaultTransport.RoundTrip(r)
	}
	if e.token != "" {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+e.token)
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	if err == nil {
		e.linked = cmp.Or(sha256Pattern.FindString(response.Header.Get("X-Linked-Etag")), e.linked)
	}
	return response, err
}
