// Package arm64 spells kernels in NEON, which takes a batch in two halves.
package arm64

import (
	"fmt"

	"github.com/cubes/cubes/cmd/tools/lanes/asm"
	"github.com/cubes/cubes/cmd/tools/lanes/ir"
	"github.com/cubes/cubes/cmd/tools/lanes/schedule"
)

const (
	width = 16
	lanes = width / ir.Word
	spare = 31 // the vector register that is never allocated
)

// The roles of the general registers. R10 to R17 point at the lanes' records.
const (
	batch     = "R0"
	half      = "R1" // the batch, moved along to the current lanes
	lastBatch = "R2"
	frame     = "R3"
	constants = "R4"
	records   = "R5" // the slice in use
	stride    = "R6" // the size of its records
	nowhere   = "R7" // the scratch record
	temporary = "R8"
	ahead     = "R9" // the lanes to prefetch for
)

// Assemble returns the body of a file that defines each kernel's name + suffix.
func Assemble(kernels []*ir.Kernel, suffix string) string {
	return asm.File(kernels, width, func(kernel *ir.Kernel, pool *asm.Constants) string {
		machine := schedule.Machine{Registers: spare, Width: width, MemoryArg: func(ir.Op) int { return -1 }}
		p := schedule.Best(kernel, machine, func(p *schedule.Program) int { return spell(p, pool).Len() })
		return spell(p, pool).Function(kernel, suffix, width+p.Frame+asm.Scratch(kernel))
	})
}

type speller struct {
	asm.Listing
	*schedule.Program
	addresses
}

func spell(p *schedule.Program, pool *asm.Constants) *speller {
	s := &speller{Listing: asm.Listing{Constants: pool}, Program: p}
	s.Emit("MOVD %s, %s", asm.Batches, batch)
	s.Emit("MOVD %s, %s", asm.BatchCount, lastBatch)
	s.Emit("CBZ %s, done", lastBatch)
	s.Emit("SUB $1, %s", lastBatch)
	s.Emit("MOVD $%d, %s", p.BatchSize, temporary)
	s.Emit("MADD %s, %s, %s, %[3]s", temporary, batch, lastBatch)
	s.Emit("MOVD $%s, %s", asm.ConstantAt(0), constants)
	s.Emit("ADD $%d, RSP, %s", width, frame) // past the saved link register
	s.Emit("ADD $%d, %s, %s", p.Frame, frame, nowhere)
	s.steps(p.Setup)

	s.Label("loop")
	s.Emit("MOVD %s, %s", batch, half)

	s.Label("lanes")
	s.prefetch()
	s.steps(p.Loop)

	s.Label("next")
	s.Emit("CMP %s, %s", batch, half)
	s.Emit("ADD $%d, %s", width, half)
	s.Emit("BEQ lanes")
	s.Emit("ADD $%d, %s", p.BatchSize, batch)
	s.Emit("CMP %s, %s", lastBatch, batch)
	s.Emit("BLS loop")

	s.Label("done")
	s.Emit("RET")
	return s
}

func (s *speller) steps(steps []schedule.Step) {
	for _, step := range steps {
		switch n := step.Node; {
		case n == nil:
			s.Emit("FMOVQ %s, %s", s.vector(step.Args[0]), s.vector(step.To))
		case n.Op.Gathers():
			s.gather(step)
		case n.Op.Scatters():
			s.scatter(step)
		default:
			s.compute(step)
		}
	}
}

func (s *speller) vector(o schedule.Operand) string {
	if o.Space == schedule.Register {
		return fmt.Sprint("F", o.At)
	}
	return s.word(o, 0)
}

// word returns one lane of a vector in memory.
func (s *speller) word(o schedule.Operand, lane int) string {
	base, offset := half, o.At
	if o.Space == schedule.Frame {
		base = frame
	}
	if o.Space == schedule.Pool {
		base, offset = constants, s.Constant(uint32(o.At))
	}
	return fmt.Sprintf("%d(%s)", offset+lane*ir.Word, base)
}
