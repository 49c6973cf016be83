package vec

import "math"

// NearestInEllipsoid returns the point p that makes Σ wᵢ (pᵢ − yᵢ)² least, within the
// ellipsoid of the radii r, which may be zero. With the Lagrange multiplier t, which is
// zero if y is inside:
//
//	pᵢ = rᵢ zᵢ     zᵢ = wᵢ rᵢ yᵢ / (wᵢ rᵢ² + t)     |z| = 1
//
// Newton's method on 1 / |z| rises to t from below, as in Moré and Sorensen's trust regions.
func NearestInEllipsoid(y, weights, radii [3]float64) (p [3]float64, t float64) {
	const maxRounds, tolerance = 20, 1e-7
	for i := range y {
		t = max(t, weights[i]*radii[i]*(math.Abs(y[i])-radii[i]))
	}
	for round := 1; ; round++ {
		var sizeSq, slope float64
		for i, r := range radii {
			if r > 0 {
				denominator := float64(weights[i]*r*r) + t
				z := weights[i] * r * y[i] / denominator
				p[i], sizeSq, slope = r*z, sizeSq+float64(z*z), slope+z*z/denominator
			}
		}
		size := math.Sqrt(sizeSq)
		if size <= 1+tolerance || round == maxRounds {
			size = max(size, 1)
			return [3]float64{p[0] / size, p[1] / size, p[2] / size}, t
		}
		t += (size - 1) * sizeSq / slope
	}
}
