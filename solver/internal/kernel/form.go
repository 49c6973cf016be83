package kernel

import "github.com/cubes/cubes/internal/store"

// form is what all the contacts of a batch have in common. A sweep that is compiled for
// a form leaves out terms that are zero, and so loads fewer fields. Its results are
// those of anyForm, apart from the sign of a zero.
type form struct {
	points    int  // at most
	isotropic bool // each inertia is one number
	plain     bool // no spring, no softness of its own, no belt, and friction by coefficient
	grounded  bool // B is not in the step, so it stands still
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
		return n & (notPlain | notGrounded)
	case n&notGrounded == 0 && n&secondPoint != 0:
		return thirdPoint
	case n&thirdPoint != 0:
		return n & (thirdPoint | notIsotropic | notGrounded)
	case n&secondPoint != 0:
		return secondPoint | notGrounded
	}
	return n&notIsotropic | notGrounded
}

// Sweeps returns the quickest that serve a batch with these needs.
func (n Needs) Sweeps() Sweeps {
	switch n.Form() {
	case notGrounded:
		return Sweeps{SolveOneIsotropic, RelaxOneIsotropic}
	case notGrounded | notIsotropic:
		return Sweeps{SolveOne, RelaxOne}
	case notGrounded | secondPoint:
		return Sweeps{SolveTwo, RelaxTwo}
	case notGrounded | thirdPoint:
		return Sweeps{SolveFourIsotropic, RelaxFourIsotropic}
	case notGrounded | thirdPoint | notIsotropic:
		return Sweeps{SolveFour, RelaxFour}
	case thirdPoint:
		return Sweeps{SolveFourGrounded, RelaxFourGrounded}
	case notPlain:
		return Sweeps{SolveGrounded, RelaxGrounded}
	default:
		return Sweeps{SolveContacts, RelaxContacts}
	}
}
