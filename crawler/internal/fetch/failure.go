package fetch

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/url"
	"syscall"
)

// The reasons for which an exchange fails.
const (
	Private    = "private_address"
	Timeout    = "timeout"
	NoSuchHost = "no_such_host"
	Refused    = "connection_refused"
	BadTLS     = "bad_certificate"
	CutShort   = "cut_short"
	Network    = "network"
)

// A Failure is an exchange that gave no complete answer.
type Failure struct {
	Reason string
	Detail string
}

func (f *Failure) Error() string { return f.Detail }

// Transient reports whether trying again soon may help.
func (f *Failure) Transient() bool {
	return f.Reason == Timeout || f.Reason == Refused || f.Reason == CutShort || f.Reason == Network
}

func classify(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // without the URL, which the caller has
	}
	reason := Network
	if dns, ok := errors.AsType[*net.DNSError](err); ok && dns.IsNotFound {
		reason = NoSuchHost
	} else if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		reason = BadTLS
	} else if errors.Is(err, syscall.ECONNREFUSED) {
		reason = Refused
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		reason = CutShort
	}
	return &Failure{reason, err.Error()}
}
