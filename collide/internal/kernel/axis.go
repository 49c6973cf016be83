package kernel

import "github.com/cubes/cubes/internal/vec"

const (
	// To be chosen over a face of B, an axis must be better by these shares
	// of the least half extent. Otherwise rounding would choose among equals.
	faceBias, edgeBias = 0.001, 0.004
	// parallel is the squared sine below which two edges give no axis.
	parallel = 1e-6
	// strikeBand is the range of scores, just under zero, of axes whose gap
	// closes during the step.
	strikeBand = 1e-15
)

//lanes:kernel Separate
//lanes:prefetch forms places
func separate(t *Tests, lane int, forms []Form, places []Place, findings []Finding) {
	a, b := t.A[lane], t.B[lane]
	m := Meet(&places[a], &places[b])
	findings[t.Slot[lane]] = BoxAxis(&m, forms[a].Half, forms[b].Half)
}

// contest picks the axis that keeps two boxes apart for longest. Picking the
// widest gap instead would trip a box on the side of the next floor tile.
type contest struct {
	tolerance float32
	clear     float32 // the widest gap that lasts the whole step
	score     float32
	normal    vec.V3
}

// enter offers a unit axis, with the offset of A's centre along it, the
// offset at which the boxes would touch, and A's travel along it.
func (c *contest) enter(axis vec.V3, offset, touching, travel, bias float32) {
	side := vec.Sign(offset)
	gap := vec.Abs(offset) - touching
	closing := vec.Max(float32(-side*travel), 0)
	c.clear = vec.Max(c.clear, gap-closing)

	room := gap + (c.tolerance - bias)
	score := room - closing
	if room <= 0 {
		score = room - strikeBand
	} else if score < 0 {
		score = float32(strikeBand*score) / closing
	}
	if score > c.score {
		c.score, c.normal = score, axis.Scale(side)
	}
}

// enterEdges offers the axis across two edges. It and the lengths along it
// come scaled by the sine between the edges.
func (c *contest) enterEdges(axis vec.V3, sineSq, offset, touching, travel, bias float32) {
	if sineSq > parallel {
		k := 1 / vec.Sqrt(sineSq)
		c.enter(axis.Scale(k), float32(offset*k), float32(touching*k), float32(travel*k), bias)
	}
}

// enterEdge offers the axes across one edge of A and each edge of B. Across
// holds A's half extent along each of them.
func (c *contest) enterEdge(m *Meeting, edge, across, halfB vec.V3, bias float32) {
	offset, travel := edge.Cross(m.Pose.Position), edge.Cross(m.Travel)
	sq, abs := edge.Mul(edge), edge.Abs()
	touching := across.Add(roll(halfB).Mul(unroll(abs))).Add(unroll(halfB).Mul(roll(abs)))
	c.enterEdges(vec.V3{Y: -edge.Z, Z: edge.Y}, sq.Y+sq.Z, offset.X, touching.X, travel.X, bias)
	c.enterEdges(vec.V3{X: edge.Z, Z: -edge.X}, sq.Z+sq.X, offset.Y, touching.Y, travel.Y, bias)
	c.enterEdges(vec.V3{X: -edge.Y, Y: edge.X}, sq.X+sq.Y, offset.Z, touching.Z, travel.Z, bias)
}

// BoxAxis tries the fifteen axes that can separate two boxes.
func BoxAxis(m *Meeting, halfA, halfB vec.V3) Finding {
	axes := m.Pose.Rotation.Mat()
	abs := vec.Mat3{X: axes.X.Abs(), Y: axes.Y.Abs(), Z: axes.Z.Abs()}
	position := m.Pose.Position
	least := vec.Min(halfA.Least(), halfB.Least())
	c := contest{tolerance: m.Tolerance, clear: -vec.Huge, score: -vec.Huge}

	alongB := abs.Apply(halfA).Add(halfB)
	c.enter(vec.V3{X: 1}, position.X, alongB.X, m.Travel.X, 0)
	c.enter(vec.V3{Y: 1}, position.Y, alongB.Y, m.Travel.Y, 0)
	c.enter(vec.V3{Z: 1}, position.Z, alongB.Z, m.Travel.Z, 0)

	alongA, offset, travel := abs.Unapply(halfB).Add(halfA), axes.Unapply(position), axes.Unapply(m.Travel)
	bias := float32(faceBias * least)
	c.enter(axes.X, offset.X, alongA.X, travel.X, bias)
	c.enter(axes.Y, offset.Y, alongA.Y, travel.Y, bias)
	c.enter(axes.Z, offset.Z, alongA.Z, travel.Z, bias)

	near := m.Margin + m.Swing
	if c.clear <= near {
		bias = float32(edgeBias * least)
		c.enterEdge(m, axes.X, abs.Z.Scale(halfA.Y).AddScaled(abs.Y, halfA.Z), halfB, bias)
		c.enterEdge(m, axes.Y, abs.X.Scale(halfA.Z).AddScaled(abs.Z, halfA.X), halfB, bias)
		c.enterEdge(m, axes.Z, abs.Y.Scale(halfA.X).AddScaled(abs.X, halfA.Y), halfB, bias)
	}

	found := Finding{Look: Look{m.Pose, m.Slack(c.clear)}, Normal: c.normal, Limit: -1, Gap: c.clear}
	if c.clear > near {
		return found
	}
	// Boxes that only meet diagonally, along an edge or at a corner, overlap
	// too little from the side to hold each other up.
	sideways := dominant(c.normal).toZ(position.Abs().Sub(alongB))
	if c.score >= 0 && m.Tolerance > 0 && vec.Max(sideways.X, sideways.Y) > -m.Tolerance {
		return found
	}
	found.Limit = m.Limit(c.normal)
	found.Strike, found.Closing = found.Limit, -m.Travel.Dot(c.normal)
	if c.score < 0 && c.score > -strikeBand {
		when := 1 + c.score/strikeBand
		found.Shift = m.Travel.AddScaled(c.normal, found.Closing).Scale(when)
		found.Strike = near + float32(when*found.Closing)
	}
	return found
}
