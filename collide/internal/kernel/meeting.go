package kernel

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// Tests is a batch of pairs to examine.
type Tests struct {
	A, B     vec.Ints
	Manifold vec.Ints // the pair's present one, or zero
	Slot     vec.Ints // where the findings go
}

// Meeting is how A approaches B in the coming step, in B's frame.
type Meeting struct {
	Pose      vec.Pose
	Travel    vec.V3
	Swing     float32 // the most that turning adds to the travel of any point
	Margin    float32
	Tolerance float32
}

// Meet relates two geoms.
func Meet(a, b *Place) Meeting {
	m := Meeting{
		Pose:      relativePose(a, b),
		Margin:    vec.Min(a.Margin, b.Margin),
		Tolerance: vec.Min(a.Tolerance, b.Tolerance),
	}
	if m.Tolerance > 0 {
		m.Travel = b.Rotation.Unrotate(relativeTravel(a, b))
		m.Swing = swing(a.Turn.Sub(b.Turn), a.Reach)
	}
	return m
}

// MeetRound relates two geoms of which B is round. A ball's spin carries its
// frame around, but brings it no closer to anything.
func MeetRound(a, b *Place) Meeting {
	still := *b
	still.Turn = vec.V3{}
	m := Meet(a, &still)
	if m.Tolerance > 0 {
		m.Swing += swing(b.Turn, b.Reach)
	}
	return m
}

// swing bounds the chord along which a turn carries a point.
func swing(turn vec.V3, reach float32) float32 { return float32(vec.Min(turn.Len(), 2) * reach) }

// Limit returns the widest gap along a normal that counts as contact.
func (m *Meeting) Limit(normal vec.V3) float32 {
	return m.Margin + m.Swing + vec.Max(-m.Travel.Dot(normal), 0)
}

// Slack returns how far shapes with that gap may move before another look.
// It leaves half the margin in hand.
func (m *Meeting) Slack(gap float32) float32 {
	return vec.Max(gap-m.Margin, 0) + float32(0.5/toleranceShare*m.Tolerance)
}

// Finding is what a look at a pair shows, in B's frame.
type Finding struct {
	Look
	Normal  vec.V3
	Limit   float32 // see Meeting.Limit; negative if there can be no contact
	Shift   vec.V3  // how far A moves across the normal before it strikes
	Strike  float32 // unless some gap is within this, the shapes pass each other
	Gap     float32 // positive only if the shapes are apart
	Closing float32 // of the gap, by travel alone
	_       [2]float32
}

// Patch is a manifold in the frame of geom B.
type Patch struct {
	Normal   vec.V3
	Count    int32
	OnA, OnB [contact.MaxPoints]vec.V3
}

// leastKinship is the cosine of the most that a normal may turn while its
// forces are still a good first guess.
const leastKinship = 0.7

// Anchor fixes a patch to the two bodies, given A's pose in B's frame. Each
// force of the old manifold goes to the nearest new point, so their sum stays.
func Anchor(patch *Patch, pose vec.Pose, a, b *Form, old *contact.Manifold) contact.Manifold {
	toBodyA := a.Offset.Rotation.Mul(pose.Rotation.Inverse())
	axesA, axesB := toBodyA.Mat(), b.Offset.Rotation.Mat()
	m := contact.Manifold{Normal: axesB.Apply(patch.Normal), Count: patch.Count}
	for i := range contact.MaxPoints {
		m.OnA[i] = axesA.Apply(patch.OnA[i].Sub(pose.Position)).Add(a.Offset.Position)
		m.OnB[i] = axesB.Apply(patch.OnB[i]).Add(b.Offset.Position)
	}
	if m.Normal.Dot(old.Normal) < leastKinship {
		return m
	}
	for from := range contact.MaxPoints {
		heir, nearest := int32(0), m.OnA[0].Sub(old.OnA[from]).LenSq()
		for i := 1; i < contact.MaxPoints; i++ {
			if distance := m.OnA[i].Sub(old.OnA[from]).LenSq(); distance < nearest && int32(i) < m.Count {
				heir, nearest = int32(i), distance
			}
		}
		for i := range contact.MaxPoints {
			if heir == int32(i) {
				m.Push[i] += old.Push[from]
			}
		}
	}
	return m
}
