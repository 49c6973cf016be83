package kernel

import "github.com/cubes/cubes/internal/vec"

// Gauss-Seidel is not symmetric, and with warm starting that feeds a vibration, most of all in
// a body that bears on many contacts. Rigid rows leak enough to damp it only at the usual
// substep. With a shorter one, such a body's mass is split among its contacts
// (Tonge and others, 2012). The ground is solved last, and exactly.

// CountLoaded adds to the count of each body's points of contact that bear a load, by slot.
func (c *ContactBatch) CountLoaded(counts []float32) {
	for lane := range vec.Lanes {
		var loaded float32
		for k := range c.points {
			if c.points[k].impulse[lane] > 0 {
				loaded++
			}
		}
		counts[c.a[lane]] += loaded
		counts[c.b[lane]] += loaded
	}
}

// UnderRelax has sweeps make only a share of each correction, where a body is split.
func (c *ContactBatch) UnderRelax(counts []float32, inertias []Inertia) {
	const pointsPerPart = 8 // as in a column, which needs no splitting
	for lane := range vec.Lanes {
		if a, b := inertias[c.a[lane]].Linear, inertias[c.b[lane]].Linear; a > 0 && b > 0 {
			split := float32(a*counts[c.a[lane]]) + float32(b*counts[c.b[lane]])
			c.relaxation[lane] *= vec.Min(1, pointsPerPart*(a+b)/split)
		}
	}
}
