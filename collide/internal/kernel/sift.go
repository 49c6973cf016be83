package kernel

import "github.com/cubes/cubes/internal/vec"

// Watches is a batch of active pairs.
type Watches struct {
	A, B, Look vec.Ints
	// Spare is how much of the last look's slack is surely left. Once it is
	// negative after sifting, the pair is due for another.
	Spare vec.Floats
}

// Look is a pair as it was when last examined.
type Look struct {
	Pose  vec.Pose // of A, in B's frame
	Slack float32  // how far A may move from there before another look
}

// sift charges each pair for its motion so far and in the coming step. While
// two geoms have hardly stirred, it does not even compare their poses.
//
//lanes:kernel Sift
func sift(w *Watches, lane int, stir []float32, places []Place, looks []Look) {
	w.Spare[lane] -= stir[w.A[lane]] + stir[w.B[lane]]
	if w.Spare[lane] >= 0 {
		return
	}
	a, b, last := &places[w.A[lane]], &places[w.B[lane]], &looks[w.Look[lane]]
	pose := relativePose(a, b)
	angle := angleBetween(pose.Rotation, last.Pose.Rotation) + a.Turn.Sub(b.Turn).Len()
	distance := pose.Position.Sub(last.Pose.Position).Len() + relativeTravel(a, b).Len()
	w.Spare[lane] = last.Slack - (distance + float32(angle*a.Reach))
}

// AppendDue appends the Look of each pair that needs another. The slice must
// have room for every lane.
func AppendDue(looks []uint32, batches []Watches) []uint32 {
	n, room := len(looks), looks[:cap(looks)]
	for i := range batches {
		w := &batches[i]
		due := negatives(&w.Spare)
		if due == 0 {
			continue
		}
		for _, look := range &w.Look {
			room[n] = uint32(look)
			n += int(due & 1)
			due >>= 1
		}
	}
	return room[:n]
}

// angleBetween uses the fact that nearby unit quaternions lie half their angle apart.
func angleBetween(p, q vec.Quat) float32 {
	change := vec.Quat{V: p.V.Sub(q.V), W: p.W - q.W}
	return float32(2 * vec.Sqrt(change.Dot(change)))
}

func relativePose(a, b *Place) vec.Pose {
	frame := vec.Pose{Position: b.Position, Rotation: b.Rotation}
	return frame.Relative(vec.Pose{Position: a.Position, Rotation: a.Rotation})
}

// relativeTravel is the motion of A's centre as B sees it, in world axes.
func relativeTravel(a, b *Place) vec.V3 {
	return a.Travel.Sub(b.Travel).Sub(b.Turn.Cross(a.Position.Sub(b.Position)))
}
