package ir

import "slices"

// Kernel is what one call does to each batch.
type Kernel struct {
	Name      string
	BatchSize int // bytes
	Params    []*Param

	// Stages lists the effects. Each stage but the last ends in a Guard.
	Stages [][]*Node
}

// Param is a slice of records or a pointer to a uniform struct.
type Param struct {
	Name     string
	Slice    bool
	Size     int // bytes in a record
	Prefetch bool
}

// Nodes returns every node that the kernel needs, in source order.
func (k *Kernel) Nodes() []*Node { return Reach(slices.Concat(k.Stages...)) }

// Prefetch names the parts of records to fetch ahead of the next batch.
type Prefetch struct {
	Param   *Param
	Index   int   // where the batch keeps the indices
	Offsets []int // one in each cache line of a record
}

// Prefetches returns a Prefetch for each field of the batch that indexes a
// parameter which asks for it.
func (k *Kernel) Prefetches() []Prefetch {
	var all []Prefetch
	for _, n := range k.Nodes() {
		if !n.Op.Gathers() && !n.Op.Scatters() || !n.Param.Prefetch || n.Args[0].Op != Load {
			continue
		}
		index := n.Args[0].Offset
		at := slices.IndexFunc(all, func(p Prefetch) bool { return p.Param == n.Param && p.Index == index })
		if at < 0 {
			at = len(all)
			all = append(all, Prefetch{Param: n.Param, Index: index})
		}
		all[at].Offsets = append(all[at].Offsets, n.Offset)
	}
	for i, p := range all {
		all[i].Offsets = cacheLines(slices.Min(p.Offsets), slices.Max(p.Offsets), p.Param.Size)
	}
	return all
}

// cacheLines thins the offsets from first to last down to one in each line,
// supposing that the slice starts on a line, as a large allocation does.
func cacheLines(first, last, recordSize int) []int {
	const line = 64
	aligned := recordSize%line == 0 || line%recordSize == 0
	if aligned {
		first, last = first&^(line-1), last&^(line-1)
	}
	var offsets []int
	for ; first < last; first += line {
		offsets = append(offsets, first)
	}
	return append(offsets, last)
}
