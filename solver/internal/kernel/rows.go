package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// The direct solver takes its constraints from batches of its own, which the same
// kernels prepare. These read their rows and write back their impulses.

// Jacobian is one row's. B gets the opposite of Linear and AngularB.
type Jacobian struct{ Linear, AngularA, AngularB vec.V3 }

// ContactRows is one lane of a ContactBatch.
type ContactRows struct {
	Count  int
	Points [store.MaxPoints]Jacobian
	Masses [store.MaxPoints]float32

	Rate, Compliance, MaxSpeed float32
	Slop                       float32 // a gap too small to matter

	// Friction's third row is scaled by Radius, so that its limit is a ball.
	Friction                                      [3]Jacobian
	Belt                                          [3]float32
	Radius, FrictionMass, Coefficient, PointLimit float32
	Rolling                                       float32
}

// ContactImpulses is a contact's, in a substep.
type ContactImpulses struct {
	Normal            [store.MaxPoints]float32
	Friction, Rolling vec.V3
}

// Rows returns a lane's rows.
func (c *ContactBatch) Rows(lane int) (r ContactRows) {
	normal, tangent1, tangent2, f := c.normal.At(lane), c.tangent1.At(lane), c.tangent2.At(lane), &c.friction
	armA, armB := c.armA.At(lane), c.armB.At(lane)
	along := func(direction, turn vec.V3) Jacobian {
		return Jacobian{direction, armA.Cross(direction).Add(turn), armB.Cross(direction).Add(turn)}
	}
	for k := range store.MaxPoints {
		if point := &c.points[k]; point.mass[lane] > 0 {
			r.Count, r.Masses[k] = k+1, point.mass[lane]
			r.Points[k] = along(normal, tangent1.Scale(point.lever1[lane]).AddScaled(tangent2, point.lever2[lane]))
		}
	}
	r.Rate, r.Compliance, r.MaxSpeed = c.rate[lane], c.compliance[lane], vec.Min(c.maxPushOut[lane], c.maxBias[lane])
	const slopShare, slopPerRadius = 1e-4, 1e-6
	r.Slop = float32(slopShare*vec.Min(armA.Len(), armB.Len())) + float32(slopPerRadius*vec.Max(armA.Len(), armB.Len()))
	r.Friction = [3]Jacobian{along(tangent1, vec.V3{}), along(tangent2, vec.V3{}), along(vec.V3{}, normal.Scale(f.radius[lane]))}
	r.Belt, r.Radius, r.FrictionMass = [3]float32{f.slip1[lane], f.slip2[lane]}, f.radius[lane], f.slidingMass[lane]
	r.Coefficient, r.PointLimit, r.Rolling = f.coefficient[lane], f.pointLimit[lane], c.rolling[lane]
	return r
}

// Gaps returns a lane's gaps as the substep begins.
func (c *ContactBatch) Gaps(lane int, displacements []Displacement) (gaps [store.MaxPoints]float32) {
	c.measureGaps(lane, store.MaxPoints, &displacements[c.a[lane]], &displacements[c.b[lane]])
	for k := range gaps {
		gaps[k] = c.points[k].gap[lane]
	}
	return gaps
}

// SwapImpulses gives a lane other impulses, which it does not apply, and returns
// those that it had.
func (c *ContactBatch) SwapImpulses(lane int, to *ContactImpulses) (had ContactImpulses) {
	for k := range store.MaxPoints {
		had.Normal[k], c.points[k].impulse[lane] = c.points[k].impulse[lane], to.Normal[k]
	}
	had.Friction, had.Rolling = c.friction.impulse.At(lane), c.rollImpulse.At(lane)
	c.friction.impulse.Set(lane, to.Friction)
	c.rollImpulse.Set(lane, to.Rolling)
	return had
}

// Deliver adds to a lane's normal impulse in this step.
func (c *ContactBatch) Deliver(lane int, impulse float32) { c.delivered[lane] += impulse }

// Strain returns how far a lane would yield in sweeps under its cached load, as a
// share of the lighter body's half thickness.
func (c *ContactBatch) Strain(lane int) float32 { return c.strain[lane] }

// Vacate takes back a lane's warm start, and makes it a spare one.
func (c *ContactBatch) Vacate(lane int, velocities []Velocity) {
	linear, angular := c.totalWrench(lane)
	c.apply(lane, store.MaxPoints, &velocities[c.a[lane]], &velocities[c.b[lane]], linear.Neg(), angular.Neg())
	c.SwapImpulses(lane, &ContactImpulses{})
	c.ID[lane], c.a[lane], c.b[lane], c.Needs[lane], c.rolling[lane], c.delivered[lane] = 0, 0, 0, 0, 0, 0
	c.friction.coefficient[lane], c.friction.pointLimit[lane] = 0, 0
	for k := range store.MaxPoints {
		c.points[k].mass[lane] = 0
	}
}

// JointRow is one row of one lane of a GeneralBatch.
type JointRow struct {
	Jacobian
	Centripetal, Bias, Compliance float32
	Springy                       bool
}

// Drive is the motor, stops and spring of a joint's axis.
type Drive struct {
	Locked                      bool
	Position, Target, Limit     float32
	Gaps, Rebounds              [2]float32 // of the low and the high stop
	Rate, Compliance            float32
	Springy, SoftStops          bool // the stops are springs; by a softness of their own
	SpringBias, SpringStiffness float32
}

// PointRows is how many rows hold a joint's anchors together. They come first.
const PointRows = rowSquare

// Row returns one of a lane's rows.
func (g *GeneralBatch) Row(lane, k int) JointRow {
	r := &g.rows[k]
	return JointRow{
		Jacobian{r.linear.At(lane), r.angularA.At(lane), r.angularB.At(lane)},
		r.centripetal[lane], r.bias[lane], r.compliance[lane], r.springy[lane] > 0,
	}
}

// Drive returns that of one of the last three rows.
func (g *GeneralBatch) Drive(lane, k int) Drive {
	d := &g.axes[k-firstAxisRow]
	return Drive{
		Locked: d.locked[lane] > 0, Position: d.position[lane], Target: d.target[lane], Limit: d.limit[lane],
		Gaps: [2]float32{d.lowGap[lane], d.highGap[lane]}, Rebounds: [2]float32{d.lowRebound[lane], d.highRebound[lane]},
		Rate: d.rate[lane], Compliance: d.compliance[lane], Springy: d.springy[lane] > 0, SoftStops: d.softStops[lane] > 0,
		SpringBias: d.springBias[lane], SpringStiffness: d.springStiffness[lane],
	}
}

// CanBreak reports whether a lane has a limit to its force or torque.
func (g *GeneralBatch) CanBreak(lane int) bool {
	return min(g.maxLinear[lane], g.maxAngular[lane]) < vec.Huge
}

// Break takes a lane's rows away from the next substep on.
func (g *GeneralBatch) Break(lane int) { g.overloaded[lane] = 1 }

// Broken reports whether a lane has no rows left.
func (g *GeneralBatch) Broken(lane int) bool { return g.broken[lane] != 0 }

// SwapImpulses gives a lane other impulses, which it does not apply, and returns
// those that it had.
func (g *GeneralBatch) SwapImpulses(lane int, to [jointRows]float32) (had [jointRows]float32) {
	for k := range jointRows {
		had[k], g.rows[k].impulse[lane] = g.rows[k].impulse[lane], to[k]
	}
	return had
}

// Deliver adds to a lane's impulse on A in the substeps before the last.
func (g *GeneralBatch) Deliver(lane int, linear, angular vec.V3) {
	g.linearSum.Set(lane, g.linearSum.At(lane).Add(linear))
	g.angularSum.Set(lane, g.angularSum.At(lane).Add(angular))
}

// Vacate takes back a lane's warm start, and makes it a spare one.
func (g *GeneralBatch) Vacate(lane int, velocities []Velocity) {
	was := g.wrench(lane)
	g.apply(lane, &velocities[g.a[lane]], &velocities[g.b[lane]], &jacobian{was.linear.Neg(), was.angularA.Neg(), was.angularB.Neg()})
	g.ID[lane], g.a[lane], g.b[lane] = 0, 0, 0
	for k := range jointRows {
		r := &g.rows[k]
		r.setJacobian(lane, jacobian{})
		r.impulse[lane], r.bias[lane], r.centripetal[lane] = 0, 0, 0
	}
}
