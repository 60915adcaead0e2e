package features

import (
	"errors"
	"fmt"

	"bowerbird/features/internal/decode"
)

// A Rejection is the error for any picture that is refused. The same bytes and
// options are always refused again, so there is no point in retrying.
type Rejection struct {
	// Reason is a stable word. For junk it is small_file, small_picture,
	// banner, flat or gif; otherwise not_image, unsupported, damaged or too_large.
	Reason string
	// Junk is true when the JunkFilter refused the picture.
	Junk bool
	// Detail gives the particulars, such as the name of an unsupported format.
	Detail string
}

// Error describes the rejection to a user.
func (r *Rejection) Error() string {
	summary, known := summaries[r.Reason]
	if !known {
		summary = fmt.Sprintf("the picture was refused as %s", r.Reason)
	}
	if r.Detail == "" {
		return summary
	}
	return summary + ": " + r.Detail
}

var summaries = map[string]string{
	"small_file":    "the file is too small to be a useful picture",
	"small_picture": "the picture is too small",
	"banner":        "the picture is shaped like a banner",
	"flat":          "the picture is a flat graphic",
	"gif":           "GIFs are filtered out",
	"not_image":     "the file is not an image",
	"unsupported":   "the image format is not supported",
	"damaged":       "the picture is damaged",
	"too_large":     "the picture is too large",
}

// asRejection turns a decoding error into a Rejection and leaves others alone.
func asRejection(err error) error {
	if refusal, ok := errors.AsType[*decode.Error](err); ok {
		return &Rejection{Reason: string(refusal.Kind), Detail: refusal.Detail}
	}
	return err
}

// rejectPanic, when deferred, blames a decoder's panic on the file, so that one
// bad picture never ends the process.
func rejectPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = &Rejection{Reason: string(decode.Damaged), Detail: fmt.Sprintf("decoding failed: %v", cause)}
	}
}
