package lanes_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// author writes random kernels for the sample package, to try control flow in
// combinations that nobody would think of.
type author struct{ *rand.Rand }

// randomKernels returns a file of kernels, and a test file that lists them.
func randomKernels(count int) (kernels, list string) {
	var names, text strings.Builder
	for seed := range count {
		a := author{rand.New(rand.NewPCG(uint64(seed), 0))}
		fmt.Fprintf(&names, "{Random%d, Random%[1]dGo},\n", seed)
		fmt.Fprintf(&text, `
//lanes:kernel Random%d%s
func random%[1]d(b *Batch, lane int, bodies []Velocity, p *Params) {
	x, y, r := b.Out[0][lane], b.Out[1][lane], &bodies[b.A[lane]]
	inner := func() { %[3]s }
	%s
	inner()
	%s
	b.Out[2][lane], b.Out[3][lane] = x, y+r.Mass
}
`, seed, a.pick("", "\n//lanes:overlap"), a.block(3, "return"), a.block(3, "return"), a.block(2, "return"))
	}
	return "package sample\n" + text.String(), "package sample\n\nvar randomKernels = []twins{\n" + names.String() + "}\n"
}

func (a author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a author) variable() string {
	return a.pick("x", "y", "x", "y", "b.X[lane]", "b.Y[lane]", "b.Z[lane]",
		a.pick("x", "r.Linear.X", "r.Linear.Z", "r.Spin.Y"))
}

func (a author) number(depth int) string {
	if depth == 0 || a.IntN(3) == 0 {
		return a.pick("", "-") + a.pick(a.variable(), a.variable(), "p.Step", "b.Common", "b.Turn.W[lane]")
	}
	return fmt.Sprintf("float32(%s %s %s)", a.number(depth-1), a.pick("+", "-", "*", "/"), a.number(depth-1))
}

func (a author) condition(depth int) string {
	if depth == 0 || a.IntN(2) == 0 {
		return a.pick("x < y", "p.Flip", "b.I[lane] > 1", a.number(1)+a.pick(" < ", " >= ")+a.pick("0", a.variable()))
	}
	return fmt.Sprintf("%s(%s %s %s)", a.pick("", "!"), a.condition(depth-1), a.pick("&&", "||"), a.condition(depth-1))
}

func (a author) block(depth int, exits ...string) string {
	var statements []string
	for range 1 + a.IntN(3) {
		statements = append(statements, a.statement(depth, exits))
	}
	return strings.Join(statements, "\n")
}

func (a author) statement(depth int, exits []string) string {
	assignment := a.variable() + " = " + a.pick(a.number(2), a.number(2), "0", "1")
	if depth == 0 {
		return assignment
	}
	inner := func() string { return a.block(depth-1, exits...) }
	switch a.IntN(6) {
	case 0:
		return fmt.Sprintf("if %s { %s } else { %s }", a.condition(2), inner(), inner())
	case 1, 2:
		return fmt.Sprintf("if %s { %s; %s }", a.condition(2), a.pick(inner(), assignment), a.pick(exits...))
	case 3:
		return fmt.Sprintf("for range 2 { %s }", a.block(depth-1, "return", "break", "continue"))
	case 4:
		return fmt.Sprintf("switch { case %s: %s; case %s: %s }", a.condition(1), inner(), a.condition(1), inner())
	}
	return assignment
}
