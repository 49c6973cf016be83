package store

import "reflect"

// These walk State by reflection, so that no column can be left out. A walk
// meets a few hundred columns, and costs nothing beside moving their contents.

// CopyFrom makes s the same as from. It allocates only where a column must grow.
func (s *State) CopyFrom(from *State) {
	copyValue(reflect.ValueOf(s).Elem(), reflect.ValueOf(from).Elem())
}

func copyValue(to, from reflect.Value) {
	switch from.Kind() {
	case reflect.Slice:
		resize(to, from.Len())
		reflect.Copy(to, from)
	case reflect.Struct, reflect.Array:
		for k := range parts(from) {
			copyValue(part(to, k), part(from, k))
		}
	default:
		to.Set(from)
	}
}

func resize(column reflect.Value, rows int) {
	column.SetLen(0)
	column.Grow(rows)
	column.SetLen(rows)
}

func parts(v reflect.Value) int {
	if v.Kind() == reflect.Struct {
		return v.NumField()
	}
	return v.Len()
}

func part(v reflect.Value, k int) reflect.Value {
	if v.Kind() == reflect.Struct {
		return v.Field(k)
	}
	return v.Index(k)
}
