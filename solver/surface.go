package solver

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/internal/vec"
)

// Surface is how a geom, or one contact, grips and bounces.
type Surface struct {
	// Friction is the Coulomb coefficient. It may be infinite.
	Friction float32
	// FrictionIsForce makes Friction a limit in newtons for each touching
	// point, whatever the load: ODE's mu without dContactApprox1.
	FrictionIsForce bool
	// Bounce is the share of the approach speed that is given back, from 0 to
	// 1, when that speed is above BounceVelocity, in m/s.
	Bounce, BounceVelocity float32
	// Softness replaces the world's ERP and CFM at each point.
	Softness Softness
	// Motion is the velocity of a conveyor's belt, in the geom's axes. In a
	// contact it is the velocity, in world axes, at which A is carried over B.
	Motion mgl32.Vec3
	// Rolling is the torque, for each newton of load, that resists rolling and
	// spinning. It is a length, in metres.
	Rolling float32

	// FrictionDirection, unless it is zero, makes friction differ by heading: Friction and
	// Slip hold along it, and Friction2 and Slip2 across it. It is in the geom's axes, and
	// in a contact in world axes. On a wheel, give the axle, which does not turn.
	FrictionDirection mgl32.Vec3
	Friction2         float32
	// Slip lets each touching point slide, before its friction is used up, at that many
	// m/s for each newton: a tyre's drift. With no FrictionDirection it holds on every heading.
	Slip, Slip2 float32
}

// DefaultSurface returns a surface like dry wood.
func DefaultSurface() Surface { return Surface{Friction: 0.6, BounceVelocity: 1} }

// Check returns an error that names each field that is out of range.
func (s Surface) Check() error {
	var undirected error
	if s.FrictionDirection == (mgl32.Vec3{}) && (s.Friction2 != 0 || s.Slip2 != 0) {
		undirected = errors.New("FrictionDirection is zero: Friction2 and Slip2 need one")
	}
	return errors.Join(
		vec.CheckRange("Friction", s.Friction, 0, infinity()),
		vec.CheckRange("Bounce", s.Bounce, 0, 1),
		vec.CheckRange("BounceVelocity", s.BounceVelocity, 0, infinity()),
		s.Softness.Check(),
		vec.CheckRange("Motion.X", s.Motion[0], -largest, largest),
		vec.CheckRange("Motion.Y", s.Motion[1], -largest, largest),
		vec.CheckRange("Motion.Z", s.Motion[2], -largest, largest),
		vec.CheckRange("Rolling", s.Rolling, 0, largest),
		vec.CheckRange("FrictionDirection.X", s.FrictionDirection[0], -largest, largest),
		vec.CheckRange("FrictionDirection.Y", s.FrictionDirection[1], -largest, largest),
		vec.CheckRange("FrictionDirection.Z", s.FrictionDirection[2], -largest, largest),
		vec.CheckRange("Friction2", s.Friction2, 0, infinity()),
		vec.CheckRange("Slip", s.Slip, 0, largest),
		vec.CheckRange("Slip2", s.Slip2, 0, largest),
		undirected,
	)
}
