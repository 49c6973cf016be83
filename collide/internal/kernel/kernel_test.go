package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

const batches = 200

// scene has a geom for each lane, which is paired with the one after it.
type scene struct {
	bodies   []contact.Body
	forms    []Form
	places   []Place
	stir     []float32
	looks    []Look
	findings []Finding
	old      []contact.Manifold
	made     []contact.Manifold
	movers   []Movers
	watches  []Watches
	tests    []Tests
}

func newScene() *scene {
	const n = batches*vec.Lanes + 1
	r := rand.New(rand.NewPCG(1, 1))
	point := func(reach float32) vec.V3 {
		return vec.V3{X: r.Float32(), Y: r.Float32(), Z: r.Float32()}.Sub(vec.Splat(0.5)).Scale(2 * reach)
	}
	s := &scene{
		places: make([]Place, n), stir: make([]float32, n), looks: make([]Look, n),
		findings: make([]Finding, n), made: make([]contact.Manifold, n),
		movers: make([]Movers, batches), watches: make([]Watches, batches), tests: make([]Tests, batches),
	}
	for i := range n {
		body := contact.Body{Position: point(0.8), Rotation: vec.Identity()}
		form := Form{Half: vec.Splat(0.5), Offset: vec.Pose{Rotation: vec.Identity()}, Skin: 0.02}
		if i%16 > 3 { // the rest are parallel, and at rest
			body.Rotation, body.Velocity, body.Spin = vec.Quat{V: point(1), W: 0.5}.Unit(), point(20), point(3)
			form.Half, form.Offset.Position = form.Half.Add(point(0.4)), point(0.1)
		}
		s.bodies, s.forms = append(s.bodies, body), append(s.forms, form)
		s.old = append(s.old, contact.Manifold{
			Normal: point(9), OnA: [4]vec.V3{point(1), point(1), point(1), point(1)}, Push: [4]float32{1, 2, 3, 4},
		})
	}
	for i := range int32(n - 1) {
		m, w, t, lane := &s.movers[i/vec.Lanes], &s.watches[i/vec.Lanes], &s.tests[i/vec.Lanes], i%vec.Lanes
		m.Geom[lane], m.Body[lane] = i+1, i+1
		w.A[lane], w.B[lane], w.Look[lane], w.Spare[lane] = i, i+1, i, 12*r.Float32()
		t.A[lane], t.B[lane], t.Manifold[lane], t.Slot[lane] = i, i+1, i, i
	}
	return s
}

func TestVectorKernelsMatchPlainGo(t *testing.T) {
	t.Log("kernel:", Name())
	got, want := newScene(), newScene()
	same := func(kernel string) {
		t.Helper()
		if !slices.Equal(got.places, want.places) || !slices.Equal(got.stir, want.stir) ||
			!slices.Equal(got.movers, want.movers) || !slices.Equal(got.watches, want.watches) ||
			!slices.Equal(got.findings, want.findings) || !slices.Equal(got.made, want.made) {
			t.Fatalf("%s differs", kernel)
		}
	}
	fat, step := make([]Bounds, len(got.forms)), &Step{Seconds: 1.0 / 60, Fall: 0.003}

	Refit(got.movers, got.bodies, got.forms, got.places, fat, got.stir, step)
	RefitGo(want.movers, want.bodies, want.forms, want.places, fat, want.stir, step)
	same("Refit")
	Sift(got.watches, got.stir, got.places, got.looks)
	SiftGo(want.watches, want.stir, want.places, want.looks)
	same("Sift")
	Separate(got.tests, got.forms, got.places, got.findings)
	SeparateGo(want.tests, want.forms, want.places, want.findings)
	same("Separate")
	Clip(got.tests, got.forms, got.findings, got.old, got.made)
	ClipGo(want.tests, want.forms, want.findings, want.old, want.made)
	same("Clip")
	for count := range int32(contact.MaxPoints + 1) {
		if !slices.ContainsFunc(got.made, func(m contact.Manifold) bool { return m.Count == count }) {
			t.Errorf("no manifold has %d points", count)
		}
	}
	Land(got.tests, got.forms, got.places, got.old, got.findings, got.made)
	LandGo(want.tests, want.forms, want.places, want.old, want.findings, want.made)
	same("Land")
}
