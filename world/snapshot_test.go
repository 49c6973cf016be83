package world_test

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

func (r rig) save() *world.Snapshot {
	s := new(world.Snapshot)
	r.Save(s)
	return s
}

func (r rig) bytes() []byte {
	data, err := r.save().MarshalBinary()
	must(r.t, err)
	return data
}

// open returns a fresh world that holds a snapshot.
func open(t testing.TB, data []byte, settings ...setting) (r rig, exact bool) {
	t.Helper()
	var s world.Snapshot
	must(t, s.UnmarshalBinary(data))
	r = inAir(t, settings...)
	must(t, r.Restore(&s))
	return r, s.Exact()
}

// Every tick of an impact or of falling asleep is among those restored.
func TestRollingBackEveryTickChangesNothing(t *testing.T) {
	for _, golden := range goldens {
		r, s := golden.build(t), new(world.Snapshot)
		for k := range golden.ticks {
			r.Save(s)
			if r.run(1); k%3 == 0 {
				r.add(cube, v3{0, 1, 0})
				r.run(1)
			}
			must(t, r.Restore(s))
			r.run(1)
		}
		equal(t, "hash of "+golden.name, r.Hash(), golden.hash)
	}
}

func TestBytesCarryOnInAFreshWorld(t *testing.T) {
	for _, golden := range goldens {
		r := golden.build(t)
		for range 4 {
			r.run(golden.ticks / 4)
			r, _ = open(t, r.bytes(), workers(2))
		}
		equal(t, "hash of "+golden.name, r.Hash(), golden.hash)
		equal(t, "workers", r.Config().Workers, 2)
	}
}

func TestRestoreBringsHandlesBackAndRemovesNewOnes(t *testing.T) {
	r := onGround(t)
	old := r.add(cube, v3{0, 3, 0})
	oldJoint, before := r.join(world.Ball(old, nil, v3{})), r.save()
	old.Remove()
	later := r.add(ball(1), v3{0, 7, 0})
	laterJoint, after := r.join(world.Fixed(later, nil)), r.save()
	equal(t, "the reused ID", later.ID(), old.ID())
	removed := func() [4]bool {
		return [4]bool{old.Removed(), oldJoint.Removed(), later.Removed(), laterJoint.Removed()}
	}

	must(t, r.Restore(before))
	equal(t, "removed", removed(), [4]bool{false, false, true, true})
	equal(t, "position", old.Position(), v3{0, 3, 0})
	equal(t, "the joint's body", oldJoint.Def().A, old)
	must(t, r.Restore(after))
	equal(t, "removed", removed(), [4]bool{true, true, false, false})
	equal(t, "position", later.Position(), v3{0, 7, 0})
}

func TestPeerKeepsTheHandlesThatItMadeAlike(t *testing.T) {
	host, peer := onGround(t), onGround(t)
	shared, mine := host.add(cube, v3{0, 3, 0}), peer.add(cube, v3{0, 3, 0})
	host.add(cube, v3{5, 3, 0})
	stranger := peer.add(ball(1), v3{5, 3, 0})
	host.run(20)
	var s world.Snapshot
	must(t, s.UnmarshalBinary(host.bytes()))
	must(t, peer.Restore(&s))
	equal(t, "position", mine.Position(), shared.Position())
	equal(t, "the other body removed", stranger.Removed(), true)
}

func TestWarmSnapshotAllocatesNothing(t *testing.T) {
	r := yard(t)
	r.run(5)
	s := r.save()
	equal(t, "allocations", testing.AllocsPerRun(10, func() {
		r.Save(s)
		must(t, r.Restore(s))
	}), 0)
}

func TestEmptySnapshotIsRefused(t *testing.T) {
	var s world.Snapshot
	_, marshalErr := s.MarshalBinary()
	for _, err := range []error{onGround(t).Restore(&s), onGround(t).Restore(nil), marshalErr} {
		if err == nil || !strings.Contains(err.Error(), "empty") {
			t.Errorf("got %v", err)
		}
	}
}

// oddments has free ids, a sleeper, a pending force and the End of a removed body.
func oddments(t testing.TB) rig {
	r := onGround(t, sleepy, friction(0.25))
	gone, crate := r.add(cube, v3{0, 0.5, 0}, reporting), r.add(cube, v3{3, 0.5, 0}, withHandle, mass(3))
	r.add(ball(0.5), v3{6, 0.5, 0}, asleep, ownSurface(func(s *solver.Surface) { s.Bounce, s.FrictionDirection, s.Slip2 = 0.5, x, 0.125 }), locked(inPlane), gravityScale(2))
	r.join(world.Ball(gone, nil, v3{}))
	r.join(world.Hinge(crate, nil, v3{3, 1, 0}, z))
	r.run(3)
	gone.Remove()
	must(t, crate.AddForce(y.Mul(500)))
	return r
}

// resealed gives changed bytes the right checksum.
func resealed(data []byte) []byte {
	if len(data) < 4 {
		return data
	}
	contents := slices.Clone(data[:len(data)-4])
	return binary.LittleEndian.AppendUint32(contents, crc32.ChecksumIEEE(contents))
}

// The places of a snapshot's format, its length, and its description's length.
const formatAt, lengthAt, descriptionAt = 12, 16, 20

// ofAnotherEngine returns the bytes with a revision that no engine has.
func ofAnotherEngine(data []byte) []byte {
	data = slices.Clone(data)
	binary.LittleEndian.PutUint32(data[descriptionAt+4+binary.LittleEndian.Uint32(data[descriptionAt:]):], 0)
	return resealed(data)
}

func checkOddments(t *testing.T, r rig) {
	t.Helper()
	bodies, joints := slices.Collect(r.Bodies()), slices.Collect(r.Joints())
	if len(bodies) != 3 || len(joints) != 1 {
		t.Fatalf("%d bodies and %d joints", len(bodies), len(joints))
	}
	crate, sleeper := bodies[1], bodies[2]
	equal(t, "IDs", [2]int{crate.ID(), sleeper.ID()}, [2]int{2, 3})
	equal(t, "friction", r.Config().Surface.Friction, 0.25)
	equal(t, "geoms", len(crate.Geoms()), 2)
	equal(t, "mass", crate.Mass(), 3)
	equal(t, "hinged", joints[0].Def().Kind == world.HingeJoint && joints[0].Def().A == crate, true)
	equal(t, "bounce", sleeper.Geoms()[0].Surface().Bounce, 0.5)
	equal(t, "slip", sleeper.Geoms()[0].Surface().Slip2, 0.125)
	equal(t, "options", sleeper.Def().Lock == inPlane && *sleeper.Def().GravityScale == 2, true)
	r.run(1)
	equal(t, "awake", sleeper.Awake(), false)
	force, _ := joints[0].Feedback()
	between(t, "the hinge's answer to the pending force", force.Y(), -520, -400)
	if events := r.Events(); len(events) != 1 || events[0].Kind != world.End || !events[0].A.Body().Removed() || events[0].A.Shape() != cube {
		t.Errorf("the events are %+v", events)
	}
}

func TestSnapshotOfAnotherEngineOpensWholeAndSaysSo(t *testing.T) {
	data := oddments(t).bytes()
	r, exact := open(t, data)
	equal(t, "exact", exact, true)
	checkOddments(t, r)

	r, exact = open(t, ofAnotherEngine(data))
	equal(t, "exact", exact, false)
	checkOddments(t, r)
}

// The file holds oddments, and must never be written again.
func TestFormat1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/format1.snapshot")
	must(t, err)
	r, _ := open(t, data)
	checkOddments(t, r)
}

func TestBadBytesAreRefusedAndChangeNothing(t *testing.T) {
	good := oddments(t).bytes()
	changed := func(at int, word uint32) []byte {
		data := slices.Clone(good)
		binary.LittleEndian.PutUint32(data[at:], word)
		return data
	}
	r := onGround(t)
	r.add(cube, y)
	s, hash := r.save(), r.Hash()
	refuse := func(want string, data []byte) {
		t.Helper()
		if err := s.UnmarshalBinary(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("%d bytes gave %v, want an error with %q", len(data), err, want)
		}
	}
	for n := range good {
		refuse("truncated", good[:n])
	}
	refuse("not a snapshot", []byte(`{"bodies": []}`))
	refuse("format 99", changed(formatAt, 99))
	refuse("over the limit", changed(lengthAt, 3e9))
	refuse("follow its end", append(slices.Clone(good), 0))
	refuse("checksum", changed(len(good)/2, 0xbad))
	refuse("damaged", resealed(changed(descriptionAt, 1<<30)))
	must(t, r.Restore(s))
	equal(t, "hash", r.Hash(), hash)
}

// tryBytes runs whatever opens, since the kernels check no index.
func tryBytes(t *testing.T, data []byte) (exact bool) {
	var s world.Snapshot
	if s.UnmarshalBinary(resealed(data)) != nil {
		return false
	}
	r := inAir(t)
	must(t, r.Restore(&s))
	config := r.Config()
	config.Solver.Substeps, config.Solver.Iterations = 2, 1
	must(t, r.SetConfig(config))
	for range 3 {
		must(t, r.Step(tick, nil))
	}
	for body := range r.Bodies() {
		body.Remove()
	}
	return s.Exact()
}

func TestNoChangedByteBreaksTheWorld(t *testing.T) {
	data, refused := oddments(t).bytes(), 0
	for at := range data {
		flip := byte(1) << (at / 4 % 8)
		if data[at] ^= flip; !tryBytes(t, data) {
			refused++
		}
		data[at] ^= flip
	}
	between(t, "the share that is refused, or opens from its description", float32(refused)/float32(len(data)), 0.2, 0.9)
}

func FuzzSnapshot(f *testing.F) {
	f.Add(oddments(f).bytes())
	r := bouncers(f)
	r.run(50)
	f.Add(r.bytes())
	f.Fuzz(func(t *testing.T, data []byte) { tryBytes(t, data) })
}

func TestBytesShrinkWithTheWorld(t *testing.T) {
	r, random := onGround(t), rand.New(rand.NewPCG(1, 2))
	var bodies []*world.Body
	for k := range 3010 {
		bodies = append(bodies, r.add(cube, eighths(k%32*8, 4+k/1024*8, k/32%32*8)))
	}
	r.run(3)
	random.Shuffle(len(bodies), func(i, j int) { bodies[i], bodies[j] = bodies[j], bodies[i] })
	for _, b := range bodies[10:] {
		b.Remove()
	}
	data := r.bytes()
	between(t, "the bytes of ten bodies", float32(len(data)), 0, 16_000)
	opened, exact := open(t, data)
	equal(t, "exact", exact, true)
	for _, w := range []rig{r, opened} {
		w.stack(v3{}, 20)
		w.run(30)
	}
	equal(t, "the hash", opened.Hash(), r.Hash())
}
