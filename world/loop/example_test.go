package loop_test

import (
	"fmt"
	"log"
	"time"

	"github.com/cubes/cubes/world/loop"
)

// A ball moves 10 units a tick, 10 times a second, and is drawn evenly at 25
// frames a second. Leave out the manual clock to run in real time.
func Example() {
	clock := new(loop.ManualClock)
	config := loop.DefaultConfig()
	config.Period, config.Clock = loop.Hz(10), clock
	ticks, err := loop.New(config)
	if err != nil {
		log.Fatal(err)
	}
	frames, err := loop.NewLimiter(loop.Hz(25), clock)
	if err != nil {
		log.Fatal(err)
	}

	var before, after float32
	for range 7 {
		frames.Wait()
		frame := ticks.Frame(func() { before, after = after, after+10 })
		fmt.Printf("%d ticks, drawn at %.0f\n", frame.Ticks, before+(after-before)*frame.Fraction)
	}
	// Output:
	// 0 ticks, drawn at 0
	// 0 ticks, drawn at 0
	// 1 ticks, drawn at 3
	// 0 ticks, drawn at 7
	// 1 ticks, drawn at 11
	// 0 ticks, drawn at 15
	// 0 ticks, drawn at 19
}

func ExampleLimiter() {
	clock := new(loop.ManualClock)
	limiter, err := loop.NewLimiter(loop.Hz(50), clock)
	if err != nil {
		log.Fatal(err)
	}
	for _, work := range []int{5, 25, 5, 5} {
		limiter.Wait()
		fmt.Println("frame at", clock.Now())
		clock.Advance(time.Duration(work) * time.Millisecond)
	}
	// Output:
	// frame at 0s
	// frame at 20ms
	// frame at 45ms
	// frame at 60ms
}
