package vec

// Lanes is the number of items in a kernel's batch, on every processor.
const Lanes = 8

// Floats holds a number for each lane.
type Floats [Lanes]float32

// Ints holds an integer for each lane.
type Ints [Lanes]int32

// V3s holds a vector for each lane.
type V3s struct{ X, Y, Z Floats }

// At returns one lane.
func (v *V3s) At(lane int) V3 { return V3{v.X[lane], v.Y[lane], v.Z[lane]} }

// Set stores one lane.
func (v *V3s) Set(lane int, to V3) { v.X[lane], v.Y[lane], v.Z[lane] = to.X, to.Y, to.Z }

// Quats holds a rotation for each lane.
type Quats struct {
	V V3s
	W Floats
}

// At returns one lane.
func (q *Quats) At(lane int) Quat { return Quat{q.V.At(lane), q.W[lane]} }

// Set stores one lane.
func (q *Quats) Set(lane int, to Quat) {
	q.V.Set(lane, to.V)
	q.W[lane] = to.W
}

// Sym3s holds a symmetric matrix for each lane.
type Sym3s struct{ Diagonal, Off V3s }

// At returns one lane.
func (m *Sym3s) At(lane int) Sym3 { return Sym3{m.Diagonal.At(lane), m.Off.At(lane)} }

// Set stores one lane.
func (m *Sym3s) Set(lane int, to Sym3) {
	m.Diagonal.Set(lane, to.Diagonal)
	m.Off.Set(lane, to.Off)
}

// Batches returns how many batches hold n items.
func Batches(n int) int { return (n + Lanes - 1) / Lanes }
