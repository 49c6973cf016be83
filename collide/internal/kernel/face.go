package kernel

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

func roll(v vec.V3) vec.V3   { return vec.V3{X: v.Y, Y: v.Z, Z: v.X} }
func unroll(v vec.V3) vec.V3 { return vec.V3{X: v.Z, Y: v.X, Z: v.Y} }

// choice is one of the three axes: z unless it is x or y.
type choice struct{ x, y bool }

// dominant returns the axis that v lies most nearly along.
func dominant(v vec.V3) choice {
	abs := v.Abs()
	return choice{x: abs.X > vec.Max(abs.Y, abs.Z), y: abs.Y > abs.Z}
}

// toZ renames the axes so that the chosen one is z.
func (c choice) toZ(v vec.V3) vec.V3 {
	switch {
	case c.x:
		return roll(v)
	case c.y:
		return unroll(v)
	}
	return v
}

// fromZ undoes toZ.
func (c choice) fromZ(v vec.V3) vec.V3 {
	switch {
	case c.x:
		return unroll(v)
	case c.y:
		return roll(v)
	}
	return v
}

// face is a parallelogram with the corners centre ± u ± v.
type face struct{ centre, u, v vec.V3 }

// leadingFace returns the face of a box that points most against the normal.
func leadingFace(pose vec.Pose, half, normal vec.V3) face {
	axes := pose.Rotation.Mat()
	local := axes.Unapply(normal)
	axis := dominant(local)
	u, v, out := axes.X.Scale(half.X), axes.Y.Scale(half.Y), axes.Z.Scale(half.Z)
	switch {
	case axis.x:
		u, v, out = v, out, u
	case axis.y:
		u, v, out = out, u, v
	}
	return face{pose.Position.AddScaled(out, -vec.Sign(axis.toZ(local).Z)), u, v}
}

//lanes:kernel Land
//lanes:prefetch manifolds
func land(t *Tests, lane int, forms []Form, places []Place, manifolds []contact.Manifold, findings []Finding, made []contact.Manifold) {
	a, b := &forms[t.A[lane]], &forms[t.B[lane]]
	m := Meet(&places[t.A[lane]], &places[t.B[lane]])
	found, patch := BoxPlane(&m, a.Half, b.Half)
	findings[t.Slot[lane]] = found
	made[t.Slot[lane]] = Anchor(&patch, m.Pose, a, b, &manifolds[t.Manifold[lane]])
}

// BoxPlane finds the corners of a box that are near a plane through the origin.
func BoxPlane(m *Meeting, half, normal vec.V3) (Finding, Patch) {
	f := leadingFace(m.Pose, half, normal)
	// Point u and v uphill, and u the more so: then the corners come lowest first.
	riseU, riseV := f.u.Dot(normal), f.v.Dot(normal)
	u, v := f.u.Scale(vec.Sign(riseU)), f.v.Scale(vec.Sign(riseV))
	if vec.Abs(riseU) < vec.Abs(riseV) {
		u, v = v, u
	}
	low, high := f.centre.Sub(u), f.centre.Add(u)
	patch := Patch{Normal: normal, OnA: [contact.MaxPoints]vec.V3{low.Sub(v), low.Add(v), high.Sub(v), high.Add(v)}}

	limit := m.Limit(normal)
	for i := range contact.MaxPoints {
		gap := patch.OnA[i].Dot(normal)
		patch.OnB[i] = patch.OnA[i].AddScaled(normal, -gap)
		if gap <= limit {
			patch.Count = int32(i + 1)
		}
	}
	gap := patch.OnA[0].Dot(normal)
	found := Finding{Look: Look{m.Pose, m.Slack(gap)}, Normal: normal, Limit: limit, Gap: gap}
	if patch.Count > 0 {
		found.Slack = m.Slack(0)
	}
	return found, patch
}
