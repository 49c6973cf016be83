package main

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
	"github.com/cubes/cubes/world/character"
)

type vec3 = mgl32.Vec3

// The heights of the two floors, in metres. The way leads along -z.
const terrace, gallery = 1.5, 4.5

func newGame() *game {
	w := must(world.New(world.DefaultConfig()))
	// Each body keeps its colour as its Data.
	add := func(kind world.Kind, shape collide.Shape, at vec3, mass float32, paint color.NRGBA) *world.Body {
		def := world.DefaultBody(shape)
		def.Kind, def.Position, def.Mass, def.Data = kind, at, mass, paint
		return must(w.AddBody(def))
	}
	box := func(x, y, z float32) collide.Box { return collide.Box{Size: vec3{x, y, z}} }
	add(world.Static, collide.Plane{Normal: vec3{0, 1, 0}}, vec3{}, 0, color.NRGBA{110, 150, 100, 255})
	add(world.Static, building(), vec3{}, 0, color.NRGBA{205, 195, 175, 255})
	g := &game{
		world:  w,
		player: must(character.New(w, character.DefaultConfig(), vec3{0, 0, 7})),
		lift:   add(world.Kinematic, box(2.4, 2*liftDepth, 2.4), liftAt(0), 0, color.NRGBA{70, 120, 200, 255}),
		crate:  add(world.Dynamic, box(0.6, 0.6, 0.6), vec3{2, terrace + 0.3, -3}, 40, color.NRGBA{215, 140, 50, 255}),
		prize:  add(world.Static, collide.Sphere{Radius: 0.3}, vec3{0, gallery + 1.2, -15.5}, 0, color.NRGBA{255, 205, 30, 255}),
	}
	prize := g.prize.Def()
	prize.Geoms[0].Sensor = true
	check(g.prize.SetDef(prize))

	door := add(world.Dynamic, box(1.5, 2.3, 0.08), vec3{0, gallery + 1.2, -12}, 15, color.NRGBA{170, 50, 40, 255})
	bolts := world.Fixed(door, nil)
	bolts.BreakForce = 28_000 // N: more than a shoulder gives, and less than a thrown crate
	must(w.AddJoint(bolts))
	return g
}

// building makes one mesh of blocks. A real game would load it with package scene.
func building() *collide.Mesh {
	var vertices []vec3
	var triangles [][3]int32
	block := func(low, high vec3) {
		first, ends := int32(len(vertices)), [2]vec3{low, high}
		for corner := range 8 {
			vertices = append(vertices, vec3{ends[corner&1].X(), ends[corner>>1&1].Y(), ends[corner>>2].Z()})
		}
		for _, f := range [6][4]int32{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
			triangles = append(triangles, [3]int32{first + f[0], first + f[1], first + f[2]}, [3]int32{first + f[0], first + f[2], first + f[3]})
		}
	}
	const steps, tread, top = 6, 0.4, gallery + 3
	for k := float32(1); k < steps; k++ {
		block(vec3{-1.5, 0, tread*(k-1) - 1}, vec3{1.5, terrace * (1 - k/steps), tread*k - 1})
	}
	block(vec3{-4, 0, -7}, vec3{4, terrace, -1})
	block(vec3{-4, 0, -17}, vec3{4, gallery, -7})
	// The vault: its front, with a doorway, and then its sides and its back.
	block(vec3{-4, gallery, -12.2}, vec3{-0.8, top, -11.8})
	block(vec3{0.8, gallery, -12.2}, vec3{4, top, -11.8})
	block(vec3{-0.8, gallery + 2.4, -12.2}, vec3{0.8, top, -11.8})
	block(vec3{-4, gallery, -17}, vec3{-3.6, top, -12.2})
	block(vec3{3.6, gallery, -17}, vec3{4, top, -12.2})
	block(vec3{-3.6, gallery, -17}, vec3{3.6, top, -16.6})
	return must(collide.NewMesh(vertices, triangles, nil))
}

// liftDepth is how far the lift's centre lies under its top. It is a pillar, so nobody gets beneath it.
const liftDepth = 1.6

// liftAt returns the lift's position at a tick. It waits for three seconds at each floor, and travels for three.
func liftAt(tick int) vec3 {
	const period = 12 * tickRate
	fromTop := mgl32.Abs(float32(tick%period)/period - 0.5)
	risen := mgl32.Clamp(1.5-4*fromTop, 0, 1)
	return vec3{0, terrace + 0.02 + risen*(gallery-terrace) - liftDepth, -5.8}
}
