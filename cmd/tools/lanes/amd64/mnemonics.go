package amd64

import "github.com/cubes/cubes/cmd/tools/lanes/ir"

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
