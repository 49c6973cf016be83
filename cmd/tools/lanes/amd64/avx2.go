package amd64

import (
	"github.com/cubes/cubes/cmd/tools/lanes/asm"
	"github.com/cubes/cubes/cmd/tools/lanes/ir"
	"github.com/cubes/cubes/cmd/tools/lanes/schedule"
)

const avx2Registers = 16

type avx2 struct{ *speller }

// AssembleAVX2 returns the body of a file that defines the kernel's name + suffix.
func AssembleAVX2(kernel *ir.Kernel, suffix string) string {
	return assemble(kernel, suffix, avx2Registers, func(s *speller) { s.set, s.constantWidth = avx2{s}, width })
}

func (avx2) begin([]schedule.Step) {}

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
