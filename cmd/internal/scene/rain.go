package scene

import (
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

const (
	rainInterval    = 15 // ticks
	rainHeight      = 30
	defaultMaxBoxes = 1000
	// So many boxes are born exactly as in the original, whose pile later reaches the spawn height.
	faithfulBoxes = 300
	// A box may be born overlapping so many of the newest, which are still falling.
	fallingBoxes = 3
)

// cubes is the JV-ODE demo.
func cubes(o Options) (*Scene, error) {
	s := onGround()
	s.Step, s.TickPeriod, s.Ticks = 0.15, 20*time.Millisecond, faithfulBoxes*rainInterval
	s.Config.Gravity = vec3{0, -0.98, 0}
	surface := &s.Config.Surface
	surface.Friction, surface.FrictionIsForce = 48, true
	surface.Bounce, surface.BounceVelocity = 0.1, 0.1
	s.Rain = &Rain{Seed: o.seed(blitzSeed), MaxBoxes: defaultMaxBoxes}
	s.Camera = Camera{Target: vec3{0, 0, 15.359}, Distance: 40, Pitch: math.Pi / 6}
	return s, nil
}

// nextBox makes the next box. Like the original's, it has ODE's default mass: 1, with unit inertia.
func nextBox(rain *Rain) (world.BodyDef, color.NRGBA) {
	random := seeded(rain.Seed)
	x := int(21*random.next()) - 10
	z := 10 - int(21*random.next())
	var size vec3
	for i := range size {
		size[i] = float32(math.Round(random.between(3, 3)))
	}
	shade := func() uint8 { return uint8(255*random.next()) + 1 }
	c := color.NRGBA{G: shade(), B: shade(), R: shade(), A: 255}
	rain.Seed = int(random)

	def := world.DefaultBody(collide.Box{Size: size})
	def.Position, def.Inertia = vec3{float32(x), rainHeight, float32(z)}, vec3{1, 1, 1}
	return def, c
}

// pour drops the boxes that are due, and retires the oldest past the limit.
func (r *Run) pour() error {
	for ; r.rain.NextTick <= r.now(); r.rain.NextTick += rainInterval {
		def, c := nextBox(&r.rain)
		if r.rain.Dropped >= faithfulBoxes {
			if err := r.liftClear(&def); err != nil {
				return err
			}
		}
		if _, err := r.Add(def, c); err != nil {
			return err
		}
		r.rain.Dropped++
		r.spawnHeight = def.Position.Y()
	}
	for i := 0; r.rain.MaxBoxes > 0 && r.count > r.rain.MaxBoxes; {
		if body := r.bodies[i]; body == nil || body.Kind() == world.Static {
			i++
		} else {
			r.leave(i)
		}
	}
	return nil
}

// liftClear raises a new box until it is just above whatever has settled in its place.
func (r *Run) liftClear(def *world.BodyDef) error {
	const clearance = 0.05
	box, _ := def.Geoms[0].Shape.(collide.Box)
	falling := r.bodies[max(0, len(r.bodies)-fallingBoxes):]
	for {
		hits, err := r.world.Query(world.Filter{Sensors: true}).Overlap(nil, box, collide.Pose{Position: def.Position})
		if err != nil {
			return err
		}
		height := def.Position.Y()
		for _, geom := range hits {
			if _, endless := geom.Shape().(collide.Plane); !endless && !slices.Contains(falling, geom.Body()) {
				height = max(height, geom.Bounds().Max.Y()+float32(box.Size.Y()/2)+clearance)
			}
		}
		if height == def.Position.Y() {
			return nil
		}
		def.Position[1] = height
	}
}

// SpawnHeight returns the height at which the rain's last box was born.
func (r *Run) SpawnHeight() float32 { return r.spawnHeight }
