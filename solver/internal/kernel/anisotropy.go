package kernel

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// frictionAxes is how friction differs along a contact's friction direction, across
// it, and in twist, which is scaled by the radius as in friction.solve.
type frictionAxes struct {
	cos, sin   float32    // of that direction, from the first tangent
	shares     [3]float32 // of the limit
	compliance [3]float32 // slip: the speed for each unit of impulse
}

// toAxes restates the two slides of a motion or an impulse along and across the direction.
func (a *frictionAxes) toAxes(v vec.V3) vec.V3 {
	return vec.V3{X: float32(a.cos*v.X) + float32(a.sin*v.Y), Y: float32(a.cos*v.Y) - float32(a.sin*v.X), Z: v.Z}
}

// toTangents undoes toAxes.
func (a *frictionAxes) toTangents(v vec.V3) vec.V3 {
	return vec.V3{X: float32(a.cos*v.X) - float32(a.sin*v.Y), Y: float32(a.cos*v.Y) + float32(a.sin*v.X), Z: v.Z}
}

// anisotropy is the friction of a ScalarContact that has a direction or slip.
type anisotropy struct {
	frictionAxes
	present  bool
	response [3]float64 // a diagonal that is no less than K + compliance
}

// frictionResponse is K among the two slides, and of the twist.
type frictionResponse struct{ k11, k12, k22, twist float32 }

func (a *anisotropy) set(c *ContactBatch, lane int, surface *store.Surface, given store.Anisotropy, k frictionResponse, p *Params) {
	if a.present = given != (store.Anisotropy{}); !a.present {
		return
	}
	friction, slip := [2]float32{surface.Friction, given.Friction2}, [2]float32{given.Slip, given.Slip2}
	direction := given.FrictionDirection
	if direction != (vec.V3{}) {
		direction = direction.Direction()
	}
	cos, sin := direction.Dot(c.tangent1.At(lane)), direction.Dot(c.tangent2.At(lane))
	const leastFlat = 1e-3
	switch flat := vec.Sqrt(float32(cos*cos) + float32(sin*sin)); {
	case direction == vec.V3{}:
		a.cos, friction[1], slip[1] = 1, friction[0], slip[0]
	case flat < leastFlat: // along the normal, so every heading is across it
		a.cos, friction[0], slip[0] = 1, friction[1], slip[1]
	default:
		a.cos, a.sin = cos/flat, sin/flat
	}

	// The batch's limit is the lower, unless that is zero.
	const maxShare = 1e9
	f, reference := &c.friction, min(friction[0], friction[1])
	if reference == 0 {
		reference = max(friction[0], friction[1])
	}
	f.setLimit(lane, reference, surface.FrictionIsForce != 0, p)
	perPoint := p.PerSub / c.countTouching(lane)
	for i := range friction {
		if a.shares[i], a.compliance[i] = 1, slip[i]*perPoint; friction[i] != reference {
			a.shares[i] = min(friction[i]/reference, maxShare)
		}
	}
	a.shares[2], a.compliance[2] = (a.shares[0]+a.shares[1])/2, (a.compliance[0]+a.compliance[1])/2

	// By Gershgorin's theorem, each row takes on the size of its couplings.
	radius := f.radius[lane]
	along, across := a.toAxes(vec.V3{X: k.k11, Y: k.k12}), a.toAxes(vec.V3{X: k.k12, Y: k.k22})
	along, across = a.toAxes(vec.V3{X: along.X, Y: across.X}), a.toAxes(vec.V3{X: along.Y, Y: across.Y})
	twist := a.toAxes(vec.V3{X: f.fromTwist1[lane], Y: f.fromTwist2[lane]}).Scale(radius).Abs()
	for i, response := range [3]float32{
		along.X + vec.Abs(along.Y) + twist.X, across.Y + vec.Abs(along.Y) + twist.Y, float32(k.twist*radius*radius) + twist.X + twist.Y,
	} {
		a.response[i] = float64(max(response+a.compliance[i], vec.Tiny))
	}
}

// countTouching counts the points that are as good as level with the lowest.
func (c *ContactBatch) countTouching(lane int) (count float32) {
	const levelShare = 0.01
	least := float32(math.MaxFloat32)
	for k := range c.points {
		least = min(least, c.points[k].startGap[lane])
	}
	for k := range c.points {
		if c.points[k].startGap[lane] <= least+float32(levelShare*c.friction.radius[lane]) {
			count++
		}
	}
	return max(count, 1)
}

// solve is friction.solve where the limit is an ellipsoid, and the rows may slip. With
// s their speeds, C their compliances and D the diagonal in response:
//
//	λ′ = the point of the ellipsoid nearest to λ − D⁻¹ (s + C λ), as D measures
func (a *anisotropy) solve(f *friction, lane int, motion, old vec.V3, limit float32) vec.V3 {
	radius := f.radius[lane]
	speeds := a.toAxes(vec.V3{X: motion.X - f.slip1[lane], Y: motion.Y - f.slip2[lane], Z: motion.Z * radius}).Mgl()
	old.Z /= max(radius, vec.Tiny)
	var wanted, radii [3]float64
	for i, impulse := range a.toAxes(old).Mgl() {
		wanted[i] = float64(impulse) - float64(speeds[i]+float32(a.compliance[i]*impulse))/a.response[i]
		radii[i] = float64(limit) * float64(a.shares[i])
	}
	nearest, _ := vec.NearestInEllipsoid(wanted, a.response, radii)
	return a.toTangents(vec.V3{X: float32(nearest[0]), Y: float32(nearest[1]), Z: float32(nearest[2]) * radius})
}
