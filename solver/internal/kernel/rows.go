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
	c.measureGaps(lane, anyForm(), &displacements[c.a[lane]], &displacements[c.b[lane]])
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
	c.apply(lane, anyForm(), &velocities[c.a[lane]], &velocities[c.b[lane]], linear.Neg(), angular.Neg())
	c.SwapImpulses(lane, &ContactImpulses{})
	c.ID[lane], c.a[lane], c.b[lane], c.Needs[lane], c.rolling[lane], c.delivered[lane] = 0, 0, 0, 0, 0, 0
	c.friction.coefficient[lane], c.friction.pointLimit[lane] = 0, 0
	for k := range store.MaxPoints {
		c.points[k].mass[lane] = 0
	}
}

// JointRow is one row of one lane of a JointBatch.
type JointRow struct {
	Jacobian
	Centripetal, Bias, Compliance float32
	Springy                       bool
}

// Drive is the motor and stops of a row. A locked row has a Limit of vec.Huge.
type Drive struct {
	Target, Limit    float32
	Gaps, Rebounds   [2]float32 // of the low and the high stop
	Rate, Compliance float32
	Springy          bool // the stops are
}

// GeneralDrive is an axis of a general joint.
type GeneralDrive struct {
	Drive
	Locked                                bool
	Position, SpringBias, SpringStiffness float32
}

// The first rows of a joint are locked or have no Jacobian, and the rest have drives.
const (
	PointRows    = pointRows
	PlainRows    = plainRows
	FirstAxisRow = firstAxisRow // of a general joint
)

// Row returns one of a lane's rows.
func (j *JointLanes) Row(lane, k int) JointRow {
	r := &j.rows[k]
	return JointRow{
		Jacobian{r.linear.At(lane), r.angularA.At(lane), r.angularB.At(lane)},
		r.centripetal[lane], r.bias[lane], r.compliance[lane], r.springy[lane] > 0,
	}
}

// Drive returns that of a row past the plain ones.
func (j *JointBatch) Drive(lane, k int) Drive { return j.drives[k-plainRows].at(lane) }

func (d *drive) at(lane int) Drive {
	return Drive{
		Target: d.target[lane], Limit: d.limit[lane], Gaps: [2]float32{d.lowGap[lane], d.highGap[lane]},
		Rate: d.rate[lane], Compliance: d.compliance[lane], Springy: d.springy[lane] > 0,
	}
}

// Drive returns that of a row from FirstAxisRow on.
func (g *GeneralBatch) Drive(lane, k int) GeneralDrive {
	d := &g.axes[k-firstAxisRow]
	drive := GeneralDrive{d.at(lane), d.locked[lane] > 0, d.position[lane], d.springBias[lane], d.springStiffness[lane]}
	drive.Rebounds = [2]float32{d.lowRebound[lane], d.highRebound[lane]}
	return drive
}

// Break takes a lane's rows away from the next substep on.
func (g *GeneralBatch) Break(lane int) { g.overloaded[lane] = 1 }

// Broken reports whether a lane has no rows left.
func (g *GeneralBatch) Broken(lane int) bool { return g.broken[lane] != 0 }

// SwapImpulses gives a lane other impulses, which it does not apply, and returns
// those that it had.
func (j *JointLanes) SwapImpulses(lane int, to [jointRows]float32) (had [jointRows]float32) {
	for k := range jointRows {
		had[k], j.rows[k].impulse[lane] = j.rows[k].impulse[lane], to[k]
	}
	return had
}

// Deliver adds to a lane's impulse on A in the substeps before the last.
func (j *JointLanes) Deliver(lane int, linear, angular vec.V3) {
	j.linearSum.Set(lane, j.linearSum.At(lane).Add(linear))
	j.angularSum.Set(lane, j.angularSum.At(lane).Add(angular))
}

// Vacate takes back a lane's warm start, and makes it a spare one.
func (j *JointLanes) Vacate(lane int, velocities []Velocity) {
	was := j.wrench(lane, jointRows)
	j.apply(lane, &velocities[j.a[lane]], &velocities[j.b[lane]], &jacobian{was.linear.Neg(), was.angularA.Neg(), was.angularB.Neg()})
	j.ID[lane], j.a[lane], j.b[lane] = 0, 0, 0
	for k := range jointRows {
		r := &j.rows[k]
		r.setJacobian(lane, jacobian{})
		r.impulse[lane], r.bias[lane], r.centripetal[lane] = 0, 0, 0
	}
}
