//go:build unix

package loop_test

import (
	"fmt"
	"slices"
	"syscall"
	"testing"
	"time"
)

// BenchmarkLimiter measures the real limiter: the rate it reaches, how late it
// wakes, and the share of a core that it takes.
func BenchmarkLimiter(b *testing.B) {
	for _, rate := range []float64{60, 144, 240} {
		b.Run(fmt.Sprint(rate), func(b *testing.B) {
			var late []time.Duration
			limiter := newLimiter(b, rate, nil)
			start, startCPU := time.Now(), cpuTime(b)
			for b.Loop() {
				late = append(late, limiter.Wait())
			}
			seconds := time.Since(start).Seconds()
			slices.Sort(late)
			b.ReportMetric(float64(len(late))/seconds, "frames/s")
			b.ReportMetric(late[len(late)*99/100].Seconds()*1e3, "p99-late-ms")
			b.ReportMetric(100*(cpuTime(b)-startCPU).Seconds()/seconds, "%core")
		})
	}
}

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
