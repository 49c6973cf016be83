package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver"
)

// Surface returns the geom's own surface, or else the world's.
func (g *Geom) Surface() solver.Surface {
	g.body.mustExist()
	return *g.surfaceInUse()
}

// SetSurface gives the geom its own surface, and wakes what it touches.
//
// A contact mixes its two surfaces. Friction is the geometric mean, except
// that a force limit overrules a coefficient and the lower of two limits holds.
// The larger Bounce wins, with its BounceVelocity; so do the larger Rolling
// and the Softness with the larger CFM. Belts add up.
func (g *Geom) SetSurface(surface solver.Surface) error {
	g.body.mustBeEditable()
	if err := surface.Check(); err != nil {
		return within("world: Surface", err)
	}
	g.surface = &surface
	w := g.body.world
	for touch := range w.space.Touching(g.id) {
		w.unsettle(touch.ID)
	}
	w.wakeWithNeighbours(g.body)
	return nil
}

func (g *Geom) surfaceInUse() *solver.Surface {
	if g.surface != nil {
		return g.surface
	}
	return &g.body.world.config.Surface
}

// isTurningBelt reports whether a belt's velocity can change by itself.
func (g *Geom) isTurningBelt() bool {
	return g.body.kind != Static && g.surfaceInUse().Motion != (mgl32.Vec3{})
}

func (g *Geom) beltVelocity() vec.V3 {
	return g.pose().Rotation.Rotate(vec.From(g.surfaceInUse().Motion))
}

func mixSurfaces(geomA, geomB *Geom) solver.Surface {
	a, b := geomA.surfaceInUse(), geomB.surfaceInUse()
	mixed := *a
	if a.Motion != (mgl32.Vec3{}) || b.Motion != (mgl32.Vec3{}) {
		mixed.Motion = geomB.beltVelocity().Sub(geomA.beltVelocity()).Mgl()
	}
	if a == b {
		return mixed
	}
	mixed.Friction, mixed.FrictionIsForce = mixFriction(a, b), a.FrictionIsForce || b.FrictionIsForce
	if b.Bounce > a.Bounce || b.Bounce == a.Bounce && b.BounceVelocity < a.BounceVelocity {
		mixed.Bounce, mixed.BounceVelocity = b.Bounce, b.BounceVelocity
	}
	if b.Softness.CFM > a.Softness.CFM || b.Softness.CFM == a.Softness.CFM && b.Softness.ERP > a.Softness.ERP {
		mixed.Softness = b.Softness
	}
	mixed.Rolling = max(a.Rolling, b.Rolling)
	return mixed
}

func mixFriction(a, b *solver.Surface) float32 {
	switch {
	case a.FrictionIsForce && !b.FrictionIsForce:
		return a.Friction
	case b.FrictionIsForce && !a.FrictionIsForce:
		return b.Friction
	case a.FrictionIsForce, a.Friction == b.Friction, a.Friction == 0, b.Friction == 0:
		return min(a.Friction, b.Friction)
	default:
		return vec.Sqrt(a.Friction) * vec.Sqrt(b.Friction)
	}
}
