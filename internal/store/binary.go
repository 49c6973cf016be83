package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
)

// As bytes, a state is the size of all its columns, and then its fields in order,
// little-endian. Only a build with the same State can read that. A column is its number
// of rows, and then runs: so many rows, and how many zero rows follow. An id is written as its
// difference from one less than the last. So neither free rows nor their sorted lists take any room.

// MaxSize is the most bytes that the columns of a state may have, to be written or read.
const MaxSize = 2_000_000_000

// eachLeaf visits the columns and the numbers within v, until visit fails.
func eachLeaf(v reflect.Value, visit func(reflect.Value) error) error {
	if v.Kind() != reflect.Struct && v.Kind() != reflect.Array {
		return visit(v)
	}
	for k := range parts(v) {
		if err := eachLeaf(part(v, k), visit); err != nil {
			return err
		}
	}
	return nil
}

func rowSize(column reflect.Value) int {
	return binary.Size(reflect.Zero(column.Type().Elem()).Interface())
}

// isIDs leaves out the column of slots, which is mostly zero as it is.
func isIDs(column reflect.Value) bool {
	row := column.Type().Elem()
	return row.Kind() == reflect.Int32 && row != reflect.TypeFor[Slot]()
}

// AppendBinary writes the state. It first drops what no step reads, so it is not for one that is shared.
func (s *State) AppendBinary(data []byte) ([]byte, error) {
	s.clearUnused()
	sizeAt, size := len(data), 0
	data = append(data, 0, 0, 0, 0)
	var rows []byte
	err := eachLeaf(reflect.ValueOf(s).Elem(), func(leaf reflect.Value) (err error) {
		if leaf.Kind() != reflect.Slice {
			data, err = binary.Append(data, binary.LittleEndian, leaf.Interface())
			return err
		}
		if size += leaf.Len() * rowSize(leaf); size > MaxSize {
			return fmt.Errorf("the state is over the limit of %d bytes", MaxSize)
		}
		rows, err = binary.Append(rows[:0], binary.LittleEndian, leaf.Interface())
		for at := len(rows) - 4; at > 0 && isIDs(leaf); at -= 4 {
			binary.LittleEndian.PutUint32(rows[at:], binary.LittleEndian.Uint32(rows[at:])-(binary.LittleEndian.Uint32(rows[at-4:])-1))
		}
		data = appendRuns(binary.AppendUvarint(data, uint64(leaf.Len())), rows, rowSize(leaf))
		return err
	})
	binary.LittleEndian.PutUint32(data[sizeAt:], uint32(size))
	return data, err
}

func appendRuns(data, rows []byte, size int) []byte {
	zero := make([]byte, size)
	skip := func(at int, zeros bool) int {
		for at < len(rows) && bytes.Equal(rows[at:at+size], zero) == zeros {
			at += size
		}
		return at
	}
	for len(rows) > 0 {
		used := skip(0, false)
		end := skip(used, true)
		data = append(binary.AppendUvarint(data, uint64(used/size)), rows[:used]...)
		data, rows = binary.AppendUvarint(data, uint64((end-used)/size)), rows[end:]
	}
	return data
}

var errWrongLength = errors.New("the state has the wrong length")

// stateReader is the bytes that are left, and how many the columns have yet to fill.
type stateReader struct {
	data []byte
	size uint32
}

// UnmarshalBinary reads and validates a state. After an error, s is of no use.
func (s *State) UnmarshalBinary(data []byte) error {
	r := stateReader{data: data}
	if r.read(reflect.ValueOf(&r.size).Elem()) != nil || r.size > MaxSize {
		return errWrongLength
	}
	if err := eachLeaf(reflect.ValueOf(s).Elem(), r.read); err != nil {
		return err
	}
	if len(r.data) > 0 || r.size > 0 {
		return errWrongLength
	}
	return s.Validate()
}

func (r *stateReader) read(leaf reflect.Value) error {
	if leaf.Kind() != reflect.Slice {
		n, err := binary.Decode(r.data, binary.LittleEndian, leaf.Addr().Interface())
		r.data = r.data[n:]
		return err
	}
	rows, ok := r.column(rowSize(leaf))
	if !ok {
		return errWrongLength
	}
	for at := 4; at < len(rows) && isIDs(leaf); at += 4 {
		binary.LittleEndian.PutUint32(rows[at:], binary.LittleEndian.Uint32(rows[at:])+(binary.LittleEndian.Uint32(rows[at-4:])-1))
	}
	resize(leaf, len(rows)/rowSize(leaf))
	_, err := binary.Decode(rows, binary.LittleEndian, leaf.Interface())
	return err
}

// column undoes appendRuns. It grows run by run, so a false number of rows costs no memory.
func (r *stateReader) column(size int) (rows []byte, ok bool) {
	left, ok := r.count(int(r.size) / size)
	for r.size -= uint32(left * size); ok && left > 0; {
		var used, zeros int
		if used, ok = r.count(left); !ok || used*size > len(r.data) {
			return nil, false
		}
		rows, r.data = append(rows, r.data[:used*size]...), r.data[used*size:]
		zeros, ok = r.count(left - used)
		rows, left = append(rows, make([]byte, zeros*size)...), left-used-zeros
	}
	return rows, ok
}

func (r *stateReader) count(most int) (count int, ok bool) {
	number, n := binary.Uvarint(r.data)
	if n <= 0 || number > uint64(most) {
		return 0, false
	}
	r.data = r.data[n:]
	return int(number), true
}
