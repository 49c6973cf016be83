package world

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/cubes/cubes/internal/store"
)

// As bytes, a snapshot is these parts. Numbers are little-endian, of 32 bits.
//
//	snapshotMagic, snapshotFormat, and the length of the whole
//	the description, after its length
//	engineRevision
//	the exact state, after its length
//	the CRC-32 of all that
const (
	snapshotMagic  = "cubes\x00world\n"
	snapshotFormat = 1
	// engineRevision digests the store's layout and the golden hashes. A test
	// fails, and gives the new value, when either changes.
	engineRevision = 0xa4b48632

	headerSize, checksumSize = len(snapshotMagic) + 8, 4
	// A free id takes one byte of the description, but a whole row of the state.
	leastItemSize   = 32
	maxSnapshotSize = 2_000_000_000
)

// MarshalBinary returns the snapshot as bytes, which open on any processor and
// in any later release. They may come to 2 GB.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	w, _ := New(DefaultConfig()) // those settings are good
	if err := w.Restore(s); err != nil {
		return nil, err
	}
	var described, exact codec
	described.description(w.description())
	exact.progress(&w.status)
	state, err := w.store.AppendBinary(exact.data)
	if err != nil {
		return nil, err
	}
	size := headerSize + 3*4 + len(described.data) + len(state) + checksumSize
	if size > maxSnapshotSize {
		return nil, errTooLarge(int64(size))
	}
	format, length, revision := uint32(snapshotFormat), uint32(size), uint32(engineRevision)
	if s.inexact {
		revision = 0 // so that it still says so when it is opened again
	}
	file := codec{data: append(make([]byte, 0, size), snapshotMagic...)}
	file.words(&format, &length)
	file.bytes(&described.data)
	file.words(&revision)
	file.bytes(&state)
	return binary.LittleEndian.AppendUint32(file.data, crc32.ChecksumIEEE(file.data)), nil
}

// progress moves how far the tick has come, which belongs to the exact state.
func (c *codec) progress(s *status) {
	var nearErr []byte
	if s.nearErr != nil {
		nearErr = []byte(s.nearErr.Error())
	}
	c.flags(&s.collided)
	integer(c, &s.solvedContacts)
	if c.bytes(&nearErr); c.reading && len(nearErr) > 0 {
		s.nearErr = errors.New(string(nearErr))
	}
}

func errTooLarge(size int64) error {
	return fmt.Errorf("world: the snapshot has %d bytes, which is over the limit of %d", size, maxSnapshotSize)
}

// UnmarshalBinary reads what MarshalBinary wrote, for [World.Restore] in any
// world. After an error the snapshot is as it was. See also [Snapshot.Exact].
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	contents, err := checkEnvelope(data)
	if err != nil {
		return err
	}
	file := codec{data: contents, reading: true}
	var described, exact []byte
	var revision uint32
	file.bytes(&described)
	file.words(&revision)
	file.bytes(&exact)
	w, err := readDescription(described, len(data)/leastItemSize)
	if err = cmp.Or(file.err, err); err == nil && revision == engineRevision {
		err = w.readExactState(exact)
	}
	if err != nil {
		return within("world: the snapshot is damaged", err)
	}
	w.Save(s)
	s.inexact = revision != engineRevision
	return nil
}

// checkEnvelope returns what lies between a sound header and checksum.
func checkEnvelope(data []byte) ([]byte, error) {
	if n := min(len(data), len(snapshotMagic)); !bytes.HasPrefix(data, []byte(snapshotMagic[:n])) {
		return nil, errors.New("world: these bytes are not a snapshot")
	}
	if len(data) < headerSize+checksumSize {
		return nil, fmt.Errorf("world: the snapshot is truncated: it has only %d bytes", len(data))
	}
	format, size := binary.LittleEndian.Uint32(data[headerSize-8:]), int64(binary.LittleEndian.Uint32(data[headerSize-4:]))
	end := len(data) - checksumSize
	switch have := int64(len(data)); {
	case format == 0 || format > snapshotFormat:
		return nil, fmt.Errorf("world: the snapshot has format %d, and this release reads up to format %d", format, snapshotFormat)
	case max(size, have) > maxSnapshotSize:
		return nil, errTooLarge(max(size, have))
	case have < size:
		return nil, fmt.Errorf("world: the snapshot is truncated: it has %d of its %d bytes", have, size)
	case have > size:
		return nil, fmt.Errorf("world: the snapshot is damaged: %d bytes follow its end", have-size)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errors.New("world: the snapshot is damaged: its checksum is wrong")
	}
	return data[headerSize:end], nil
}

func readDescription(data []byte, maxItems int) (*World, error) {
	var d description
	c := codec{data: data, reading: true, maxItems: maxItems}
	if c.description(&d); c.err != nil {
		return nil, c.err
	}
	return d.build()
}

// readExactState swaps the store of a world that was built from its description
// for the exact one, and renumbers the geoms to match.
func (w *World) readExactState(data []byte) error {
	c := codec{data: data, reading: true}
	c.progress(&w.status)
	var exact store.State
	if err := cmp.Or(c.err, exact.UnmarshalBinary(c.data)); err != nil {
		return err
	}
	built := &w.store.State
	if !slices.EqualFunc(exact.Bodies.Info, built.Bodies.Info, func(a, b store.Body) bool { return a.Kind == b.Kind && (a.Serial == 0) == (b.Serial == 0) }) ||
		!slices.EqualFunc(exact.Joints.Info, built.Joints.Info, func(a, b store.Joint) bool { return (a.Serial == 0) == (b.Serial == 0) }) {
		return errPartsDiffer
	}
	w.geoms = make([]*Geom, len(exact.Geoms.Info))
	described := store.Store{Shared: w.store.Shared}
	geomData := w.geomData
	w.store.Shared, w.geomData = nil, nil
	for body := range w.Bodies() {
		ids := slices.Collect(exact.GeomsOf(body.id))
		if !slices.EqualFunc(ids, body.geoms, func(id store.GeomID, geom *Geom) bool {
			return exact.Geoms.Info[id].Type == built.Geoms.Info[geom.id].Type && exact.Geoms.Geometry[id] == built.Geoms.Geometry[geom.id]
		}) {
			return errPartsDiffer
		}
		for k, geom := range body.geoms {
			w.store.SetShared(ids[k], described.SharedOf(geom.id))
			setData(&w.geomData, ids[k], dataAt(geomData, geom.id))
			geom.id, w.geoms[ids[k]] = ids[k], geom
		}
	}
	*built = exact
	w.proxies.Trees.Build(built)
	return nil
}

var errPartsDiffer = errors.New("its state and its description differ")
