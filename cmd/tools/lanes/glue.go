package lanes

import (
	"bytes"
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/cubes/cubes/cmd/tools/lanes/asm"
	"github.com/cubes/cubes/cmd/tools/lanes/ir"
)

// glue writes one of the Go files that surround the assembly.
type glue struct {
	bytes.Buffer
	pkg     *types.Package
	imports map[string]bool
}

func newGlue(pkg *types.Package) *glue { return &glue{pkg: pkg, imports: map[string]bool{}} }

// twins defines the Go loop of each kernel.
func (g *glue) twins(kernels []kernel) *glue {
	for _, k := range kernels {
		params, names := g.parameters(k, sourceName)
		fmt.Fprintf(g, `
// %[1]sGo is %[1]s in plain Go. It takes the lanes strictly in order, so they
// may share records.
func %[1]sGo(%s) {
	for batch := range batches {
		for lane := range %d {
			%s(%s)
		}
	}
}
`, k.exported, params, ir.Lanes, k.fn.Name(), strings.Join(append([]string{"&batches[batch], lane"}, names[1:]...), ", "))
	}
	return g
}

// dispatch defines Name and the entry point of each kernel for one target.
func (g *glue) dispatch(kernels []kernel, t target) *glue {
	either := func(vector, plain string) string {
		switch {
		case t.assemble == nil:
			return plain
		case t.condition == "":
			return vector
		}
		g.imports["golang.org/x/sys/cpu"] = true
		if strings.HasPrefix(vector, "return") {
			return fmt.Sprintf("if %s {\n%s\n}\n%s", t.condition, vector, plain)
		}
		return fmt.Sprintf("if %s {\n%s\n} else {\n%s\n}", t.condition, vector, plain)
	}
	name := either(fmt.Sprintf("return %q", strings.ToLower(t.suffix)), `return "go"`)
	fmt.Fprintf(g, "\n// Name returns the instructions in use: \"avx2\", \"neon\" or \"go\".\nfunc Name() string {\n%s\n}\n", name)
	for _, k := range kernels {
		params, names := g.parameters(k, sourceName)
		args := "(" + strings.Join(names, ", ") + ")"
		body := either(k.fn.Name()+t.suffix+args, k.exported+"Go"+args)
		fmt.Fprintf(g, "\n// %s runs %s on every lane of every batch.\nfunc %[1]s(%[3]s) {\n%s\n}\n", k.exported, k.fn.Name(), params, body)
		params, _ = g.parameters(k, func(position int, _ *types.Var) string { return asm.ArgumentName(position) })
		if t.assemble != nil {
			fmt.Fprintf(g, "\n//go:noescape\nfunc %s%s(%s)\n", k.fn.Name(), t.suffix, params)
		}
	}
	return g
}

// sourceName keeps a parameter's name unless the glue cannot use it.
func sourceName(position int, param *types.Var) string {
	if slices.Contains([]string{"", "_", "batches", "batch", "lane", "cpu"}, param.Name()) {
		return asm.ArgumentName(position)
	}
	return param.Name()
}

func (g *glue) parameters(k kernel, nameOf func(int, *types.Var) string) (list string, names []string) {
	params := slices.Collect(k.fn.Signature().Params().Variables())
	list = "batches []" + types.TypeString(params[0].Type().Underlying().(*types.Pointer).Elem(), g.qualify)
	names = []string{"batches"}
	for position, param := range params[2:] {
		name := nameOf(position, param)
		list += ", " + name + " " + types.TypeString(param.Type(), g.qualify)
		names = append(names, name)
	}
	return list, names
}

func (g *glue) qualify(p *types.Package) string {
	if p == g.pkg {
		return ""
	}
	g.imports[p.Path()] = true
	return p.Name()
}

func (g *glue) file(constraint string) ([]byte, error) {
	text := preamble(constraint) + "package " + g.pkg.Name() + "\n"
	if len(g.imports) > 0 {
		text += "\nimport (\n\"" + strings.Join(slices.Sorted(maps.Keys(g.imports)), "\"\n\"") + "\"\n)\n"
	}
	return format.Source([]byte(text + g.String()))
}
