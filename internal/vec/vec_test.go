package vec

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func randomV3(r *rand.Rand) V3 {
	return V3{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())}
}

func randomQuat(r *rand.Rand) Quat { return Quat{randomV3(r), float32(r.NormFloat64())}.Unit() }

func same(t *testing.T, what string, got, want V3) {
	t.Helper()
	if !(got.Sub(want).Len() <= 2e-5*(1+want.Len())) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestTrigonometryMatchesPackageMath(t *testing.T) {
	for angle := float32(-20); angle < 20; angle += 0.0137 {
		sin, cos := SinCos(angle)
		wantSin, wantCos := math.Sincos(float64(angle))
		if math.Hypot(float64(sin)-wantSin, float64(cos)-wantCos) > 1e-7 {
			t.Fatalf("SinCos(%v) is %v, %v", angle, sin, cos)
		}
		if got := Atan2(3*sin, 3*cos); math.Abs(float64(got)-math.Atan2(wantSin, wantCos)) > 1e-6 {
			t.Fatalf("Atan2 at %v is %v", angle, got)
		}
	}
}

func TestRotationsMatchMathgl(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		p, q, v := randomQuat(r), randomQuat(r), randomV3(r)
		want, m := From(q.Mgl().Rotate(v.Mgl())), q.Mat()
		same(t, "Rotate", q.Rotate(v), want)
		same(t, "Mat", m.Apply(v), want)
		same(t, "Unapply", m.Unapply(want), v)
		same(t, "Quat", m.Quat().Rotate(v), want)
		same(t, "Mul", p.Mul(q).Rotate(v), p.Rotate(want))
		a, b := Pose{randomV3(r), p}, Pose{randomV3(r), q}
		same(t, "Relative", a.Mul(a.Relative(b)).Apply(v), b.Apply(v))
	}
}

func TestTangentsAreRightHanded(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	normals := []V3{{Z: 1}, {Z: -1}, {Y: 1}}
	for range 500 {
		normals = append(normals, randomV3(r).Unit())
	}
	for _, n := range normals {
		u, v := n.Tangents()
		same(t, "u x v", u.Cross(v), n)
		same(t, "n x u", n.Cross(u), v)
	}
}

func TestPrincipalUndoesSpread(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for k := range 500 {
		axes, moments, v := randomQuat(r).Mat(), randomV3(r).Abs(), randomV3(r)
		if k%3 == 0 {
			moments.X = moments.Y
		}
		m := axes.Spread(moments)
		rotation, found := m.Principal()
		axes = rotation.Mat()
		same(t, "the product", axes.Spread(found).Apply(v), m.Apply(v))
	}
}

func TestFromQuatTakesAnyLength(t *testing.T) {
	for _, w := range []float32{0, 1e-30, 1, 1e30} {
		if got := FromQuat(mgl32.Quat{W: w}); got != Identity() {
			t.Errorf("W = %v gives %v", w, got)
		}
	}
}
