package loop

import (
	"syscall"
	"time"
	"unsafe"
)

// spinTime covers the usual lateness of sleep.
const spinTime = 250 * time.Microsecond

// timerSlop is how late the runtime's timers can be: on Linux they wait in
// whole milliseconds.
const timerSlop = 1500 * time.Microsecond

// sleep may return early, and the caller then tries again. The last stretch
// goes to the kernel behind the scheduler's back, because a system call that
// it knows of sets its monitor polling, at more cost than the spin.
func sleep(d time.Duration) {
	if d > timerSlop+time.Millisecond {
		time.Sleep(d - timerSlop)
		return
	}
	span := syscall.NsecToTimespec(int64(d))
	_, _, _ = syscall.RawSyscall(syscall.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&span)), 0, 0)
}
