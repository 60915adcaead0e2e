package ui_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"bowerbird/internal/cli"
)

// A console is `bowerbird serve`, run in this process, and a client for it.
type console struct {
	t        testing.TB
	url, dir string
	stop     func() // returns when the command has
	client   *http.Client
}

func serve(t testing.TB, flags ...string) *console { return serveIn(t, t.TempDir(), flags...) }

func serveIn(t testing.TB, dir string, flags ...string) *console {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	output, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		args := []string{"serve", "--dir", dir, "--addr", "127.0.0.1:0", "--delay", "0", "--timeout", "10m"}
		exited <- cli.Run(ctx, append(args, flags...), stdout, stderrOf{t})
		stdout.Close()
	}()
	c := &console{t: t, dir: dir, client: &http.Client{
		Transport:     &http.Transport{MaxIdleConnsPerHost: 64},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	c.stop = sync.OnceFunc(func() {
		c.client.CloseIdleConnections()
		cancel()
		if status := <-exited; status != 0 {
			t.Errorf("serve exited with status %d", status)
		}
	})
	t.Cleanup(c.stop)
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("serve printed no URL: %v", err)
	}
	c.url = strings.TrimSpace(line)
	return c
}

// stderrOf fails a test for any failure that the console logs.
type stderrOf struct{ t testing.TB }

func (s stderrOf) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("failed:")) || bytes.HasPrefix(line, []byte("bowerbird:")) || bytes.Contains(line, []byte("panic")) {
		s.t.Errorf("the console said: %s", line)
	}
	return len(line), nil
}

type (
	object = map[string]any
	// A form's values are strings or files.
	form map[string]any
	file struct {
		name string
		data []byte
	}
)

func (f form) encode() (body []byte, contentType string) {
	var buffer bytes.Buffer
	w := multipart.NewWriter(&buffer)
	for field, value := range f {
		if text, isText := value.(string); isText {
			_ = w.WriteField(field, text) // a buffer cannot fail
			continue
		}
		for _, file := range value.([]file) {
			part, _ := w.CreateFormFile(field, file.name)
			_, _ = part.Write(file.data)
		}
	}
	w.Close()
	return buffer.Bytes(), w.FormDataContentType()
}

type answer struct {
	status int
	header http.Header
	body   string
}

// try sends a request, such as "GET /". Its body is a form, raw text, a value
// for JSON or nil; its headers are names and values in turn.
func (c *console) try(request string, body any, headers ...string) (answer, error) {
	method, path, _ := strings.Cut(request, " ")
	var data []byte
	switch body := body.(type) {
	case nil:
	case string:
		data = []byte(body)
	case form:
		var contentType string
		data, contentType = body.encode()
		headers = append(headers, "Content-Type", contentType)
	default:
		data, _ = json.Marshal(body)
	}
	r, err := http.NewRequest(method, c.url+path, bytes.NewReader(data))
	if err != nil {
		return answer{}, err
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := c.client.Do(r)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	data, err = io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header, string(data)}, err
}

// send is try for an answer that must come, and must agree with openapi.json.
func (c *console) send(request string, body any, headers ...string) answer {
	c.t.Helper()
	a, err := c.try(request, body, headers...)
	if err != nil {
		c.t.Fatalf("%s: %v", request, err)
	}
	for _, problem := range disagreements(request, a) {
		c.t.Errorf("%s disagrees with openapi.json: %s", request, problem)
	}
	return a
}

// must is send for a request that must succeed.
func (c *console) must(request string, body any) answer {
	c.t.Helper()
	a := c.send(request, body)
	if a.status >= http.StatusMultipleChoices {
		c.t.Fatalf("%s: status %d: %.500s", request, a.status, a.body)
	}
	return a
}

// refuses checks the status and the reason with which a request is refused.
func (c *console) refuses(request string, body any, status int, reason string, headers ...string) {
	c.t.Helper()
	if a := c.send(request, body, headers...); a.status != status || !strings.Contains(a.body, reason) {
		c.t.Errorf("%s: got %d %.300s, want %d with %q", request, a.status, a.body, status, reason)
	}
}

func call[T any](c *console, request string, body any) (result T) {
	c.t.Helper()
	if err := json.Unmarshal([]byte(c.must(request, body).body), &result); err != nil {
		c.t.Fatalf("%s: %v", request, err)
	}
	return result
}

func get[T any](c *console, format string, args ...any) T {
	c.t.Helper()
	return call[T](c, "GET "+fmt.Sprintf(format, args...), nil)
}

// eventually waits for a condition. Its deadline only keeps a failure from hanging.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
