package crawler

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"bowerbird/crawler/internal/warc"
)

// A journal appends each fetch to the archive and the log, if there are any. Each
// entry is a single write, so it is safe for concurrent use.
type journal struct {
	archive, log *os.File
	compress     bool
}

func openJournal(o Options) (*journal, error) {
	j := &journal{compress: strings.HasSuffix(strings.ToLower(o.WARC), ".gz")}
	var err error
	if o.WARC != "" {
		if j.archive, err = appendTo(o.WARC, warc.Sniff); err != nil {
			return nil, fmt.Errorf("open the archive: %w", err)
		}
		_, err = j.archive.Write(warc.Info(o.product(), time.Now(), j.compress))
	}
	if o.FetchLog != "" && err == nil {
		if j.log, err = appendTo(o.FetchLog, logStart.Match); err != nil {
			err = fmt.Errorf("open the log: %w", err)
		}
	}
	if err != nil {
		return nil, errors.Join(err, j.close())
	}
	return j, nil
}

// appendTo opens a file that is new, empty or of the right kind, so that a
// crawl can go on with its own files but spoil no other.
func appendTo(path string, rightKind func(prefix []byte) bool) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	prefix := make([]byte, 32)
	if n, _ := file.ReadAt(prefix, 0); n > 0 && !rightKind(prefix[:n]) {
		return nil, errors.Join(fmt.Errorf("%s holds something else: name a new file", path), file.Close())
	}
	return file, nil
}

func (j *journal) close() (err error) {
	for _, file := range []*os.File{j.archive, j.log} {
		if file != nil {
			err = errors.Join(err, file.Close())
		}
	}
	return err
}

func (j *journal) write(t *task) error {
	if j.log != nil {
		if _, err := j.log.WriteString(logLine(t)); err != nil {
			return err
		}
	}
	r := t.result
	if j.archive == nil || r.Status == 0 {
		return nil
	}
	sent := http.Header{} // without the user's own headers, which may be secrets
	for _, name := range []string{"User-Agent", "Referer"} {
		if value := t.job.Header.Get(name); value != "" {
			sent.Set(name, value)
		}
	}
	_, err := j.archive.Write(warc.Encode(warc.Exchange{
		URL: t.job.URL, At: t.endedAt, Request: sent,
		Response: warc.Response{Status: r.Status, Header: r.Header, Body: r.Body, Truncated: r.Truncated},
	}, j.compress))
	return err
}

var (
	logStart  = regexp.MustCompile(`^\d{4}-\d\d-\d\dT`)
	mediaType = regexp.MustCompile(`^[a-z]+/[a-z0-9.+-]{1,80}`)
)

// logLine has time, status, size, URL, referrer, type and digest, with tabs between them.
func logLine(t *task) string {
	r, status, digest := t.result, strconv.Itoa(t.result.Status), "-"
	if r.Status == 0 {
		status = r.Failure.Reason
	} else {
		digest = "sha256:" + r.Digest
	}
	return strings.Join([]string{
		t.endedAt.UTC().Format("2006-01-02T15:04:05.000Z"), status, strconv.Itoa(r.Bytes), t.job.URL, cmp.Or(t.via, "-"),
		cmp.Or(mediaType.FindString(strings.ToLower(r.Header.Get("Content-Type"))), "-"), digest,
	}, "\t") + "\n"
}
