package kernel

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// buildGeneralJoints is as JointBatch.build. A joint that has broken gets no rows.
//
//lanes:kernel BuildGeneralJoints
//lanes:avx512
func buildGeneralJoints(g *GeneralBatch, lane int, joints []store.JointConstraint, generals []store.GeneralJoint, states []store.BodyState, inertias []Inertia, velocities []Velocity, free []FreeVelocity, displacements []Displacement, p *Params) {
	g.Spend(lane, g.impulses(lane))
	g.broken[lane] |= g.overloaded[lane]
	slotA, slotB := g.a[lane], g.b[lane]
	def, general, a, b := &joints[g.ID[lane]], &generals[g.ID[lane]], &velocities[slotA], &velocities[slotB]
	f := framesNow(def, &states[def.A], &states[def.B], &displacements[slotA], &displacements[slotB])
	railOnB := hasRailOnB(def, general, a.InvMass > b.InvMass)
	c := generalCoordinates(def, general, &f, railOnB, g.positions(lane))
	if g.broken[lane] != 0 {
		c = [jointRows]coordinate{}
	}
	g.setRows(lane, jointRows, &c, a, b, inertias[slotA].Angular, inertias[slotB].Angular)

	centripetal := generalCentripetal(def, &f, a, b, railOnB, p)
	// The velocities that the last substep left.
	linear := free[slotA].Linear.Sub(free[slotB].Linear).Sub(g.linearGain.At(lane))
	spinA, spinB := free[slotA].Angular.Sub(g.angularGainA.At(lane)), free[slotB].Angular.Sub(g.angularGainB.At(lane))

	invMass, own := a.InvMass+b.InvMass, inherit(def.Softness, p)
	m := g.massMatrix(lane, jointRows, invMass)
	axes := [...]store.Axis{general.Axis3, def.Axes[1], def.Axes[0]}
	for k := range jointRows {
		response := m[k][k]
		soft, springy := own.jointRow(&c[k], response, invMass, p)
		m[k][k] += g.rows[k].soften(lane, &c[k], soft, springy, centripetal)
		if k < firstAxisRow {
			continue
		}
		d, axis, options := &g.axes[k-firstAxisRow], axes[k-firstAxisRow], &general.Options[rowAxis1-k]
		if isSet(options.Softness) {
			soft, springy = inherit(options.Softness, p).jointRow(&c[k], response, invMass, p)
		}
		// A distance or a swing passes through zero unhindered.
		if axis.Low <= 0 && (k == rowAxis1 && def.Kind == store.Rope || k == rowAxis2 && def.Kind == store.ConeTwist) {
			axis.Low = -vec.Huge
		}
		spring, sprung := springOf(options, p), options.Stiffness > 0 || options.Damping > 0
		if k == rowSquare && isSet(def.Suspension) {
			spring, sprung = inherit(def.Suspension, p), true
		}
		if c[k].locked || response == 0 {
			axis, sprung = store.Axis{Low: -vec.Huge, High: vec.Huge}, false
		}
		d.set(lane, &c[k], &axis, p)
		d.rate[lane], d.compliance[lane], d.springy[lane], d.locked[lane] = soft.rate, soft.compliance, springy, 0
		if c[k].locked {
			d.locked[lane] = 1
		}
		stretch := c[k].position - options.Target
		if !c[k].isSlide() && axis.High-axis.Low > 2*math.Pi {
			stretch = shortWay(stretch)
		}
		d.setSpring(lane, spring, sprung, stretch, response, p)
		speed := c[k].speed(linear, spinA, spinB)
		d.lowRebound[lane], d.highRebound[lane] = reboundSpeed(d.lowGap[lane], speed, options.Bounce, p), reboundSpeed(d.highGap[lane], -speed, options.Bounce, p)
	}
	g.factorize(lane, &m, &c)
}

func springOf(options *store.AxisOptions, p *Params) softness {
	spring := float32(p.UsualStep * options.Stiffness)
	sum := vec.Max(spring+options.Damping, vec.Tiny)
	return softness{erp: spring / sum, cfm: 1 / sum}
}

// setSpring makes none stiffer than a rigid row.
func (d *generalDrive) setSpring(lane int, spring softness, sprung bool, stretch, response float32, p *Params) {
	d.springBias[lane], d.springStiffness[lane] = 0, 0
	if sprung {
		soft := spring.spring(response, p)
		d.springBias[lane] = stretch * soft.rate
		d.springStiffness[lane] = 1 / vec.Max(vec.Max(soft.compliance, rigidSoftness(soft.rate, p)*response), vec.Tiny)
	}
}

// leastReboundSpeed, in m/s or rad/s, lets an axis come to rest on a stop that bounces.
const leastReboundSpeed = 0.05

// reboundSpeed returns the speed with which an axis leaves a stop, if it meets that in
// this substep. The gap opens at speed.
func reboundSpeed(gap, speed, bounce float32, p *Params) float32 {
	if speed < -leastReboundSpeed && gap+float32(speed*p.Substep) <= 0 {
		return -speed * bounce
	}
	return 0
}

// generalCentripetal is as centripetalOf. A rail that turns at ω also turns across
// the velocity u that slides on it, which adds Coriolis's term h u × ω.
func generalCentripetal(j *store.JointConstraint, f *frames, a, b *Velocity, railOnB bool, p *Params) vec.V3 {
	if j.Kind == store.Slider || j.Kind == store.Gears || j.Kind == store.Chain {
		return vec.V3{}
	}
	length := vec.Max(f.apart.Len(), j.Length)
	if j.Length == 0 && j.Kind != store.Rope {
		length = 0
	}
	centripetal := centripetalOf(f, a, b, f.direction(f.axesA.X), length, p)
	if slidesFreely(j) {
		spin := a.Angular
		if railOnB {
			spin = b.Angular
		}
		centripetal = centripetal.Add(f.velocity(a, b).Cross(limitLength(spin.Scale(p.Substep), maxArc)))
	}
	return centripetal
}

// factorize is as JointBatch.factorize, for however many rows are locked.
func (g *GeneralBatch) factorize(lane int, m *[jointRows][jointRows]float32, c *[jointRows]coordinate) {
	for k := range jointRows {
		var invPivot float32
		if c[k].locked && m[k][k] > vec.Tiny {
			invPivot = 1 / m[k][k]
		}
		g.invPivot[k][lane] = invPivot
		if k >= firstAxisRow {
			g.axes[k-firstAxisRow].response[lane] = vec.Max(m[k][k], vec.Tiny)
		}
		for i := k + 1; i < jointRows; i++ {
			factor := m[i][k] * invPivot
			if g.lower[i][k][lane] = m[i][k]; c[k].locked {
				g.lower[i][k][lane] = factor
			}
			for n := i; n < jointRows; n++ {
				m[n][i] -= float32(factor * m[n][k])
			}
		}
	}
}
