package quickstep

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/direct"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// A link under a tension T swings sideways on it, as a plucked string does. With
// an arm r and a moment I it does so at ω² = T r / I, which for a light link is
// far too fast for a substep: solved exactly, it would blow up. This is geometric
// stiffness (Tournier and others, 2015; Andrews and others, 2017). So such a link
// gets the extra moment that slows that swing to a stable rate:
//
//	I + ΔI ≥ h² Σ T r = h Σ |λ| r
//
// A distance joint of length L does the same to a mass, with T / L. The extra
// inertia brings with it no more momentum than it had in the last substep.

// carryShare is the share of that momentum which is kept. The rest damps the swing.
const carryShare = 0.9

func (t *stiffSystem) updateMasses(s *stepper, first bool) {
	bodies := &s.state.Bodies
	t.heaviest = 0
	for k := range t.Bodies {
		body, id := &t.Bodies[k], t.bodies[k]
		if dynamics := &bodies.Dynamics[id]; first || !dynamics.IsIsotropic() {
			slot := s.slots[id]
			rotation := bodies.State[id].Rotation
			if !first && bodies.Info[id].Joints > 0 {
				rotation = kernel.StateNow(&bodies.State[id], &s.free[slot], &s.displacements[slot]).Rotation
			}
			body.Mass, body.Inertia = 1/float64(dynamics.InvMass), inertiaOf(dynamics.InvInertia, rotation)
		}
		body.Lock = bodies.LockOf(id)
		body.ExtraMass, body.ExtraInertia, t.heaviest = 0, 0, max(t.heaviest, body.Mass)
		for i, v := range t.Velocity[k] {
			body.Carried[i] = carryShare * v
		}
	}
	t.eachExtra(s, false, func(body *direct.Body, mass, inertia float64) { body.ExtraMass, body.ExtraInertia = mass, inertia })
}

// inertiaOf returns R I Rᵀ, which stays positive definite in float64.
func inertiaOf(invInertia vec.V3, rotation vec.Quat) (inertia [3][3]float64) {
	axes := rotation.Mat()
	for k, axis := range [...]vec.V3{axes.X, axes.Y, axes.Z} {
		moment, a := 1/float64(invInertia.Mgl()[k]), [3]float64{float64(axis.X), float64(axis.Y), float64(axis.Z)}
		for i := range 3 {
			for j := range 3 {
				inertia[i][j] += float64(moment * a[i] * a[j])
			}
		}
	}
	return inertia
}

// stiffenForTension reports whether the tensions have outgrown the extra inertia,
// and if so raises that. With damp set it always does, and drops its momentum.
func (t *stiffSystem) stiffenForTension(s *stepper, damp bool) (raised bool) {
	t.eachExtra(s, damp, func(body *direct.Body, mass, inertia float64) {
		least := min(body.Inertia[0][0], body.Inertia[1][1], body.Inertia[2][2])
		if !damp && mass <= body.Mass+2*body.ExtraMass && inertia <= least+2*body.ExtraInertia {
			return
		}
		mass, inertia = max(mass, body.ExtraMass), max(inertia, body.ExtraInertia)
		for i := range 3 {
			body.Carried[i] *= body.ExtraMass / max(mass, vec.Tiny)
			body.Carried[3+i] *= body.ExtraInertia / max(inertia, vec.Tiny)
		}
		if damp {
			body.Carried = direct.Vec6{}
		}
		body.ExtraMass, body.ExtraInertia, raised, t.Stale = mass, inertia, true, true
	})
	return raised
}

// eachExtra visits the bodies that need extra mass or inertia for the joints' impulses.
// With all set, it does not count what they have of their own.
func (t *stiffSystem) eachExtra(s *stepper, all bool, visit func(body *direct.Body, mass, inertia float64)) {
	t.needed = store.Sized(t.needed, len(t.bodies))
	clear(t.needed)
	for k, id := range t.joints {
		joint, c := &s.state.Joints.Constraint[id], &t.Constraints[len(t.contacts)+k]
		var tension [3]float64
		for i := c.First; i < c.Last; i++ {
			row := &t.Rows[i]
			tension = [3]float64{tension[0] + float64(row.A[0]*row.Impulse), tension[1] + float64(row.A[1]*row.Impulse), tension[2] + float64(row.A[2]*row.Impulse)}
		}
		impulse := math.Sqrt(float64(tension[0]*tension[0])+float64(tension[1]*tension[1])+float64(tension[2]*tension[2])) * float64(s.params.Substep)
		length := joint.Length
		if batch, lane := t.laneOfJoint(k); joint.Kind == store.Rope {
			length = batch.Drive(lane, store.JointRows-1).Position
		}
		invMass, _ := t.inverseMasses(s, c)
		for side, index := range [...]int32{c.A, c.B} {
			arm := float64([...]vec.V3{joint.FrameA.Position, joint.FrameB.Position}[side].Len())
			t.needed[index].inertia += float64(impulse * arm)
			if s.state.Bodies.Info[t.bodies[index]].Joints == 1 && length == 0 {
				t.needed[index].inertia -= arm * arm / invMass // an end swings about its anchor, with that much more
			}
		}
		if length > 0 {
			t.needed[c.A].mass += impulse / float64(length)
			t.needed[c.B].mass += impulse / float64(length)
		}
	}
	for k := range t.Bodies {
		body, needed := &t.Bodies[k], t.needed[k]
		// A rod is not swung about its own length, so its middle moment counts.
		invInertia := s.state.Bodies.Dynamics[t.bodies[k]].InvInertia
		mass, inertia := needed.mass-body.Mass, needed.inertia-1/float64(invInertia.Middle())
		if all {
			mass, inertia = needed.mass, needed.inertia
		}
		if mass > 0 || inertia > 0 {
			visit(body, max(mass, 0), max(inertia, 0))
		}
	}
}
