package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/cubes/cubes/cmd/internal/scene"
)

func scenesCommand(*pflag.FlagSet) action {
	return func(_ context.Context, con console, words []string) error {
		if len(words) > 0 {
			return unexpectedWord(words[0])
		}
		listScenes(con.out, scene.DemoCatalog())
		return nil
	}
}

func listScenes(out io.Writer, entries []scene.Entry) {
	for _, entry := range entries {
		fmt.Fprintf(out, "%-10s %s\n", entry.Name, entry.About)
	}
}
