package loop

import (
	"syscall"
	"time"
)

// spinTime covers the usual lateness of sleep.
const spinTime = 250 * time.Microsecond

// sleep asks the kernel directly, because on Linux the runtime's timers wait
// in whole milliseconds.
func sleep(d time.Duration) {
	span := syscall.NsecToTimespec(int64(d))
	_ = syscall.Nanosleep(&span, nil) // A signal cuts it short; the caller tries again.
}
