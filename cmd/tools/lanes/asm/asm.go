// Package asm holds what the Go assembly of every processor has in common.
package asm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubes/cubes/cmd/tools/lanes/ir"
)

// The first argument of every kernel.
const (
	Batches    = "batches_base+0(FP)"
	BatchCount = "batches_len+8(FP)"
)

const pointerSize, sliceSize = 8, 24

// Listing collects the text of one function.
type Listing struct {
	kernel    *ir.Kernel
	lines     []string
	constants []uint32
}

// NewListing starts the function of a kernel.
func NewListing(kernel *ir.Kernel) Listing { return Listing{kernel: kernel} }

// Emit adds an instruction.
func (l *Listing) Emit(format string, args ...any) {
	l.lines = append(l.lines, "\t"+fmt.Sprintf(format, args...))
}

// Label names the next instruction.
func (l *Listing) Label(name string) { l.lines = append(l.lines, "", name+":") }

// Len returns the number of lines so far.
func (l *Listing) Len() int { return len(l.lines) }

// Constant returns the position of a word among the constant vectors.
func (l *Listing) Constant(bits uint32) int {
	if !slices.Contains(l.constants, bits) {
		l.constants = append(l.constants, bits)
	}
	return slices.Index(l.constants, bits)
}

// ConstantAt returns the operand at a byte offset among the constant vectors.
func (l *Listing) ConstantAt(offset int) string {
	return fmt.Sprintf("%s<>+%d(SB)", l.kernel.Name, offset)
}

// Function returns the function and its constants, which are width bytes each.
func (l *Listing) Function(suffix string, frame, width int) string {
	var text strings.Builder
	for i, bits := range l.constants {
		for at := 0; at < width; at += pointerSize {
			fmt.Fprintf(&text, "DATA %s/8, $0x%08x%08x\n", l.ConstantAt(i*width+at), bits, bits)
		}
	}
	fmt.Fprintf(&text, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n\n", l.kernel.Name, max(len(l.constants), 1)*width)
	fmt.Fprintf(&text, "TEXT ·%s%s(SB), 0, $%d-%d\n", l.kernel.Name, suffix, frame, argumentBytes(l.kernel.Params))
	return text.String() + strings.Join(l.lines, "\n") + "\n"
}

// Argument returns the operand that holds a parameter's address.
func Argument(kernel *ir.Kernel, param *ir.Param) string {
	position := slices.Index(kernel.Params, param)
	name := ArgumentName(position)
	if param.Slice {
		name += "_base"
	}
	return fmt.Sprintf("%s+%d(FP)", name, argumentBytes(kernel.Params[:position]))
}

// ArgumentName names a parameter by its position, since the name in the source
// may be a register's.
func ArgumentName(position int) string { return fmt.Sprint("arg", position+1) }

func argumentBytes(params []*ir.Param) int {
	size := sliceSize
	for _, p := range params {
		if p.Slice {
			size += sliceSize
		} else {
			size += pointerSize
		}
	}
	return size
}

// Scratch returns how many bytes the masked-off lanes of a scatter need, to
// write in place of their records.
func Scratch(kernel *ir.Kernel) int {
	size := 0
	for _, n := range kernel.Nodes() {
		if n.Op.Scatters() && !n.Args[1].Is(ir.Ones) {
			size = max(size, n.Offset+n.Span())
		}
	}
	return (size + ir.Chunk - 1) &^ (ir.Chunk - 1)
}
