package kernel

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// friction is a manifold's three friction rows: two slides and a twist.
type friction struct {
	mass11, mass12, mass22 vec.Floats
	slidingMass            vec.Floats
	fromNormal             vec.V3s // friction motion for a unit normal impulse
	coefficient            vec.Floats
	impulse                vec.V3s

	twistMass              vec.Floats
	fromTilt1, fromTilt2   vec.V3s    // friction motion for a unit tilting impulse
	fromTwist1, fromTwist2 vec.Floats // sliding for a unit twisting one
	radius, perRadiusSq    vec.Floats // at which the twist acts; zero for one point

	pointLimit   vec.Floats
	slip1, slip2 vec.Floats
}

// setRadius takes how far the points lie from the centre, and the body's scale.
func (f *friction) setRadius(lane int, rim, scale float32, atPoints bool) {
	// A load is spread within the points, and a disc's mean radius is ⅔ of its rim's.
	// A force limit belongs to the points themselves.
	const meanShare, leastShare = 2.0 / 3, 1e-4
	radius, perRadiusSq := float32(0), float32(0)
	if rim > leastShare*scale {
		if radius = meanShare * rim; atPoints {
			radius = rim
		}
		perRadiusSq = 1 / vec.Max(radius*radius, vec.Tiny)
	}
	f.radius[lane], f.perRadiusSq[lane] = radius, perRadiusSq
}

// maxCoefficient keeps a limit finite under any load.
const maxCoefficient = 1e12

// load takes the cached impulses, and the surface's friction as a coefficient or
// else as a force.
func (f *friction) load(lane int, constraint *store.ContactConstraint, tangent1, tangent2 vec.V3, p *Params) {
	surface := &constraint.Surface
	force := vec.V3{X: constraint.Friction.Dot(tangent1), Y: constraint.Friction.Dot(tangent2)}
	if f.radius[lane] > 0 {
		force.Z = constraint.TwistFriction
	}
	f.impulse.Set(lane, force.Scale(p.Substep))
	f.slip1[lane], f.slip2[lane] = surface.Motion.Dot(tangent1), surface.Motion.Dot(tangent2)
	f.setLimit(lane, surface.Friction, surface.FrictionIsForce != 0, p)
}

func (f *friction) setLimit(lane int, friction float32, isForce bool, p *Params) {
	coefficient, pointForce := vec.Min(friction, maxCoefficient), float32(0)
	if isForce || friction > math.MaxFloat32 {
		coefficient, pointForce = 0, vec.Min(friction, vec.Huge)
	}
	f.coefficient[lane], f.pointLimit[lane] = coefficient, pointForce*p.Substep
}

// invert stores the inverses of the slides' 2×2 K and of the twist's.
func (f *friction) invert(lane int, k11, k12, k22, twist float32) {
	radius := f.radius[lane]
	f.twistMass[lane] = 0
	if radius > 0 {
		f.twistMass[lane] = 1 / vec.Max(twist, vec.Tiny)
	}
	// By Gershgorin's theorem no heading has a larger K than this.
	largest := vec.Max(vec.Max(k11, k22)+vec.Abs(k12), twist*radius*radius)
	f.slidingMass[lane] = 1 / vec.Max(largest, vec.Tiny)

	// Scaled to a trace of 1, so that no mass overflows the determinant.
	scale := 1 / vec.Max(k11+k22, vec.Tiny)
	k11, k12, k22 = float32(k11*scale), float32(k12*scale), float32(k22*scale)
	inverse := scale / vec.Max(float32(k11*k22)-float32(k12*k12), 1e-6)
	f.mass11[lane], f.mass12[lane], f.mass22[lane] = k22*inverse, -k12*inverse, k11*inverse
}

// after returns the friction motion once the normal impulses have acted.
func (f *friction) after(lane int, points int, motion, normalImpulse vec.V3) vec.V3 {
	motion = motion.AddScaled(f.fromNormal.At(lane), normalImpulse.X)
	if points == 1 {
		return motion
	}
	return motion.AddScaled(f.fromTilt1.At(lane), normalImpulse.Y).AddScaled(f.fromTilt2.At(lane), normalImpulse.Z)
}

// solve returns the impulses that best stop the motion which remains after the
// impulses old. Sliding and twisting share one budget: the ellipsoidal limit surface
// of Howe and Cutkosky. In terms of λ = (λ₁, λ₂, twist / r) and the slip
// s = (s₁, s₂, r ω), it is a ball, and the contact either sticks or opposes the slip:
//
//	λ′ = λ − K⁻¹ s                 if that is within the limit
//	λ′ = limit · unit(λ − m s)     otherwise, for any one mass m
func (f *friction) solve(lane int, points int, motion, old vec.V3, limit, relaxation float32) vec.V3 {
	slip := vec.V3{X: motion.X - f.slip1[lane], Y: motion.Y - f.slip2[lane], Z: motion.Z}.Scale(relaxation)
	left, twist := slip, float32(0)
	if points > 1 {
		twist = float32(-f.twistMass[lane] * slip.Z)
		left.X, left.Y = slip.X+float32(f.fromTwist1[lane]*twist), slip.Y+float32(f.fromTwist2[lane]*twist)
		slip.Z = f.radius[lane] * f.radius[lane] * slip.Z
	}
	sticking := vec.V3{
		X: old.X - (float32(f.mass11[lane]*left.X) + float32(f.mass12[lane]*left.Y)),
		Y: old.Y - (float32(f.mass12[lane]*left.X) + float32(f.mass22[lane]*left.Y)),
		Z: old.Z + twist,
	}
	if f.sizeSq(lane, points, sticking) <= limit*limit {
		return sticking
	}
	sliding := old.AddScaled(slip, -f.slidingMass[lane])
	return sliding.Scale(vec.Min(limit/vec.Sqrt(f.sizeSq(lane, points, sliding)), 1))
}

func (f *friction) sizeSq(lane int, points int, impulse vec.V3) float32 {
	squared := float32(impulse.X*impulse.X) + float32(impulse.Y*impulse.Y)
	if points == 1 {
		return squared
	}
	return squared + float32(impulse.Z*impulse.Z*f.perRadiusSq[lane])
}
