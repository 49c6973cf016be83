package kernel

// The two sweeps, compiled for each form that Needs.Sweeps can choose.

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

//lanes:kernel SolveGrounded
//lanes:overlap
func solveGrounded(c *ContactBatch, lane int, velocities []Velocity, displacements []Displacement, p *Params) {
	c.solve(lane, form{points: 4, grounded: true}, velocities, displacements, p)
}

//lanes:kernel RelaxGrounded
//lanes:overlap
func relaxGrounded(c *ContactBatch, lane int, velocities []Velocity, p *Params) {
	c.relax(lane, form{points: 4, grounded: true}, velocities, p)
}

//lanes:kernel SolveFourGrounded
//lanes:overlap
func solveFourGrounded(c *ContactBatch, lane int, velocities []Velocity, displacements []Displacement, p *Params) {
	c.solve(lane, form{points: 4, plain: true, grounded: true}, velocities, displacements, p)
}

//lanes:kernel RelaxFourGrounded
//lanes:overlap
func relaxFourGrounded(c *ContactBatch, lane int, velocities []Velocity, p *Params) {
	c.relax(lane, form{points: 4, plain: true, grounded: true}, velocities, p)
}
