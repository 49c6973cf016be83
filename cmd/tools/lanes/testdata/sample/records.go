package sample

import "github.com/cubes/cubes/internal/vec"

// ID indexes a record.
type ID int32

// Velocity is two padded chunks.
type Velocity struct {
	Linear vec.V3
	_      float32
	Spin   vec.V3
	Mass   float32
}

// Odd ends in a short chunk.
type Odd struct {
	Link        ID
	Sum         float32
	Small, Tall bool
	Extra       vec.V3
	Last        float32
}

//lanes:kernel Sweep
//lanes:overlap
//lanes:prefetch bodies
func sweep(b *Batch, lane int, bodies []Velocity, p *Params) {
	first, second := &bodies[b.A[lane]], &bodies[b.B[lane]]
	push := b.Turn.V.At(lane).Scale(first.Linear.Sub(second.Linear).Dot(p.Gravity))
	if first.Mass > 0 {
		first.Linear = first.Linear.Add(push)
		first.Spin = first.Spin.Cross(second.Spin)
	}
	b.X[lane] = first.Linear.X
	if second.Mass <= 0 {
		return
	}
	second.Linear = second.Linear.Sub(push)
	if push.X < 0 {
		second.Linear.Y = 0
		second.Spin.Z = 1
	}
}

//lanes:kernel Chain
//lanes:prefetch odds points
func chain(b *Batch, lane int, odds []Odd, bodies []Velocity, points []vec.V3, sums []float32) {
	id := b.A[lane]
	odd := odds[id]
	if odd.Link < 0 || odd.Last > 1 {
		return
	}
	linked := bodies[odd.Link]
	sums[id] += linked.Mass + bodies[3].Mass + points[b.B[lane]].Y
	if odd.Tall {
		points[id] = odd.Extra
		odds[id].Sum, odds[id].Extra.X, odds[id].Last = sums[id], odd.Last, odd.Sum
	}
	odds[id].Extra.Z = linked.Spin.X
}

//lanes:kernel Copy
func copyRecords(ids *[vec.Lanes]ID, lane int, to, from []Velocity) {
	to[ids[lane]] = from[ids[lane]^1]
}
