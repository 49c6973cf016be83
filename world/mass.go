package world

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide/space"
	"github.com/cubes/cubes/internal/vec"
)

type massProperties struct {
	invMass    float32
	invInertia vec.V3
	centre     vec.Pose // of mass, on the principal axes
}

func (d *BodyDef) checkCentre() error {
	if d.CenterOfMass == nil {
		return nil
	}
	return checkVector("CenterOfMass", *d.CenterOfMass, MaxCoordinate)
}

func (d *BodyDef) massProperties() (massProperties, error) {
	if d.Kind != Dynamic {
		return massProperties{centre: vec.Pose{Rotation: vec.Identity()}}, nil
	}
	if err := vec.CheckRange("Mass", d.Mass, minMass, maxMass); err != nil {
		return massProperties{}, err
	}
	centre, gyration, solid := combineGeoms(d.Geoms, d.CenterOfMass)
	moments, field := gyration.Scale(d.Mass), "the inertia of the Geoms"
	if d.Inertia != (mgl32.Vec3{}) {
		moments, centre.Rotation, field = vec.From(d.Inertia), vec.Identity(), "Inertia"
	} else if !solid {
		return massProperties{}, errors.New("a dynamic body needs an Inertia, or a geom with Density that is not a sensor")
	}
	for _, moment := range moments.Mgl() {
		if err := vec.CheckRange(field, moment, minInertia, maxInertia); err != nil {
			return massProperties{}, err
		}
	}
	return massProperties{1 / d.Mass, vec.V3{X: 1 / moments.X, Y: 1 / moments.Y, Z: 1 / moments.Z}, centre}, nil
}

// combineGeoms returns the centre of mass, which may be given, with its principal axes,
// and the principal moments for a mass of 1.
func combineGeoms(geoms []GeomDef, given *mgl32.Vec3) (centre vec.Pose, gyration vec.V3, solid bool) {
	centre.Rotation = vec.Identity()
	var total float64
	var solids, last int
	for k := range geoms {
		if weight, _ := geoms[k].weight(); weight > 0 {
			total, solids, last = total+weight, solids+1, k
		}
	}
	switch {
	case given != nil:
		centre.Position = vec.From(*given)
	case solids == 1:
		_, gyration = geoms[last].weight()
		return geoms[last].massFrame(), gyration, true
	case solids > 1:
		for k := range geoms {
			weight, _ := geoms[k].weight()
			centre.Position = centre.Position.AddScaled(geoms[k].massFrame().Position, float32(weight/total))
		}
	}
	if solids == 0 {
		return centre, gyration, false
	}
	var tensor vec.Sym3
	for k := range geoms {
		weight, own := geoms[k].weight()
		share, offset := float32(weight/total), geoms[k].massFrame()
		axes, arm := offset.Rotation.Mat(), offset.Position.Sub(centre.Position)
		// The parallel axis theorem: I = R I₀ Rᵀ + m (|r|² 1 − r rᵀ).
		tensor = tensor.Add(axes.Spread(own.Scale(share))).Add(vec.Outer(arm, -share))
		tensor.Diagonal = tensor.Diagonal.AddScaled(vec.Splat(arm.LenSq()), share)
	}
	centre.Rotation, gyration = tensor.Principal()
	// Rounding can take the least moment of a long thin body to zero.
	return centre, gyration.Max(vec.Splat(1e-6 * gyration.Greatest())), true
}

// massFrame returns a geom's own centre of mass and principal axes.
func (d *GeomDef) massFrame() vec.Pose { return space.MassFrameOf(d.Shape, innerPose(d.Offset)) }

// weight returns a geom's claim on its body's mass, and its own gyration.
func (d *GeomDef) weight() (weight float64, gyration vec.V3) {
	if d.Sensor {
		return 0, vec.V3{}
	}
	volume, gyration := space.MassOf(d.Shape)
	return float64(float64(volume) * float64(d.Density)), gyration
}
