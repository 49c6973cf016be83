package world

import "github.com/cubes/cubes/internal/store"

// The data of what is in the world lies in tables, which a snapshot copies. Each
// handle keeps the last value too, to answer with once it has been removed.

// Data returns your own value, from BodyDef.Data or SetData. It still answers
// after the body has been removed.
func (b *Body) Data() any {
	if b.Removed() {
		return b.lastData
	}
	return dataAt(b.world.bodyData, b.id)
}

// SetData gives the body a value of your own. A snapshot keeps the value, but not
// what it points to. [Snapshot.MarshalBinary] says what it keeps as bytes.
func (b *Body) SetData(data any) {
	b.mustBeEditable()
	b.lastData = data
	setData(&b.world.bodyData, b.id, data)
}

// Data is as [Body.Data].
func (g *Geom) Data() any {
	if g.Removed() {
		return g.lastData
	}
	return dataAt(g.body.world.geomData, g.id)
}

// SetData is as [Body.SetData].
func (g *Geom) SetData(data any) {
	g.mustBeEditable()
	g.lastData = data
	setData(&g.body.world.geomData, g.id, data)
}

// Data is as [Body.Data].
func (j *Joint) Data() any {
	if j.Removed() {
		return j.lastData
	}
	return dataAt(j.world.jointData, j.id)
}

// SetData is as [Body.SetData].
func (j *Joint) SetData(data any) {
	j.mustBeEditable()
	j.lastData = data
	setData(&j.world.jointData, j.id, data)
}

func dataAt[ID ~int32](table []any, id ID) any {
	if int(id) < len(table) {
		return table[id]
	}
	return nil
}

// setData leaves the table of a world without data empty.
func setData[ID ~int32](table *[]any, id ID, data any) {
	if int(id) < len(*table) || data != nil {
		*table = store.Cover(*table, id)
		(*table)[id] = data
	}
}

func takeData[ID ~int32](table *[]any, id ID) any {
	data := dataAt(*table, id)
	setData(table, id, nil)
	return data
}

// remains is the data of a removed body, geom or joint that the last tick's lists name.
// A snapshot notes it, since an older one may bring the handle back to be changed.
type remains struct {
	body  *Body
	geom  *Geom
	joint *Joint
	data  any
}

func (w *World) appendRemains(list []remains) []remains {
	noteBody := func(body *Body) {
		if body.Removed() {
			list = append(list, remains{body: body, data: body.lastData})
		}
	}
	for _, events := range [...][]Event{w.events, w.pendingEvents} {
		for k := range events {
			if joint := events[k].Joint; joint != nil {
				list = append(list, remains{joint: joint, data: joint.lastData})
				continue
			}
			for _, geom := range [...]*Geom{events[k].A, events[k].B} {
				if geom.Removed() {
					list = append(list, remains{geom: geom, data: geom.lastData})
					noteBody(geom.body)
				}
			}
		}
	}
	for _, body := range w.lost {
		noteBody(body)
	}
	return list
}

func (r *remains) restore() {
	switch {
	case r.joint != nil:
		r.joint.lastData = r.data
	case r.geom != nil:
		r.geom.lastData = r.data
	default:
		r.body.lastData = r.data
	}
}
