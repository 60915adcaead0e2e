package warc

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"bowerbird/internal/weburl"
)

// An Exchange is a request and its answer.
type Exchange struct {
	URL     string // canonical
	At      time.Time
	Request http.Header
	Response
}

// Info returns the record with which an archive, or a part appended to one, starts.
func Info(software string, at time.Time, compress bool) []byte {
	fields := "software: " + software + "\r\nformat: WARC File Format 1.1\r\nrobots: obey\r\n"
	return encode("warcinfo", newID(), at, "Content-Type: application/warc-fields\r\n", []byte(fields), compress)
}

// Encode returns an exchange's records, each a gzip member if compress is set.
// The body is recorded as it was after decoding, and the headers say so.
func Encode(x Exchange, compress bool) []byte {
	var request, response bytes.Buffer
	fmt.Fprintf(&request, "GET %s HTTP/1.1\r\nHost: %s\r\n", weburl.Target(x.URL), weburl.Host(x.URL))
	writeHeader(&request, x.Request)

	header := x.Header.Clone()
	header.Set("Content-Length", strconv.Itoa(len(x.Body)))
	fmt.Fprintf(&response, "HTTP/1.1 %d %s\r\n", x.Status, http.StatusText(x.Status))
	writeHeader(&response, header)
	response.Write(x.Body)

	id, target := newID(), "WARC-Target-URI: "+x.URL+"\r\n"
	fields := target + "Content-Type: application/http;msgtype=response\r\nWARC-Payload-Digest: " + digest(x.Body) + "\r\n"
	if x.Truncated {
		fields += "WARC-Truncated: length\r\n"
	}
	records := encode("response", id, x.At, fields, response.Bytes(), compress)
	fields = target + "Content-Type: application/http;msgtype=request\r\nWARC-Concurrent-To: " + id + "\r\n"
	return append(records, encode("request", newID(), x.At, fields, request.Bytes(), compress)...)
}

func writeHeader(to *bytes.Buffer, header http.Header) {
	_ = header.Write(to) // writing to memory cannot fail
	to.WriteString("\r\n")
}

func encode(kind, id string, at time.Time, fields string, block []byte, compress bool) []byte {
	var record bytes.Buffer
	var out io.Writer = &record
	var deflater *gzip.Writer
	if compress {
		deflater, _ = gzip.NewWriterLevel(&record, gzip.BestSpeed) // most of an archive is pictures
		out = deflater
	}
	fmt.Fprintf(out, "WARC/1.1\r\nWARC-Type: %s\r\nWARC-Record-ID: %s\r\nWARC-Date: %s\r\n%sWARC-Block-Digest: %s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n",
		kind, id, at.UTC().Format(time.RFC3339), fields, digest(block), len(block), block)
	if compress {
		_ = deflater.Close()
	}
	return record.Bytes()
}

// newID returns a version 4 UUID, as a URI.
func newID() string {
	var b [16]byte
	rand.Read(b[:])
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("<urn:uuid:%x-%x-%x-%x-%x>", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
