package amd64

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/cubes/cubes/cmd/tools/lanes/asm"
	"github.com/cubes/cubes/cmd/tools/lanes/ir"
	"github.com/cubes/cubes/cmd/tools/lanes/schedule"
)

// addresses remembers what the general registers hold.
type addresses struct {
	slice *ir.Param
	lanes [ir.Lanes]location
}

// location identifies the distance from a slice to a lane's record.
type location struct {
	index  *ir.Node
	size   int
	mask   *ir.Node  // set if masked-off lanes were sent to the scratch record,
	within *ir.Param // whose distance depends on the slice
}

// unit returns the bytes in which distances within a slice are counted, so
// that 32 bits span 16 GiB or more.
func unit(param *ir.Param) int {
	if param.Size%8 == 0 {
		return 8
	}
	return 4
}

func (s *speller) useSlice(param *ir.Param) {
	if s.slice != param {
		s.slice = param
		s.Emit("MOVQ %s, %s", asm.Argument(s.Kernel, param), records)
	}
}

func (s *speller) distance(param *ir.Param, index, to string) {
	if param.Size == unit(param) {
		s.Emit("MOVL %s, %s", index, to)
	} else {
		s.Emit("IMUL3L $%d, %s, %s", param.Size/unit(param), index, to)
	}
}

func recordField(param *ir.Param, distance string, offset int) string {
	return fmt.Sprintf("%d(%s)(%s*%d)", offset, records, distance, unit(param))
}

const half = ir.Lanes / 2

// field returns the operand for one lane of a gather or scatter.
func (s *speller) field(step schedule.Step, lane int) string {
	n := step.Node
	s.useSlice(n.Param)
	plain := location{index: n.Args[0], size: n.Param.Size}
	if n.Op.Scatters() && !n.Args[1].Is(ir.Ones) {
		s.locateMasked(step, plain)
	} else {
		s.locate(step, lane, plain)
	}
	return recordField(n.Param, laneRegister(lane), n.Offset)
}

func laneRegister(lane int) string { return fmt.Sprint("R", 8+lane) }

func (s *speller) locate(step schedule.Step, lane int, plain location) {
	if s.lanes[lane] != plain {
		s.lanes[lane] = plain
		s.distance(step.Node.Param, s.word(step.Args[0], lane), laneRegister(lane))
	}
}

// locateMasked locates every lane, and sends those that are masked off to the scratch
// record. Most often there are none.
func (s *speller) locateMasked(step schedule.Step, plain location) {
	n, mask, masked := step.Node, step.Args[1], plain
	if masked.mask, masked.within = n.Args[1], n.Param; !slices.ContainsFunc(s.lanes[:], func(at location) bool { return at != masked }) {
		return
	}
	for lane := range ir.Lanes {
		s.locate(step, lane, plain)
		s.lanes[lane] = masked
	}
	located := fmt.Sprint("located", s.Len())
	s.Emit("MOVQ %s, %s", s.word(mask, 0), nowhere)
	for lane := 2; lane < ir.Lanes; lane += 2 {
		s.Emit("ANDQ %s, %s", s.word(mask, lane), nowhere)
	}
	s.Emit("INCQ %s", nowhere)
	s.Emit("JEQ %s", located)
	s.Emit("LEAQ %s, %s", s.local(scratchAt), nowhere)
	s.Emit("SUBQ %s, %s", records, nowhere)
	s.Emit("SARQ $%d, %s", bits.TrailingZeros(uint(unit(n.Param))), nowhere)
	for lane := range ir.Lanes {
		s.Emit("CMPL %s, $0", s.word(mask, lane))
		s.Emit("CMOVQEQ %s, %s", nowhere, laneRegister(lane))
	}
	s.Label(located)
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
