package direct

// Row is one scalar constraint. Its bodies are those of its [Constraint].
type Row struct {
	A, B      Vec6    // the Jacobian
	Bias      float64 // b
	PushOut   float64 // more bias, which moves the bodies but gives them no speed
	Low, High float64 // of the impulse, unless it is in a Cone
	Mass      float64 // about 1 / (J M⁻¹ Jᵀ), to scale tolerances
	Centre    float64 // λ₀
	// Recentre is the share of each impulse found that becomes λ₀, as in the method of
	// multipliers. At 1 the compliance lets nothing creep.
	Recentre float64

	Active  bool // its impulse is within its bounds
	Impulse float64

	stiffness float64 // 1 / R
	speed     float64 // J v + b
	change    float64 // of that, in Newton's step
}

// SetCompliance sets R.
func (r *Row) SetCompliance(compliance float64) { r.stiffness = 1 / compliance }

// Fix gives the row that impulse, whatever its speed.
func (r *Row) Fix(impulse float64) {
	*r = Row{A: r.A, B: r.B, Mass: r.Mass, Low: impulse, High: impulse, Impulse: impulse}
}

// Rigid reports whether the row is far too stiff to be a spring.
func (r *Row) Rigid() bool { return r.stiffness > 1e4*r.Mass }

// Shortfall returns −(J v + b), as the last solve left it.
func (r *Row) Shortfall() float64 { return -r.speed }

func (r *Row) unclamped() float64 { return r.Centre - float64(r.speed*r.stiffness) }

// isSettled reports whether a row's state suits its speed.
func (r *Row) isSettled() bool {
	if r.Active {
		slack := float64(tolerance * r.Mass)
		return r.Impulse >= r.Low-slack && r.Impulse <= r.High+slack
	}
	return !(r.speed < -tolerance && r.Impulse < r.High || r.speed > tolerance && r.Impulse > r.Low)
}

// evaluate sets the state and the impulse from the speed.
func (r *Row) evaluate() (changed bool) {
	was, impulse := r.Active, r.unclamped()
	r.Active, r.Impulse = impulse > r.Low && impulse < r.High, min(max(impulse, r.Low), r.High)
	return r.Active != was
}
