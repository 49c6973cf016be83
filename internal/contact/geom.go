package contact

import "github.com/cubes/cubes/internal/vec"

// Geom is what collision needs to know of a geom besides its shape.
type Geom struct {
	Body           BodyID
	Offset         vec.Pose // in the frame of Body.Pose
	Category, Mask uint32
	Dynamic        bool // a pair needs one dynamic geom, or a sensor and a geom that can move
	Static         bool // neither dynamic nor kinematic
	Sensor         bool // touches only when it overlaps; two sensors ignore each other
	Awake          bool
}

// Lookahead is the coming step, which contacts must anticipate.
type Lookahead struct {
	Step    float32 // seconds
	Gravity vec.V3
}

// Touch names a manifold and its geoms.
type Touch struct {
	ID   ID
	A, B GeomID
}

// Mass describes a solid shape about its own origin and axes.
type Mass struct {
	Volume   float32
	Gyration vec.V3 // principal moments of inertia for a mass of 1
}

// Counts says how full a space is.
type Counts struct {
	Pairs   int // geoms whose fat boxes overlap
	Dropped int // pairs that found no room
}
