package world

import (
	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver"
)

// These convert between the public types and those of the store.

func innerPose(p collide.Pose) vec.Pose {
	return vec.Pose{Position: vec.From(p.Position), Rotation: vec.FromQuat(p.Rotation)}
}

func publicPose(p vec.Pose) collide.Pose {
	return collide.Pose{Position: p.Position.Mgl(), Rotation: p.Rotation.Mgl()}
}

func innerAxis(a solver.Axis) (store.Axis, store.AxisOptions) {
	return store.Axis{Low: a.Low, High: a.High, Velocity: a.Motor.Velocity, MaxForce: a.Motor.MaxForce}, store.AxisOptions{
		Target: a.Spring.Target, Stiffness: a.Spring.Stiffness, Damping: a.Spring.Damping, Bounce: a.Bounce, Softness: store.Softness(a.Softness),
	}
}

func publicAxis(a store.Axis, options store.AxisOptions) solver.Axis {
	return solver.Axis{
		Low: a.Low, High: a.High, ZeroStops: a.Low == 0 && a.High == 0, Motor: solver.Motor{Velocity: a.Velocity, MaxForce: a.MaxForce},
		Spring: solver.AxisSpring{Target: options.Target, Stiffness: options.Stiffness, Damping: options.Damping},
		Bounce: options.Bounce, Softness: solver.Softness(options.Softness),
	}
}

func innerSurface(s *solver.Surface) store.FullSurface {
	surface := store.FullSurface{Surface: store.Surface{
		Friction: s.Friction, Bounce: s.Bounce, BounceVelocity: s.BounceVelocity,
		Softness: store.Softness(s.Softness), Motion: vec.From(s.Motion), Rolling: s.Rolling,
	}, Anisotropy: store.Anisotropy{FrictionDirection: vec.From(s.FrictionDirection), Friction2: s.Friction2, Slip: s.Slip, Slip2: s.Slip2}}
	if s.FrictionIsForce {
		surface.FrictionIsForce = 1
	}
	return surface
}

func publicSurface(s *store.FullSurface) solver.Surface {
	return solver.Surface{
		Friction: s.Friction, FrictionIsForce: s.FrictionIsForce != 0, Bounce: s.Bounce, BounceVelocity: s.BounceVelocity,
		Softness: solver.Softness(s.Softness), Motion: s.Motion.Mgl(), Rolling: s.Rolling,
		FrictionDirection: s.FrictionDirection.Mgl(), Friction2: s.Friction2, Slip: s.Slip, Slip2: s.Slip2,
	}
}
