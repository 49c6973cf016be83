package mesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/cubes/cubes/internal/vec"
)

const (
	// MaxSide is the most samples along a side of a height field.
	MaxSide = 8193
	// blockSide is that of a square of cells whose range of heights is kept.
	blockSide = 16
	maxHeight = 1e9
)

// Field is a grid of heights, in which NaN is a hole. Fields that differ by a
// patch share the rows outside it.
type Field struct {
	rows               [][]float32
	columns            int
	spacingX, spacingZ float32
	materials          []uint8
	blocks             []interval
	bounds             box
	self               *Field
}

// Self is as [Mesh.Self].
func (f *Field) Self() *Field { return f.self }

type interval struct{ low, high float32 }

// cells is a rectangle of them, ends included.
type cells struct{ firstColumn, firstRow, lastColumn, lastRow int }

// NewField builds a field from heights, row after row. It keeps neither slice.
func NewField(columns, rows int, spacingX, spacingZ float32, heights []float32, materials []uint8) (*Field, error) {
	if min(columns, rows) < 2 || max(columns, rows) > MaxSide {
		return nil, fmt.Errorf("a height field has %d columns and %d rows; it needs from 2 to %d of each", columns, rows, MaxSide)
	}
	if len(heights) != columns*rows {
		return nil, fmt.Errorf("a height field of %d columns and %d rows needs %d heights, not %d", columns, rows, columns*rows, len(heights))
	}
	if err := checkMaterials(materials, 2*(columns-1)*(rows-1)); err != nil {
		return nil, err
	}
	if err := checkHeights(heights); err != nil {
		return nil, err
	}
	f := &Field{columns: columns, spacingX: spacingX, spacingZ: spacingZ, materials: cloneMaterials(materials)}
	f.self = f
	f.rows = slices.Collect(slices.Chunk(slices.Clone(heights), columns))
	f.blocks = make([]interval, blocksFor(columns)*blocksFor(rows))
	f.measure(cells{0, 0, columns - 2, rows - 2})
	return f, nil
}

func checkHeights(heights []float32) error {
	for i, h := range heights {
		if vec.Abs(h) > maxHeight {
			return fmt.Errorf("height %d is %g; it must be within %g of zero, or NaN for a hole", i, h, maxHeight)
		}
	}
	return nil
}

func blocksFor(samples int) int { return (samples-2)/blockSide + 1 }

// Patched returns a field in which a rectangle of samples has new heights.
func (f *Field) Patched(column, row, columns int, heights []float32) (*Field, error) {
	if columns < 1 || len(heights) == 0 || len(heights)%columns != 0 {
		return nil, fmt.Errorf("%d heights do not make whole rows of %d columns", len(heights), columns)
	}
	rows := len(heights) / columns
	if column < 0 || row < 0 || column > f.columns-columns || row > len(f.rows)-rows {
		return nil, fmt.Errorf("a patch of %d by %d at column %d, row %d does not fit a height field of %d by %d",
			columns, rows, column, row, f.columns, len(f.rows))
	}
	if err := checkHeights(heights); err != nil {
		return nil, err
	}
	patched := *f
	patched.self = &patched
	patched.rows, patched.blocks = slices.Clone(f.rows), slices.Clone(f.blocks)
	for r := range rows {
		patched.rows[row+r] = slices.Clone(f.rows[row+r])
		copy(patched.rows[row+r][column:], heights[r*columns:(r+1)*columns])
	}
	patched.measure(cells{max(column-1, 0), max(row-1, 0), min(column+columns-1, f.columns-2), min(row+rows-1, len(f.rows)-2)})
	return &patched, nil
}

// measure renews the blocks that hold some cells, and the bounds.
func (f *Field) measure(changed cells) {
	for z := changed.firstRow / blockSide; z <= changed.lastRow/blockSide; z++ {
		for x := changed.firstColumn / blockSide; x <= changed.lastColumn/blockSide; x++ {
			span := interval{vec.Huge, -vec.Huge}
			for _, row := range f.rows[z*blockSide : min((z+1)*blockSide+1, len(f.rows))] {
				for _, h := range row[x*blockSide : min((x+1)*blockSide+1, f.columns)] {
					span = interval{vec.Min(h, span.low), vec.Max(h, span.high)}
				}
			}
			f.blocks[z*blocksFor(f.columns)+x] = span
		}
	}
	all := interval{vec.Huge, -vec.Huge}
	for _, span := range f.blocks {
		all = interval{vec.Min(span.low, all.low), vec.Max(span.high, all.high)}
	}
	if all.low > all.high {
		all = interval{}
	}
	f.bounds = box{vec.V3{Y: all.low}, vec.V3{X: float32(f.columns-1) * f.spacingX, Y: all.high, Z: float32(len(f.rows)-1) * f.spacingZ}}
}

// Size returns the numbers of samples.
func (f *Field) Size() (columns, rows int) { return f.columns, len(f.rows) }

// Spacing returns the distances between columns and between rows.
func (f *Field) Spacing() (x, z float32) { return f.spacingX, f.spacingZ }

// Heights returns a copy of the heights.
func (f *Field) Heights() []float32 { return slices.Concat(f.rows...) }

// Sample returns one height, or NaN for a hole.
func (f *Field) Sample(column, row int) float32 { return f.rows[row][column] }

// Materials returns the field's own slice.
func (f *Field) Materials() []uint8 { return f.materials }

// Bounds holds every triangle.
func (f *Field) Bounds() (low, high vec.V3) { return f.bounds.low, f.bounds.high }

// cellsIn returns the cells that meet a rectangle, or else the nearest.
func (f *Field) cellsIn(lowX, lowZ, highX, highZ float64) cells {
	if math.IsNaN(lowX+lowZ) || math.IsNaN(highX+highZ) {
		return cells{} // the bounds of a body that has blown up
	}
	// A grid line lies where its coordinate rounds to.
	const roundoff = 2e-7
	index := func(x float64, spacing float32, samples int) int {
		return int(min(max(x/float64(spacing), 0), float64(samples-2)))
	}
	return cells{
		index(lowX*(1-roundoff), f.spacingX, f.columns), index(lowZ*(1-roundoff), f.spacingZ, len(f.rows)),
		index(highX*(1+roundoff), f.spacingX, f.columns), index(highZ*(1+roundoff), f.spacingZ, len(f.rows)),
	}
}

// blocksReach reports whether some cells may have heights from low to high.
func (f *Field) blocksReach(c cells, low, high float64) bool {
	for z := c.firstRow / blockSide; z <= c.lastRow/blockSide; z++ {
		for _, span := range f.blocks[z*blocksFor(f.columns):][c.firstColumn/blockSide : c.lastColumn/blockSide+1] {
			if float64(span.low) <= high && float64(span.high) >= low {
				return true
			}
		}
	}
	return false
}

// cell returns the corners of a cell: two of its own row, then two of the next.
func (f *Field) cell(column, row int) (a, b, c, d vec.V3) {
	x0, x1 := float32(float32(column)*f.spacingX), float32(float32(column+1)*f.spacingX)
	z0, z1 := float32(float32(row)*f.spacingZ), float32(float32(row+1)*f.spacingZ)
	near, far := f.rows[row][column:column+2], f.rows[row+1][column:column+2]
	return vec.V3{X: x0, Y: near[0], Z: z0}, vec.V3{X: x1, Y: near[1], Z: z0}, vec.V3{X: x0, Y: far[0], Z: z1}, vec.V3{X: x1, Y: far[1], Z: z1}
}

// number returns that of a cell's first triangle.
func (f *Field) number(column, row int) int32 { return int32(2 * (row*(f.columns-1) + column)) }

func (f *Field) material(number int32) uint8 {
	if f.materials == nil {
		return 0
	}
	return f.materials[number]
}

// height is NaN outside the field.
func (f *Field) height(column, row int) float32 {
	if uint(row) >= uint(len(f.rows)) || uint(column) >= uint(f.columns) {
		return float32(math.NaN())
	}
	return f.rows[row][column]
}

// Append appends the triangles whose bounds meet a box.
func (f *Field) Append(dst []Triangle, low, high vec.V3) []Triangle {
	in := f.cellsIn(float64(low.X), float64(low.Z), float64(high.X), float64(high.Z))
	if !f.blocksReach(in, float64(low.Y), float64(high.Y)) {
		return dst
	}
	q := newQuery(low, high)
	level := flatSlope * vec.Min(f.spacingX, f.spacingZ)
	// A triangle and its neighbour make a parallelogram, which is flat if the
	// heights along its two diagonals have the same sum.
	edge := func(from, to, own, other float32) (active Edges) {
		rise := (own - from) + (other - to)
		if !(rise >= -level) {
			active = front
		}
		if !(rise <= level) {
			active |= back
		}
		return active
	}
	for row := in.firstRow; row <= in.lastRow; row++ {
		for column := in.firstColumn; column <= in.lastColumn; column++ {
			a, b, c, d := f.cell(column, row)
			number, diagonal := f.number(column, row), edge(b.Y, c.Y, a.Y, d.Y)
			first, below := int32(row*f.columns+column), int32((row+1)*f.columns+column)
			if vec.Finite(a.Y+b.Y+c.Y) && q.meets(&a, &c, &b) {
				edges := edge(a.Y, c.Y, b.Y, f.height(column-1, row+1)) | diagonal<<1 | edge(a.Y, b.Y, c.Y, f.height(column+1, row-1))<<2
				dst = append(dst, Triangle{[3]vec.V3{a, c, b}, [3]int32{first, below, first + 1}, edges, f.material(number)})
			}
			if vec.Finite(b.Y+c.Y+d.Y) && q.meets(&b, &c, &d) {
				edges := diagonal | edge(c.Y, d.Y, b.Y, f.height(column, row+2))<<1 | edge(b.Y, d.Y, c.Y, f.height(column+2, row))<<2
				dst = append(dst, Triangle{[3]vec.V3{b, c, d}, [3]int32{first + 1, below, below + 1}, edges, f.material(number + 1)})
			}
		}
	}
	return dst
}
