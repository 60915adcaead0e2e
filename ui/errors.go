package ui

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"bowerbird/features"
	"bowerbird/internal/curate"
	"bowerbird/internal/export"
	"bowerbird/internal/reason"
	"bowerbird/internal/schema"
	"bowerbird/internal/search"
	"bowerbird/store"
	"bowerbird/ui/internal/guard"
	"bowerbird/ui/internal/locale"
)

// A refusal is an error with the status that it is answered with.
type refusal struct {
	status int
	error
}

func (r refusal) Unwrap() error { return r.error }

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Errorf(format, args...)}
}

func badRequest(format string, args ...any) error {
	return refuse(http.StatusBadRequest, format, args...)
}

func statusOf(err error) int {
	if r, ok := errors.AsType[refusal](err); ok {
		return r.status
	}
	rejection, unreadable := errors.AsType[*features.Rejection](err)
	_, badInput := errors.AsType[curate.InputError](err)
	_, unavailable := errors.AsType[curate.UnavailableError](err)
	switch {
	case unreadable && reason.Code(rejection.Reason) == reason.TooLarge:
		return http.StatusRequestEntityTooLarge
	case unreadable, badInput, unavailable, errors.Is(err, search.ErrBadQuery), errors.Is(err, export.ErrBadOptions):
		return http.StatusBadRequest
	case errors.Is(err, guard.ErrToken):
		return http.StatusUnauthorized
	case errors.Is(err, guard.ErrHost), errors.Is(err, guard.ErrCrossOrigin):
		return http.StatusForbidden
	case errors.Is(err, store.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, store.ErrLastExample), errors.Is(err, store.ErrCrawling), errors.Is(err, export.ErrEmpty),
		errors.Is(err, schema.ErrNothingStays), errors.Is(err, schema.ErrNotUngrouped), errors.Is(err, schema.ErrNameTaken),
		errors.Is(err, schema.ErrTooManyTags):
		return http.StatusConflict
	case errors.Is(err, context.Canceled):
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

// explain returns an error's message without the prefix that only marks its kind.
func explain(err error) string {
	message := err.Error()
	for _, kind := range []error{search.ErrBadQuery, export.ErrBadOptions} {
		message = strings.TrimPrefix(message, kind.Error()+": ")
	}
	return message
}

// unlessRefusal drops an error that is the fault of the request.
func unlessRefusal(err error) error {
	if err != nil && statusOf(err) >= http.StatusInternalServerError {
		return err
	}
	return nil
}

// An errorAnswer is the API's answer to an error.
type errorAnswer struct {
	Error   string `json:"error"`
	Skipped skips  `json:"skipped,omitempty"`
}

func answerTo(l *locale.Language, err error) errorAnswer {
	u, _ := errors.AsType[unusable](err)
	return errorAnswer{l.Message(explain(err)), u.skipped.in(l)}
}

type errorPage struct {
	frame
	Status  int
	Message string
}

// fail answers with an error: as JSON under /api/, and elsewhere as a page.
func (c *console) fail(w http.ResponseWriter, r *http.Request, err error) {
	status := statusOf(err)
	if status == http.StatusInternalServerError {
		c.log.Error("a request failed:", "method", r.Method, "path", r.URL.Path, "error", err)
	}
	if strings.HasPrefix(r.URL.Path, "/api/") {
		err = writeJSON(w, status, answerTo(locale.Of(r), err))
	} else {
		err = render(w, r, errorPage{
			frame: frame{template: "error", status: status}, Status: status, Message: explain(err),
		})
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}
