package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// setEffectiveMass works out K = J M⁻¹ Jᵀ among the six motions. For directions d
// and e through the centre, and axes a and b, summed over the two bodies:
//
//	K(d, e) = (d·e) / m + (r × d)ᵀ I⁻¹ (r × e)
//	K(d, a) = (r × d)ᵀ I⁻¹ a
//	K(a, b) = aᵀ I⁻¹ b
//
// A point's row is j = (1, lever₁, lever₂) on the normal motion. So its response
// to a unit impulse is K j, and its effective mass 1 / (jᵀ K j + compliance).
func (c *ContactBatch) setEffectiveMass(lane int, count int32, invMass float32) {
	normal, tangent1, tangent2 := c.normal.At(lane), c.tangent1.At(lane), c.tangent2.At(lane)
	inertiaA, inertiaB := c.inertiaA.At(lane), c.inertiaB.At(lane)
	closing, slide1, slide2 := c.angularResponse(lane, normal), c.angularResponse(lane, tangent1), c.angularResponse(lane, tangent2)
	both := inertiaA.Add(inertiaB)
	tilt1, tilt2, twist := both.Apply(tangent1), both.Apply(tangent2), both.Apply(normal)

	inverseMass := vec.Sym3{
		Diagonal: vec.V3{X: invMass + closing.along(&closing), Y: tilt1.Dot(tangent1), Z: tilt2.Dot(tangent2)},
		Off:      vec.V3{X: tilt1.Dot(tangent2), Y: closing.spin.Dot(tangent2), Z: closing.spin.Dot(tangent1)},
	}
	for k := range store.MaxPoints {
		point := &c.points[k]
		response := inverseMass.Apply(point.wrench(lane, 1))
		for other := range k + 1 {
			c.coupling(other, k)[lane] = c.points[other].speed(lane, response)
		}
		point.mass[lane] = 0
		if int32(k) < count {
			point.mass[lane] = 1 / (c.coupling(k, k)[lane] + c.compliance[lane])
		}
	}

	f := &c.friction
	f.fromNormal.Set(lane, vec.V3{X: closing.along(&slide1), Y: closing.along(&slide2), Z: closing.spin.Dot(normal)})
	f.invert(lane, invMass+slide1.along(&slide1), slide1.along(&slide2), invMass+slide2.along(&slide2), twist.Dot(normal))
	f.fromTilt1.Set(lane, vec.V3{X: slide1.spin.Dot(tangent1), Y: slide2.spin.Dot(tangent1), Z: twist.Dot(tangent1)})
	f.fromTilt2.Set(lane, vec.V3{X: slide1.spin.Dot(tangent2), Y: slide2.spin.Dot(tangent2), Z: twist.Dot(tangent2)})
	f.fromTwist1[lane], f.fromTwist2[lane] = slide1.spin.Dot(normal), slide2.spin.Dot(normal)
}

// angularResponse is the angular part of Jᵀ and of M⁻¹Jᵀ, for a direction through
// the centre.
type angularResponse struct {
	torqueA, torqueB, spinA, spinB vec.V3
	spin                           vec.V3 // relative
}

func (c *ContactBatch) angularResponse(lane int, direction vec.V3) angularResponse {
	torqueA, torqueB := c.armA.At(lane).Cross(direction), c.armB.At(lane).Cross(direction)
	spinA, spinB := c.inertiaA.At(lane).Apply(torqueA), c.inertiaB.At(lane).Apply(torqueB)
	return angularResponse{torqueA, torqueB, spinA, spinB, spinA.Add(spinB)}
}

// along returns the speed that those spins give in another direction.
func (s *angularResponse) along(other *angularResponse) float32 {
	return s.spinA.Dot(other.torqueA) + s.spinB.Dot(other.torqueB)
}
