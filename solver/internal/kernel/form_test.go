package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

func TestEveryFormSweepsAsTheGeneralOneDoes(t *testing.T) {
	forms := map[Needs]bool{}
	for seed := range uint64(400) {
		batches, velocities, displacements, p := randomContacts(seed, true)
		general, _, _, _ := randomContacts(seed, false)
		var needs Needs
		for _, lane := range batches[0].Needs {
			needs |= lane
		}
		forms[needs.Form()] = true
		sweep := func(batches []ContactBatch, with Sweeps) (impulses [vec.Lanes]ContactImpulses, v []Velocity) {
			b, v := slices.Clone(batches), slices.Clone(velocities)
			for range 2 {
				with.Solve(b, v, displacements, p)
				with.Relax(b, v, p)
			}
			for lane := range impulses {
				impulses[lane] = b[0].SwapImpulses(lane, &ContactImpulses{})
			}
			return impulses, v
		}
		gotImpulses, got := sweep(batches, needs.Sweeps())
		wantImpulses, want := sweep(general, Sweeps{SolveContactsGo, RelaxContactsGo})
		if !slices.Equal(got, want) || gotImpulses != wantImpulses || batches[0].Needs != general[0].Needs || slices.Equal(got, velocities) {
			t.Fatalf("seed %d: the sweeps of form %#x differ", seed, needs.Form())
		}
	}
	if len(forms) != 8 {
		t.Errorf("%d forms were tried, want all 8", len(forms))
	}
}

// randomContacts prepares one batch, of a form that depends on the seed.
func randomContacts(seed uint64, byForm bool) ([]ContactBatch, []Velocity, []Displacement, *Params) {
	const bodies, h = 2*vec.Lanes + 1, 1.0 / 360
	random := rand.New(rand.NewPCG(seed, 0))
	some := func() vec.V3 {
		return vec.V3{X: random.Float32(), Y: random.Float32(), Z: random.Float32()}.Sub(vec.Splat(0.5))
	}
	points, isotropic, grounded := 1+random.Int32N(store.MaxPoints), random.IntN(2) == 0, random.IntN(4) == 0
	states, slots, inertias := make([]store.BodyState, bodies), make([]store.Slot, bodies), make([]Inertia, bodies)
	velocities, displacements := make([]Velocity, bodies), make([]Displacement, bodies)
	for id := 1; id < bodies; id++ {
		states[id], slots[id] = store.BodyState{Position: some(), Rotation: turn(some())}, store.Slot(id)
		inertias[id] = Inertia{Angular: vec.Sym3{Diagonal: vec.Splat(1 + random.Float32())}, Linear: 1 + random.Float32()}
		if !isotropic {
			inertias[id].Angular = inertias[id].Angular.Add(vec.Outer(some(), 1))
		}
		velocities[id], displacements[id] = Velocity{Linear: some(), InvMass: inertias[id].Linear, Angular: some()}, Displacement{Linear: some(), Angular: some()}
	}
	batches, manifolds, contacts := make([]ContactBatch, 1), make([]store.Manifold, bodies), make([]store.ContactConstraint, bodies)
	for lane := range vec.Lanes - 1 { // the last is spare
		id := store.ContactID(lane + 1)
		batches[0].ID[lane], manifolds[id] = id, store.Manifold{Normal: some().Unit(), Count: 1 + random.Int32N(points)}
		for k := range store.MaxPoints {
			if manifolds[id].OnA[k], manifolds[id].Height[k] = some(), some().X; int32(k) < manifolds[id].Count {
				manifolds[id].NormalForce[k] = random.Float32()
			}
		}
		contacts[id] = store.ContactConstraint{A: store.BodyID(2*id - 1), B: store.BodyID(2 * id), Friction: some(), TwistFriction: 1}
		if grounded {
			contacts[id].B = 0
		}
		surface := &contacts[id].Surface
		switch surface.Friction = random.Float32(); random.IntN(100) {
		case 0:
			surface.Motion = some()
		case 1:
			surface.FrictionIsForce = 1
		case 2:
			surface.Softness = store.Softness{ERP: 0.5, CFM: 0.1}
		case 3:
			surface.Softness = store.Softness{ERP: 0.5}
		}
	}
	p := &Params{Step: 6 * h, UsualStep: 6 * h, Substep: h, UsualSubstep: h, PerSub: 1 / h, ERP: 0.2, OverRelaxation: 1.1, MaxPushOut: 3, SweepShare: 1}
	prepare := PrepareGo
	if byForm && points == 1 {
		prepare = PrepareOne
	}
	prepare(batches, manifolds, contacts, states, slots, inertias, p)
	return batches, velocities, displacements, p
}
