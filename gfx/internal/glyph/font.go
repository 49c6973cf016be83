package glyph

import (
	"image"
	"image/draw"
	"math"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	smallPixels = 40
	smallPhases = 3 // places within a pixel at which a small letter can start
)

// Font is the letters of one face. It is valid until its atlas is cleared.
type Font struct {
	atlas   *Atlas
	face    font.Face
	phases  int
	ascii   [128]*letter
	letters map[rune]*letter // the rest
}

type letter struct {
	advance float32
	sprites [smallPhases]sprite
}

type sprite struct {
	bounds image.Rectangle // from the pen
	texel  image.Point
}

func newFont(a *Atlas, face Face) *Font {
	outlines, pixels := a.regular, float64(face.quarters)/4
	if face.bold {
		outlines = a.bold
	}
	f := &Font{atlas: a, phases: 1, letters: map[rune]*letter{}}
	f.face, _ = opentype.NewFace(outlines, &opentype.FaceOptions{Size: pixels, DPI: 72}) // it has no way to fail
	if pixels <= smallPixels {
		// With ASCII ready, a number that changes never allocates.
		f.phases = smallPhases
		for r := range rune(len(f.ascii)) {
			f.letter(r)
		}
	}
	return f
}

// Advance is how far r moves the pen, in pixels.
func (f *Font) Advance(r rune) float32 { return f.letter(r).advance }

// Place gives the pixels that r covers with the pen at x on the baseline y,
// and the atlas's texel for the first of them.
func (f *Font) Place(r rune, x float32, y int) (pixels image.Rectangle, texel image.Point) {
	steps := int(math.Round(float64(x) * float64(f.phases)))
	phase := (steps%f.phases + f.phases) % f.phases
	s := &f.letter(r).sprites[phase]
	return s.bounds.Add(image.Pt((steps-phase)/f.phases, y)), s.texel
}

func (f *Font) letter(r rune) *letter {
	if int(r) < len(f.ascii) {
		if f.ascii[r] == nil {
			f.ascii[r] = f.rasterise(r)
		}
		return f.ascii[r]
	}
	if f.letters[r] == nil {
		f.letters[r] = f.rasterise(r)
	}
	return f.letters[r]
}

func (f *Font) rasterise(r rune) *letter {
	l := new(letter)
	if r == '\t' {
		r = ' '
	} else if unicode.IsControl(r) {
		return l
	}
	for phase := range f.phases {
		pen := fixed.Point26_6{X: fixed.Int26_6(64 * phase / f.phases)}
		// For a letter that the font lacks, this gives its empty box.
		bounds, mask, origin, advance, _ := f.face.Glyph(pen, r)
		l.advance = float32(advance) / 64
		if bounds.Empty() {
			continue
		}
		if place, ok := f.atlas.reserve(bounds.Size()); ok {
			draw.Draw(f.atlas.Image, place, mask, origin, draw.Src)
			l.sprites[phase] = sprite{bounds, place.Min}
		}
	}
	return l
}
