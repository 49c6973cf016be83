package kernel

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// FrictionAxes is how friction differs along a contact's friction direction, across
// it, and in twist, which is scaled by the radius as in friction.solve.
type FrictionAxes struct {
	Cos, Sin   float32    // of that direction, from the first tangent
	Shares     [3]float32 // of the limit
	Compliance [3]float32 // slip: the speed for each unit of impulse
}

// ToAxes restates the two slides of a motion or an impulse along and across the direction.
func (a *FrictionAxes) ToAxes(v vec.V3) vec.V3 {
	return vec.V3{X: float32(a.Cos*v.X) + float32(a.Sin*v.Y), Y: float32(a.Cos*v.Y) - float32(a.Sin*v.X), Z: v.Z}
}

// ToTangents undoes ToAxes.
func (a *FrictionAxes) ToTangents(v vec.V3) vec.V3 {
	return vec.V3{X: float32(a.Cos*v.X) - float32(a.Sin*v.Y), Y: float32(a.Cos*v.Y) + float32(a.Sin*v.X), Z: v.Z}
}

// anisotropy is the friction of a ScalarContact that has a direction or slip.
type anisotropy struct {
	FrictionAxes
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
		a.Cos, friction[1], slip[1] = 1, friction[0], slip[0]
	case flat < leastFlat: // along the normal, so every heading is across it
		a.Cos, friction[0], slip[0] = 1, friction[1], slip[1]
	default:
		a.Cos, a.Sin = cos/flat, sin/flat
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
		if a.Shares[i], a.Compliance[i] = 1, slip[i]*perPoint; friction[i] != reference {
			a.Shares[i] = min(friction[i]/reference, maxShare)
		}
	}
	a.Shares[2], a.Compliance[2] = (a.Shares[0]+a.Shares[1])/2, (a.Compliance[0]+a.Compliance[1])/2

	// By Gershgorin's theorem, each row takes on the size of its couplings.
	radius := f.radius[lane]
	along, across := a.ToAxes(vec.V3{X: k.k11, Y: k.k12}), a.ToAxes(vec.V3{X: k.k12, Y: k.k22})
	along, across = a.ToAxes(vec.V3{X: along.X, Y: across.X}), a.ToAxes(vec.V3{X: along.Y, Y: across.Y})
	twist := a.ToAxes(vec.V3{X: f.fromTwist1[lane], Y: f.fromTwist2[lane]}).Scale(radius).Abs()
	for i, response := range [3]float32{
		along.X + vec.Abs(along.Y) + twist.X, across.Y + vec.Abs(along.Y) + twist.Y, float32(k.twist*radius*radius) + twist.X + twist.Y,
	} {
		a.response[i] = float64(max(response+a.Compliance[i], vec.Tiny))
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
	speeds := a.ToAxes(vec.V3{X: motion.X - f.slip1[lane], Y: motion.Y - f.slip2[lane], Z: motion.Z * radius}).Mgl()
	old.Z /= max(radius, vec.Tiny)
	var wanted, radii [3]float64
	for i, impulse := range a.ToAxes(old).Mgl() {
		wanted[i] = float64(impulse) - float64(speeds[i]+float32(a.Compliance[i]*impulse))/a.response[i]
		radii[i] = float64(limit) * float64(a.Shares[i])
	}
	nearest, _ := vec.NearestInEllipsoid(wanted, a.response, radii)
	return a.ToTangents(vec.V3{X: float32(nearest[0]), Y: float32(nearest[1]), Z: float32(nearest[2]) * radius})
}

// Axes returns how the contact's friction differs by direction, or nil if it does not.
func (g *ScalarContact) Axes() *FrictionAxes {
	if !g.anisotropy.present {
		return nil
	}
	return &g.anisotropy.FrictionAxes
}
