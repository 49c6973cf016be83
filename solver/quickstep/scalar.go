package quickstep

import (
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/direct"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// scalarContacts is the contacts that kernel.IsScalar takes from the vector kernels
// for one step. Every sweep solves them after the colours, on one thread.
type scalarContacts struct {
	ids      []store.ContactID
	batches  []kernel.ContactBatch
	contacts []kernel.ScalarContact
	placeOf  []int32 // by contact: one past its place in ids, or zero
}

// mayBeScalar reports whether the world has anything that makes a contact scalar.
func (s *stepper) mayBeScalar() bool {
	return s.state.Bodies.WithOptions > 0 || len(s.state.Contacts.Anisotropy) > 0
}

// takeScalar comes after the direct solver has chosen its own. The order of the
// colours is kept, so that no island affects another.
func (s *stepper) takeScalar() {
	g, state := &s.scalar, s.state
	for _, id := range g.ids {
		g.placeOf[id] = 0
	}
	if g.ids = g.ids[:0]; !s.mayBeScalar() {
		return
	}
	g.placeOf = store.Cover(g.placeOf, int32(len(state.Contacts.Info)))
	for k := range s.contacts.count {
		batch := s.contacts.at(k)
		for lane, id := range batch.ID {
			if id != 0 && kernel.IsScalar(batch, lane, state) {
				batch.Vacate(lane, s.velocities)
				g.ids = append(g.ids, id)
				g.placeOf[id] = int32(len(g.ids))
			}
		}
	}
	g.batches, g.contacts = store.Sized(g.batches, vec.Batches(len(g.ids))), store.Sized(g.contacts, len(g.ids))
	for k := range g.batches {
		g.batches[k].ID = lanesOf(g.ids, k)
	}
	kernel.Prepare(g.batches, state.Contacts.Manifold, state.Contacts.Constraint, state.Bodies.State, s.slots, s.inertias, &s.params)
	for k := range g.contacts {
		g.contacts[k].Adapt(&g.batches[k/vec.Lanes], k%vec.Lanes, state, &s.params)
		kernel.WarmStartLane(&g.batches[k/vec.Lanes], k%vec.Lanes, s.velocities)
	}
}

func (s *stepper) scheduleScalar(stage stage) {
	if len(s.scalar.ids) > 0 {
		s.schedule(task{(*stepper).runScalar, stage, 0}, parallel.Loop{N: 1, Grain: 1})
	}
}

func (s *stepper) runScalar(stage stage, _, _, _ int) {
	g, p := &s.scalar, &s.params
	if stage == follow {
		kernel.Follow(g.batches, s.velocities, s.displacements, p)
		return
	}
	for k := range g.contacts {
		switch contact := &g.contacts[k]; stage {
		case bounce:
			contact.Bounce(s.velocities, s.free, s.displacements, p)
		case solveWithBias:
			contact.Solve(s.velocities, s.displacements, p)
		default:
			contact.Relax(s.velocities, p)
		}
	}
	switch stage {
	case bounce:
		s.noteNeeds(g.batches, nil)
	case relaxAndStore:
		kernel.StoreContacts(g.batches, s.state.Contacts.Manifold, s.state.Contacts.Constraint, p)
	default:
	}
}

// holdLocks schedules holdVelocities or holdImpacts, if any body may have a lock.
func (s *stepper) holdLocks(stage stage) {
	if s.state.Bodies.WithOptions > 0 {
		s.scheduleBodies(stage)
	}
}

// adaptScalar finds the system's scalar contacts, once its batches are prepared.
func (t *stiffSystem) adaptScalar(s *stepper) {
	if t.scalar = t.scalar[:0]; !s.mayBeScalar() {
		return
	}
	t.scalar = store.Sized(t.scalar, len(t.contacts))
	clear(t.scalar)
	for k := range t.scalar {
		if batch, lane := &t.contactBatches[k/vec.Lanes], k%vec.Lanes; kernel.IsScalar(batch, lane, s.state) {
			t.scalar[k].Adapt(batch, lane, s.state, &s.params)
		}
	}
}

// scalarAt returns nil unless the kth contact is scalar.
func (t *stiffSystem) scalarAt(k int) *kernel.ScalarContact {
	if k >= len(t.scalar) || !t.scalar[k].IsSet() {
		return nil
	}
	return &t.scalar[k]
}

// bounce goes lane by lane, as a system's contacts share bodies.
func (t *stiffSystem) bounce(s *stepper) {
	for k := range t.contacts {
		if scalar := t.scalarAt(k); scalar != nil {
			scalar.Bounce(s.velocities, s.free, s.displacements, &s.params)
		} else {
			kernel.BounceLane(&t.contactBatches[k/vec.Lanes], k%vec.Lanes, s.velocities, s.free, s.displacements, &s.params)
		}
	}
	s.noteNeeds(t.contactBatches, nil)
}

// frictionAxesOf returns nil unless the kth contact has friction by direction or slip.
func (t *stiffSystem) frictionAxesOf(k int) *kernel.FrictionAxes {
	if scalar := t.scalarAt(k); scalar != nil {
		return scalar.Axes()
	}
	return nil
}

// setFrictionAxes turns a cone's rows to those axes, and gives it their limits and slips.
func setFrictionAxes(cone *direct.Cone, rows *[3]direct.Row, axes *kernel.FrictionAxes) {
	first, second := rows[0], rows[1]
	for i, weights := range [2][2]float64{{float64(axes.Cos), float64(axes.Sin)}, {float64(-axes.Sin), float64(axes.Cos)}} {
		row := &rows[i]
		row.A, row.B, row.Bias = direct.Vec6{}, direct.Vec6{}, float64(weights[0]*first.Bias)+float64(weights[1]*second.Bias)
		for k, from := range [...]*direct.Row{&first, &second} {
			row.A.AddScaled(&from.A, weights[k])
			row.B.AddScaled(&from.B, weights[k])
		}
	}
	for i := range rows {
		row := &rows[i]
		if cone.Shares[i] = float64(axes.Shares[i]); cone.Shares[i] == 0 {
			row.A, row.B, row.Bias, row.Recentre, cone.Shares[i] = direct.Vec6{}, direct.Vec6{}, 0, 0, 1
		}
		if compliance := float64(axes.Compliance[i]); compliance > frictionSoftness/row.Mass {
			row.SetCompliance(compliance)
			row.Recentre = 0
		}
	}
}
