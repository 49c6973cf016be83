package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// HingeBatch is eight hinges, universal joints or fixed ones: their anchors, and the
// three turns of frames.turns. The anchors' block P of K is eliminated, which leaves the
// turns T their Schur complement:
//
//	S = K_TT − K_TP W     W = K_PP⁻¹ K_PT
//
// S is their K with the anchors holding, so a motor feels the whole door and not just its
// turn about its own centre. The first turn, and a locked axis 2, are eliminated in turn.
type HingeBatch struct {
	turns           [3]turnRow // square, axis 2, axis 1
	drives          [2]drive   // of the last two. A locked one is a motor of no limit
	invPivot        vec.Floats
	lower           [2]vec.Floats
	coupling, carry vec.Floats // between the drives; that over axis 2's own, if it is locked
	Anchors

	startA, startB [2]vec.V3s // each frame's x and y, as the step began
	low, high      [2]vec.Floats
	locked         [2]vec.Floats // 1 or 0
	square         struct{ rate, compliance, springy vec.Floats }
}

type turnRow struct {
	axis, reaction    vec.V3s    // its column of W
	bias, springiness vec.Floats // what holds while relaxing; the latter is a compliance
	impulse           vec.Floats
}

func (j *HingeBatch) angularImpulse(lane int) (sum vec.V3) {
	sum = j.turns[0].axis.At(lane).Scale(j.turns[0].impulse[lane])
	for k := 1; k < len(j.turns); k++ {
		sum = sum.AddScaled(j.turns[k].axis.At(lane), j.turns[k].impulse[lane])
	}
	return sum
}

// loadHinges readies a batch, and applies the last step's forces.
//
//lanes:kernel LoadHinges
func loadHinges(j *HingeBatch, lane int, joints []store.JointConstraint, states []store.BodyState, slots []store.Slot, inertias []Inertia, velocities []Velocity, p *Params) {
	def := &joints[j.ID[lane]]
	j.load(lane, def, &states[def.A], &states[def.B], slots, inertias, p)
	f := frames{axesA: states[def.A].Rotation.Mul(def.FrameA.Rotation).Mat(), axesB: states[def.B].Rotation.Mul(def.FrameB.Rotation).Mat()}
	j.startA[0].Set(lane, f.axesA.X)
	j.startA[1].Set(lane, f.axesA.Y)
	j.startB[0].Set(lane, f.axesB.X)
	j.startB[1].Set(lane, f.axesB.Y)

	given, inertia := inherit(def.Softness, p), j.inertiaA.At(lane).Add(j.inertiaB.At(lane))
	square, aboutY, aboutX := f.turns()
	for k, c := range [...]coordinate{square, aboutY, aboutX} {
		j.turns[k].axis.Set(lane, c.angularA)
		j.turns[k].impulse[lane] = def.RowForce[rowSquare+k] * p.Substep
		response := inertia.Apply(c.angularA).Dot(c.angularA)
		soft, springy := given.jointRow(response, response, p)
		if k == 0 {
			j.square.rate[lane], j.square.compliance[lane], j.square.springy[lane] = soft.rate, soft.compliance, springy
			continue
		}
		d, axis := &j.drives[k-1], &def.Axes[2-k]
		d.rate[lane], d.compliance[lane], d.springy[lane], d.position[lane] = soft.rate, soft.compliance, springy, def.Angle[2-k]
		d.setMotor(lane, axis, p)
		j.low[k-1][lane], j.high[k-1][lane], j.locked[k-1][lane] = axis.Low, axis.High, 0
		if def.Kind == store.Fixed || k == 1 && def.Kind == store.Hinge {
			d.limit[lane], j.locked[k-1][lane] = vec.Huge, 1
		}
	}

	linear, angular := f.axesA.Apply(cachedImpulse(def, p)), j.angularImpulse(lane)
	j.impulse.Set(lane, linear)
	var m motion
	m.load(&velocities[j.a[lane]], &velocities[j.b[lane]])
	j.apply(lane, &m, linear, angularPart{angular, true})
}

// turnedAxes returns a frame's axes, once its body has turned.
func turnedAxes(start *[2]vec.V3s, lane int, turned *vec.Mat3) vec.Mat3 {
	x, y := turned.Apply(start[0].At(lane)), turned.Apply(start[1].At(lane))
	return vec.Mat3{X: x, Y: y, Z: x.Cross(y)}
}

// solveHinges is the sweep with bias, which corrects position errors.
//
//lanes:kernel SolveHinges
func solveHinges(j *HingeBatch, lane int, inertias []Inertia, velocities []Velocity, displacements []Displacement, turns []vec.Quat, p *Params) {
	slotA, slotB := j.a[lane], j.b[lane]
	var m motion
	m.load(&velocities[slotA], &velocities[slotB])
	turnedA, turnedB := turns[slotA].Mat(), turns[slotB].Mat()
	armA, armB := turnedA.Apply(j.startArmA.At(lane)), turnedB.Apply(j.startArmB.At(lane))
	centripetal := arcVelocity(m.angularA, armA, p).Sub(arcVelocity(m.angularB, armB, p))
	j.takeBack(lane, &m, angularPart{j.angularImpulse(lane), true})
	j.impulse.Set(lane, vec.V3{})
	j.setArms(lane, armA, armB, inertias[slotA].Angular, inertias[slotB].Angular)
	j.factorize(lane, j.massMatrix(lane, &m), &m)

	f := frames{axesA: turnedAxes(&j.startA, lane, &turnedA), axesB: turnedAxes(&j.startB, lane, &turnedB)}
	biases := j.buildTurns(lane, &f, &m)
	bias := j.setBias(lane, j.gap(lane, &displacements[slotA], &displacements[slotB]), centripetal)
	j.solve(lane, &m, j.velocity(lane, &m).Add(bias), biases, 1, p)
}

// buildTurns makes the rows of the turns, applies their impulses along them, and
// returns their biases.
func (j *HingeBatch) buildTurns(lane int, f *frames, m *motion) (biases [3]float32) {
	var s [3][3]float32
	var coupled [3]vec.V3
	square, aboutY, aboutX := f.turns()
	for k, c := range [...]coordinate{square, aboutY, aboutX} {
		row := &j.turns[k]
		rate, compliance, springy := j.square.rate[lane], j.square.compliance[lane], j.square.springy[lane]
		if k > 0 {
			d, locked, stops := &j.drives[k-1], j.locked[k-1][lane], store.Axis{Low: j.low[k-1][lane], High: j.high[k-1][lane]}
			c.position = unwrap(c.position, d.position[lane], &stops)
			d.setPosition(lane, c.position, &stops)
			rate, compliance, springy = d.rate[lane]*locked, float32(d.compliance[lane]*locked), d.springy[lane]
		}
		bias := float32(rate * c.position)
		row.bias[lane], row.springiness[lane], biases[k] = bias*springy, compliance*springy, bias+float32(compliance*row.impulse[lane])

		spinA, spinB := j.inertiaA.At(lane).Apply(c.angularA), j.inertiaB.At(lane).Apply(c.angularA)
		m.angularA, m.angularB = m.angularA.AddScaled(spinA, row.impulse[lane]), m.angularB.Sub(spinB.Scale(row.impulse[lane]))
		coupled[k] = spinA.Cross(j.armA.At(lane)).Add(spinB.Cross(j.armB.At(lane)))
		row.axis.Set(lane, c.angularA)
		row.reaction.Set(lane, j.impulseFor(lane, coupled[k]))
		for i := range k + 1 {
			s[k][i] = spinA.Add(spinB).Dot(j.turns[i].axis.At(lane)) - coupled[i].Dot(row.reaction.At(lane))
		}
		s[k][k] += compliance
	}

	var invPivot float32
	if s[0][0] > vec.Tiny {
		invPivot = 1 / s[0][0]
	}
	lower2, lower1 := float32(s[1][0]*invPivot), float32(s[2][0]*invPivot)
	response2, coupling := vec.Max(s[1][1]-float32(lower2*s[1][0]), vec.Tiny), s[2][1]-float32(lower1*s[1][0])
	carry := float32(j.locked[0][lane] * coupling / response2)
	j.invPivot[lane], j.lower[0][lane], j.lower[1][lane], j.coupling[lane], j.carry[lane] = invPivot, lower2, lower1, coupling, carry
	j.drives[0].response[lane] = response2
	j.drives[1].response[lane] = vec.Max(s[2][2]-float32(lower1*s[2][0])-float32(carry*coupling), vec.Tiny)
	return biases
}

// relaxHinges is the sweep after the bodies move, in which only springs have a bias.
//
//lanes:kernel RelaxHinges
//lanes:overlap
func relaxHinges(j *HingeBatch, lane int, velocities []Velocity, p *Params) {
	var m motion
	m.load(&velocities[j.a[lane]], &velocities[j.b[lane]])
	var biases [3]float32
	for k := range biases {
		biases[k] = j.turns[k].bias[lane] + float32(j.turns[k].springiness[lane]*j.turns[k].impulse[lane])
	}
	j.delivered[lane] = 1
	j.solve(lane, &m, j.relaxedError(lane, &m), biases, 0, p)
}

// solve does all six rows as one block, given the anchors' error. UseBias is 1 or 0.
//
//	(K + compliance) Δλ = −(J v + centripetal + bias + compliance λ)
//
// Forward substitution leaves the drives' errors. Those are solved within their
// limits, and back substitution gives the locked rows.
func (j *HingeBatch) solve(lane int, m *motion, apart vec.V3, biases [3]float32, useBias float32, p *Params) {
	var errors, added [3]float32
	spin := m.angularA.Sub(m.angularB)
	for k := range errors {
		if errors[k] = j.turns[k].axis.At(lane).Dot(spin) + biases[k] - j.turns[k].reaction.At(lane).Dot(apart); k > 0 {
			errors[k] -= float32(j.lower[k-1][lane] * errors[0])
		}
	}
	added[2] = j.drives[1].solve(lane, errors[2]-float32(j.carry[lane]*errors[1]), j.turns[2].impulse[lane], useBias, p)
	added[1] = j.drives[0].solve(lane, errors[1]+float32(j.coupling[lane]*added[2]), j.turns[1].impulse[lane], useBias, p)
	added[0] = float32(-errors[0]*j.invPivot[lane]) - float32(j.lower[0][lane]*added[1]) - float32(j.lower[1][lane]*added[2])

	linear, angular := j.impulseFor(lane, apart).Neg(), j.turns[0].axis.At(lane).Scale(added[0])
	for k := range added {
		j.turns[k].impulse[lane] += added[k]
		if linear = linear.Sub(j.turns[k].reaction.At(lane).Scale(added[k])); k > 0 {
			angular = angular.AddScaled(j.turns[k].axis.At(lane), added[k])
		}
	}
	j.impulse.Set(lane, j.impulse.At(lane).Add(linear))
	j.apply(lane, m, linear, angularPart{angular, true})
}

// storeHinges keeps the impulses as forces, for feedback and the next step.
//
//lanes:kernel StoreHinges
func storeHinges(j *HingeBatch, lane int, joints []store.JointConstraint, states []store.BodyState, turns []vec.Quat, p *Params) {
	if j.ID[lane] == 0 {
		return // several workers may have spare lanes at once
	}
	def := &joints[j.ID[lane]]
	j.store(lane, def, j.frameOfA(lane, def, states, turns).Unrotate(j.impulse.At(lane)), j.angularImpulse(lane), p)
	for k := range j.turns {
		def.RowForce[rowSquare+k] = cached(def.RowForce[rowSquare+k], j.turns[k].impulse[lane], p)
	}
	def.Angle = [2]float32{j.drives[1].position[lane], j.drives[0].position[lane]}
}
