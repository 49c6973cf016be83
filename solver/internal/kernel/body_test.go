package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// The built-in scenes compare every kernel with its twin, but none spins this fast.
func TestFastSpinsMatchTheGoTwins(t *testing.T) {
	for seed := range uint64(100) {
		if !slices.Equal(spinBodies(seed, Drift, Finish), spinBodies(seed, DriftGo, FinishGo)) {
			t.Fatalf("seed %d: the %s kernels and their twins differ", seed, Name())
		}
	}
}

// spinBodies moves one random batch through a step, at up to 30 radians a step.
func spinBodies(
	seed uint64,
	drift func([]BodyBatch, []Velocity, []Move, *Params),
	finish func([]BodyBatch, []contact.Body, []Body, []Velocity, []Move, *Params),
) []contact.Body {
	const n, substeps = vec.Lanes + 1, 6
	random := rand.New(rand.NewPCG(seed, 0))
	some := func() vec.V3 { return vec.V3{X: random.Float32(), Y: random.Float32(), Z: random.Float32()} }
	batches, states, bodies := make([]BodyBatch, 1), make([]contact.Body, n), make([]Body, n)
	velocities, moves := make([]Velocity, n), make([]Move, n)
	for id := contact.BodyID(1); id < n; id++ {
		batches[0].ID[id-1], batches[0].Slot[id-1] = id, Slot(id)
		states[id].Rotation = turn(some())
		bodies[id] = Body{InvMass: 1, InvInertia: some().Add(vec.Splat(0.1))}
	}
	p := Params{Step: 1, Substep: 1.0 / substeps, LinearKept: 1, AngularKept: 1, Reach: 1e9}
	for range substeps {
		for id := 1; id < n; id++ {
			velocities[id].Angular = some().Scale(float32(id*id) / 4)
		}
		drift(batches, velocities, moves, &p)
	}
	finish(batches, states, bodies, velocities, moves, &p)
	return states
}
