package cli

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
)

func TestOnlyAnExposedConsoleGetsAMadeUpToken(t *testing.T) {
	loopback, everywhere := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 80}, &net.TCPAddr{IP: net.IPv6unspecified, Port: 80}
	if address, token := consoleURL(loopback, ""); address != "http://127.0.0.1:80" || token != "" {
		t.Errorf("on loopback: %s with the token %q", address, token)
	}
	if address, token := consoleURL(everywhere, ""); len(token) < 20 || address != "http://127.0.0.1:80/?token="+token {
		t.Errorf("on every address: %s with the token %q", address, token)
	}
	if address, token := consoleURL(everywhere, "given"); address != "http://127.0.0.1:80" || token != "given" {
		t.Errorf("with a given token: %s with the token %q", address, token)
	}
}

func TestServeNamesAnAddressThatItCannotUse(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for address, want := range map[string]int{"8080": exitBadUsage, taken.Addr().String(): exitFailed} {
		var said strings.Builder
		status := Run(t.Context(), []string{"serve", "--dir", t.TempDir(), "--addr", address}, io.Discard, &said)
		if status != want || !strings.Contains(said.String(), "--addr") {
			t.Errorf("%s: status %d, saying %q", address, status, said.String())
		}
	}
}

func TestTheDemoEndsInTheConsole(t *testing.T) {
	if testing.Short() {
		t.Skip("it crawls twice")
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	output, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		exited <- Run(ctx, []string{"demo", "--addr", "127.0.0.1:0"}, stdout, io.Discard)
		stdout.Close()
	}()
	lines := bufio.NewScanner(output)
	for !strings.HasPrefix(lines.Text(), "http://") {
		if !lines.Scan() {
			t.Fatal("the demo printed no URL")
		}
	}
	response, err := http.Get(lines.Text())
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(page), `class="tile"`) {
		t.Errorf("the first page shows no pictures: %v", err)
	}
	interrupt()
	if status := <-exited; status != exitDone {
		t.Errorf("it exited with %d", status)
	}
}
