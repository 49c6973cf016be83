package amd64

import (
	"fmt"

	"github.com/cubes/cubes/cmd/tools/lanes/asm"
	"github.com/cubes/cubes/cmd/tools/lanes/ir"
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
