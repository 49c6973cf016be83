package tween_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/gfx/tween"
)

func ExampleSet() {
	const ship = 0
	var poses tween.Set
	pose := tween.Pose{Rotation: mgl32.QuatIdent()}

	tick := func() {
		poses.Begin(1.0 / 60)
		poses.Before(ship, pose)
		pose.Position[0] += 4 // the step
		poses.After(ship, pose, mgl32.Vec3{})
	}

	tick()
	fmt.Println(poses.At(ship, 0.25).Position)

	pose.Position[0] = 100 // A teleport needs no reset.
	tick()
	fmt.Println(poses.At(ship, 0.25).Position)
	// Output:
	// [1 0 0]
	// [101 0 0]
}
