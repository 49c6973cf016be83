package scene

import (
	"cmp"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/world"
)

// The island is laid out round its road, which is a loop. A place on it is an angle, growing
// in the direction of travel, and a share of the road's radius there: 1 is the road's middle.
const (
	islandSectors  = 128
	riverSectors   = 3 // on either side of the angle 0
	riverBank      = fullTurn * riverSectors / islandSectors
	roadShare      = 0.08 // half its width
	bridgeHeight   = 3
	groundCategory = 1 << 1
)

// roadRadius makes the road straight where it crosses the river.
func roadRadius(angle float32) float32 {
	return 44 - float32(4*cosine(2*angle)) - float32(2.5*cosine(3*angle))
}

func roadHeight(angle float32) float32 {
	return bridgeHeight + float32(1.3*(1-cosine(2*angle))) - float32(0.55*(1-cosine(7*angle))) + float32(0.55*(1-cosine(angle)))
}

func cosine(angle float32) float32 {
	_, cos := vec.SinCos(angle)
	return cos
}

// ramp goes smoothly from 0 at one value of x to 1 at another.
func ramp(x, from, to float32) float32 {
	t := vec.Clamp((x-from)/(to-from), 0, 1)
	return float32(t * t * (3 - float32(2*t)))
}

// island returns a point of the ground.
func island(angle, share float32) vec.V3 {
	sin, cos := vec.SinCos(angle)
	radius := float32(share * roadRadius(angle))
	x, z := float32(radius*cos), float32(-radius*sin)
	rolling := float32(cosine(x/5.3)*cosine(float32(z/6.1)+1)) + float32(0.4*cosine(float32(x/2.3)+float32(z/2.9)))
	inland, seaward := ramp(share, 1-roadShare, 0.1), ramp(share, 1.15, 1.7)
	y := float32(roadHeight(angle)*(1-inland)) + float32(17*inland) + float32(1.5*rolling*ramp(vec.Abs(share-1), roadShare, 0.35))
	y = float32(y*(1-seaward)) - float32(1.5*seaward)
	river := float32(ramp(vec.Abs(vec.Atan2(sin, cos)), riverBank, riverBank/3) * ramp(share, 0.45, 0.75))
	return vec.V3{X: x, Y: float32(y*(1-river)) - float32(0.8*river), Z: z}
}

// onRoad returns a pose on the ground, so far to the right of the road's middle, that faces the way of travel.
func onRoad(angle, right float32) collide.Pose {
	way := island(angle+0.01, 1).Sub(island(angle-0.01, 1))
	return turned(collide.Pose{Position: island(angle, 1+right/roadRadius(angle)).Mgl()}, yAxis(), vec.Atan2(-way.X, -way.Z))
}

// The kinds of ground. Each is a mesh of its own, so that it has a colour.
const (
	road = iota
	meadow
	heath
	crag
	beach
	groundKinds
)

func islandGround(st *stage) {
	shares := []float32{0, 0.1, 0.18, 0.26, 0.34, 0.42, 0.5, 0.58, 0.66, 0.73, 0.8, 0.86, 1 - roadShare, 1, 1 + roadShare}
	for share := float32(1.14); share < 1.7; share += 0.06 {
		shares = append(shares, share)
	}
	var vertices []vec3
	for _, share := range shares {
		for i := range islandSectors {
			vertices = append(vertices, island(fullTurn*float32(i)/islandSectors, share).Mgl())
		}
	}
	random := seeded(blitzSeed)
	var triangles [groundKinds][][3]int32
	for i := range int32(len(vertices) - islandSectors) {
		next := i - i%islandSectors + (i+1)%islandSectors
		paved := vec.Abs(shares[i/islandSectors]+shares[i/islandSectors+1]-2) < 2*roadShare
		for _, t := range [...][3]int32{{i, i + islandSectors, next + islandSectors}, {i, next + islandSectors, next}} {
			kind := groundKind(vec.From(vertices[t[0]]), vec.From(vertices[t[1]]), vec.From(vertices[t[2]]), paved, float32(random.next()))
			triangles[kind] = append(triangles[kind], t)
		}
	}
	for kind, c := range [groundKinds]uint32{road: 0xc9a36e, meadow: 0x74ad4e, heath: 0x669f47, crag: 0x8f8c88, beach: 0xe6d29a} {
		mesh, err := collide.NewMesh(vertices, triangles[kind], nil)
		st.err = cmp.Or(st.err, err)
		ground := world.DefaultGeom(mesh)
		ground.Category = groundCategory
		st.scenery(collide.Pose{}, rgb(c), ground)
	}
}

func groundKind(a, b, c vec.V3, paved bool, chance float32) int {
	switch height, level := (a.Y+b.Y+c.Y)/3, vec.Abs(b.Sub(a).Cross(c.Sub(a)).Unit().Y); {
	case level < 0.72 || height > 12+float32(2*chance):
		return crag
	case height < 0.7:
		return beach
	case paved:
		return road
	case chance < 0.4:
		return heath
	}
	return meadow
}

// firs plants trees on either side of the road.
func firs(st *stage) {
	random := seeded(blitzSeed)
	tiers := [...]collide.Shape{st.cone(1.5, 2.6, 7), st.cone(1.15, 2.2, 7), st.cone(0.8, 1.8, 7)}
	var trunks []world.GeomDef
	var crowns [2][]world.GeomDef
	for range 260 {
		angle, share := float32(random.between(0.22, fullTurn-0.44)), float32(random.between(0.4, 1))
		foot := island(angle, share)
		if vec.Abs(share-1) < 2.2*roadShare || foot.Y < 1.2 || foot.Y > 11.5 {
			continue
		}
		pose := turned(collide.Pose{Position: foot.Mgl()}, yAxis(), float32(random.between(0, fullTurn)))
		trunks = append(trunks, part(box(0.36, 2.6, 0.36), pose.Mul(at(0, 0.6, 0)), 1))
		crown, lift := &crowns[len(trunks)%2], float32(random.between(1.1, 0.7))
		for i, tier := range tiers {
			*crown = append(*crown, trim(tier, pose.Mul(at(0, lift+float32(1.15*float32(i)), 0))))
		}
	}
	st.scenery(collide.Pose{}, rgb(0x6b4a2f), trunks...)
	st.scenery(collide.Pose{}, rgb(0x2e7046), crowns[0]...)
	st.scenery(collide.Pose{}, rgb(0x3f8a4a), crowns[1]...)
}
