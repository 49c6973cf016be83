package amd64

import (
	"github.com/cubes/cubes/cmd/tools/lanes/asm"
	"github.com/cubes/cubes/cmd/tools/lanes/ir"
	"github.com/cubes/cubes/cmd/tools/lanes/schedule"
)

func (s *speller) compute(step schedule.Step) {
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

// mnemonics is never written.
var mnemonics = map[ir.Op]string{
	ir.Add: "VADDPS", ir.Sub: "VSUBPS", ir.Mul: "VMULPS", ir.Div: "VDIVPS", ir.Sqrt: "VSQRTPS",
	ir.Min: "VMINPS", ir.Max: "VMAXPS",
	ir.Equal: "VCMPPS $0,", ir.Less: "VCMPPS $1,", ir.LessEqual: "VCMPPS $2,",
	ir.ToFloat: "VCVTDQ2PS", ir.ToInt: "VCVTTPS2DQ",
	ir.IntAdd: "VPADDD", ir.IntSub: "VPSUBD", ir.IntMul: "VPMULLD",
	ir.IntGreater: "VPCMPGTD", ir.IntEqual: "VPCMPEQD",
	ir.ShiftLeft: "VPSLLD", ir.ShiftRight: "VPSRLD", ir.ShiftRightSigned: "VPSRAD",
	ir.And: "VANDPS", ir.AndNot: "VANDNPS", ir.Or: "VORPS", ir.Xor: "VXORPS",
	ir.ZipLow: "VUNPCKLPS", ir.ZipHigh: "VUNPCKHPS", ir.PairsLow: "VSHUFPS $0x44,", ir.PairsHigh: "VSHUFPS $0xee,",
}

func memoryArg(op ir.Op) int {
	switch op {
	case ir.Sqrt, ir.ToFloat, ir.ToInt:
		return 0
	case ir.ShiftLeft, ir.ShiftRight, ir.ShiftRightSigned:
		return -1
	default:
		if op == ir.Select || mnemonics[op] != "" {
			return 1
		}
		return -1
	}
}
