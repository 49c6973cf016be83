package kernel

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// prepare builds a manifold's rows at the present poses.
//
//lanes:kernel Prepare
//lanes:prefetch manifolds contacts
func prepare(c *ContactBatch, lane int, manifolds []contact.Manifold, contacts []Contact, states []contact.Body, slots []Slot, inertias []Inertia, p *Params) {
	m, kept := &manifolds[c.ID[lane]], &contacts[c.ID[lane]]
	slotA, slotB := slots[kept.A], slots[kept.B]
	c.a[lane], c.b[lane] = slotA, slotB
	a, b := &inertias[slotA], &inertias[slotB]
	arm := m.OnA[0]
	if b.Linear > a.Linear {
		arm = m.OnB[0] // the lighter body sets the scale
	}
	radius, stateA, stateB := arm.Len(), &states[kept.A], &states[kept.B]
	c.locate(lane, m, stateA, stateB, vec.Max(hoverSlope*radius, vec.Tiny))

	c.inertiaA.Set(lane, a.Angular)
	c.inertiaB.Set(lane, b.Angular)
	invMass := a.Linear + b.Linear

	soft := soften(kept.ERP, kept.CFM, p)
	if soft.compliance <= give(soft.rate, p)*invMass {
		soft.compliance = 0 // too stiff to be a spring
	}
	c.rate[lane], c.compliance[lane] = soft.rate, soft.compliance
	c.weigh(lane, m.Count, invMass)

	for k := range contact.MaxPoints {
		c.points[k].impulse[lane] = m.Push[k] * p.Substep
	}
	r, tangent1, tangent2 := &c.rubbing, c.tangent1.At(lane), c.tangent2.At(lane)
	r.impulse.Set(lane, vec.V3{X: kept.Drag.Dot(tangent1), Y: kept.Drag.Dot(tangent2), Z: kept.Twist}.Scale(p.Substep))
	r.coefficient[lane], r.pointLimit[lane] = kept.Friction, kept.FrictionForce*p.Substep
	r.slip1[lane], r.slip2[lane] = kept.Motion.Dot(tangent1), kept.Motion.Dot(tangent2)
	c.delivered[lane] = 0
	c.expectImpact(lane, kept, stateA, stateB, radius, p)
	c.rolling[lane] = kept.Rolling
	c.rollImpulse.Set(lane, kept.Roll.Scale(p.Substep))
}

// locate finds the contact's axes, its centre, and each point's gap and levers.
func (c *ContactBatch) locate(lane int, m *contact.Manifold, a, b *contact.Body, hover float32) {
	axesA, axesB := a.Rotation.Mat(), b.Rotation.Mat()
	normal := axesB.Apply(m.Normal)
	tangent1, tangent2 := normal.Tangents()
	c.normal.Set(lane, normal)
	c.tangent1.Set(lane, tangent1)
	c.tangent2.Set(lane, tangent2)

	// Points are put in the contact's axes, measured from each body's centre.
	frame := vec.Mat3{X: tangent1, Y: tangent2, Z: normal}
	fromA := vec.Mat3{X: axesA.Unapply(tangent1), Y: axesA.Unapply(tangent2), Z: axesA.Unapply(normal)}
	offset := frame.Unapply(a.Position.Sub(b.Position))
	var onA [contact.MaxPoints]vec.V3
	var gaps [contact.MaxPoints]float32
	var least float32 = vec.Huge
	for k := range contact.MaxPoints {
		onA[k] = fromA.Unapply(m.OnA[k])
		gaps[k] = vec.Huge
		if int32(k) < m.Count {
			gaps[k] = offset.Z + (onA[k].Z - m.Normal.Dot(m.OnB[k]))
		}
		c.points[k].startGap[lane] = gaps[k]
		least = vec.Min(least, gaps[k])
	}

	// Friction acts at the centre, so points that hover must not pull it away
	// from those that bear.
	var centre vec.V3
	var total float32
	for k := range contact.MaxPoints {
		weight := vec.Max(hover-(gaps[k]-least), 0)
		centre = centre.AddScaled(onA[k], weight)
		total += weight
	}
	centre = centre.Scale(1 / total)
	for k := range contact.MaxPoints {
		c.points[k].lever1[lane] = onA[k].Y - centre.Y
		c.points[k].lever2[lane] = centre.X - onA[k].X
	}
	if m.Count == 0 {
		least = 0
	}
	armA := frame.Apply(centre)
	c.armA.Set(lane, armA)
	c.armB.Set(lane, armA.Add(a.Position.Sub(b.Position)).AddScaled(normal, -least))
}

// hoverSlope is the height, as a share of a body's radius, at which a point
// no longer counts toward the centre.
const hoverSlope = 0.03

// weigh works out how each of the six motions answers each impulse.
func (c *ContactBatch) weigh(lane int, count int32, invMass float32) {
	normal, tangent1, tangent2 := c.normal.At(lane), c.tangent1.At(lane), c.tangent2.At(lane)
	inertiaA, inertiaB := c.inertiaA.At(lane), c.inertiaB.At(lane)
	press, slide1, slide2 := c.shove(lane, normal), c.shove(lane, tangent1), c.shove(lane, tangent2)
	both := inertiaA.Add(inertiaB)
	rock1, rock2, twist := both.Apply(tangent1), both.Apply(tangent2), both.Apply(normal)

	pressing := vec.Sym3{
		Diagonal: vec.V3{X: invMass + press.along(&press), Y: rock1.Dot(tangent1), Z: rock2.Dot(tangent2)},
		Off:      vec.V3{X: rock1.Dot(tangent2), Y: press.spin.Dot(tangent2), Z: press.spin.Dot(tangent1)},
	}
	for k := range contact.MaxPoints {
		point := &c.points[k]
		response := pressing.Apply(point.wrench(lane, 1))
		point.response.Set(lane, response)
		point.mass[lane] = 0
		if int32(k) < count {
			point.mass[lane] = 1 / (point.speed(lane, response) + c.compliance[lane])
		}
		lever1, lever2 := point.lever1[lane], point.lever2[lane]
		c.rubbing.radius[k][lane] = vec.Sqrt(float32(lever1*lever1) + float32(lever2*lever2))
	}

	r := &c.rubbing
	r.fromPress.Set(lane, vec.V3{X: press.along(&slide1), Y: press.along(&slide2), Z: press.spin.Dot(normal)})
	r.fromRock1.Set(lane, vec.V3{X: slide1.spin.Dot(tangent1), Y: slide2.spin.Dot(tangent1), Z: twist.Dot(tangent1)})
	r.fromRock2.Set(lane, vec.V3{X: slide1.spin.Dot(tangent2), Y: slide2.spin.Dot(tangent2), Z: twist.Dot(tangent2)})
	r.fromTwist1[lane], r.fromTwist2[lane] = slide1.spin.Dot(normal), slide2.spin.Dot(normal)
	r.twistMass[lane] = 1 / vec.Max(twist.Dot(normal), vec.Tiny)
	r.invert(lane, invMass+slide1.along(&slide1), slide1.along(&slide2), invMass+slide2.along(&slide2))
}

// shove is what a unit impulse through the centre does to the bodies' spins.
type shove struct {
	torqueA, torqueB, turnA, turnB vec.V3
	spin                           vec.V3 // relative
}

func (c *ContactBatch) shove(lane int, direction vec.V3) shove {
	torqueA, torqueB := c.armA.At(lane).Cross(direction), c.armB.At(lane).Cross(direction)
	turnA, turnB := c.inertiaA.At(lane).Apply(torqueA), c.inertiaB.At(lane).Apply(torqueB)
	return shove{torqueA, torqueB, turnA, turnB, turnA.Add(turnB)}
}

// along returns the speed that those spins give in another shove's direction.
func (s *shove) along(other *shove) float32 {
	return s.turnA.Dot(other.torqueA) + s.turnB.Dot(other.torqueB)
}

// warmStart applies the last step's forces for the first substep.
//
//lanes:kernel WarmStart
func warmStart(c *ContactBatch, lane int, velocities []Velocity) {
	var press vec.V3
	for k := range contact.MaxPoints {
		press = press.Add(c.points[k].wrench(lane, c.points[k].impulse[lane]))
	}
	linear, angular := c.wrench(lane, press, c.rubbing.impulse.At(lane))
	c.apply(lane, &velocities[c.a[lane]], &velocities[c.b[lane]], linear, angular.Add(c.rollImpulse.At(lane)))
}

// store keeps the last substep's impulses as forces, to start the next step.
//
//lanes:kernel Store
//lanes:prefetch manifolds contacts
func store(c *ContactBatch, lane int, manifolds []contact.Manifold, contacts []Contact, p *Params) {
	m, kept := &manifolds[c.ID[lane]], &contacts[c.ID[lane]]
	for k := range contact.MaxPoints {
		m.Push[k] = c.points[k].impulse[lane] * p.PerSub
	}
	rub := c.rubbing.impulse.At(lane).Scale(p.PerSub)
	kept.Drag = c.tangent1.At(lane).Scale(rub.X).AddScaled(c.tangent2.At(lane), rub.Y)
	kept.Twist = rub.Z
	kept.Roll = c.rollImpulse.At(lane).Scale(p.PerSub)
	kept.Impulse = c.delivered[lane]
}
