package decode

import (
	"errors"
	"fmt"
	"io"
)

// A Kind is a class of refusal, as a stable snake_case word.
type Kind string

// The kinds of refusal.
const (
	NotImage    Kind = "not_image"
	Unsupported Kind = "unsupported"
	Damaged     Kind = "damaged"
	TooLarge    Kind = "too_large"
)

// An Error says why a file cannot be read.
type Error struct {
	Kind   Kind
	Detail string
}

func (e *Error) Error() string { return string(e.Kind) + ": " + e.Detail }

var errCutOff = damaged("the file is cut off")

func damaged(detail string) error { return &Error{Damaged, detail} }

func unsupported(what string) error { return &Error{Unsupported, what} }

func tooLarge(format string, args ...any) error {
	return &Error{TooLarge, fmt.Sprintf(format, args...)}
}

// classify turns a decoder's error into an *Error.
func classify(err error) error {
	if _, classified := errors.AsType[*Error](err); classified {
		return err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errCutOff
	}
	return damaged(err.Error())
}
