// Package collide finds where shapes touch, and where rays meet them.
//
// It holds the shapes that a world's bodies are made of, and two tests that
// need no world: [Pair] and [Cast].
//
// [Space], [MassOf] and [Describe] serve package world. They take internal
// types, are not for users, and may change.
package collide
