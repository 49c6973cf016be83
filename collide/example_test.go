package collide_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
)

func ExamplePair() {
	ball := collide.Sphere{Radius: 1}
	table := collide.Box{Size: mgl32.Vec3{4, 1, 4}}
	m, err := collide.Pair(ball, collide.Pose{Position: mgl32.Vec3{0, 1.25, 0}}, table, collide.Pose{}, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Count, "point,", m.Points[0].Depth, "deep, along", m.Normal)
	// Output: 1 point, 0.25 deep, along [0 1 0]
}

func ExampleCast() {
	ray := collide.Ray{Origin: mgl32.Vec3{0, 10, 0}, Direction: mgl32.Vec3{0, -1, 0}, Length: 100}
	hit, ok, err := collide.Cast(ray, collide.Sphere{Radius: 2}, collide.Pose{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ok, hit.Distance, hit.Position)
	// Output: true 8 [0 2 0]
}
