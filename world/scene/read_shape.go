package scene

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world/scene/internal/heightmap"
	"github.com/cubes/cubes/world/scene/internal/jsonc"
	"github.com/cubes/cubes/world/scene/internal/obj"
	"github.com/cubes/cubes/world/scene/spell"
)

// maxShapeSize is how many points, triangles and samples the distinct shapes of a scene may have in all.
const maxShapeSize = 80_000_000

// shapeKeys lists the keys that give a body or a geom its shape.
const shapeKeys = `"box", "sphere", "capsule", "cylinder", "hull", "mesh", "heightField"`

func (f *shapeFile) shapes() int {
	return trues(f.Box != nil, f.Sphere != 0, f.Capsule != nil, f.Cylinder != nil,
		f.Hull != nil, f.Mesh != nil, f.HeightField != nil, f.Shape != nil)
}

func (f *sharedShapeFile) Check() error {
	if f.shapes() != 1 || f.Shape != nil {
		return errors.New("needs exactly one of " + shapeKeys)
	}
	return nil
}

// shapeBuilder builds each hull, mesh and height field once, however often a scene describes it.
type shapeBuilder struct {
	folder   string // of the scene file
	shared   []collide.Shape
	built    map[[sha256.Size]byte]collide.Shape // by the digest of the description
	models   map[string]*obj.Model               // by path
	sources  map[collide.Shape]source
	sizeLeft int
}

func newShapeBuilder(folder string) *shapeBuilder {
	return &shapeBuilder{
		folder: folder, sizeLeft: maxShapeSize,
		built: map[[sha256.Size]byte]collide.Shape{}, models: map[string]*obj.Model{}, sources: map[collide.Shape]source{},
	}
}

// buildAll gives every body and geom of a file its shape.
func (b *shapeBuilder) buildAll(f *sceneFile) error {
	var shared []collide.Shape
	for i, entry := range f.Shapes {
		if err := b.build(&entry.shapeFile); err != nil {
			return jsonc.Within(entry.Line, fmt.Sprintf("shapes[%d]", i), err)
		}
		shared = append(shared, entry.built)
	}
	b.shared = shared
	for i, body := range f.Bodies {
		if err := b.buildBody(body); err != nil {
			return jsonc.Within(body.Line, fmt.Sprintf("bodies[%d]", i), err)
		}
	}
	return nil
}

func (b *shapeBuilder) buildBody(f *bodyFile) error {
	if f.Geoms == nil {
		return b.build(&f.shapeFile)
	}
	for i, geom := range f.Geoms {
		if err := b.build(&geom.shapeFile); err != nil {
			return jsonc.Within(f.Line, fmt.Sprintf("geoms[%d]", i), err)
		}
	}
	return nil
}

func (b *shapeBuilder) build(f *shapeFile) error {
	switch {
	case f.Box != nil:
		f.built = collide.Box{Size: floats(*f.Box)}
	case f.Sphere != 0:
		f.built = collide.Sphere{Radius: float32(f.Sphere)}
	case f.Capsule != nil:
		f.built = collide.Capsule{Radius: float32(f.Capsule.Radius), Length: float32(*f.Capsule.Length)}
	case f.Cylinder != nil:
		f.built = collide.Cylinder{Radius: float32(f.Cylinder.Radius), Length: float32(f.Cylinder.Length)}
	case f.Shape == nil:
		return b.buildOnce(f)
	case int(*f.Shape) >= len(b.shared):
		return fmt.Errorf(`there is no shape %d: "shapes" has %d, counted from 0`, *f.Shape, len(b.shared))
	default:
		f.built = b.shared[*f.Shape]
	}
	return nil
}

func (b *shapeBuilder) buildOnce(f *shapeFile) error {
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode(f); err != nil {
		return err
	}
	key := [sha256.Size]byte(digest.Sum(nil))
	if f.built = b.built[key]; f.built != nil {
		return nil
	}
	var err error
	switch {
	case f.Hull != nil:
		if f.built, err = b.hull(f.Hull); err != nil {
			return jsonc.Within(f.Hull.Line, "hull", err)
		}
	case f.Mesh != nil:
		if f.built, err = b.mesh(f.Mesh); err != nil {
			return jsonc.Within(f.Mesh.Line, "mesh", err)
		}
	default:
		if f.built, err = b.heightField(f.HeightField); err != nil {
			return jsonc.Within(f.HeightField.Line, "heightField", err)
		}
	}
	b.built[key] = f.built
	b.remember(*f)
	return nil
}

func (b *shapeBuilder) spend(size int) error {
	if b.sizeLeft -= size; b.sizeLeft < 0 {
		return fmt.Errorf("the scene's shapes pass the limit of %d points, triangles and samples", maxShapeSize)
	}
	return nil
}

func (b *shapeBuilder) hull(f *hullFile) (*collide.Hull, error) {
	points := f.Points
	if f.File != "" {
		model, err := b.model(f.File)
		if err != nil {
			return nil, err
		}
		points = model.Vertices
	}
	if err := b.spend(len(points)); err != nil {
		return nil, err
	}
	hull, err := collide.NewHull(f.Scale.times(points))
	return hull, b.blame(f.File, err)
}

func (b *shapeBuilder) mesh(f *meshFile) (*collide.Mesh, error) {
	vertices, triangles, materials := f.Vertices, f.Triangles, converted[uint8](f.Materials)
	if f.File != "" {
		model, err := b.model(f.File)
		if err != nil {
			return nil, err
		}
		if vertices, triangles = model.Vertices, model.Triangles; len(triangles) == 0 {
			return nil, b.blame(f.File, errors.New(`there is no face ("f"), and lines or points alone make no mesh`))
		}
		if materials, err = materialsOf(model, f.MaterialNames); err != nil {
			return nil, b.blame(f.File, err)
		}
	}
	if err := b.spend(len(vertices) + len(triangles)); err != nil {
		return nil, err
	}
	mesh, err := collide.NewMesh(f.Scale.times(vertices), triangles, materials)
	return mesh, b.blame(f.File, err)
}

// materialsOf numbers each triangle by the place of its material among the names, or as the one after them.
func materialsOf(model *obj.Model, names []text) ([]uint8, error) {
	if len(names) == 0 {
		return nil, nil
	}
	if len(model.Materials) == 0 {
		return nil, errors.New(`there is no material ("usemtl") for "materialNames" to name`)
	}
	numbers := map[string]int{} // by the file's spelling
	for _, run := range model.Materials {
		numbers[run.Name] = len(names)
	}
	for k, given := range names {
		name, found := strings.TrimSpace(string(given)), false
		for _, spelling := range obj.Spellings(name) {
			if number, ok := numbers[spelling]; ok {
				numbers[spelling], found = min(number, k), true
			}
		}
		if !found {
			return nil, fmt.Errorf("there is no material %s; %s", spell.Quote(name), spell.Suggest(name, slices.Sorted(maps.Keys(numbers))))
		}
	}
	materials := slices.Repeat([]uint8{uint8(len(names))}, len(model.Triangles))
	end := len(materials)
	for _, run := range slices.Backward(model.Materials) {
		number := uint8(numbers[run.Name])
		for i := run.First; i < end; i++ {
			materials[i] = number
		}
		end = run.First
	}
	return materials, nil
}

func (b *shapeBuilder) heightField(f *heightFieldFile) (*collide.HeightField, error) {
	samples := &heightmap.Map{Columns: int(f.Columns), Rows: int(f.Rows), Heights: converted[float32](f.Heights)}
	if f.File != "" {
		var err error
		if samples, err = b.heights(f.File, *f.Height); err != nil {
			return nil, err
		}
	}
	if err := b.spend(len(samples.Heights)); err != nil {
		return nil, err
	}
	spacing := mgl32.Vec2{float32(f.Spacing[0]), float32(f.Spacing[1])}
	field, err := collide.NewHeightField(samples.Columns, samples.Rows, spacing, samples.Heights, converted[uint8](f.Materials))
	return field, b.blame(f.File, err)
}

// times returns the points scaled, and leaves them as they are.
func (s *scale) times(points []vec3) []vec3 {
	if s == nil {
		return points
	}
	scaled := make([]vec3, len(points))
	for i, p := range points {
		scaled[i] = vec3{p[0] * s[0], p[1] * s[1], p[2] * s[2]}
	}
	return scaled
}

// converted keeps nil as nil.
func converted[To, From ~uint8 | ~int32 | ~float32](list []From) []To {
	if list == nil {
		return nil
	}
	result := make([]To, len(list))
	for i, x := range list {
		result[i] = To(x)
	}
	return result
}
