package kernel

import "github.com/cubes/cubes/internal/store"

// form is what all the contacts of a batch have in common. A sweep that is compiled for
// a form leaves out terms that are zero, and so loads fewer fields. Its results are
// those of anyForm, apart from the sign of a zero.
type form struct {
	points    int  // at most
	isotropic bool // each inertia is one number
	plain     bool // no spring, no softness of its own, no belt, and friction by coefficient
}

func anyForm() form { return form{points: store.MaxPoints} }

// Sweeps is the two sweeps for one form.
type Sweeps struct {
	Solve func([]ContactBatch, []Velocity, []Displacement, *Params)
	Relax func([]ContactBatch, []Velocity, *Params)
}

// Form leaves of a batch's needs just what decides its Sweeps.
func (n Needs) Form() Needs {
	switch {
	case n&notPlain != 0:
		return notPlain
	case n&thirdPoint != 0:
		return n & (thirdPoint | notIsotropic)
	case n&secondPoint != 0:
		return secondPoint
	}
	return n & notIsotropic
}

// Sweeps returns the quickest that serve a batch with these needs.
func (n Needs) Sweeps() Sweeps {
	switch n.Form() {
	case 0:
		return Sweeps{SolveOneIsotropic, RelaxOneIsotropic}
	case notIsotropic:
		return Sweeps{SolveOne, RelaxOne}
	case secondPoint:
		return Sweeps{SolveTwo, RelaxTwo}
	case thirdPoint:
		return Sweeps{SolveFourIsotropic, RelaxFourIsotropic}
	case thirdPoint | notIsotropic:
		return Sweeps{SolveFour, RelaxFour}
	default:
		return Sweeps{SolveContacts, RelaxContacts}
	}
}

//lanes:kernel SolveContacts
//lanes:overlap
func solveContacts(c *ContactBatch, lane int, velocities []Velocity, displacements []Displacement, p *Params) {
	c.solve(lane, anyForm(), velocities, displacements, p)
}

//lanes:kernel RelaxContacts
//lanes:overlap
func relaxContacts(c *ContactBatch, lane int, velocities []Velocity, p *Params) {
	c.relax(lane, anyForm(), velocities, p)
}

//lanes:kernel SolveFour
//lanes:overlap
func solveFour(c *ContactBatch, lane int, velocities []Velocity, displacements []Displacement, p *Params) {
	c.solve(lane, form{points: 4, plain: true}, velocities, displacements, p)
}

//lanes:kernel RelaxFour
//lanes:overlap
func relaxFour(c *ContactBatch, lane int, velocities []Velocity, p *Params) {
	c.relax(lane, form{points: 4, plain: true}, velocities, p)
}

//lanes:kernel SolveFourIsotropic
//lanes:overlap
func solveFourIsotropic(c *ContactBatch, lane int, velocities []Velocity, displacements []Displacement, p *Params) {
	c.solve(lane, form{points: 4, plain: true, isotropic: true}, velocities, displacements, p)
}

//lanes:kernel RelaxFourIsotropic
//lanes:overlap
func relaxFourIsotropic(c *ContactBatch, lane int, velocities []Velocity, p *Params) {
	c.relax(lane, form{points: 4, plain: true, isotropic: true}, velocities, p)
}

//lanes:kernel SolveTwo
//lanes:overlap
func solveTwo(c *ContactBatch, lane int, velocities []Velocity, displacements []Displacement, p *Params) {
	c.solve(lane, form{points: 2, plain: true}, velocities, displacements, p)
}

//lanes:kernel RelaxTwo
//lanes:overlap
func relaxTwo(c *ContactBatch, lane int, velocities []Velocity, p *Params) {
	c.relax(lane, form{points: 2, plain: true}, velocities, p)
}

//lanes:kernel SolveOne
//lanes:overlap
func solveOne(c *ContactBatch, lane int, velocities []Velocity, displacements []Displacement, p *Params) {
	c.solve(lane, form{points: 1, plain: true}, velocities, displacements, p)
}

//lanes:kernel RelaxOne
//lanes:overlap
func relaxOne(c *ContactBatch, lane int, velocities []Velocity, p *Params) {
	c.relax(lane, form{points: 1, plain: true}, velocities, p)
}

//lanes:kernel SolveOneIsotropic
//lanes:overlap
func solveOneIsotropic(c *ContactBatch, lane int, velocities []Velocity, displacements []Displacement, p *Params) {
	c.solve(lane, form{points: 1, plain: true, isotropic: true}, velocities, displacements, p)
}

//lanes:kernel RelaxOneIsotropic
//lanes:overlap
func relaxOneIsotropic(c *ContactBatch, lane int, velocities []Velocity, p *Params) {
	c.relax(lane, form{points: 1, plain: true, isotropic: true}, velocities, p)
}
