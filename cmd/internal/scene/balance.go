package scene

import (
	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

func balanceScript() script {
	return script{Presentation: Presentation{
		Hint:  "Press K to turn extra substeps off, and watch them fall. Then hold Backspace",
		Floor: rgb(slate), FieldOfView: 0.6,
	}}
}

// balance stands four things in a row that only extra substeps hold up.
func balance(st *stage) {
	st.Script = "balance"
	st.Camera = Camera{Target: vec3{0.15, 2.7, 0}, Distance: 15, Yaw: 0.1, Pitch: 0.13}
	houseOfCards(st, at(-3.4, 0, 0))
	column(st, at(-1, 0, 0))
	safeOnTable(st, turned(at(0.75, 0, 0.3), yAxis(), -0.35))
	ballOnChain(st, at(3.6, 0, 0))
}

// column stacks fifty cubes.
func column(st *stage, base collide.Pose) {
	const cubes, side = 50, 0.125
	for i := range cubes {
		st.add(solid(box(side, side, side), 1, base.Mul(at(0, side*(float32(i)+0.5), 0))), rainbow(float32(i)/(cubes-1)))
	}
}

// houseOfCards leans cards in pairs, with a flat one from each peak to the next, and a gold bar on top.
func houseOfCards(st *stage, base collide.Pose) {
	const storeys, height, width, thickness, spread, pitch = 4, 0.85, 0.6, 0.022, 0.29, 0.7
	// A leaning card is trimmed level at both ends, and upright where it meets its partner.
	const mitre = 0.03
	const cut = mitre * spread / height
	var points []vec3
	for _, z := range []float32{-width / 2, width / 2} {
		points = append(points, vec3{0, height, z}, vec3{thickness - cut, height, z}, vec3{0, height - mitre, z},
			vec3{spread - cut, 0, z}, vec3{spread + thickness - cut, 0, z})
	}
	leaning, paper := st.hull(points), withFriction(1)
	card := func(shape collide.Shape, pose collide.Pose, c uint32) {
		def := solid(shape, 0.02, base.Mul(pose))
		def.Geoms[0].Surface = paper
		st.add(def, rgb(c))
	}
	for storey := range storeys {
		floor, pairs := float32(float32(storey)*(height+thickness)), storeys+1-storey
		for i := range pairs {
			x := float32(pitch * float32(2*i+1-pairs) / 2)
			card(leaning, at(x, floor, 0), 0xd8343c)
			card(leaning, turned(at(x, floor, 0), yAxis(), fullTurn/2), 0xf6f3ec)
			if i+1 < pairs {
				card(box(pitch-0.002, thickness, width), at(x+pitch/2, floor+height+thickness/2, 0), 0xf6f3ec)
			}
		}
	}
	st.add(solid(st.hull([]vec3{
		{-0.27, 0, -0.16}, {0.27, 0, -0.16}, {-0.27, 0, 0.16}, {0.27, 0, 0.16}, {-0.21, 0.18, -0.1}, {0.21, 0.18, -0.1}, {-0.21, 0.18, 0.1}, {0.21, 0.18, 0.1},
	}), 1.5, base.Mul(at(0, storeys*(height+thickness), 0))), rgb(gold))
}

// safeOnTable puts five tonnes on a loose top and four loose legs, of four kilograms in all.
func safeOnTable(st *stage, base collide.Pose) {
	const legHeight, top, side, tall = 1.35, 0.04, 1.05, 1.3
	for i := range 4 {
		foot := at(float32(i%2*2-1)*0.68, legHeight/2, float32(i/2*2-1)*0.5)
		st.add(solid(box(0.06, legHeight, 0.06), 0.5, base.Mul(foot)), rgb(timber))
	}
	st.add(solid(box(1.7, top, 1.25), 2, base.Mul(at(0, legHeight+top/2, 0))), rgb(timber))

	door := at(0, 0, side/2)
	geoms := []world.GeomDef{
		part(box(side, tall, side), collide.Pose{}, 1),
		trim(box(side-0.2, tall-0.2, 0.06), door),
		trim(collide.Cylinder{Radius: 0.09, Length: 0.16}, door.Mul(at(0, 0.33, 0))),
		trim(collide.Cylinder{Radius: 0.05, Length: 0.26}, door.Mul(at(0, -0.1, 0))),
	}
	for i := range 3 {
		geoms = append(geoms, trim(box(0.5, 0.04, 0.04), door.Mul(at(0, -0.1, 0.11)).Mul(spoke(i, 3, 0))))
	}
	for _, y := range []float32{-0.35, 0.35} {
		geoms = append(geoms, trim(collide.Capsule{Radius: 0.035, Length: 0.14}, upright(door.Mul(at(-side/2+0.09, y, 0.03)))))
	}
	st.add(compound(world.Dynamic, 5000, base.Mul(at(0, legHeight+top+tall/2, 0)), geoms...), rgb(0x2f7f6b))
}

// ballOnChain swings two tonnes from a gallows, on links of 200 grams.
func ballOnChain(st *stage, base collide.Pose) {
	const height, links, linkLength, radius = 5.4, 20, 0.17, 0.5
	chain := turned(base.Mul(at(0, height, 0)), zAxis(), 0.2)
	var above *world.Body
	for i := range links {
		top := chain.Mul(at(0, -linkLength*float32(i), 0))
		link := st.add(solid(collide.Capsule{Radius: 0.035, Length: linkLength - 0.05}, 0.2, upright(top.Mul(at(0, -linkLength/2, 0)))), rgb(steel))
		st.join(world.Ball(link, above, top.Position))
		above = link
	}
	hook := chain.Mul(at(0, -links*linkLength, 0))
	st.join(world.Ball(st.add(solid(collide.Sphere{Radius: radius}, 2000, hook.Mul(at(0, -radius, 0))), rgb(soot)), above, hook.Position))

	brace, bracePose := strut(vec3{0.5, height + 0.15, 0}, vec3{1.6, height - 1, 0}, 0.06)
	st.scenery(base, rgb(gold),
		part(box(0.2, height+0.25, 0.2), at(1.6, (height+0.25)/2, 0), 1), part(box(1.8, 0.2, 0.2), at(0.6, height+0.15, 0), 1),
		part(box(0.8, 0.1, 0.8), at(1.6, 0.05, 0), 1), part(brace, bracePose, 1))
}
