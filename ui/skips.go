package ui

import (
	"fmt"

	"bowerbird/ui/internal/locale"
)

// A skip is an uploaded file that is no readable picture.
type skip struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
	cause  error
}

type skips []skip

func (s *skips) add(name string, err error) { *s = append(*s, skip{name, err.Error(), err}) }

// in returns the skips with their reasons in a language. It is never nil.
func (s skips) in(l *locale.Language) skips {
	worded := skips{}
	for _, skipped := range s {
		worded = append(worded, skip{skipped.Name, l.Message(skipped.Reason), skipped.cause})
	}
	return worded
}

// refusal is the answer to an upload of which nothing could be used.
func (s skips) refusal() error {
	return unusable{fmt.Errorf("cannot read %s: %w", s[0].Name, s[0].cause), s}
}

// unusable is an error whose answer lists the skipped files.
type unusable struct {
	error
	skipped skips
}

func (u unusable) Unwrap() error { return u.error }
