package amd64

import (
	"fmt"

	"github.com/cubes/cubes/internal/tools/lanes/asm"
	"github.com/cubes/cubes/internal/tools/lanes/ir"
	"github.com/cubes/cubes/internal/tools/lanes/schedule"
)

const half = ir.Lanes / 2

// addresses remembers what the general registers hold.
type addresses struct {
	slice      *ir.Param
	hasNowhere bool
	lanes      [ir.Lanes]location
}

// location identifies the distance from a slice to a lane's record.
type location struct {
	index  *ir.Node
	size   int
	mask   *ir.Node  // set if masked-off lanes were sent to the scratch record,
	within *ir.Param // whose distance depends on the slice
}

// scale returns the unit of distances within a slice. Counting in units and
// not in bytes lets 32 bits span 16 GiB or more.
func scale(param *ir.Param) (unit, log int) {
	if param.Size%8 == 0 {
		return 8, 3
	}
	return 4, 2
}

func (s *speller) useSlice(param *ir.Param) {
	if s.slice != param {
		s.slice, s.hasNowhere = param, false
		s.Emit("MOVQ %s, %s", asm.Argument(s.Kernel, param), records)
	}
}

func (s *speller) distance(param *ir.Param, index, to string) {
	if unit, _ := scale(param); param.Size == unit {
		s.Emit("MOVL %s, %s", index, to)
	} else {
		s.Emit("IMUL3L $%d, %s, %s", param.Size/unit, index, to)
	}
}

// field returns the operand for one lane of a gather or scatter.
func (s *speller) field(step schedule.Step, lane int) string {
	n, register := step.Node, fmt.Sprint("R", 8+lane)
	unit, log := scale(n.Param)
	s.useSlice(n.Param)
	plain := location{index: n.Args[0], size: n.Param.Size}
	want := plain
	if n.Op.Scatters() && !n.Args[1].Is(ir.Ones) {
		want.mask, want.within = n.Args[1], n.Param
	}
	if s.lanes[lane] != want && s.lanes[lane] != plain {
		s.distance(n.Param, s.word(step.Args[0], lane), register)
	}
	if s.lanes[lane] != want && want.mask != nil {
		if !s.hasNowhere {
			s.hasNowhere = true
			s.Emit("LEAQ %s, %s", s.local(scratchAt), nowhere)
			s.Emit("SUBQ %s, %s", records, nowhere)
			s.Emit("SARQ $%d, %s", log, nowhere)
		}
		s.Emit("CMPL %s, $0", s.word(step.Args[1], lane))
		s.Emit("CMOVQEQ %s, %s", nowhere, register)
	}
	s.lanes[lane] = want
	return fmt.Sprintf("%d(%s)(%s*%d)", n.Offset, records, register, unit)
}

func (s *speller) gather(step schedule.Step) {
	to, row := step.To.At, step.Node.Row
	if step.Node.Op == ir.GatherRow {
		s.Emit("VMOVUPS %s, X%d", s.field(step, row), to)
		s.Emit("VINSERTF128 $1, %s, Y%d, Y%[2]d", s.field(step, row+half), to)
		return
	}
	words := func(first int) {
		s.Emit("VMOVSS %s, X%d", s.field(step, first), to)
		for k := 1; k < half; k++ {
			s.Emit("VINSERTPS $%#x, %s, X%d, X%[3]d", k<<4, s.field(step, first+k), to)
		}
	}
	words(half)
	s.Emit("VMOVUPS X%d, %s", to, s.local(halfAt))
	words(0)
	s.Emit("VINSERTF128 $1, %s, Y%d, Y%[2]d", s.local(halfAt), to)
}

func (s *speller) scatter(step schedule.Step) {
	from, row := step.Args[2], step.Node.Row
	if step.Node.Op == ir.ScatterRow {
		s.Emit("VMOVUPS X%d, %s", from.At, s.field(step, row))
		s.Emit("VEXTRACTF128 $1, Y%d, %s", from.At, s.field(step, row+half))
		return
	}
	for lane := range ir.Lanes {
		s.Emit("MOVL %s, %s", s.word(from, lane), temporary)
		s.Emit("MOVL %s, %s", temporary, s.field(step, lane))
	}
}

// prefetch asks for the next batch's records. The last batch asks for its own.
func (s *speller) prefetch() {
	const ahead = "R8"
	for i, p := range s.Prefetches() {
		if i == 0 {
			s.Emit("LEAQ %d(%s), %s", s.BatchSize, batch, ahead)
			s.Emit("CMPQ %s, %s", ahead, s.local(lastBatchAt))
			s.Emit("CMOVQHI %s, %s", batch, ahead)
		}
		s.useSlice(p.Param)
		unit, _ := scale(p.Param)
		for lane := range ir.Lanes {
			s.distance(p.Param, fmt.Sprintf("%d(%s)", p.Index+lane*ir.Word, ahead), temporary)
			for _, offset := range p.Offsets {
				s.Emit("PREFETCHT0 %d(%s)(%s*%d)", offset, records, temporary, unit)
			}
		}
	}
}
