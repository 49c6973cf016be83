package world_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/cubes/cubes/world"
)

type (
	team  int64
	flags uint8
	title string
	bomb  struct{ Fuse int }
)

func TestBytesKeepEveryNumberAndString(t *testing.T) {
	for given, want := range map[any]any{
		true: true, "": "", "crate": "crate", -3: -3, int8(-1): int8(-1), int16(-2): int16(-2), int32(-4): int32(-4), int64(-1) << 60: int64(-1) << 60,
		uint(7): uint(7), uint8(255): uint8(255), uint16(9): uint16(9), uint32(5): uint32(5), uint64(1) << 63: uint64(1) << 63, uintptr(8): uintptr(8),
		float32(0.1): float32(0.1), 0.1: 0.1, team(-7): int64(-7), flags(3): uint8(3), title("door"): "door",
	} {
		r := inAir(t)
		b := r.add(cube, v3{}, func(d *world.BodyDef) { d.Data, d.Geoms[0].Data = given, given })
		r.join(world.Fixed(b, nil)).SetData(given)
		opened, _ := open(t, r.bytes())
		for j := range opened.Joints() {
			b = j.Def().A
			equal(t, "the data", [3]any{b.Data(), firstGeom(b).Data(), j.Data()}, [3]any{want, want, want})
		}
		equal(t, "joints", opened.Stats().Joints, 1)
	}
}

func TestBytesRefuseDataThatTheyCannotKeep(t *testing.T) {
	for want, give := range map[string]func(rig, *world.Body){
		"the Data of body 1":                  func(_ rig, b *world.Body) { b.SetData(&bomb{}) },
		"the Data of a geom of body 1":        func(_ rig, b *world.Body) { firstGeom(b).SetData(bomb{}) },
		"the Data of a joint of body 1":       func(r rig, b *world.Body) { r.join(world.Fixed(b, nil)).SetData([]int{1}) },
		"the Data of body 1, which has been ": func(_ rig, b *world.Body) { b.SetData(&bomb{}); b.Remove() },
		"the Data of a joint that broke": func(r rig, b *world.Body) {
			r.join(breakable(world.Fixed(b, nil), 1, 1)).SetData(&bomb{})
			must(t, b.AddImpulse(y.Mul(9)))
			r.run(1)
		},
	} {
		r := onGround(t)
		b := r.add(cube, y.Mul(0.5), reporting)
		r.run(2)
		give(r, b)
		refused(t, second(r.save().MarshalBinary()), want)
	}
}

func TestTheUsersEncoderKeepsTheirOwnTypes(t *testing.T) {
	r := inAir(t)
	values := []any{bomb{Fuse: 3}, team(2), 7, nil}
	for _, value := range values {
		r.add(cube, v3{}, static).SetData(value)
	}
	type envelope struct {
		Bomb *bomb
		Team team
	}
	s := r.save()
	s.EncodeData = func(data any) ([]byte, error) {
		if b, ok := data.(bomb); ok {
			return json.Marshal(envelope{Bomb: &b})
		}
		return json.Marshal(envelope{Team: data.(team)})
	}
	data, err := s.MarshalBinary()
	must(t, err)

	var opened world.Snapshot
	refused(t, opened.UnmarshalBinary(data), "world: the Data of body 0: it was saved with an EncodeData")
	opened.DecodeData = func(bytes []byte) (any, error) {
		var e envelope
		err := json.Unmarshal(bytes, &e)
		if e.Bomb != nil {
			return *e.Bomb, err
		}
		return e.Team, err
	}
	must(t, opened.UnmarshalBinary(data))
	other := inAir(t)
	must(t, other.Restore(&opened))
	equal(t, "bodies", other.Stats().Bodies, len(values))
	for b := range other.Bodies() {
		equal(t, "the data", b.Data(), values[b.ID()])
	}

	s.EncodeData = func(any) ([]byte, error) { return nil, errors.ErrUnsupported }
	opened.DecodeData = func([]byte) (any, error) { return nil, errors.ErrUnsupported }
	for _, err := range []error{second(s.MarshalBinary()), opened.UnmarshalBinary(data)} {
		refused(t, err, "the Data of body 0")
		equal(t, "the error being the user's", errors.Is(err, errors.ErrUnsupported), true)
	}
}
