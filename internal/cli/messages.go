package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// logInterval is the least time between status lines that cannot be overwritten.
const logInterval = 5 * time.Second

// messages writes to stderr. A status is one live line on a terminal, and an
// occasional plain line elsewhere. It is safe for concurrent use.
type messages struct {
	w        io.Writer
	terminal *os.File // nil if w is none

	mu       sync.Mutex
	live     bool // a status is on the screen
	loggedAt time.Time
}

func newMessages(w io.Writer) *messages {
	m := &messages{w: w, loggedAt: time.Now()}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		m.terminal = file
	}
	return m
}

const eraseLine = "\r\x1b[K"

// say writes a message that stays.
func (m *messages) say(format string, args ...any) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
	fmt.Fprintln(m.w, printable(fmt.Sprintf(format, args...)))
}

// status shows how far a long job has come.
func (m *messages) status(format string, args ...any) {
	m.mu.Lock()
	defer m.mu.Unlock()
	line := printable(fmt.Sprintf(format, args...))
	if m.terminal != nil {
		if columns, _, err := term.GetSize(int(m.terminal.Fd())); err == nil && columns > 1 {
			line = shorten(line, columns-1) // a line that wraps cannot be erased
		}
		m.live = true
		fmt.Fprint(m.w, eraseLine+line)
	} else if time.Since(m.loggedAt) >= logInterval {
		m.loggedAt = time.Now()
		fmt.Fprintln(m.w, m.loggedAt.Format(time.DateTime), line)
	}
}

// endStatus makes way for results.
func (m *messages) endStatus() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
}

func (m *messages) erase() {
	if m.live {
		m.live = false
		fmt.Fprint(m.w, eraseLine)
	}
}

// logger returns a logger whose records are said as plain sentences.
func (m *messages) logger() *slog.Logger { return slog.New(sentences{m}) }

type sentences struct{ to *messages }

func (s sentences) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }
func (s sentences) WithAttrs([]slog.Attr) slog.Handler               { return s }
func (s sentences) WithGroup(string) slog.Handler                    { return s }

func (s sentences) Handle(_ context.Context, r slog.Record) error {
	line := r.Message
	r.Attrs(func(attr slog.Attr) bool {
		line += " " + attr.String()
		return true
	})
	s.to.say("%s", line)
	return nil
}
