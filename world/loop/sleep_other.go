//go:build !linux

package loop

import "time"

// spinTime covers the usual lateness of sleep.
const spinTime = 1200 * time.Microsecond

func sleep(d time.Duration) { time.Sleep(d) }
