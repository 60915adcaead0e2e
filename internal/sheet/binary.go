package sheet

import (
	"bytes"
	"errors"
	"fmt"
)

// ErrNotText is wrapped by the error for a file that is not plain text.
var ErrNotText = errors.New("not a text file")

// The files that people most often take for a list. The signatures are as they
// read once decoded, with U+FFFD for each byte that is not UTF-8.
var signatures = []struct{ prefix, advice string }{
	{"PK\x03\x04", "it is a workbook (.xlsx, .ods, .numbers) or another ZIP archive; save the sheet as CSV"},
	{"\ufffd\ufffd\x11\u0871", "it is an old Office file (.xls, .doc); save it as CSV or plain text"},
	{"\x1f\ufffd", "it is compressed with gzip; unpack it first"},
	{"%PDF-", "it is a PDF; copy the list into a plain text file"},
	{`{\rtf`, "it is rich text (.rtf); save it as plain text"},
}

func checkIsText(start []byte) error {
	for _, signature := range signatures {
		if bytes.HasPrefix(start, []byte(signature.prefix)) {
			return fmt.Errorf("%w: %s", ErrNotText, signature.advice)
		}
	}
	if bytes.IndexByte(start, 0) >= 0 {
		return fmt.Errorf("%w: it is binary, or UTF-16 without a byte order mark; save it as UTF-8 text or CSV", ErrNotText)
	}
	return nil
}
