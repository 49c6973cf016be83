//go:build cgo

package gfx

import (
	"errors"
	"io"
	"log"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// guard runs calls to GLFW, whose binding logs the system's complaints, carries
// on, and panics at the next call. If they fail, the error is the first cause.
func guard(calls func() error) (err error) {
	filter := &complaintFilter{rest: log.Writer()}
	log.SetOutput(filter)
	defer func() {
		log.SetOutput(filter.rest)
		failure := recover()
		if failure == nil {
			return
		}
		if filter.first != "" {
			err = errors.New(filter.first)
		} else if refusal, ok := failure.(*glfw.Error); ok {
			err = refusal
		} else {
			panic(failure)
		}
	}()
	return calls()
}

// complaintFilter takes GLFW's lines out of the log, and passes on the rest.
type complaintFilter struct {
	rest  io.Writer
	first string
}

func (f *complaintFilter) Write(line []byte) (int, error) {
	_, complaint, found := strings.Cut(string(line), "PlatformError: ")
	if !found {
		return f.rest.Write(line)
	}
	if f.first == "" {
		f.first = strings.TrimSpace(complaint)
	}
	return len(line), nil
}
