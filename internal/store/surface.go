package store

import "github.com/cubes/cubes/internal/vec"

// FullSurface is solver.Surface.
type FullSurface struct {
	Surface
	Anisotropy
}

// Surface is the part of a surface that every contact has, laid out for kernels.
type Surface struct {
	Friction               float32
	FrictionIsForce        int32 // 1 or 0
	Bounce, BounceVelocity float32
	Softness               Softness
	Motion                 vec.V3
	Rolling                float32
}

// Softness is solver.Softness.
type Softness struct{ ERP, CFM float32 }

// Anisotropy is friction by direction, and slip. Few surfaces have either.
type Anisotropy struct {
	FrictionDirection      vec.V3
	Friction2, Slip, Slip2 float32
}

// AnisotropyOf returns a contact's.
func (t *ContactTable) AnisotropyOf(id ContactID) Anisotropy {
	if int(id) >= len(t.Anisotropy) {
		return Anisotropy{}
	}
	return t.Anisotropy[id]
}

// SurfaceOf returns a contact's mixed surface.
func (t *ContactTable) SurfaceOf(id ContactID) FullSurface {
	return FullSurface{t.Constraint[id].Surface, t.AnisotropyOf(id)}
}

// SetSurface gives a contact its mixed surface.
func (t *ContactTable) SetSurface(id ContactID, surface *FullSurface) {
	t.Constraint[id].Surface = surface.Surface
	if surface.Anisotropy != t.AnisotropyOf(id) {
		t.Anisotropy = Cover(t.Anisotropy, id)
		t.Anisotropy[id] = surface.Anisotropy
	}
}
