package main

import (
	"fmt"
	"html"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/cubes/cubes/cmd/internal/bench"
)

// standings is the whole race.
type standings struct {
	machine       bench.Machine
	engines       []engine
	workers, runs int
	heats         []heat
}

func (s standings) method() string {
	var names []string
	for _, e := range s.engines {
		names = append(names, strings.TrimSpace(e.name+" "+e.version))
	}
	return fmt.Sprintf("%s on %v. Workers: %d. Best of %d.", strings.Join(names, ", "), s.machine, s.workers, s.runs)
}

// verdict gives the first engine's lead over all the scenes, and on its weakest.
func (s standings) verdict() string {
	var logSum, count float64
	least, weakest := math.Inf(1), ""
	for _, h := range s.heats {
		if lead, ok := h.lead(); ok {
			if logSum, count = logSum+math.Log(lead), count+1; lead < least {
				least, weakest = lead, h.scene.Name
			}
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("Against the fastest of the others, %s is %.1f times as fast in the geometric mean, and %.1f times at the least, on %s.",
		s.engines[0].name, math.Exp(logSum/count), least, weakest)
}

// figure spells a finish's mean time, marked if its result missed a limit.
func (f finish) figure() string {
	switch {
	case f.err != nil:
		return f.excuse()
	case f.quality.Missed():
		return threeDigits(f.timing.Mean) + " (!)"
	}
	return threeDigits(f.timing.Mean)
}

func threeDigits(x float64) string {
	return strconv.FormatFloat(x, 'f', min(max(2-int(math.Floor(math.Log10(x))), 0), 6), 64)
}

// writeMarkdown writes one table, in which a missed limit is named beside its time.
func (s standings) writeMarkdown(out io.Writer) {
	fmt.Fprintf(out, "%s\n\n%s\n\nMean milliseconds a tick. (!) marks a quality limit missed, with the value reached.\n\n| Scene |", s.method(), cell(s.verdict()))
	for _, e := range s.engines {
		fmt.Fprintf(out, " %s |", e.name)
	}
	fmt.Fprintf(out, " Lead | Result of %s |\n|---|%s---|\n", s.engines[0].name, strings.Repeat("--:|", len(s.engines)+1))
	for _, h := range s.heats {
		fmt.Fprintf(out, "| %s |", cell(h.scene.Name))
		for _, f := range h.finishes {
			fmt.Fprintf(out, " %s", f.figure())
			for _, m := range f.quality {
				if m.Missed() {
					m.Limit = 0 // the time has the mark
					fmt.Fprintf(out, "<br><sub>%v</sub>", m)
				}
			}
			fmt.Fprint(out, " |")
		}
		if lead, ok := h.lead(); ok {
			fmt.Fprintf(out, " %.1fx", lead)
		}
		fmt.Fprintf(out, " | %v |\n", h.finishes[0].quality)
	}
}

// cell keeps a file's name from being read as markup.
func cell(text string) string {
	return strings.NewReplacer("|", `\|`, "*", `\*`, "_", `\_`, "[", `\[`, "`", "\\`", `\`, `\\`, "\n", " ").Replace(html.EscapeString(text))
}
