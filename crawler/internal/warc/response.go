package warc

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// A Response is what a server answered, with its body decoded.
type Response struct {
	Status    int
	Header    http.Header
	Body      []byte
	Truncated bool // Body is only the start
}

// Response returns the answer that a record holds, or nil if it is of another kind.
func (r Record) Response() (*Response, error) {
	truncated := r.Header.Get("WARC-Truncated") != ""
	switch kind := strings.ToLower(r.Header.Get("WARC-Type")); {
	case !strings.HasPrefix(strings.ToLower(r.Target()), "http"):
		return nil, nil
	case kind == "resource":
		return &Response{http.StatusOK, http.Header{"Content-Type": {r.Header.Get("Content-Type")}}, r.Block, truncated}, nil
	case kind != "response":
		return nil, nil
	}
	response, err := parseResponse(r.Block)
	if err != nil && !truncated {
		return nil, fmt.Errorf("the record for %q: %w", r.Target(), err)
	}
	if response != nil {
		response.Truncated = response.Truncated || truncated
	}
	return response, nil
}

func parseResponse(block []byte) (*Response, error) {
	if rest, ok := bytes.CutPrefix(block, []byte("HTTP/2 ")); ok { // as archiving browsers write it
		block = append([]byte("HTTP/2.0 "), rest...)
	}
	message, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(block)), nil)
	if err != nil {
		return nil, err
	}
	defer message.Body.Close()
	var body io.Reader = message.Body
	switch encoding := strings.ToLower(message.Header.Get("Content-Encoding")); encoding {
	case "gzip", "x-gzip":
		body, err = gzip.NewReader(body)
	case "deflate":
		body, err = zlib.NewReader(body)
	case "br", "zstd":
		err = fmt.Errorf("its body is in the %s encoding, which is not supported", encoding)
	}
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(body, maxBlock))
	return &Response{message.StatusCode, message.Header, data, len(data) == maxBlock}, err
}
