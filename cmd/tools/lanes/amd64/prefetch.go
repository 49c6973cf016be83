package amd64

import (
	"fmt"
	"slices"

	"github.com/cubes/cubes/cmd/tools/lanes/ir"
	"github.com/cubes/cubes/cmd/tools/lanes/schedule"
)

// smallBatch is the size in bytes up to which the processor's own prefetcher
// keeps up. In a larger batch, fields are used too far out of order.
const smallBatch = 512

// prefetching spells a loop over count batches, and among its steps asks for
// the memory that the next turn of the loop will use. What lies beyond a guard
// is asked for only by a turn that gets there itself.
func (s *speller) prefetching(steps []schedule.Step, count int) {
	s.Emit("LEAQ %d(%s), %s", (2*count-1)*s.BatchSize, batch, ahead)
	// The last turn asks for what the next call will most likely begin with, unless it
	// would have to read indices there.
	if len(schedule.RecordsUsed(steps)) > 0 {
		s.Emit("CMPQ %s, %s", ahead, s.local(lastBatchAt))
		s.Emit("CMOVQHI %s, %s", s.local(lastBatchAt), ahead)
	}
	for len(steps) > 0 {
		end := 1 + slices.IndexFunc(steps, func(step schedule.Step) bool { return step.Node != nil && step.Node.Op == ir.Guard })
		if end == 0 {
			end = len(steps)
		}
		s.spread(steps[:end], s.requests(steps[:end], -(count-1)*s.BatchSize))
		steps = steps[end:]
	}
}

// spread spaces requests evenly, since a burst would fill the queue of misses
// and stall the arithmetic.
func (s *speller) spread(steps []schedule.Step, requests []func()) {
	made := 0
	for i, step := range steps {
		for ; made*len(steps) < (i+1)*len(requests); made++ {
			requests[made]()
		}
		s.step(step)
	}
}

// requests prefetches for steps as if the batch were at origin from ahead.
func (s *speller) requests(steps []schedule.Step, origin int) []func() {
	var requests []func()
	for _, r := range schedule.RecordsUsed(steps) {
		for lane := range ir.Lanes {
			requests = append(requests, func() {
				s.useSlice(r.Param)
				s.distance(r.Param, fmt.Sprintf("%d(%s)", origin+r.Index+lane*ir.Word, ahead), temporary)
				for _, offset := range r.Offsets {
					s.Emit("PREFETCHT0 %s", recordField(r.Param, temporary, offset))
				}
			})
		}
	}
	if s.BatchSize > smallBatch {
		for _, offset := range schedule.LinesUsed(steps) {
			requests = append(requests, func() { s.Emit("PREFETCHT0 %d(%s)", origin+offset, ahead) })
		}
	}
	return requests
}
