package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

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

	centre := c.findCentre(lane, &onA, &gaps, least, radius, frictionAtPoints)
	if m.Count == 0 {
		least = 0
	}
	armA := frame.Apply(centre)
	c.armA.Set(lane, armA)
	c.armB.Set(lane, armA.Add(atImpact).AddScaled(normal, -least))
	c.startArmB.Set(lane, armA.Add(between))
	return radius
}

// findCentre sets the levers about the points' centre, and returns that. Friction acts
// there, so points that hover must not pull it away from those that bear.
func (c *ContactBatch) findCentre(lane int, onA *[store.MaxPoints]vec.V3, gaps *[store.MaxPoints]float32, least, radius float32, frictionAtPoints bool) (centre vec.V3) {
	hover := vec.Max(hoverSlope*radius, vec.Tiny)
	var weights [store.MaxPoints]float32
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
	return centre
}
