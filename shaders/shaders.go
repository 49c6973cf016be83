// Package shaders embeds the GLSL 4.10 files of package gfx.
package shaders

import (
	"embed"
	"io/fs"
)

//go:embed *.glsl *.vert *.frag
var files embed.FS

// Files returns the shaders. Their names and contents change with the renderer.
func Files() fs.FS { return files }
