// Package direct solves a set of constraints exactly, in float64, where sweeps
// would converge too slowly.
//
// Each row has a small compliance R, and its impulse follows from the velocities:
//
//	λ(v) = λ₀ − (J v + b) / R, kept within its bounds
//
// With u the velocities without these constraints, M (v − u) = Jᵀλ(v) says that v
// is where a convex cost is least. Newton's method finds it, as in Todorov's MuJoCo:
//
//	(M + Σ JᵀJ / R) Δ = Jᵀλ(v) − M (v − u)
//
// The sum is over the active rows, those within their bounds. The matrix is positive
// definite however redundant the rows are, and as sparse as the bodies' graph. A line
// search makes every round lower the cost, so it is safe to stop early.
package direct

import (
	"math"

	"github.com/cubes/cubes/internal/store"
)

// Constraint is some rows between two bodies.
type Constraint struct {
	A, B        int32 // those past System.Bodies cannot be moved
	First, Last int32 // its rows, without the last
	// The first Points rows are a manifold's, and the last are its cones, three each.
	Points, Cones int32
	Cone          [2]Cone

	block int32
}

// System is a set of bodies and constraints. The zero value is empty.
type System struct {
	Pattern     Pattern
	Bodies      []Body
	Constraints []Constraint
	Rows        []Row
	// Free is u, and Velocity is v. Both go on past Bodies, for those that cannot be moved.
	Free, Velocity []Vec6

	// HarmlessSpeed is a change of speed that even an unsettled solve may make.
	HarmlessSpeed float64
	// Unsettled counts the solves that stopped early, and Settled is about the last.
	Unsettled int
	Settled   bool

	// Stale says that the matrix must be made again.
	Stale bool
	// Factorizations counts them.
	Factorizations int

	matrix matrix
	change []Vec6
}

// Begin readies a system whose pattern has been ordered, once its constraints
// have their bodies.
func (s *System) Begin() {
	n, blocks := len(s.Bodies), len(s.Pattern.below)
	s.matrix.diagonal, s.matrix.below = store.Sized(s.matrix.diagonal, n), store.Sized(s.matrix.below, blocks)
	s.change = store.Sized(s.change, len(s.Free))
	for k := range s.Constraints {
		if c := &s.Constraints[k]; s.joinsTwo(c) {
			c.block = s.Pattern.blockOf(c.A, c.B)
		}
	}
	s.Stale, s.Factorizations, s.Unsettled = true, 0, 0
}

func (s *System) joinsTwo(c *Constraint) bool { return int(max(c.A, c.B)) < len(s.Bodies) }

func (s *System) factorize() {
	m := &s.matrix
	clear(m.diagonal)
	clear(m.below)
	for k := range s.Bodies {
		body, d := &s.Bodies[k], &m.diagonal[k]
		for i := range 3 {
			d[i][i] = body.Mass + body.ExtraMass
			d[3+i][3], d[3+i][4], d[3+i][5] = body.Inertia[i][0], body.Inertia[i][1], body.Inertia[i][2]
			d[3+i][3+i] += body.ExtraInertia
		}
		for i := 0; body.Lock>>i != 0; i++ {
			if body.Lock>>i&1 != 0 {
				d[i][i] = lockedMass
			}
		}
	}
	for k := range s.Constraints {
		c := &s.Constraints[k]
		for i := c.First; i < c.Last; i++ {
			if row := &s.Rows[i]; row.Active {
				s.addStiffness(c, &row.A, &row.B, row.stiffness)
			}
		}
		for i := range c.Cones {
			if cone, rows := &c.Cone[i], s.ConeRows(c, i); !rows[0].Active && cone.across > 0 {
				a, b := cone.slipRows(rows)
				for j, stiffness := range [3]float64{cone.along, cone.across, cone.across} {
					s.addStiffness(c, &a[j], &b[j], stiffness)
				}
			}
		}
	}
	m.factorize(&s.Pattern)
	s.Stale = false
	s.Factorizations++
}

func (s *System) addStiffness(c *Constraint, a, b *Vec6, stiffness float64) {
	m, movesA, movesB := &s.matrix, int(c.A) < len(s.Bodies), int(c.B) < len(s.Bodies)
	if movesA {
		m.diagonal[c.A].addSquare(a, stiffness)
	}
	if movesB {
		m.diagonal[c.B].addSquare(b, stiffness)
	}
	switch {
	case !movesA || !movesB:
	case s.Pattern.rank[c.A] > s.Pattern.rank[c.B]:
		m.below[c.block].addOuter(a, b, stiffness)
	default:
		m.below[c.block].addOuter(b, a, stiffness)
	}
}

// ConeRows returns the rows of one of a constraint's cones.
func (s *System) ConeRows(c *Constraint, cone int32) *[3]Row {
	return (*[3]Row)(s.Rows[c.First+c.Points+3*cone:])
}

// PushOut returns the velocities that the active rows' PushOut asks for. They last
// until the next solve. Rows that all but contradict each other would ask for wild
// ones, so no body gets more than maxSpeed or maxSpin.
func (s *System) PushOut(maxSpeed, maxSpin float64) []Vec6 {
	if s.Stale {
		s.factorize()
	}
	clear(s.change)
	for k := range s.Constraints {
		c := &s.Constraints[k]
		for i := c.First; i < c.Last; i++ {
			if row := &s.Rows[i]; row.Active && row.PushOut != 0 {
				s.change[c.A].AddScaled(&row.A, -row.PushOut*row.stiffness)
				s.change[c.B].AddScaled(&row.B, -row.PushOut*row.stiffness)
			}
		}
	}
	s.matrix.solve(&s.Pattern, s.change)
	push := s.change[:len(s.Bodies)]
	var speed, spin float64
	for k := range push {
		for i := range 3 {
			speed, spin = max(speed, math.Abs(push[k][i])), max(spin, math.Abs(push[k][3+i]))
		}
	}
	if speed > maxSpeed || spin > maxSpin {
		scale := min(maxSpeed/max(speed, 1e-30), maxSpin/max(spin, 1e-30))
		for k := range push {
			push[k].AddScaled(&push[k], scale-1)
		}
	}
	return push
}
