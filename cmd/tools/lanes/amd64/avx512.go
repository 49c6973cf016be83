package amd64

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubes/cubes/cmd/tools/lanes/asm"
	"github.com/cubes/cubes/cmd/tools/lanes/ir"
	"github.com/cubes/cubes/cmd/tools/lanes/schedule"
)

// AVX-512 is used at 256 bits, for its 32 registers and its masks. At 512 bits an Ice Lake
// slows its clock by an eighth, which costs a tick more than the width gains.
const (
	avx512Registers = 32
	spareMask       = "K7"
	maskCount       = 6 // K1 to K6; K0 cannot select
)

type avx512 struct {
	*speller
	selects map[*ir.Node]int    // of a comparison that only selects: how many are still to come
	masks   [maskCount]*ir.Node // the comparisons in the mask registers
}

// AssembleAVX512 is like AssembleAVX2.
func AssembleAVX512(kernel *ir.Kernel, suffix string) string {
	return assemble(kernel, suffix, avx512Registers, func(s *speller) { s.set, s.constantWidth = &avx512{speller: s}, 2*ir.Word })
}

func isComparison(op ir.Op) bool {
	return slices.Contains([]ir.Op{ir.Less, ir.LessEqual, ir.Equal, ir.IntGreater, ir.IntEqual}, op)
}

// begin finds the comparisons that can stay in a mask register, and never be a vector.
func (s *avx512) begin(steps []schedule.Step) {
	s.selects, s.masks = map[*ir.Node]int{}, [maskCount]*ir.Node{}
	stored := map[int]bool{} // by ID, which a node shares with its copy for the following batch
	for _, n := range s.Nodes() {
		if n.Op == ir.Store {
			stored[n.Args[0].ID] = true
		}
	}
	for _, step := range steps {
		n := step.Node
		if n == nil {
			continue
		}
		if isComparison(n.Op) && !n.Invariant && !stored[n.ID] {
			s.selects[n] = 0
		}
		for i, arg := range n.Args {
			if _, only := s.selects[arg]; only && n.Op == ir.Select && i == 0 {
				s.selects[arg]++
			} else {
				delete(s.selects, arg)
			}
		}
	}
}

// reading returns an instruction that takes o. A constant is one word, to be broadcast.
func reading(instruction string, o schedule.Operand) string {
	if o.Space != schedule.Pool {
		return instruction
	}
	name, immediate, _ := strings.Cut(instruction, " ")
	return strings.TrimSpace(name + ".BCST " + immediate)
}

func (s *avx512) move(from, to schedule.Operand) {
	if from.Space == schedule.Pool {
		s.Emit("VBROADCASTSS %s, %s", s.word(from, 0), s.vector(to))
	} else {
		s.Emit("VMOVUPS %s, %s", s.vector(from), s.vector(to))
	}
}

func (s *avx512) compute(step schedule.Step) {
	n := step.Node
	arg := func(i int) string { return s.vector(step.Args[i]) }
	if n.Op == ir.Guard {
		s.Emit("VPMOVD2M %s, %s", arg(0), spareMask)
		s.Emit("KORTESTB %s, %[1]s", spareMask)
		s.Emit("JEQ %s", s.skipTo)
		return
	}
	switch to := s.vector(step.To); {
	case n.Op == ir.Shared:
		s.Emit("VBROADCASTSS %d(%s), %s", n.Offset, batch, to)
	case n.Op == ir.Uniform:
		s.Emit("MOVQ %s, %s", asm.Argument(s.Kernel, n.Param), temporary)
		s.Emit("VBROADCASTSS %d(%s), %s", n.Offset, temporary, to)
	case n.Op == ir.Select:
		s.choose(step)
	case isComparison(n.Op):
		s.compare(step)
	case memoryArg(n.Op) < 0: // a shift
		s.Emit("%s $%d, %s, %s", mnemonics[n.Op], n.Bits, arg(0), to)
	case memoryArg(n.Op) == 0:
		s.Emit("%s %s, %s", reading(mnemonics[n.Op], step.Args[0]), arg(0), to)
	default:
		s.Emit("%s %s, %s, %s", reading(mnemonics[n.Op], step.Args[1]), arg(1), arg(0), to)
	}
}

func (s *avx512) compare(step schedule.Step) {
	n, mask := step.Node, spareMask
	if free := slices.Index(s.masks[:], nil); free >= 0 && s.selects[n] > 0 {
		s.masks[free], mask = n, fmt.Sprint("K", free+1)
	}
	s.Emit("%s %s, %s, %s", reading(mnemonics[n.Op], step.Args[1]), s.vector(step.Args[1]), s.vector(step.Args[0]), mask)
	if mask == spareMask {
		s.Emit("VPMOVM2D %s, %s", mask, s.vector(step.To))
	}
}

// choose spells a Select.
func (s *avx512) choose(step schedule.Step) {
	condition, yes, no, to := step.Args[0], step.Args[1], step.Args[2], step.To
	if k := slices.Index(s.masks[:], step.Node.Args[0]); k >= 0 {
		s.Emit("%s %s, %s, K%d, %s", reading("VBLENDMPS", yes), s.vector(yes), s.vector(no), k+1, s.vector(to))
		if s.selects[s.masks[k]]--; s.selects[s.masks[k]] == 0 {
			s.masks[k] = nil
		}
		return
	}
	// VPTERNLOGD overwrites one of its three inputs, and takes a truth table.
	logic := func(table int, third, second schedule.Operand) {
		s.Emit("%s $%#x, %s, %s, %s", reading("VPTERNLOGD", third), table, s.vector(third), s.vector(second), s.vector(to))
	}
	switch to {
	case condition:
		logic(0xac, yes, no)
	case no:
		logic(0xb8, yes, condition)
	case yes:
		logic(0xe2, no, condition)
	default:
		s.move(condition, to)
		logic(0xac, yes, no)
	}
}
