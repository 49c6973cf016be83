// Package sample covers the subset of Go that kernels may use.
package sample

import (
	"math"

	"github.com/cubes/cubes/internal/vec"
)

// Batch serves every kernel here.
type Batch struct {
	X, Y, Z vec.Floats
	I, J    vec.Ints
	U       [vec.Lanes]uint32
	Common  float32 // leaves the rest unaligned
	Flags   [4]bool
	A, B    [vec.Lanes]ID
	Turn    vec.Quats
	Out     [40]vec.Floats
	Ints    [24]vec.Ints
}

// Params is the same for every batch.
type Params struct {
	Step    float32
	_, Flip bool
	Gravity vec.V3
	Limit   int32
}

//lanes:kernel Floats
//lanes:overlap
func floats(b *Batch, lane int, p *Params) {
	x, y, z := b.X[lane], b.Y[lane], b.Z[lane]
	zero := float32(0)
	for k, result := range [...]float32{
		x + y, x - y, x * y, x / y, -x, vec.Sqrt(x), vec.Abs(-x), vec.Min(x, y), vec.Max(x, y), vec.Sign(x),
		x + zero, x - zero, x * zero, zero - x, -x + y, -x - y, x - -y, -x * -y, -x / y, x * -1, x / 4, x / 3,
		-x * p.Step, p.Step / -x, -p.Step * -x, vec.Clamp(x, -1, 1), vec.Atan2(y, x), float32(x*y) + z,
		float32(b.I[lane]), vec.Sqrt(p.Gravity.LenSq()) * x, b.Common + x, p.Step, 1 / zero, vec.Sqrt(zero + 2),
		math.Float32frombits(b.U[lane] >> 2),
	} {
		b.Out[k][lane] = result
	}
}

//lanes:kernel Integers
func integers(b *Batch, lane int, p *Params) {
	i, j, u := b.I[lane], b.J[lane], b.U[lane]
	seven, most := int32(-7), uint32(math.MaxUint32)
	for k, result := range [...]int32{
		i + j, i - j, i * j, -i, i & j, i | j, i ^ j, i &^ j, ^i, i &^ 5, ^i | ^j, i << 3, i >> 3, i >> 31, int32(u >> 3),
		min(i, j, p.Limit), int32(max(u, uint32(j))), int32(vec.Clamp(b.X[lane], -1e6, 1e6)),
		seven / 2, seven % 4, seven >> 1, int32(most*most + most>>1),
	} {
		b.Ints[k][lane] = result
	}
}

//lanes:kernel Compare
func compare(b *Batch, lane int, p *Params) {
	x, y, i, j, u := b.X[lane], b.Y[lane], b.I[lane], b.J[lane], b.U[lane]
	b.Ints[0][lane] = 0
	for k, truth := range [...]bool{
		x < y, x <= y, x > y, x >= y, x == y, x != y, !(x < y), i < j, i <= j, i > j, i >= j, i == j, i != j,
		u < uint32(i), u >= uint32(j), x < y && i < j, x < y || i < j, !(x < y) && !(i < j), !(x < y) || i < j,
		(x < y) == (i < j), (vec.V3{X: x} == vec.V3{X: y}), vec.Finite(x), p.Flip, b.Flags[2], 2 < int(i),
	} {
		if truth {
			b.Ints[0][lane] |= 1 << k
		}
	}
}

type span struct{ low, high float32 }

func (s *span) cover(x float32) {
	s.low, s.high = vec.Min(s.low, x), vec.Max(s.high, x)
}

type labelled struct {
	span
	_     float32
	label int32
}

func sorted(x, y float32) (low, high float32) {
	if low, high = x, y; y < x {
		low, high = high, low
		return
	}
	return low, high
}

func twice(f func(float32) float32, x float32) float32 { return f(f(x)) }

//lanes:kernel Calls
func calls(b *Batch, lane int) {
	s := &labelled{label: b.I[lane]}
	s.low, s.high = sorted(b.X[lane], b.Y[lane])
	before := *s
	s.cover(b.Z[lane])
	next := 0
	put := func(x float32) {
		b.Out[next][lane] = x
		next++
	}
	put(s.low)
	put(s.high - before.high)
	put(twice(vec.Sign, s.low))
	put(twice(func(x float32) float32 { return x - before.low }, s.high))
	var counters [2]*int32
	for k, n := 0, s.label; k < 2; k, n = k+1, n+1 {
		counters[k] = &n
	}
	b.I[lane] = *counters[0] * *counters[1]
	field := &b.X[lane]
	*field++
	put(b.X[lane])
	b.Y[lane], b.Z[lane] = b.Z[lane], b.Y[lane]
	b.J[lane] = [3]int32{2: s.label}[2]
}

// crowd needs more registers than any processor has.
//
//lanes:kernel Crowd
//lanes:overlap
func crowd(b *Batch, lane int) {
	turn := b.Turn.At(lane)
	var points [13]vec.V3
	var centre vec.V3
	for k := range points {
		points[k] = turn.Rotate(vec.V3{X: b.Out[3*k][lane], Y: b.Out[3*k+1][lane], Z: b.Out[3*k+2][lane]})
		centre = centre.Add(points[k])
	}
	for k := 0; k < len(points); k++ {
		d := points[(k+5)%len(points)].Cross(centre)
		b.Out[3*k][lane], b.Out[3*k+1][lane], b.Out[3*k+2][lane] = d.X, d.Y, d.Z+b.Out[39-k][lane]
	}
	matrix := turn.Mat()
	b.Turn.Set(lane, matrix.Quat())
}
