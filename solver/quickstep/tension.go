package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// A link under tensions T at arms r swings sideways at ω² = Σ T r / I, and the sweeps blow up as
// ω h nears 1. More substeps cure that, until the budget is spent. Then the link gets the inertia
// that holds (ω h)² to mostWhip, and only turns more slowly than it should. This is the geometric
// stiffness of Tournier and others (2015), made diagonal as by Andrews and others (2017).
const mostWhip = 0.25

// trueInertia is kept through a step in which a body has more.
type trueInertia struct {
	body    store.BodyID
	inverse vec.V3
}

// addGeometricStiffness raises the inertias that need it, until restoreInertias.
func (s *stepper) addGeometricStiffness() {
	state, h := s.state, s.params.Substep
	for _, island := range s.bin.islands {
		if !state.Islands.Info[island.id].Stiffness.Strained {
			continue
		}
		for _, slot := range island.slots {
			body := s.ids[slot-1]
			var stiffness float32
			for id := range state.JointsOf(body) {
				joint := &state.Joints.Constraint[id]
				stiffness += float32(joint.Force.Len() * pick(joint.A == body, joint.FrameA, joint.FrameB).Position.Len())
			}
			inverse, most := &state.Bodies.Dynamics[body].InvInertia, mostWhip/(stiffness*h*h)
			if most > 0 && most < inverse.Greatest() {
				s.trueInertias = append(s.trueInertias, trueInertia{body, *inverse})
				*inverse = inverse.Min(vec.Splat(most))
			}
		}
	}
}

func (s *stepper) restoreInertias() {
	for _, was := range s.trueInertias {
		s.state.Bodies.Dynamics[was.body].InvInertia = was.inverse
	}
	s.trueInertias = s.trueInertias[:0]
}
