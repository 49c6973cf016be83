package scene

import (
	"slices"

	"github.com/cubes/cubes/world"
)

// AsScene returns a scene whose tick 0 is the present: the bodies and joints as
// they are, and the spawns, removals and rain still to come. Joints that were
// added straight to the world are left out, and so is a driver who has got out.
func (r *Run) AsScene() *Scene {
	s := *r.scene
	s.Bodies, s.Joints, s.Rain, s.snapshot = nil, nil, r.rainToCome(), nil
	unborn, unmade, released := r.pending(addBody), r.pending(addJoint), r.released()
	saved := map[int]int{NoBody: NoBody} // where each body went
	for i, present := range r.bodies {
		var body Body
		if i < len(r.scene.Bodies) {
			body = r.scene.Bodies[i]
		}
		if due := body.RemoveTick != 0 && body.RemoveTick <= r.now(); due || present == nil && !unborn[i] || present != nil && present == r.Walker() {
			continue
		}
		body.SpawnTick, body.RemoveTick = max(0, body.SpawnTick-r.now()), max(0, body.RemoveTick-r.now())
		if present != nil {
			body.BodyDef, body.Color = present.Def(), r.Color(present)
			body.Asleep = body.Asleep && !released[present]
		}
		saved[i] = len(s.Bodies)
		s.Bodies = append(s.Bodies, body)
	}

	for i, joint := range r.scene.Joints {
		a, hasA := saved[joint.A]
		b, hasB := saved[joint.B]
		made := r.joints[i] != nil && !r.joints[i].Removed()
		if !hasA || !hasB || !made && !unmade[i] {
			continue
		}
		if joint.A, joint.B = a, b; made {
			joint.Def = r.joints[i].Def()
			joint.Def.A, joint.Def.B = nil, nil
		}
		s.Joints = append(s.Joints, joint)
	}
	return &s
}

// released returns the bodies that the removals now due will wake. A saved scene
// lacks their supports, so nothing would wake them there.
func (r *Run) released() map[*world.Body]bool {
	leaving, released := map[*world.Body]bool{}, map[*world.Body]bool{}
	for _, e := range r.agenda {
		if e.kind == removeBody && e.tick <= r.now() && r.bodies[e.index] != nil {
			leaving[r.bodies[e.index]] = true
		}
	}
	if len(leaving) == 0 {
		return nil
	}
	release := func(a, b *world.Body) {
		if leaving[a] || leaving[b] {
			released[a], released[b] = true, true
		}
	}
	for contact := range r.world.Contacts() {
		release(contact.A.Body(), contact.B.Body())
	}
	for joint := range r.world.Joints() {
		release(joint.Def().A, joint.Def().B)
	}
	for island := range r.world.Islands() {
		if slices.ContainsFunc(island, func(b *world.Body) bool { return released[b] }) {
			for _, body := range island {
				released[body] = true
			}
		}
	}
	return released
}

// rainToCome returns the rain with its ticks counted from now, or nil if there is none.
func (r *Run) rainToCome() *Rain {
	if r.scene.Rain == nil {
		return nil
	}
	rain := r.rain
	rain.NextTick = max(0, rain.NextTick-r.now())
	return &rain
}

// pending returns the indices that still await an edit of one kind.
func (r *Run) pending(kind editKind) map[int]bool {
	indices := map[int]bool{}
	for _, e := range r.agenda {
		if e.kind == kind {
			indices[e.index] = true
		}
	}
	return indices
}
