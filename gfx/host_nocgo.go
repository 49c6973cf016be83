//go:build !cgo

package gfx

import "errors"

func openHost(*Window, Config) (host, error) {
	return nil, errors.New("this program was built without cgo, so it cannot open a window; " +
		"install a C compiler and build it with CGO_ENABLED=1")
}
