package vec

// Mat3 is a matrix, by columns.
type Mat3 struct{ X, Y, Z V3 }

// Apply returns m v.
func (m *Mat3) Apply(v V3) V3 { return m.X.Scale(v.X).AddScaled(m.Y, v.Y).AddScaled(m.Z, v.Z) }

// Unapply multiplies v by the transpose of m, which undoes a rotation.
func (m *Mat3) Unapply(v V3) V3 { return V3{m.X.Dot(v), m.Y.Dot(v), m.Z.Dot(v)} }

// Spread returns m diag(d) mᵀ: principal moments turned into outer axes.
func (m *Mat3) Spread(d V3) Sym3 {
	return Outer(m.X, d.X).Add(Outer(m.Y, d.Y)).Add(Outer(m.Z, d.Z))
}

// Quat returns the rotation that the orthonormal m describes.
func (m *Mat3) Quat() Quat {
	// Each candidate is the answer times one of its components, so the one
	// with the largest such component is the most accurate.
	w := Quat{V3{m.Y.Z - m.Z.Y, m.Z.X - m.X.Z, m.X.Y - m.Y.X}, 1 + m.X.X + m.Y.Y + m.Z.Z}
	x := Quat{V3{1 + m.X.X - m.Y.Y - m.Z.Z, m.X.Y + m.Y.X, m.X.Z + m.Z.X}, w.V.X}
	y := Quat{V3{x.V.Y, 1 - m.X.X + m.Y.Y - m.Z.Z, m.Y.Z + m.Z.Y}, w.V.Y}
	z := Quat{V3{x.V.Z, y.V.Z, 1 - m.X.X - m.Y.Y + m.Z.Z}, w.V.Z}
	switch Max(Max(w.W, x.V.X), Max(y.V.Y, z.V.Z)) {
	case w.W:
		return w.Unit()
	case x.V.X:
		return x.Unit()
	case y.V.Y:
		return y.Unit()
	default:
		return z.Unit()
	}
}

// Sym3 is a symmetric matrix. Off holds the entries yz, xz and xy.
type Sym3 struct{ Diagonal, Off V3 }

// Outer returns s v vᵀ.
func Outer(v V3, s float32) Sym3 {
	w := v.Scale(s)
	return Sym3{w.Mul(v), V3{float32(w.Y * v.Z), float32(w.X * v.Z), float32(w.X * v.Y)}}
}

// IsIsotropic reports whether m is exactly a multiple of the identity.
func (m Sym3) IsIsotropic() bool { return m.Off == V3{} && m.Diagonal == Splat(m.Diagonal.X) }

// Add returns m + n.
func (m Sym3) Add(n Sym3) Sym3 { return Sym3{m.Diagonal.Add(n.Diagonal), m.Off.Add(n.Off)} }

// Apply returns m v.
func (m Sym3) Apply(v V3) V3 {
	return V3{
		float32(m.Diagonal.X*v.X) + float32(m.Off.Z*v.Y) + float32(m.Off.Y*v.Z),
		float32(m.Off.Z*v.X) + float32(m.Diagonal.Y*v.Y) + float32(m.Off.X*v.Z),
		float32(m.Off.Y*v.X) + float32(m.Off.X*v.Y) + float32(m.Diagonal.Z*v.Z),
	}
}

// Principal returns the rotation r and the moments d for which m is
// r.Mat().Spread(d), by Jacobi's method.
func (m Sym3) Principal() (r Quat, d V3) {
	const sweeps = 8
	r = Identity()
	for range sweeps {
		for _, axis := range [...]V3{{X: 1}, {Y: 1}, {Z: 1}} {
			// Turn about axis until the other two are uncoupled.
			u := r.Rotate(V3{axis.Z, axis.X, axis.Y})
			v := r.Rotate(V3{axis.Y, axis.Z, axis.X})
			difference, coupling := m.Apply(u).Dot(u)-m.Apply(v).Dot(v), m.Apply(u).Dot(v)
			if Abs(coupling) > 1e-7*m.Diagonal.Greatest() {
				scale := Sign(difference) / Max(Abs(difference), Abs(coupling))
				r = r.Mul(AxisAngle(axis, Atan2(2*coupling*scale, difference*scale)/2)).Unit()
			}
		}
	}
	axes := r.Mat()
	return r, V3{m.Apply(axes.X).Dot(axes.X), m.Apply(axes.Y).Dot(axes.Y), m.Apply(axes.Z).Dot(axes.Z)}
}
