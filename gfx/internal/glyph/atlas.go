// Package glyph rasterises the Go fonts, at the sizes in use, into one image.
package glyph

import (
	"fmt"
	"image"
	"math"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
)

// Side is the width and the height of the atlas, in pixels.
const Side = 2048

const maxPixels = 256

// Face is a size and a weight.
type Face struct {
	quarters int // of a pixel, which keeps the number of faces down
	bold     bool
}

// NewFace gives the nearest face there is to a size in pixels.
func NewFace(pixels float32, bold bool) Face {
	if !(pixels > 1) {
		pixels = 1
	}
	return Face{int(math.Round(4 * float64(min(pixels, maxPixels)))), bold}
}

// Atlas holds the letters that have been asked for, packed in shelves.
type Atlas struct {
	Image   *image.Alpha
	Changed bool // a letter was added; whoever copies the image clears this
	Full    bool // a letter was left out for want of room

	regular, bold *opentype.Font
	fonts         map[Face]*Font
	free          image.Point // where the next letter goes
	shelfBottom   int
}

// NewAtlas returns an empty atlas.
func NewAtlas() (*Atlas, error) {
	// Unhinted light letters on a dark ground look thin, so regular is medium.
	regular, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return nil, fmt.Errorf("reading the regular font: %w", err)
	}
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, fmt.Errorf("reading the bold font: %w", err)
	}
	pixels := image.NewAlpha(image.Rect(0, 0, Side, Side))
	return &Atlas{Image: pixels, regular: regular, bold: bold, fonts: map[Face]*Font{}}, nil
}

// Font gives the letters of a face.
func (a *Atlas) Font(face Face) *Font {
	font := a.fonts[face]
	if font == nil {
		font = newFont(a, face)
		a.fonts[face] = font
	}
	return font
}

// Clear forgets every letter, which makes room for those still in use.
func (a *Atlas) Clear() {
	clear(a.fonts)
	a.free, a.shelfBottom, a.Full = image.Point{}, 0, false
}

func (a *Atlas) reserve(size image.Point) (place image.Rectangle, ok bool) {
	if a.free.X+size.X > Side {
		a.free = image.Pt(0, a.shelfBottom)
	}
	place = image.Rectangle{Max: size}.Add(a.free)
	if place.Max.Y > Side {
		a.Full = true
		return image.Rectangle{}, false
	}
	a.free.X, a.shelfBottom, a.Changed = place.Max.X, max(a.shelfBottom, place.Max.Y), true
	return place, true
}
