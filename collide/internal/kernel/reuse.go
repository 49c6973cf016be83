package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// checkReuse decides whether a pair may keep its manifolds, as Jolt's body pair
// cache does. Each step takes the geoms' motion bounds off what remains of the
// reuse distance. Only once that is spent are the poses compared. With Δx and Δθ
// the change of A's pose in B's frame since it was cached, d and φ the relative
// motion in the coming step, and r A's outer radius:
//
//	remaining = reuse distance − |Δx| − |d| − (Δθ + |φ|) r
//
//lanes:kernel CheckReuse
//lanes:avx512
func checkReuse(p *store.PairBatch, lane int, motionBounds []float32, geometries []store.Geometry, transforms []store.SweptTransform, cache []store.CachedPose) {
	p.Remaining[lane] -= motionBounds[p.A[lane]] + motionBounds[p.B[lane]]
	if p.Remaining[lane] >= 0 {
		return
	}
	a, b, cached := &transforms[p.A[lane]], &transforms[p.B[lane]], &cache[p.Index[lane]]
	p.Remaining[lane] = cached.ReuseDistance - MotionSince(a, b, cached.Pose, a.BoundingRadius+geometries[p.A[lane]].Radius)
}

// MotionSince bounds how far a point of A within some radius will have moved in B's
// frame by the end of the coming step, from where it was at an earlier pose.
func MotionSince(a, b *store.SweptTransform, earlier vec.Pose, radius float32) float32 {
	pose := relativePose(a, b)
	angle := angleBetween(pose.Rotation, earlier.Rotation) + a.AngularDisplacement.Sub(b.AngularDisplacement).Len()
	distance := pose.Position.Sub(earlier.Position).Len() + RelativeDisplacement(a, b).Len()
	return distance + float32(angle*radius)
}

// AppendDue appends the index of each pair whose manifolds must be made again.
// The slice must have room for every lane.
func AppendDue(indices []uint32, batches []store.PairBatch) []uint32 {
	n, room := len(indices), indices[:cap(indices)]
	for i := range batches {
		batch := &batches[i]
		due := negatives(&batch.Remaining)
		if due == 0 {
			continue
		}
		for _, index := range &batch.Index {
			room[n] = uint32(index)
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

func relativePose(a, b *store.SweptTransform) vec.Pose { return b.Pose().Relative(a.Pose()) }

// RelativeDisplacement is the motion of A's centre as B sees it, in world axes.
func RelativeDisplacement(a, b *store.SweptTransform) vec.V3 {
	return a.Displacement.Sub(b.Displacement).Sub(b.AngularDisplacement.Cross(a.Position.Sub(b.Position)))
}
