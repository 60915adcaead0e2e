package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

// patience is how long a server may stay silent. A mirror may first have to
// fetch the file itself.
const patience = 5 * time.Minute

var (
	errSilent = errors.New("the server stopped answering")
	errStale  = errors.New("the server's file does not continue the part that is here")
)

// Download stores f at path. Only one download to a path may run at a time.
func (c Client) Download(ctx context.Context, f File, path string) error {
	source, err := c.url(f)
	if err != nil {
		return err
	}
	part, err := openPartial(path)
	if err != nil {
		return err
	}
	defer part.file.Close()
	d := download{client: c, file: f, part: part, exchange: exchange{origin: source, token: c.Token}}
	if err = d.complete(ctx); err == nil {
		err = part.finish(cmp.Or(f.SHA256, d.exchange.linked))
	}
	if err != nil {
		return fmt.Errorf("download %s: %w", source.Redacted(), err)
	}
	return nil
}

type download struct {
	client   Client
	file     File
	part     *partial
	exchange exchange

	total    int64
	watchdog *time.Timer
}

// complete asks again for as long as that gets it further than ever before.
func (d *download) complete(ctx context.Context) error {
	for {
		before := d.part.size
		err := d.attempt(ctx)
		if errors.Is(err, errStale) && before > 0 {
			if err = d.part.restart(""); err == nil {
				err = d.attempt(ctx)
			}
		}
		if err == nil || ctx.Err() != nil || d.part.size <= before {
			return err
		}
	}
}

func (d *download) attempt(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	d.watchdog = time.AfterFunc(patience, func() { cancel(errSilent) })
	defer d.watchdog.Stop()

	response, err := d.request(ctx)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if err := d.accept(response); err != nil {
		return err
	}
	if d.total = response.ContentLength; d.total >= 0 {
		d.total += d.part.size
	}
	_, err = io.Copy(d, response.Body)
	return err
}

func (d *download) request(ctx context.Context) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.exchange.origin.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "bowerbird")
	request.Header.Set("Accept-Encoding", "identity") // ranges count the file's own bytes
	// Without an ETag or a hash, nothing would show that two versions were joined.
	if d.part.size > 0 && (d.part.etag != "" || d.file.SHA256 != "") {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", d.part.size))
	}
	response, err := (&http.Client{Transport: &d.exchange}).Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, failure.Err // its URL may be a long, signed one
	}
	return response, err
}

// accept readies the part for the response's body.
func (d *download) accept(r *http.Response) error {
	switch r.StatusCode {
	case http.StatusOK:
		return d.part.restart(r.Header.Get("Etag"))
	case http.StatusPartialContent:
		var start int64
		_, err := fmt.Sscanf(r.Header.Get("Content-Range"), "bytes %d-", &start)
		if err != nil || start != d.part.size || r.Header.Get("Etag") != d.part.etag {
			return errStale
		}
		return nil
	case http.StatusRequestedRangeNotSatisfiable:
		return errStale
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound:
		return fmt.Errorf("status %d: %w", r.StatusCode, ErrUnavailable)
	default:
		return fmt.Errorf("status %d: try again later", r.StatusCode)
	}
}

// Write takes the next bytes of the body.
func (d *download) Write(p []byte) (int, error) {
	d.watchdog.Reset(patience)
	n, err := d.part.file.Write(p)
	d.part.size += int64(n)
	if d.client.Progress != nil {
		d.client.Progress(d.file.Name, d.part.size, d.total)
	}
	return n, err
}
