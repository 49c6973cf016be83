package world_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

// restingShape is a shape as it lies on a floor, with the height of its centre and its least half width.
type restingShape struct {
	name          string
	shape         collide.Shape
	rotation      mgl32.Quat
	height, inner float32
}

func (l restingShape) sunk(depth float32) collide.Pose {
	return collide.Pose{Position: v3{0.5, l.height - depth, 0}, Rotation: l.rotation}
}

func restingShapes(t testing.TB) []restingShape {
	var corners []v3
	for k := range 8 {
		corners = append(corners, v3{0.8*float32(k&1) - 0.4, 0.04*float32(k>>1&1) - 0.02, 0.5*float32(k>>2) - 0.25})
	}
	hull, err := collide.NewHull(corners)
	must(t, err)
	level := mgl32.QuatIdent()
	return []restingShape{
		{"plank", box(0.8, 0.04, 0.5), level, 0.02, 0.02},
		{"sheet", box(0.3, 0.004, 0.2), level, 0.002, 0.002},
		{"hull", hull, level, 0.02, 0.02},
		{"disc", collide.Cylinder{Radius: 0.3, Length: 0.02}, mgl32.QuatRotate(math.Pi/2, x), 0.01, 0.01},
		{"log", collide.Cylinder{Radius: 0.03, Length: 1}, level, 0.03, 0.03},
		{"rod", collide.Capsule{Radius: 0.02, Length: 1}, level, 0.02, 0.02},
		{"marble", ball(0.01), level, 0.01, 0.01},
		{"cube on a seam, edge down", box(0.1, 0.1, 0.1), mgl32.QuatRotate(math.Pi/4, z), 0.05 * math.Sqrt2, 0.05},
	}
}

func headings(count int) []v3 {
	ways := make([]v3, count)
	for k := range ways {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(count))
		ways[k] = v3{float32(cos), 0, float32(sin)}
	}
	return ways
}

func TestARestingBodySweepsAlongItsFloor(t *testing.T) {
	for _, l := range restingShapes(t)[:7] {
		for floor, r := range levelFloors(t) {
			body := r.add(l.shape, l.sunk(0).Position, func(d *world.BodyDef) { d.Rotation = l.rotation })
			r.run(30)
			hits := 0
			for _, way := range headings(40) {
				if _, ok, _ := r.Query(world.Filter{Skip: body}).Sweep(l.shape, body.Pose(), way.Mul(3)); ok {
					hits++
				}
			}
			if hits > 0 {
				t.Errorf("floor %d: the %s, sunk by %g, hits on %d of 40 headings", floor, l.name, r.deepestOverlap(), hits)
			}
		}
	}
}

func TestASunkShapeHitsOnlyWhatTakesItDeeper(t *testing.T) {
	for floor, r := range levelFloors(t) {
		q := r.Query(world.Filter{})
		for _, l := range restingShapes(t) {
			for _, share := range []float32{0.0019, 0.0021, 0.02, 0.2} {
				start := l.sunk(share * l.inner)
				for _, way := range headings(12) {
					if hit, ok, _ := q.Sweep(l.shape, start, way.Mul(3)); ok {
						t.Errorf("floor %d: the %s sunk by %v hits along %v: %+v", floor, l.name, share, way, hit.Hit)
						break
					}
					if hit, ok, _ := q.Sweep(l.shape, start, way.Sub(y.Mul(0.05))); !ok || hit.Distance != 0 || hit.Normal.Y() < 0.99 {
						t.Errorf("floor %d: the %s sunk by %v and going down along %v gives %v, %+v", floor, l.name, share, way, ok, hit.Hit)
						break
					}
				}
			}
		}
	}
}

func TestASunkShapeStopsAtALowKerb(t *testing.T) {
	for floor, r := range levelFloors(t) {
		kerb := r.add(box(4, 0.002, 1), v3{0, 0, 3.5}, static)
		for _, l := range restingShapes(t)[:4] {
			start := l.sunk(0.2 * l.inner)
			hit, ok, _ := r.Query(world.Filter{}).Sweep(l.shape, start, z.Mul(5))
			if !ok || hit.Geom.Body() != kerb || hit.Normal.Z() > -0.99 {
				t.Errorf("floor %d: the %s gives %v, %+v", floor, l.name, ok, hit.Hit)
			}
			about(t, "where the kerb starts", hit.Position.Z(), 3, 1e-3)
		}
	}
}

func TestShortSweepsDoNotCreepThroughAFloorOrAWall(t *testing.T) {
	for floor, r := range levelFloors(t) {
		r.add(box(1, 1, 8), v3{2, 0, 0}, static)
		for _, l := range restingShapes(t) {
			for _, way := range []v3{{0, -1e-3, 1}, x} {
				pose := l.sunk(0.2 * l.inner)
				hit, _, _ := r.Query(world.Filter{}).Sweep(l.shape, pose, way.Mul(3))
				pose.Position = pose.Position.Add(way.Mul(hit.Distance))
				if _, ok, _ := r.Query(world.Filter{}).Sweep(l.shape, pose, way.Mul(0.01*l.inner)); !ok {
					t.Errorf("floor %d: the %s goes on along %v", floor, l.name, way)
				}
			}
		}
	}
}

func TestASunkShapeSweepsAlongASlopeAwayFromTheOrigin(t *testing.T) {
	tilt, centre := mgl32.QuatRotate(0.4, v3{1, 0, 2}.Normalize()), v3{40, 10, -30}
	for _, sheet := range sheets(t, func() float32 { return 0 }) {
		r := inAir(t)
		r.add(sheet, centre.Add(tilt.Rotate(v3{-8, 0, -8})), static, func(d *world.BodyDef) { d.Rotation = tilt })
		for _, l := range restingShapes(t) {
			for k, way := range headings(24) {
				start := l.sunk(0.05 * l.inner)
				start.Position = centre.Add(tilt.Rotate(start.Position.Add(way.Mul(float32(k) / 17))))
				start.Rotation = tilt.Mul(start.Rotation)
				if hit, ok, _ := r.Query(world.Filter{}).Sweep(l.shape, start, tilt.Rotate(way.Mul(3))); ok {
					t.Errorf("the %s hits a %T along %v: %+v", l.name, sheet, way, hit.Hit)
				}
			}
		}
	}
}
