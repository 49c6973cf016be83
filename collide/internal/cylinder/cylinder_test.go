package cylinder

import (
	"math/rand/v2"
	"testing"

	"github.com/cubes/cubes/collide/internal/convex"
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

func randomPoint(r *rand.Rand) vec.V3 {
	return vec.D3{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}.Single()
}

func randomCylinder(r *rand.Rand, scale, variety float32) (store.Geometry, convex.Solid) {
	radius, half := scale*(1+variety*r.Float32()), scale*(1+variety*r.Float32())
	g := store.Geometry{Half: vec.V3{X: radius, Y: radius, Z: half}, BoundingRadius: vec.V3{X: radius, Z: half}.Len()}
	return g, convex.Cylinder(radius, half)
}

// GJK in double precision is an independent way to the same contacts.
func TestPairAgreesWithGJK(t *testing.T) {
	const trials = 6000
	r, unfinished := rand.New(rand.NewPCG(1, 1)), 0
	for i := range trials {
		scale, variety := []float32{1e-3, 0.3, 100}[i%3], []float32{1, 1, 1, 20}[i%4]
		a, solidA := randomCylinder(r, scale, variety)
		b, solidB := randomCylinder(r, scale, variety)
		solidB.PlaceAtOrigin()
		m := kernel.RelativeMotion{Margin: 0.04 * scale, Tolerance: 0.01 * scale}
		m.Pose = vec.Pose{Position: randomPoint(r).Unit().Scale(a.BoundingRadius + b.BoundingRadius), Rotation: vec.Quat{V: randomPoint(r), W: float32(r.NormFloat64())}.Unit()}
		// Bring them nearly together, along a line that is not their normal.
		var want convex.Manifold
		var gap float64
		for aim, step := float64(0.02*scale*(r.Float32()-0.3)), 0; step < 6; step++ {
			if step > 0 {
				m.Pose.Position = m.Pose.Position.AddScaled(m.Pose.Position.Unit().Add(want.Normal).Unit(), float32(aim-gap))
			}
			solidA.Place(m.Pose)
			want, gap = convex.Touch(&solidA, &solidB, vec.Huge)
		}
		found, got := Pair(&m, &a, &b)
		slack := 2e-5 * (a.BoundingRadius + b.BoundingRadius)
		if found.Gap > float32(gap)+slack {
			t.Fatalf("trial %d: the gap is %g, over the true %g", i, found.Gap, gap)
		}
		if found.Unfinished != 0 {
			unfinished++
			continue
		}
		if got.Count == 0 && gap < float64(m.Margin-slack) || got.Count > 0 && (found.Gap < float32(gap)-slack || got.Normal.Dot(want.Normal) < 0.9995) {
			t.Fatalf("trial %d: got %g and %+v, want %g and %+v", i, found.Gap, got, gap, want)
		}
		placedA, placedB := place(&a, m.Pose), place(&b, vec.Pose{Rotation: vec.Identity()})
		for k := range got.Count {
			if height := got.OnA[k].Sub(got.OnB[k]).Dot(got.Normal); !placedA.holds(got.OnA[k], slack) || !placedB.holds(got.OnB[k], slack) || height < found.Gap-slack {
				t.Fatalf("trial %d: point %d of %+v is off a surface", i, k, got)
			}
		}
	}
	if unfinished > trials/25 {
		t.Errorf("%d of %d are left unfinished", unfinished, trials)
	}
}
