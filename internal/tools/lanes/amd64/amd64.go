// Package amd64 spells kernels in AVX2, eight lanes at a time.
package amd64

import (
	"fmt"

	"github.com/cubes/cubes/internal/tools/lanes/asm"
	"github.com/cubes/cubes/internal/tools/lanes/ir"
	"github.com/cubes/cubes/internal/tools/lanes/schedule"
)

const width = 32

// The roles of the general registers. R8 to R15 locate the lanes' records.
const (
	batch     = "DI"
	frame     = "SI" // aligned to a vector, which SP is not
	constants = "CX"
	records   = "BX" // the slice in use
	nowhere   = "DX" // the scratch record, measured from that slice
	temporary = "AX"
)

// After its spilled vectors, the frame holds these and the scratch record.
const (
	lastBatchAt = 0
	halfAt      = 16 // half of a vector that is being put together
	scratchAt   = 48 // rounding may move the record down by up to 7 bytes
)

// Assemble returns the body of a file that defines the kernel's name + suffix.
func Assemble(kernel *ir.Kernel, suffix string) string {
	machine := schedule.Machine{Registers: 16, Width: width, MemoryArg: memoryArg}
	p := schedule.Best(kernel, machine, func(p *schedule.Program) int { return spell(p).Len() })
	return spell(p).File(kernel, suffix, width+p.Frame+scratchAt+asm.Scratch(kernel), width)
}

type speller struct {
	asm.Listing
	*schedule.Program
	addresses
}

func spell(p *schedule.Program) *speller {
	s := &speller{Program: p}
	s.Emit("MOVQ %s, %s", asm.Batches, batch)
	s.Emit("MOVQ %s, %s", asm.BatchCount, temporary)
	s.Emit("SUBQ $1, %s", temporary)
	s.Emit("JLT done")
	s.Emit("LEAQ %s, %s", asm.Constants, constants)
	s.Emit("LEAQ %d(SP), %s", width-1, frame)
	s.Emit("ANDQ $-%d, %s", width, frame)
	s.Emit("IMUL3Q $%d, %s, %[2]s", p.BatchSize, temporary)
	s.Emit("ADDQ %s, %s", batch, temporary)
	s.Emit("MOVQ %s, %s", temporary, s.local(lastBatchAt))
	s.steps(p.Setup)

	s.Label("loop")
	s.prefetch()
	s.steps(p.Loop)

	s.Label("next")
	s.Emit("ADDQ $%d, %s", p.BatchSize, batch)
	s.Emit("CMPQ %s, %s", batch, s.local(lastBatchAt))
	s.Emit("JLS loop")
	s.Emit("VZEROUPPER")

	s.Label("done")
	s.Emit("RET")
	return s
}

func (s *speller) steps(steps []schedule.Step) {
	for _, step := range steps {
		switch n := step.Node; {
		case n == nil:
			s.Emit("VMOVUPS %s, %s", s.vector(step.Args[0]), s.vector(step.To))
		case n.Op.Gathers():
			s.gather(step)
		case n.Op.Scatters():
			s.scatter(step)
		default:
			s.compute(step)
		}
	}
}

func (s *speller) local(offset int) string { return fmt.Sprintf("%d(%s)", s.Frame+offset, frame) }

func (s *speller) vector(o schedule.Operand) string {
	if o.Space == schedule.Register {
		return fmt.Sprint("Y", o.At)
	}
	return s.word(o, 0)
}

// word returns one lane of a vector in memory.
func (s *speller) word(o schedule.Operand, lane int) string {
	base, offset := batch, o.At
	if o.Space == schedule.Frame {
		base = frame
	}
	if o.Space == schedule.Pool {
		base, offset = constants, s.Constant(uint32(o.At))*width
	}
	return fmt.Sprintf("%d(%s)", offset+lane*ir.Word, base)
}
