// Package gpu wraps the few OpenGL 4.1 objects that the renderer uses. They
// all live until their context goes. Without cgo the package is empty.
package gpu
