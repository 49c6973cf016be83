package amd64

import (
	"fmt"

	"github.com/cubes/cubes/cmd/tools/lanes/asm"
	"github.com/cubes/cubes/cmd/tools/lanes/ir"
	"github.com/cubes/cubes/cmd/tools/lanes/schedule"
)

// Sixteen lanes' distances do not fit in the general registers, so each is found when
// it is needed.

// groups is how many chunks a vector holds.
const groups = 4

// field returns the operand for one lane of a gather or scatter.
func (s *avx512) field(step schedule.Step, lane int) string {
	n := step.Node
	s.useSlice(n.Param)
	if n.Op.Scatters() && !n.Args[1].Is(ir.Ones) {
		s.Emit("MOVQ %s, R8", s.local(s.table(step)+lane*pointerSize))
		return fmt.Sprintf("%d(%s)(R8*1)", n.Offset, records)
	}
	s.distance(n.Param, s.word(step.Args[0], lane), "R8")
	return recordField(n.Param, "R8", n.Offset)
}

const pointerSize = 8

// table returns where the frame has, for each lane of a masked scatter, the bytes from
// the slice to its record or else to the scratch record.
func (s *avx512) table(step schedule.Step) int {
	n := step.Node
	key := location{n.Args[0], n.Param.Size, n.Args[1], n.Param}
	if at, known := s.tables[key]; known {
		return at
	}
	width := s.machine.Width
	at := (scratchAt+asm.Scratch(s.Kernel)+width-1)&^(width-1) + len(s.tables)*wideLanes*pointerSize
	s.tables[key], s.locals = at, max(s.locals, at+wideLanes*pointerSize)
	s.Emit("LEAQ %s, %s", s.local(scratchAt), nowhere)
	s.Emit("SUBQ %s, %s", records, nowhere)
	for first := 0; first < wideLanes; first += ir.Lanes {
		s.loadBatchOf(step.Args[1], first)
		s.Emit("VPTESTNMD Y%d, Y%[1]d, %s", spare, spareMask)
		s.loadBatchOf(step.Args[0], first)
		s.Emit("VPMOVZXDQ Y%d, Z%[1]d", spare)
		s.Emit("VPMULUDQ.BCST %s, Z%d, Z%[2]d", s.word(schedule.Operand{Space: schedule.Pool, At: n.Param.Size}, 0), spare)
		s.Emit("VPBROADCASTQ %s, %s, Z%d", nowhere, spareMask, spare)
		s.Emit("VMOVUPS Z%d, %s", spare, s.local(at+first*pointerSize))
	}
	return at
}

// loadBatchOf puts eight lanes of a vector in the spare register.
func (s *avx512) loadBatchOf(o schedule.Operand, first int) {
	if o.Space == schedule.Pool {
		s.Emit("VBROADCASTSS %s, Y%d", s.word(o, 0), spare)
	} else {
		s.Emit("VMOVUPS %s, Y%d", s.word(o, first), spare)
	}
}

func (s *avx512) gather(step schedule.Step) {
	to, row := step.To.At, step.Node.Row
	if step.Node.Op == ir.GatherRow {
		s.Emit("VMOVUPS %s, X%d", s.field(step, row), to)
		for group := 1; group < groups; group++ {
			s.Emit("VINSERTF32X4 $%d, %s, Z%d, Z%[3]d", group, s.field(step, row+group*half), to)
		}
		return
	}
	for group := range groups {
		into := to
		if group > 0 {
			into = spare
		}
		s.Emit("VMOVSS %s, X%d", s.field(step, group*half), into)
		for k := 1; k < half; k++ {
			s.Emit("VINSERTPS $%#x, %s, X%d, X%[3]d", k<<4, s.field(step, group*half+k), into)
		}
		if group > 0 {
			s.Emit("VINSERTF32X4 $%d, X%d, Z%d, Z%[3]d", group, spare, to)
		}
	}
}

func (s *avx512) scatter(step schedule.Step) {
	from, row := step.Args[2], step.Node.Row
	if step.Node.Op == ir.ScatterRow {
		s.Emit("VMOVUPS X%d, %s", from.At, s.field(step, row))
		for group := 1; group < groups; group++ {
			s.Emit("VEXTRACTF32X4 $%d, Z%d, %s", group, from.At, s.field(step, row+group*half))
		}
		return
	}
	for lane := range wideLanes {
		s.Emit("MOVL %s, %s", s.word(from, lane), temporary)
		s.Emit("MOVL %s, %s", temporary, s.field(step, lane))
	}
}
