//go:build cgo

package gpu

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Program is a linked pair of shaders.
type Program uint32

// NewProgram compiles and links two shaders. The samplers, those that the
// shaders have, read texture units 0 and up.
func NewProgram(vertex, fragment string, samplers ...string) (Program, error) {
	id := gl.CreateProgram()
	if err := attach(id, gl.VERTEX_SHADER, vertex); err != nil {
		return 0, fmt.Errorf("vertex shader: %w", err)
	}
	if err := attach(id, gl.FRAGMENT_SHADER, fragment); err != nil {
		return 0, fmt.Errorf("fragment shader: %w", err)
	}
	gl.LinkProgram(id)
	if err := outcome(id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		return 0, fmt.Errorf("linking: %w", err)
	}
	for unit, name := range samplers {
		gl.ProgramUniform1i(id, gl.GetUniformLocation(id, gl.Str(name+"\x00")), int32(unit))
	}
	return Program(id), nil
}

// Use makes the program current.
func (p Program) Use() { gl.UseProgram(uint32(p)) }

func attach(program, kind uint32, source string) error {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader) // it lasts while it is attached
	sources, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, sources, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return outcome(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func outcome(id, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(id, status, &ok); ok == gl.TRUE {
		return nil
	}
	log := make([]byte, 4096)
	getLog(id, int32(len(log)), &length, &log[0])
	return fmt.Errorf("%s", log[:length])
}
