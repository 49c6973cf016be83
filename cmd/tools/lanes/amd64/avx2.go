package amd64

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/cubes/cubes/cmd/tools/lanes/asm"
	"github.com/cubes/cubes/cmd/tools/lanes/ir"
	"github.com/cubes/cubes/cmd/tools/lanes/schedule"
)

const half = ir.Lanes / 2

type avx2 struct{ *speller }

// AssembleAVX2 returns the body of a file that defines the kernel's name + suffix.
func AssembleAVX2(kernel *ir.Kernel, suffix string) string {
	machine := schedule.Machine{Registers: 16, Width: 32, Overlap: true, MemoryArg: memoryArg}
	return assemble(kernel, suffix, machine, func(s *speller) { s.set, s.constantWidth = avx2{s}, machine.Width })
}

func (avx2) begin([]schedule.Step) {}

func (s avx2) vector(o schedule.Operand) string {
	if o.Space == schedule.Register {
		return fmt.Sprint("Y", o.At)
	}
	return s.word(o, 0)
}

func (s avx2) move(from, to schedule.Operand) { s.Emit("VMOVUPS %s, %s", s.vector(from), s.vector(to)) }

func (s avx2) compute(step schedule.Step) {
	n := step.Node
	arg := func(i int) string { return s.vector(step.Args[i]) }
	if n.Op == ir.Guard {
		s.Emit("VTESTPS %s, %[1]s", arg(0))
		s.Emit("JEQ %s", s.skipTo)
		return
	}
	switch to := s.vector(step.To); n.Op {
	case ir.Shared:
		s.Emit("VBROADCASTSS %d(%s), %s", n.Offset, batch, to)
	case ir.Uniform:
		s.Emit("MOVQ %s, %s", asm.Argument(s.Kernel, n.Param), temporary)
		s.Emit("VBROADCASTSS %d(%s), %s", n.Offset, temporary, to)
	case ir.Select:
		s.Emit("VBLENDVPS %s, %s, %s, %s", arg(0), arg(1), arg(2), to)
	case ir.ShiftLeft, ir.ShiftRight, ir.ShiftRightSigned:
		s.Emit("%s $%d, %s, %s", mnemonics[n.Op], n.Bits, arg(0), to)
	case ir.Sqrt, ir.ToFloat, ir.ToInt:
		s.Emit("%s %s, %s", mnemonics[n.Op], arg(0), to)
	default:
		s.Emit("%s %s, %s, %s", mnemonics[n.Op], arg(1), arg(0), to)
	}
}

// field returns the operand for one lane of a gather or scatter.
func (s avx2) field(step schedule.Step, lane int) string {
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

func (s avx2) locate(step schedule.Step, lane int, plain location) {
	if s.lanes[lane] != plain {
		s.lanes[lane] = plain
		s.distance(step.Node.Param, s.word(step.Args[0], lane), laneRegister(lane))
	}
}

// locateMasked locates every lane, and sends those that are masked off to the scratch
// record. Most often there are none.
func (s avx2) locateMasked(step schedule.Step, plain location) {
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

func (s avx2) gather(step schedule.Step) {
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

func (s avx2) scatter(step schedule.Step) {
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
