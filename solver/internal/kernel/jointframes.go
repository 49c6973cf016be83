package kernel

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// coordinate is one of the six ways in which a joint's frames can differ.
type coordinate struct {
	jacobian
	position float32
	locked   bool
}

// frames is a joint's two frames, in world axes.
type frames struct {
	rotationA, rotationB vec.Quat
	axesA, axesB         vec.Mat3
	armA, armB           vec.V3 // from each centre of mass
	apart                vec.V3 // A's anchor from B's
}

// framesOf takes the offset of A's centre from B's, and the bodies' rotations.
func framesOf(j *store.JointConstraint, offset vec.V3, a, b vec.Quat) (f frames) {
	f.rotationA, f.rotationB = a.Mul(j.FrameA.Rotation), b.Mul(j.FrameB.Rotation)
	f.axesA, f.axesB = f.rotationA.Mat(), f.rotationB.Mat()
	f.armA, f.armB = a.Rotate(j.FrameA.Position), b.Rotate(j.FrameB.Position)
	f.apart = offset.Add(f.armA).Sub(f.armB)
	return f
}

// framesNow returns the frames of bodies that have moved since the step began.
func framesNow(j *store.JointConstraint, a, b *store.BodyState, movedA, movedB *Displacement) frames {
	offset := a.Position.Sub(b.Position).Add(movedA.Linear.Sub(movedB.Linear))
	return framesOf(j, offset, turn(movedA.Angular).Mul(a.Rotation), turn(movedB.Angular).Mul(b.Rotation))
}

// direction returns that of A's anchor from B's, or otherwise where they coincide.
func (f *frames) direction(otherwise vec.V3) vec.V3 {
	if length := f.apart.Len(); length > vec.Tiny {
		return f.apart.Scale(1 / length)
	}
	return otherwise
}

// velocity returns that of A's anchor relative to B's.
func (f *frames) velocity(a, b *Velocity) vec.V3 {
	return a.Linear.Add(a.Angular.Cross(f.armA)).Sub(b.Linear.Add(b.Angular.Cross(f.armB)))
}

// slide returns a locked slide along d. For anchors p and arms r:
//
//	C = (pA − pB)·d     J = (d, rA × d, −d, −rB × d)
func (f *frames) slide(d vec.V3) coordinate {
	return coordinate{jacobian{d, f.armA.Cross(d), f.armB.Cross(d)}, f.apart.Dot(d), true}
}

// turns returns three locked turns: that which keeps A's x square to B's y, and
// those about these two. For a turn about a, J = (0, a, 0, −a).
func (f *frames) turns() (square, aboutY, aboutX coordinate) {
	a, b := &f.axesA, &f.axesB
	skew := a.X.Dot(b.Y)
	// Each axis is made square to the other, or a wheel's spin would count as steering.
	return turning(a.X.Cross(b.Y), skew, true),
		turning(b.Y.AddScaled(a.X, -skew), vec.Atan2(-a.X.Dot(b.Z), a.X.Dot(b.X)), true),
		turning(a.X.AddScaled(b.Y, -skew), vec.Atan2(-b.Y.Dot(a.Z), b.Y.Dot(a.Y)), true)
}

// coordinates measures a joint. The slides are along A's axes, or with railOnB along B's.
func coordinates(j *store.JointConstraint, rows int, f frames, railOnB bool, lastAngles [2]float32) (c [jointRows]coordinate) {
	distance, slider := j.Kind == store.Distance, j.Kind == store.Slider
	// Where there is a slide, both arms end at the anchor that rides on the rail.
	rail := f.axesA
	if railOnB {
		rail, f.armB = f.axesB, f.armB.Add(f.apart)
	} else if rows > pointRows && (slider || isSet(j.Suspension)) {
		f.armA = f.armA.Sub(f.apart)
	}
	if distance {
		rail.X = f.direction(rail.X)
	}
	c[rowAcross1], c[rowAcross2], c[rowAlong] = f.slide(rail.Y), f.slide(rail.Z), f.slide(rail.X)
	c[rowAcross1].locked, c[rowAcross2].locked, c[rowAlong].locked = !distance, !distance, !slider
	c[rowAlong].position -= j.Length
	if rows == pointRows {
		return c
	}

	rigid := slider || j.Kind == store.Fixed
	c[rowSquare], c[rowAxis2], c[rowAxis1] = f.turns()
	c[rowAxis2].locked, c[rowAxis1].locked = rigid || j.Kind == store.Hinge, rigid
	if slider {
		c[rowAlong], c[rowAxis1] = c[rowAxis1], c[rowAlong]
	} else {
		c[rowAxis1].position = unwrap(c[rowAxis1].position, lastAngles[0], &j.Axes[0])
	}
	c[rowAxis2].position = unwrap(c[rowAxis2].position, lastAngles[1], &j.Axes[1])
	return c
}

func turning(axis vec.V3, angle float32, locked bool) coordinate {
	return coordinate{jacobian{angularA: axis, angularB: axis}, angle, locked}
}

// An angle is followed through its jump by a whole turn while it is up to
// maxOvershoot past a stop, or up to maxShortfall before one: 3.15 is meant for π.
const maxOvershoot, maxShortfall = 1, 0.05

// unwrap puts an angle's jump as far from the stops as can be. Stops that are a
// whole turn apart leave no such place, so at a stop the last angle decides.
func unwrap(angle, last float32, axis *store.Axis) float32 {
	if axis.High-axis.Low <= 2*math.Pi {
		switch fromMiddle := angle - float32(0.5*(axis.Low+axis.High)); {
		case fromMiddle > math.Pi:
			angle -= 2 * math.Pi
		case fromMiddle < -math.Pi:
			angle += 2 * math.Pi
		}
	}
	continued, past := angle+2*math.Pi, angle+2*math.Pi-axis.High
	if angle > last {
		continued, past = angle-2*math.Pi, axis.Low-(angle-2*math.Pi)
	}
	if vec.Abs(continued-last) < math.Pi && past >= -maxShortfall && past <= maxOvershoot {
		return continued
	}
	return angle
}

func (j *jacobian) speed(linear, spinA, spinB vec.V3) float32 {
	return j.linear.Dot(linear) + (j.angularA.Dot(spinA) - j.angularB.Dot(spinB))
}

// centripetalOf returns how the anchors' mean relative velocity over a substep differs
// from that at its start, because they move on arcs. Rows that ignored this
// would open a gap, and lose energy with the square of the spin. For each arm r:
//
//	Δu = ½ h ω × (ω × r)
//
// Anchors that are held a length apart, along a direction, also swing about each other.
func centripetalOf(f *frames, a, b *Velocity, direction vec.V3, length float32, p *Params) vec.V3 {
	centripetal := arcVelocity(a.Angular, f.armA, p).Sub(arcVelocity(b.Angular, f.armB, p))
	if length > 0 {
		centripetal = centripetal.Sub(arcVelocity(direction.Cross(f.velocity(a, b)).Scale(1/length), direction.Scale(length), p))
	}
	return centripetal
}

func arcVelocity(spin, arm vec.V3, p *Params) vec.V3 {
	angle := limitLength(spin.Scale(p.Substep), maxArc)
	return angle.Cross(angle.Cross(arm)).Scale(0.5 * p.PerSub)
}

// maxArc, in radians, keeps a wild spin from feeding itself.
const maxArc = 0.25
