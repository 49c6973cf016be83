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
	*Constants
	lines []string
}

// Emit adds an instruction.
func (l *Listing) Emit(format string, args ...any) {
	l.lines = append(l.lines, "\t"+fmt.Sprintf(format, args...))
}

// Label names the next instruction.
func (l *Listing) Label(name string) { l.lines = append(l.lines, "", name+":") }

// Len returns the number of lines so far.
func (l *Listing) Len() int { return len(l.lines) }

// Function returns its text.
func (l *Listing) Function(kernel *ir.Kernel, suffix string, frame int) string {
	return fmt.Sprintf("TEXT ·%s%s(SB), 0, $%d-%d\n%s\n", kernel.Name, suffix, frame, argumentBytes(kernel.Params), strings.Join(l.lines, "\n"))
}

// File returns the text of the functions that spell writes, and of their constants.
func File(kernels []*ir.Kernel, width int, spell func(*ir.Kernel, *Constants) string) string {
	parts, constants := []string{"#include \"textflag.h\"\n"}, &Constants{width: width}
	for _, kernel := range kernels {
		parts = append(parts, spell(kernel, constants))
	}
	return strings.Join(append(parts, constants.data()), "\n")
}

// Constants is the vectors that a file's functions share. Each repeats one word.
type Constants struct {
	width int // bytes
	words []uint32
}

// Constant returns the byte offset of a word's vector.
func (c *Constants) Constant(bits uint32) int {
	if !slices.Contains(c.words, bits) {
		c.words = append(c.words, bits)
	}
	return slices.Index(c.words, bits) * c.width
}

// ConstantAt returns the operand at a byte offset among the constant vectors.
func ConstantAt(offset int) string { return fmt.Sprintf("constants<>+%d(SB)", offset) }

func (c *Constants) data() string {
	var text strings.Builder
	for i, bits := range c.words {
		for at := 0; at < c.width; at += pointerSize {
			fmt.Fprintf(&text, "DATA %s/8, $0x%08x%08x\n", ConstantAt(i*c.width+at), bits, bits)
		}
	}
	fmt.Fprintf(&text, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", max(len(c.words), 1)*c.width)
	return text.String()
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
