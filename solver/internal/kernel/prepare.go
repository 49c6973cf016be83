package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// prepare builds a manifold's rows at the present poses.
//
//lanes:kernel Prepare
//lanes:prefetch manifolds contacts
func prepare(c *ContactBatch, lane int, manifolds []store.Manifold, contacts []store.ContactConstraint, states []store.BodyState, slots []store.Slot, inertias []Inertia, p *Params) {
	m, constraint := &manifolds[c.ID[lane]], &contacts[c.ID[lane]]
	slotA, slotB := slots[constraint.A], slots[constraint.B]
	c.a[lane], c.b[lane] = slotA, slotB
	c.delivered[lane] = 0
	c.build(lane, m, constraint, &states[constraint.A], &states[constraint.B], &inertias[slotA], &inertias[slotB], p)
}

// build makes the rows, with the cached impulses.
func (c *ContactBatch) build(lane int, m *store.Manifold, constraint *store.ContactConstraint, a, b *store.BodyState, inertiaA, inertiaB *Inertia, p *Params) {
	surface, invMass := &constraint.Surface, inertiaA.Linear+inertiaB.Linear
	radius := c.locate(lane, m, a, b, inertiaB.Linear > inertiaA.Linear, surface.FrictionIsForce != 0)
	linear, angular := c.relative(lane, a.Velocity, a.Spin, b.Velocity, b.Spin)
	var needs Needs
	if shouldFollow(m.Flat != 0, a, b, linear, inertiaA.Linear, inertiaB.Linear, p) {
		needs = NeedsFollow
	}
	c.inertiaA.Set(lane, inertiaA.Angular)
	c.inertiaB.Set(lane, inertiaB.Angular)
	c.setSoftness(lane, inherit(surface.Softness, p), invMass, p)
	c.setEffectiveMass(lane, m.Count, invMass)

	for k := range store.MaxPoints {
		c.points[k].impulse[lane] = m.NormalForce[k] * p.Substep
	}
	c.friction.load(lane, constraint, c.tangent1.At(lane), c.tangent2.At(lane), p)
	needs |= c.expectImpact(lane, surface, c.normalMotion(lane, linear, angular), radius, p)
	needs |= c.measureLoad(lane, m, a, b, inertiaA.Linear, inertiaB.Linear, p)
	c.rolling[lane] = surface.Rolling
	c.rollImpulse.Set(lane, vec.V3{})
	if surface.Rolling > 0 {
		needs |= NeedsRoll
		c.rollImpulse.Set(lane, constraint.Rolling.Scale(p.Substep))
	}
	c.Needs[lane] = needs | c.findForm(lane, m.Count, p)
}

func (c *ContactBatch) findForm(lane int, count int32, p *Params) (needs Needs) {
	if count > 1 {
		needs = secondPoint
	}
	if count > 2 {
		needs |= thirdPoint
	}
	if !c.inertiaA.At(lane).IsIsotropic() || !c.inertiaB.At(lane).IsIsotropic() {
		needs |= notIsotropic
	}
	if c.b[lane] != 0 {
		needs |= notGrounded
	}
	f := &c.friction
	if count > 0 && (c.compliance[lane] > 0 || c.rate[lane] != plainRate(p) || f.pointLimit[lane] > 0 || f.slip1[lane] != 0 || f.slip2[lane] != 0) {
		needs |= notPlain
	}
	return needs
}

// plainRate is that of a rigid contact with the world's softness.
func plainRate(p *Params) float32 { return softness{p.ERP, p.CFM}.row(1, p).rate }

// MaxMassRatio is the most by which one body may outweigh another in the sweeps.
const MaxMassRatio = 25

// measureLoad tells the direct solver's chooser which contacts to look at.
func (c *ContactBatch) measureLoad(lane int, m *store.Manifold, a, b *store.BodyState, invMassA, invMassB float32, p *Params) (needs Needs) {
	const leastStrain = 0.004
	normal, force := c.normal.At(lane), m.NormalForce[0]+m.NormalForce[1]+m.NormalForce[2]+m.NormalForce[3]
	// The heavier body presses if it is above, or coming on.
	arm, heavy, towardLight := c.armA.At(lane), b.Velocity, normal
	if invMassB > invMassA {
		arm, heavy, towardLight = c.armB.At(lane), a.Velocity, normal.Neg()
	}
	c.strain[lane] = 0
	if c.compliance[lane] > 0 {
		return 0
	}
	// A new contact has no force yet, but will bear at least about its body's weight.
	load := vec.Max(float32((invMassA+invMassB)*force), p.GravityLength)
	c.strain[lane] = p.Yield() * load / vec.Max(vec.Abs(arm.Dot(normal)), vec.Max(0.01*c.friction.radius[lane], vec.Tiny))
	if c.strain[lane] > leastStrain {
		needs = Strained
	}
	least := vec.Min(invMassA, invMassB)
	if least > 0 && invMassA+invMassB > (MaxMassRatio+1)*least && heavy.AddScaled(p.Gravity, p.UsualStep).Dot(towardLight) > 0 {
		needs |= Outweighed
	}
	return needs
}

func (c *ContactBatch) setSoftness(lane int, given softness, invMass float32, p *Params) {
	soft, maxPushOut, maxBias := given.row(1, p), float32(vec.Huge), float32(vec.Huge)
	switch {
	case soft.compliance <= rigidSoftness(soft.rate, p)*invMass:
		soft.compliance, maxPushOut = 0, vec.Min(p.MaxPushOut, vec.Huge) // too stiff to be a spring
	case given.isUnderdamped(invMass, p):
		// It must give back what it took, so it has no limit. All its points may
		// bear on the end of a rod.
		soft = given.spring(store.MaxPoints*MaxLeverage*invMass, p)
	default:
		maxBias = p.MaxPushOut
	}
	c.rate[lane], c.compliance[lane], c.maxPushOut[lane], c.maxBias[lane] = soft.rate, soft.compliance, maxPushOut, maxBias
}

// hoverSlope is the height, as a share of a body's radius, at which a point
// no longer counts toward the centre.
const hoverSlope = 0.03

// locate finds the contact's axes, its centre, and each point's gap and levers.
// It returns the scale of the lighter body: how far the contact is from its centre.
func (c *ContactBatch) locate(lane int, m *store.Manifold, a, b *store.BodyState, lighterB, frictionAtPoints bool) (radius float32) {
	axesA, axesB := a.Rotation.Mat(), b.Rotation.Mat()
	normal := axesB.Apply(m.Normal)
	tangent1, tangent2 := normal.Tangents()
	c.normal.Set(lane, normal)
	c.tangent1.Set(lane, tangent1)
	c.tangent2.Set(lane, tangent2)

	// Points are put in the contact's axes, measured from A's centre.
	frame := vec.Mat3{X: tangent1, Y: tangent2, Z: normal}
	fromA := vec.Mat3{X: axesA.Unapply(tangent1), Y: axesA.Unapply(tangent2), Z: axesA.Unapply(normal)}
	between := a.Position.Sub(b.Position)
	atImpact := between.Add(axesB.Apply(m.Shift))
	offset := frame.Unapply(atImpact)
	var onA [store.MaxPoints]vec.V3
	var gaps [store.MaxPoints]float32
	var least float32 = vec.Huge
	for k := range store.MaxPoints {
		onA[k] = fromA.Unapply(m.OnA[k])
		gaps[k] = vec.Huge
		if int32(k) < m.Count {
			gaps[k] = offset.Z + (onA[k].Z - m.Height[k])
		}
		c.points[k].startGap[lane] = gaps[k]
		least = vec.Min(least, gaps[k])
	}
	arm := onA[0]
	if lighterB {
		arm = vec.V3{X: arm.X + offset.X, Y: arm.Y + offset.Y, Z: m.Height[0]}
	}
	radius = arm.Len()

	// Friction acts at the centre, so points that hover must not pull it away
	// from those that bear.
	hover := vec.Max(hoverSlope*radius, vec.Tiny)
	var weights [store.MaxPoints]float32
	var centre vec.V3
	var total, spread float32
	for k := range store.MaxPoints {
		weights[k] = vec.Max(hover-(gaps[k]-least), 0)
		if k > 0 { // measured from the first, so that a single point is exactly the centre
			centre = centre.AddScaled(onA[k].Sub(onA[0]), weights[k])
		}
		total += weights[k]
	}
	share := 1 / total
	centre = onA[0].AddScaled(centre, share)
	for k := range store.MaxPoints {
		lever1, lever2 := onA[k].Y-centre.Y, centre.X-onA[k].X
		c.points[k].lever1[lane], c.points[k].lever2[lane] = lever1, lever2
		spread += float32(weights[k] * (float32(lever1*lever1) + float32(lever2*lever2)))
	}
	c.friction.setRadius(lane, vec.Sqrt(spread*share), radius, frictionAtPoints)
	if m.Count == 0 {
		least = 0
	}
	armA := frame.Apply(centre)
	c.armA.Set(lane, armA)
	c.armB.Set(lane, armA.Add(atImpact).AddScaled(normal, -least))
	c.startArmB.Set(lane, armA.Add(between))
	c.gapOffset[lane] = 0
	return radius
}
