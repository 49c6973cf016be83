// Package jsonc reads JSON into structs the way people save it: with a
// byte-order mark, in UTF-16, with comments and trailing commas, with keys in
// any letter case and with 1.0 for a whole number. Anything else is an [Error]
// that names the line and the field.
package jsonc

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText returns all of r as UTF-8, or an error once it passes limit bytes.
func ReadText(r io.Reader, limit int64) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(text)) > limit {
		return nil, fmt.Errorf("larger than the limit of %d MiB", limit>>20)
	}
	return UTF8(text)
}

// UTF8 drops a byte-order mark, and converts text that it marks as UTF-16.
func UTF8(text []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	return text, err
}
