package direct

import "github.com/cubes/cubes/internal/store"

// Body is a rigid body, in world axes.
type Body struct {
	Mass    float64
	Inertia [3][3]float64
	// These are added to the mass and to each moment, and resist any change from
	// the velocity Carried. They stand for the geometric stiffness.
	ExtraMass, ExtraInertia float64
	Carried                 Vec6
	Lock                    store.Lock
}

// lockedMass is that of a locked motion: what any impulse gives it rounds to zero in float32.
const lockedMass = 1e90

// momentum returns M v, with or without the extra mass.
func (b *Body) momentum(v *Vec6, extra bool) (p Vec6) {
	spin := vec3{v[3], v[4], v[5]}
	for i := range 3 {
		if p[i], p[3+i] = float64(b.Mass*v[i]), dot3(b.Inertia[i], spin); extra {
			p[i], p[3+i] = p[i]+float64(b.ExtraMass*v[i]), p[3+i]+float64(b.ExtraInertia*spin[i])
		}
	}
	return p
}

// shortfall returns M (u − v), with the same for the extra mass.
func (b *Body) shortfall(v, free *Vec6) Vec6 {
	difference := *free
	difference.AddScaled(v, -1)
	p := b.momentum(&difference, false)
	for i := range 3 {
		p[i] += float64(b.ExtraMass * (b.Carried[i] - v[i]))
		p[3+i] += float64(b.ExtraInertia * (b.Carried[3+i] - v[3+i]))
	}
	return p
}

// Loss returns the energy that the solve would have taken if no row had a bias, and
// the bodies' total mass. It is ½ (v − u)ᵀ M (v − u), and the extra mass's damping.
func (s *System) Loss() (energy, mass float64) {
	for k := range s.Bodies {
		body, v := &s.Bodies[k], &s.Velocity[k]
		change := *v
		change.AddScaled(&s.Free[k], -1)
		momentum := body.momentum(&change, false)
		energy, mass = energy+float64(0.5*momentum.Dot(&change)), mass+body.Mass
		for i := range 3 {
			energy += float64(body.ExtraMass*v[i]*(v[i]-body.Carried[i])) + float64(body.ExtraInertia*v[3+i]*(v[3+i]-body.Carried[3+i]))
		}
	}
	return energy, mass
}
