package quickstep

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/direct"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// The compliance of a rigid row in the direct solver, as a share of its own inverse
// mass. In the sweeps it is about 0.06. Any less would let rounding in the gaps set
// redundant contacts against each other.
const contactSoftness, frictionSoftness, jointSoftness = 1e-5, 1e-6, 1e-8

// normalRecentre is under 1 so that the stress which an impact leaves between
// redundant points fades.
const normalRecentre = 0.98

// massToHold is a row's own, unless the system's heaviest body would bounce on that.
func (t *stiffSystem) massToHold(row *direct.Row) float64 {
	const maxRatio = 300
	return max(row.Mass, t.heaviest/maxRatio)
}

func (t *stiffSystem) updateContacts(s *stepper, first bool) {
	for k := range t.contacts {
		batch, lane, c := &t.contactBatches[k/vec.Lanes], k%vec.Lanes, &t.Constraints[k]
		rows, from := t.Rows[c.First:c.Last], &t.contactRows[k]
		if first || t.rebuilt || batch.Needs[lane]&kernel.NeedsFollow != 0 {
			*from, t.Stale = batch.Rows(lane), true
			t.setContactRows(c, from)
			if axes := t.frictionAxesOf(k); axes != nil {
				setFrictionAxes(&c.Cone[0], t.ConeRows(c, 0), axes)
			}
		}
		t.setBiases(c, rows[:from.Count], from, batch.Gaps(lane, s.displacements), s.params.PerSub)
		if first {
			cached := batch.SwapImpulses(lane, &kernel.ContactImpulses{})
			if axes := t.frictionAxesOf(k); axes != nil {
				cached.Friction = axes.ToAxes(cached.Friction)
			}
			t.startContact(c, from, &cached)
		}
	}
	t.rebuilt = false
}

// setBiases counts a point within the slop as touching. Otherwise rounding would
// have a tower rattle on gaps of a micron.
func (t *stiffSystem) setBiases(c *direct.Constraint, points []direct.Row, from *kernel.ContactRows, gaps [store.MaxPoints]float32, perSub float32) {
	for i := range points {
		row, gap := &points[i], gaps[i]
		push := float64(vec.Max(vec.Min(gap, from.Slop)*from.Rate, -from.MaxSpeed))
		switch {
		case from.Compliance == 0:
			row.Bias, row.PushOut = float64(vec.Max(gap-from.Slop, 0)*perSub), push
		case gap < 0:
			row.Bias, row.PushOut = push, 0
		default:
			row.Bias, row.PushOut = float64(gap*perSub), 0
		}
		// Only active points are pushed out.
		if !row.Active && gap < -4*from.Slop && math.Abs(t.speedOf(c, row)) < nearSpeed {
			row.Active, t.Stale = true, true
		}
	}
}

// nearSpeed, in m/s or rad/s, is how near a row must be to needing an impulse for a
// solve to start with it active.
const nearSpeed = 1e-3

// speedOf returns J v, for the velocities of the last solve.
func (t *stiffSystem) speedOf(c *direct.Constraint, row *direct.Row) float64 {
	return row.A.Dot(&t.Velocity[c.A]) + row.B.Dot(&t.Velocity[c.B])
}

func (t *stiffSystem) setContactRows(c *direct.Constraint, from *kernel.ContactRows) {
	for i := range store.MaxPoints {
		row := &t.Rows[int(c.First)+i]
		if i >= from.Count {
			*row = direct.Row{}
			continue
		}
		setJacobian(&row.A, &row.B, &from.Points[i])
		row.Mass, row.High = float64(from.Masses[i]), math.Inf(1)
		if row.SetCompliance(max(contactSoftness/t.massToHold(row), float64(from.Compliance))); from.Compliance == 0 {
			row.Recentre = normalRecentre
		}
	}
	c.Cone[0].Coefficient, c.Cone[0].PointLimit = float64(from.Coefficient), float64(from.PointLimit)
	c.Cone[1].Coefficient, c.Cone[1].PointLimit = 1, 0 // the rows of rolling are scaled by its length
	for cone := range c.Cones {
		rows := t.ConeRows(c, cone)
		for i := range rows {
			row := &rows[i]
			row.Mass, row.Recentre = float64(from.FrictionMass), 1
			row.SetCompliance(frictionSoftness / t.massToHold(row))
			if cone == 0 {
				setJacobian(&row.A, &row.B, &from.Friction[i])
				row.Bias = float64(-from.Belt[i])
			} else {
				row.A[3+i], row.B[3+i] = float64(from.Rolling), float64(-from.Rolling)
			}
		}
	}
}

// startContact guesses the active set from the cached impulses.
func (t *stiffSystem) startContact(c *direct.Constraint, from *kernel.ContactRows, cached *kernel.ContactImpulses) {
	var load, touching float64
	for i := range from.Count {
		row := &t.Rows[int(c.First)+i]
		if row.Active = row.Bias+t.speedOf(c, row) < nearSpeed && (cached.Normal[i] > 0 || cached.Normal == [store.MaxPoints]float32{}); row.Active {
			row.Impulse = float64(cached.Normal[i])
			row.Centre = row.Recentre * row.Impulse
			load, touching = load+row.Impulse, touching+1
		}
	}
	impulses := [2]vec.V3{cached.Friction, cached.Rolling.Scale(1 / vec.Max(from.Rolling, vec.Tiny))}
	impulses[0].Z /= vec.Max(from.Radius, vec.Tiny)
	for i := range c.Cones {
		cone, rows := &c.Cone[i], t.ConeRows(c, i)
		var slipSq float64
		for k, impulse := range impulses[i].Mgl() {
			speed := t.speedOf(c, &rows[k]) + rows[k].Bias
			rows[k].Impulse, rows[k].Centre, slipSq = float64(impulse), rows[k].Recentre*float64(impulse), slipSq+float64(speed*speed)
		}
		cone.Limit = float64(cone.Coefficient*load) + float64(cone.PointLimit*touching)
		cone.Start(rows, math.Sqrt(slipSq))
	}
}

func (t *stiffSystem) contactImpulses(k int) (impulses kernel.ContactImpulses) {
	c, from := &t.Constraints[k], &t.contactRows[k]
	for i := range from.Count {
		impulses.Normal[i] = float32(t.Rows[int(c.First)+i].Impulse)
	}
	ofCone := func(cone int32) vec.V3 {
		rows := t.ConeRows(c, cone)
		return vec.V3{X: float32(rows[0].Impulse), Y: float32(rows[1].Impulse), Z: float32(rows[2].Impulse)}
	}
	impulses.Friction = ofCone(0)
	if axes := t.frictionAxesOf(k); axes != nil {
		impulses.Friction = axes.ToTangents(impulses.Friction)
	}
	impulses.Friction.Z *= from.Radius
	if c.Cones > 1 {
		impulses.Rolling = ofCone(1).Scale(from.Rolling)
	}
	return impulses
}
