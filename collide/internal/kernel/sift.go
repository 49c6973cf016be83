package kernel

import "github.com/cubes/cubes/internal/vec"

// Watches is a batch of active pairs, each as it was when last examined.
type Watches struct {
	A, B     vec.Ints
	Position vec.V3s // of A, in B's frame
	Rotation vec.Quats
	Slack    vec.Floats // how far A may move from there before another look
	Due      vec.Ints   // 1 if it has, or will in the coming step
}

//lanes:kernel Sift
func sift(w *Watches, lane int, places []Place) {
	a, b := &places[w.A[lane]], &places[w.B[lane]]
	pose := relativePose(a, b)
	was := w.Rotation.At(lane)
	// Nearby unit quaternions lie half their angle apart.
	change := vec.Quat{V: pose.Rotation.V.Sub(was.V), W: pose.Rotation.W - was.W}
	angle := float32(2*vec.Sqrt(change.Dot(change))) + a.Turn.Sub(b.Turn).Len()
	distance := pose.Position.Sub(w.Position.At(lane)).Len() + relativeTravel(a, b).Len()
	w.Due[lane] = 0
	if distance+float32(angle*a.Reach) > w.Slack[lane] {
		w.Due[lane] = 1
	}
}

func relativePose(a, b *Place) vec.Pose {
	frame := vec.Pose{Position: b.Position, Rotation: b.Rotation}
	return frame.Relative(vec.Pose{Position: a.Position, Rotation: a.Rotation})
}

// relativeTravel is the motion of A's centre as B sees it, in world axes.
func relativeTravel(a, b *Place) vec.V3 {
	return a.Travel.Sub(b.Travel).Sub(b.Turn.Cross(a.Position.Sub(b.Position)))
}
