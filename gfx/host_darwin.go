//go:build cgo

package gfx

import "runtime"

// Cocoa serves the process's first thread alone, and only an init function can
// keep the main goroutine on it.
func init() { runtime.LockOSThread() }
