package schedule

import (
	"slices"

	"github.com/cubes/cubes/cmd/tools/lanes/ir"
)

// value tracks one node's result.
type value struct {
	uses     []int   // the times of those still to come
	register Operand // if it is in one
	home     Operand // a copy in memory, if there is one
}

// allocator follows Belady's rule: when it needs a register, it evicts the
// value whose next use is farthest away.
type allocator struct {
	Machine
	dirtyPenalty int // how much nearer a use seems if eviction takes a store

	values    map[*ir.Node]*value
	registers []*value
	fields    map[int]*value // by offset, the value whose home is in the batch
	frame     int
	freeSlots []Operand
	now       int
	steps     []Step
}

func allocate(kernel *ir.Kernel, machine Machine, setup, loop, pair []*ir.Node, dirtyPenalty int) *Program {
	a := &allocator{
		Machine: machine, dirtyPenalty: dirtyPenalty,
		values: map[*ir.Node]*value{}, registers: make([]*value, machine.Registers),
	}
	p := &Program{Kernel: kernel}
	p.Setup = a.run(setup, loop)
	p.Loop = a.run(loop, nil)
	p.Pair = a.run(pair, nil)
	p.Frame = a.frame
	return p
}

// begin forgets all but the invariants, and notes when each value is used.
func (a *allocator) begin(nodes []*ir.Node) {
	a.steps, a.now, a.fields = nil, 0, map[int]*value{}
	for n, v := range a.values {
		if v.uses = nil; !n.Invariant {
			delete(a.values, n)
		}
	}
	for time, n := range nodes {
		for _, arg := range n.Args {
			v := a.value(arg)
			v.uses = append(v.uses, time)
		}
	}
}

func (a *allocator) value(n *ir.Node) *value {
	v := a.values[n]
	if v == nil {
		v = &value{}
		a.values[n] = v
		if n.Op == ir.Const {
			v.home = Operand{Pool, int(n.Bits)}
		}
		if n.Op == ir.Load {
			v.home = Operand{Batch, n.Offset}
			a.fields[n.Offset] = v
		}
	}
	return v
}

// run returns the steps for nodes, which leave in memory what later needs.
func (a *allocator) run(nodes, later []*ir.Node) []Step {
	a.begin(slices.Concat(nodes, later))
	for _, n := range nodes {
		if n.Op == ir.Store {
			a.store(n)
		} else {
			a.compute(n)
		}
		a.now++
	}
	for _, v := range a.registers {
		if v != nil {
			a.evict(v)
		}
	}
	return a.steps
}

func (a *allocator) compute(n *ir.Node) {
	args := make([]*value, len(n.Args))
	for i, arg := range n.Args {
		args[i] = a.values[arg]
	}
	if n.Op.Commutes() && a.prefersMemory(args[0], args[1]) {
		slices.Reverse(args)
	}
	step := Step{Node: n, Args: make([]Operand, len(args))}
	for i, v := range args {
		if isReadByLane(n.Op, i) {
			step.Args[i] = a.save(v)
		} else if i != a.MemoryArg(n.Op) {
			step.Args[i] = a.fetch(v, args)
		}
	}
	if i := a.MemoryArg(n.Op); i >= 0 {
		if step.Args[i] = args[i].register; step.Args[i].Space == Nowhere {
			step.Args[i] = args[i].home
		}
	}
	// Slots are released last, lest a spill overwrite an argument.
	for _, v := range args {
		a.consume(v)
	}
	if n.Op.HasResult() {
		step.To = a.claim(a.value(n), nil)
	}
	a.steps = append(a.steps, step)
	a.releaseSlots(n)
}

func isReadByLane(op ir.Op, arg int) bool {
	return op.Gathers() || op == ir.ScatterWord || op == ir.ScatterRow && arg < 2
}

// prefersMemory reports whether v makes a better memory operand than w.
func (a *allocator) prefersMemory(v, w *value) bool {
	if v.register.Space != Nowhere || w.register.Space != Nowhere {
		return v.register.Space == Nowhere
	}
	return len(w.uses) > 1 && (len(v.uses) == 1 || v.uses[1] > w.uses[1])
}

func (a *allocator) store(n *ir.Node) {
	v, field := a.values[n.Args[0]], Operand{Batch, n.Offset}
	from := a.fetch(v, nil)
	if old := a.fields[n.Offset]; old != nil {
		if len(old.uses) > 0 {
			a.fetch(old, []*value{v})
		}
		old.home = Operand{}
		delete(a.fields, n.Offset)
	}
	a.steps = append(a.steps, Step{To: field, Args: []Operand{from}})
	if v.home.Space == Nowhere {
		v.home, a.fields[n.Offset] = field, v
	}
	a.consume(v)
	a.releaseSlots(n)
}

// consume notes a use, and frees the register after the last.
func (a *allocator) consume(v *value) {
	if v.uses = v.uses[1:]; len(v.uses) == 0 {
		a.vacate(v)
	}
}

// releaseSlots frees the frame slots of n's dead arguments. An invariant keeps
// its slot, since the next batch needs it again.
func (a *allocator) releaseSlots(n *ir.Node) {
	for _, arg := range n.Args {
		if v := a.values[arg]; len(v.uses) == 0 && v.home.Space == Frame && !arg.Invariant {
			a.freeSlots = append(a.freeSlots, v.home)
			v.home = Operand{}
		}
	}
}

// fetch brings v into a register, evicting none of keep.
func (a *allocator) fetch(v *value, keep []*value) Operand {
	if v.register.Space == Nowhere {
		to := a.claim(v, keep)
		a.steps = append(a.steps, Step{To: to, Args: []Operand{v.home}})
	}
	return v.register
}

// save makes sure that v is in memory.
func (a *allocator) save(v *value) Operand {
	if v.home.Space != Nowhere {
		return v.home
	}
	if last := len(a.freeSlots) - 1; last >= 0 {
		v.home, a.freeSlots = a.freeSlots[last], a.freeSlots[:last]
	} else {
		v.home = Operand{Frame, a.frame}
		a.frame += a.Width
	}
	a.steps = append(a.steps, Step{To: v.home, Args: []Operand{v.register}})
	return v.home
}

// claim gives v a register, evicting none of keep.
func (a *allocator) claim(v *value, keep []*value) Operand {
	r := slices.Index(a.registers, nil)
	if r < 0 {
		r = a.victim(keep)
		a.evict(a.registers[r])
	}
	a.registers[r], v.register = v, Operand{Register, r}
	return v.register
}

func (a *allocator) victim(keep []*value) int {
	best, farthest := 0, -1
	for r, v := range a.registers {
		distance := v.uses[0] - a.now
		if v.home.Space != Nowhere {
			distance *= a.dirtyPenalty
		}
		if distance > farthest && !slices.Contains(keep, v) {
			best, farthest = r, distance
		}
	}
	return best
}

func (a *allocator) evict(v *value) {
	a.save(v)
	a.vacate(v)
}

func (a *allocator) vacate(v *value) {
	if v.register.Space != Nowhere {
		a.registers[v.register.At], v.register = nil, Operand{}
	}
}
