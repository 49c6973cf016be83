// Command race times the built-in benchmark scenes on this engine and on ODE,
// Bullet and Jolt, each on its own solver settings, and judges the results alike.
// `make race ARGS=--help` lists its flags.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/cubes/cubes/cmd/internal/bench"
	"github.com/cubes/cubes/cmd/internal/safefile"
	"github.com/cubes/cubes/cmd/internal/scene"
)

type options struct {
	engines              []string
	workers, runs, ticks int
	jolt, markdown, svg  string
}

func main() {
	var o options
	flags := pflag.NewFlagSet("race", pflag.ExitOnError)
	flags.SortFlags = false
	flags.StringSliceVar(&o.engines, "engines", []string{"cubes", "ode", "bullet", "jolt"}, "the first is compared with the rest; purego is cubes without assembly")
	flags.IntVar(&o.workers, "workers", 1, "threads, for cubes and Jolt")
	flags.IntVar(&o.runs, "runs", 1, "runs of each engine, in turn; the fastest counts")
	flags.IntVar(&o.ticks, "ticks", 0, "cut each scene to so many ticks, which lifts its quality limits")
	flags.StringVar(&o.jolt, "jolt", os.Getenv("JOLT_PREFIX"), "`PREFIX` in which Jolt is installed (default $JOLT_PREFIX, else micromamba fetches it)")
	flags.StringVar(&o.markdown, "markdown", "", "write the results as tables to `FILE`")
	flags.StringVar(&o.svg, "svg", "", "write the results as a chart to `FILE`")
	flags.Usage = func() { fmt.Printf("Usage: make race ARGS='[flags] [SCENE...]'\n\n%s", flags.FlagUsages()) }
	_ = flags.Parse(os.Args[1:]) // exits on error

	ctx, stop := signal.NotifyContext(context.Background(), safefile.Interrupts()...)
	err := run(ctx, o, flags.Args())
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "race:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, names []string) error {
	if o.workers < 1 || o.runs < 1 || o.ticks < 0 {
		return errors.New("--workers, --runs and --ticks must be at least 1")
	}
	scenes, err := loadScenes(names, o.ticks)
	if err != nil {
		return err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	engines, err := workshop{filepath.Join(cache, "cubes-race"), o.jolt}.buildAll(ctx, o.engines)
	if err != nil {
		return err
	}
	s := standings{machine: bench.ThisMachine(), engines: engines, workers: o.workers, runs: o.runs}
	fmt.Println(s.method())
	for _, course := range scenes {
		h, err := runHeat(ctx, course, engines, o)
		if err != nil {
			return err
		}
		h.print(os.Stdout)
		s.heats = append(s.heats, h)
	}
	fmt.Printf("\nxN is an engine's time over the first engine's; (!) marks a quality limit missed.\n%s\n", s.verdict())
	return errors.Join(save(o.markdown, s.writeMarkdown), save(o.svg, s.writeChart))
}

func loadScenes(names []string, ticks int) (scenes []*scene.Scene, err error) {
	if len(names) == 0 {
		for _, entry := range scene.Catalog() {
			if entry.Benchmark || entry.Huge {
				names = append(names, entry.Name)
			}
		}
	}
	for _, name := range names {
		s, err := scene.Load(name, scene.DefaultOptions())
		if err == nil {
			s, err = s.AtStart()
		}
		if err != nil {
			return nil, err
		}
		if ticks > 0 {
			s.Ticks = ticks
		}
		if s.Ticks == 0 {
			return nil, fmt.Errorf("%s has no ticks to time", name)
		}
		if err := spellOut(s); err != nil {
			return nil, err
		}
		scenes = append(scenes, s)
	}
	return scenes, nil
}

func save(path string, write func(io.Writer)) error {
	if path == "" {
		return nil
	}
	return safefile.Write(path, func(w io.Writer) error {
		write(w) // w is buffered, and reports a failure when it is flushed
		return nil
	})
}
