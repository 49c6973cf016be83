package scene

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/testutil"
)

func TestMaterialNamesMatchAsExportersWriteThem(t *testing.T) {
	const model = "v 0 0 0\nv 0 0 1\nv 1 0 0\nusemtl %s\nf 1 2 3\nusemtl %s\nf 1 2 3\n"
	for _, c := range []struct{ first, second, named string }{
		{"Stone_#1", "Stone_#2", "Stone_#2"},
		{"grés", "grès", "grès"},
		{"gr\xe9s", "gr\xe8s", "grès"},
		{"5 \xa3", "5 \x80", "5 €"},
		{"лед", "лёд", "лёд"},
	} {
		root := t.TempDir()
		testutil.WriteFile(t, root, "m.obj", fmt.Sprintf(model, c.first, c.second))
		s, err := Load(testutil.WriteFile(t, root, "s.json", fmt.Sprintf(`{"bodies": [{"static": true, "mesh": {"file": "m.obj", "materialNames": [%q]}}]}`, c.named)))
		if err != nil {
			t.Errorf("%q: %v", c.second, err)
			continue
		}
		testutil.Same(t, c.named, s.Bodies[0].Geoms[0].Shape.(*collide.Mesh).Materials(), []uint8{1, 0})
	}
}

func TestTextThatWouldBeMisreadIsRefusedWithItsLine(t *testing.T) {
	unmarked := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(`{"bodies": []}`)
		return text
	}
	for _, c := range []struct{ text, line, cause string }{
		{unmarked(unicode.LittleEndian), "1", "UTF-16 with no byte-order mark"},
		{unmarked(unicode.BigEndian), "1", "UTF-16 with no byte-order mark"},
		{"{\"bodies\": [{\"sphere\": 1, \"position\": [0, 0,\n-1.#IND00\n]}]}", "2", `expected a number, found "-1.#IND00"`},
		{"{\"bodies\": [{\n\"sphere\": 1.#INF\n}]}", "2", `expected a number, found "1.#INF"`},
		{"{\"bodies\": [{\"mesh\": {\"file\": \"m.obj\",\n\"materialNames\": [\"gr\xe8s\"]}}]}", "2", "save the file as UTF-8"},
		{"{\"bodies\": [{\"sphere\": 1,\n\"name\": \"\\\"caf\xe9\\\"\"}]}", "2", "save the file as UTF-8"},
	} {
		_, err := Read("f.json", strings.NewReader(c.text))
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "f.json:"+c.line+":") || !strings.Contains(got, c.cause) {
			t.Errorf("%q\n got %v\nwant line %s: %s", c.text, err, c.line, c.cause)
		}
	}
}
