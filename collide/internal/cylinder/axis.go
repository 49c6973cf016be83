package cylinder

import "github.com/cubes/cubes/internal/vec"

// Newton's method takes this many steps.
const ellipseSteps, rimSteps = 3, 2

// separation is the gap between two cylinders along an axis.
type separation struct {
	normal vec.V3 // from B to A
	gap    float32
	onB    vec.V3 // the witness; A's lies gap along the normal from it
}

// reversed returns the same separation, with A and B swapped.
func (s separation) reversed() separation {
	return separation{s.normal.Neg(), s.gap, s.onB.AddScaled(s.normal, s.gap)}
}

// separate returns the widest of the separations.
func separate(a, b *cylinder) separation {
	best := overCap(a, b)
	for _, s := range [...]separation{overCap(b, a).reversed(), besideSide(a, b), besideSide(b, a).reversed(), acrossRims(a, b)} {
		if s.gap > best.gap {
			best = s
		}
	}
	return best
}

// along returns the separation along an axis, given A's witness.
func along(a, b *cylinder, normal, onA vec.V3) separation {
	gap := a.centre.Sub(b.centre).Dot(normal) - a.extent(normal) - b.extent(normal)
	if !(normal.LenSq() > 0.99) {
		gap = -vec.Huge
	}
	return separation{normal, gap, onA.AddScaled(normal, -gap)}
}

// overCap tries B's axis.
func overCap(a, b *cylinder) separation {
	normal := b.axis.Scale(vec.Sign(a.centre.Sub(b.centre).Dot(b.axis)))
	return along(a, b, normal, a.support(normal.Neg()))
}

// besideSide finds the best axis across B's. Seen along B, A is a rectangle with half
// an ellipse at each end, and B's axis is a point.
func besideSide(a, b *cylinder) separation {
	slant, toB := b.across(a.axis), b.across(b.centre.Sub(a.centre))
	sine, u := slant.Len(), b.across(slant.Unit()) // twice, for when rounding is all that is left
	v := b.axis.Cross(u)
	x, y := toB.Dot(u), toB.Dot(v)
	past := vec.Abs(x) - float32(a.halfLength*sine)
	outX, outY := ellipseNormal(vec.Max(past, 0), vec.Abs(y), float32(a.radius*vec.Abs(a.axis.Dot(b.axis))), a.radius, b.radius)
	out := u.Scale(float32(outX*vec.Sign(x))).AddScaled(v, float32(outY*vec.Sign(y))).Unit()
	onA := a.support(out)
	if past < 0 {
		onA = a.centre.AddScaled(a.axis, x/sine).AddScaled(out, a.radius)
	}
	return along(a, b, out.Neg(), onA)
}

// ellipseNormal returns the way to a point (x, y) from an ellipse with half axes α ≤ β, at
// any length. The point is outside by about the given distance. The way is (X, Y) at the
// t for which the nearest point lies on the ellipse:
//
//	X = x / (t + α²),  Y = y / (t + β²),  1 / |(α X, β Y)| = 1
//
// That last is nearly straight in t, and Newton's method comes up to it from below.
func ellipseNormal(x, y, alpha, beta, distance float32) (outX, outY float32) {
	// In units of the whole, no power of a length overflows.
	unit := 1 / (beta + distance)
	x, y, alpha, beta = x*unit, y*unit, alpha*unit, beta*unit
	const least = 1e-9
	alphaSq, betaSq := float32(alpha*alpha), float32(beta*beta)
	t := vec.Max(vec.Max(float32(alpha*x)-alphaSq, float32(beta*y)-betaSq), least)
	for range ellipseSteps {
		perX, perY := 1/(t+alphaSq), 1/(t+betaSq)
		p, q := float32(alpha*x*perX), float32(beta*y*perY)
		pp, qq := float32(p*p), float32(q*q)
		step := float32((vec.Sqrt(pp+qq)-1)*(pp+qq)) / vec.Max(float32(pp*perX)+float32(qq*perY), vec.Tiny)
		t = vec.Max(t+step, least)
	}
	return x / (t + alphaSq), y / (t + betaSq)
}

// acrossRims finds where two rims cross. Rims that touch do so on the line in which
// their planes meet, so the search starts where each comes nearest the other on it. Each
// step then takes the rims for their tangents, and moves to where those pass nearest.
func acrossRims(a, b *cylinder) separation {
	between := a.centre.Sub(b.centre)
	rimA, rimB := *a, *b
	rimA.centre, rimB.centre = a.cap(between.Neg()), b.cap(between)
	// Each cap was chosen by the other's centre, and is now by the other's cap.
	rimA.centre, rimB.centre = a.cap(rimB.centre.Sub(a.centre)), b.cap(rimA.centre.Sub(b.centre))
	between = rimA.centre.Sub(rimB.centre)
	line := a.axis.Cross(b.axis).Unit()
	line = line.Scale(vec.Sign(line.Dot(between)))
	outA, outB := rimA.crossing(&rimB, line.Neg()), rimB.crossing(&rimA, line)
	for range rimSteps {
		tangentA, tangentB := a.axis.Cross(outA), b.axis.Cross(outB)
		way, cosine := between.AddScaled(outA, a.radius).AddScaled(outB, -b.radius), tangentA.Dot(tangentB)
		per := 1 / vec.Max(1-float32(cosine*cosine), 1e-6)
		slideA := float32((float32(cosine*way.Dot(tangentB)) - way.Dot(tangentA)) * per)
		slideB := way.Dot(tangentB) + float32(cosine*slideA)
		outA, outB = outA.Scale(a.radius).AddScaled(tangentA, slideA).Unit(), outB.Scale(b.radius).AddScaled(tangentB, slideB).Unit()
	}
	normal := a.axis.Cross(outA).Cross(b.axis.Cross(outB)).Unit()
	return along(a, b, normal.Scale(vec.Sign(normal.Dot(a.centre.Sub(b.centre)))), rimA.centre.AddScaled(outA, a.radius))
}

// crossing returns the direction in which a rim about the centre meets the plane of
// another, or comes nearest it. Of two, it takes that which lies along line.
func (c *cylinder) crossing(other *cylinder, line vec.V3) vec.V3 {
	uphill := c.across(other.axis)
	slope := vec.Max(uphill.Len(), 1e-6)
	cosine := vec.Clamp(other.centre.Sub(c.centre).Dot(other.axis)/(slope*c.radius), -1, 1)
	return uphill.Scale(cosine/slope).AddScaled(line, vec.Sqrt(1-float32(cosine*cosine)))
}
