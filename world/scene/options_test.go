package scene

import (
	"reflect"
	"strings"
	"testing"

	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

const options = "testdata/options.json"

func TestABodysOptionsAndDirectedFrictionSurviveACapture(t *testing.T) {
	s := load(t, options)
	sleep := s.Config.AutoDisable
	sleep.Linear, sleep.Enabled = 2, false
	want := s.Bodies[0].BodyDef
	want.CenterOfMass = &vec3{0, -0.5, 0}
	want.GravityScale, want.LinearDamping, want.AngularDamping = new(float32(0)), new(float32(0)), new(float32(0.25))
	want.Lock, want.AutoDisable, want.Geoms = world.LockZ|world.LockRX, &sleep, []world.GeomDef{want.Geoms[0]}
	want.Geoms[0].Surface = &solver.Surface{
		FrictionDirection: vec3{0, 0, 2}, Friction: 0.125, Friction2: solver.DefaultAxis().High, Slip: 0.5, Slip2: 0.25, BounceVelocity: 1,
	}
	for name, s := range map[string]*Scene{"read": s, "captured": read(t, written(t, start(t, s).capture()))} {
		if got := s.Bodies[0].BodyDef; !reflect.DeepEqual(got, want) {
			t.Errorf("the body as %s is %+v, want %+v", name, got, want)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for keys, want := range map[string]string{
		`"lock": ["x", "w"]`:          `bodies[0].lock[1]: must be "x", "y", "z", "rx", "ry" or "rz", not "w"`,
		`"centerOfMass": [0, 2e9, 0]`: "CenterOfMass is [0 2e+09 0]",
		`"linearDamping": 2`:          "bodies[0].linearDamping: must be from 0 to 1",
		`"gravityScale": 1e7`:         "GravityScale is 1e+07",
		`"sleep": {"time": -1}`:       "bodies[0].sleep.time: must be 0 or more",
		`"surface": {"friction2": 1}`: "FrictionDirection is zero",
	} {
		if _, err := Read("test.json", strings.NewReader(`{"bodies": [{"sphere": 1, `+keys+`}]}`)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", keys, err, want)
		}
	}
}
