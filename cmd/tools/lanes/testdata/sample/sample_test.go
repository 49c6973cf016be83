package sample

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"sync"
	"testing"

	"github.com/cubes/cubes/internal/vec"
)

const (
	batches = 8
	records = 2 * batches * vec.Lanes
)

type memory struct {
	Batches        [batches]Batch
	Params         Params
	IDs            [2][vec.Lanes]ID
	Ints           [3]vec.Ints
	Bodies, Others [records]Velocity
	Odds           [records]Odd
	Points         [records]vec.V3
	Sums           [records]float32
}

func pick[F any](vector bool, yes, no F) F {
	if vector {
		return yes
	}
	return no
}

func TestVectorCodeMatchesGo(t *testing.T) {
	t.Log("instructions:", Name())
	if Name() == "go" {
		t.Skip("this build has no vector code")
	}
	for name, run := range map[string]func(m *memory, b []Batch, v bool){
		"floats":   func(m *memory, b []Batch, v bool) { pick(v, Floats, FloatsGo)(b, &m.Params) },
		"integers": func(m *memory, b []Batch, v bool) { pick(v, Integers, IntegersGo)(b, &m.Params) },
		"compare":  func(m *memory, b []Batch, v bool) { pick(v, Compare, CompareGo)(b, &m.Params) },
		"calls":    func(_ *memory, b []Batch, v bool) { pick(v, Calls, CallsGo)(b) },
		"crowd":    func(_ *memory, b []Batch, v bool) { pick(v, Crowd, CrowdGo)(b) },
		"branches": func(_ *memory, b []Batch, v bool) { pick(v, Branches, BranchesGo)(b) },
		"guards":   func(m *memory, b []Batch, v bool) { pick(v, Guards, GuardsGo)(b, &m.Params) },
		"bare":     func(m *memory, _ []Batch, v bool) { pick(v, Bare, BareGo)(m.Ints[:2]) },
		"sweep":    func(m *memory, b []Batch, v bool) { pick(v, Sweep, SweepGo)(b, m.Bodies[:], &m.Params) },
		"copy":     func(m *memory, _ []Batch, v bool) { pick(v, Copy, CopyGo)(m.IDs[:], m.Bodies[:], m.Others[:]) },
		"chain": func(m *memory, b []Batch, v bool) {
			pick(v, Chain, ChainGo)(b, m.Odds[:], m.Bodies[:], m.Points[:], m.Sums[:])
		},
	} {
		t.Run(name, func(t *testing.T) { compareRuns(t, 60, run) })
	}
}

type twins struct {
	vector, plain func([]Batch, []Velocity, *Params)
}

// The generator's test adds the file that lists randomKernels.
func TestRandomKernelsMatchGo(t *testing.T) {
	for i, k := range randomKernels {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			compareRuns(t, 8, func(m *memory, b []Batch, v bool) { pick(v, k.vector, k.plain)(b, m.Bodies[:], &m.Params) })
		})
	}
}

func compareRuns(t *testing.T, seeds int, run func(m *memory, b []Batch, vector bool)) {
	for seed, start := range starts()[:seeds] {
		got, want, count := *start, *start, seed%batches
		run(&got, got.Batches[:count], true)
		run(&want, want.Batches[:count], false)
		if path := difference(reflect.ValueOf(&got).Elem(), reflect.ValueOf(&want).Elem()); path != "" {
			t.Fatalf("seed %d: %s", seed, path)
		}
	}
}

var starts = sync.OnceValue(func() (all []*memory) {
	for seed := range uint64(60) {
		all = append(all, randomMemory(rand.New(rand.NewPCG(seed, 0))))
	}
	return all
})

func randomMemory(r *rand.Rand) *memory {
	m := &memory{}
	fill(r, reflect.ValueOf(m).Elem())
	order := r.Perm(records)
	for k := range m.Batches {
		for lane := range vec.Lanes {
			m.Batches[k].A[lane], m.Batches[k].B[lane] = ID(order[0]), ID(order[1])
			order = order[2:]
		}
	}
	awkward := [...]float64{0, math.Copysign(0, -1), 1, -1, 1e-42, 3e38, math.Inf(1), math.Inf(-1), math.NaN()}
	for lane := range vec.Lanes {
		m.Batches[0].X[lane] = float32(awkward[r.IntN(len(awkward))])
		m.Batches[0].Y[lane] = float32(awkward[r.IntN(len(awkward))])
	}
	m.IDs = [2][vec.Lanes]ID{m.Batches[0].A, m.Batches[1].B}
	for k := range m.Odds {
		m.Odds[k].Link = ID(r.IntN(records))
	}
	return m
}

func fill(r *rand.Rand, v reflect.Value) {
	switch {
	case !v.CanSet():
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(r, v.Field(i))
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			fill(r, v.Index(i))
		}
	case v.CanFloat():
		v.SetFloat(r.NormFloat64())
	case v.CanInt():
		v.SetInt(pick(r.IntN(4) == 0, int64(int32(r.Uint32())), r.Int64N(6)-1))
	case v.CanUint():
		v.SetUint(uint64(r.Uint32()))
	default:
		v.SetBool(r.IntN(2) == 0)
	}
}

// difference describes the first place where the bits differ. All NaNs are alike.
func difference(got, want reflect.Value) string {
	switch got.Kind() {
	case reflect.Struct:
		for i := range got.NumField() {
			if d := difference(got.Field(i), want.Field(i)); d != "" {
				return "." + got.Type().Field(i).Name + d
			}
		}
	case reflect.Array:
		for i := range got.Len() {
			if d := difference(got.Index(i), want.Index(i)); d != "" {
				return fmt.Sprintf("[%d]%s", i, d)
			}
		}
	case reflect.Float32:
		if x, y := got.Float(), want.Float(); math.Float64bits(x) != math.Float64bits(y) && !(math.IsNaN(x) && math.IsNaN(y)) {
			return fmt.Sprintf(" is %v, want %v", x, y)
		}
	default:
		if !got.Equal(want) {
			return fmt.Sprintf(" is %v, want %v", got, want)
		}
	}
	return ""
}
