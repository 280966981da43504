package ldtk_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// links returns a level's references, as the classes and places of their two ends. It fails the test
// if one does not lead to an entity by all its ids, or is another for the editor than for a game.
func links(t *testing.T, p project, lv level, shift [2]int) []string {
	ends := map[reference]string{}
	for _, l := range lv.LayerInstances {
		for _, e := range l.EntityInstances {
			ends[reference{p.DummyWorldIid, lv.Iid, l.Iid, e.Iid}] = fmt.Sprint(e.Class, e.Px[0]+shift[0], e.Px[1]+shift[1])
		}
	}
	var all []string
	for _, e := range lv.entities() {
		for _, f := range e.FieldInstances {
			for i, to := range f.references() {
				if ends[to] == "" || f.RealEditorValues[i].Params[0] != to.EntityIid {
					t.Errorf("%s of %s leads to %+v", f.Name, e.Class, to)
				}
				all = append(all, fmt.Sprint(e.Class, e.Px[0]+shift[0], e.Px[1]+shift[1], f.Name, ends[to]))
			}
		}
	}
	slices.Sort(all)
	return all
}

func (f field) references() []reference {
	values, isArray := f.Value.([]any)
	if !isArray {
		values = []any{f.Value}
	}
	var all []reference
	for _, v := range values {
		if ids, is := v.(map[string]any); is && strings.Contains(f.Type, "EntityRef") {
			id := func(key string) string { return fmt.Sprint(ids[key+"Iid"]) }
			all = append(all, reference{id("world"), id("level"), id("layer"), id("entity")})
		}
	}
	return all
}

func TestCopiesOfEntitiesReferToEachOther(t *testing.T) {
	file := testkit.Data(t, "ldtk/Entities.ldtk")
	m := testkit.Maps(t, file, nil)[0]
	_, original := rewritten(t, file)
	before := decode[project](t, original)
	want := links(t, before, before.Levels[0], [2]int{3 * 16, 2 * 16})

	moved := testkit.Shifted(t, m, m.Width()+3, m.Height()+2, tilemap.Cell{X: 3, Y: 2})
	after := written(t, "out.ldtk", moved, moved)
	ids := map[string]bool{}
	for _, lv := range append(after.Levels, before.Levels[0]) {
		for _, e := range lv.entities() {
			ids[e.Iid] = true
		}
	}
	if count := len(before.Levels[0].entities()); len(ids) != 3*count {
		t.Errorf("three levels of %d entities have %d ids", count, len(ids))
	}
	for _, lv := range after.Levels {
		if got := links(t, after, lv, [2]int{}); !slices.Equal(got, want) || len(want) < 10 {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	half := testkit.Shifted(t, m, m.Width()/2, m.Height()/2, tilemap.Cell{})
	cut := written(t, "out.ldtk", half)
	if left := links(t, cut, cut.Levels[0], [2]int{}); len(left) >= len(want) || len(mapfile.FieldsToFill(half)) == 0 {
		t.Errorf("a part of the level has %d references, and %q to fill in", len(left), mapfile.FieldsToFill(half))
	}
}

func summary(e entity) string {
	text := fmt.Sprintf("%s %v %dx%d", e.Class, e.Px, e.Width, e.Height)
	for _, f := range e.FieldInstances {
		if f.references() != nil {
			f.Value = "an entity"
		}
		text += fmt.Sprintf(", %s %s=%v", f.Type, f.Name, f.Value)
	}
	return text
}

func TestObjectsMadeInGoAreWrittenPlainly(t *testing.T) {
	schema := testkit.Must(jsonschema.NewCompiler().Compile(testkit.Data(t, "ldtk/JSON_SCHEMA.json")))(t)
	objects := []tilemap.Object{
		{ID: "a", Class: "door", At: tilemap.Cell{X: 2, Y: 1}, Properties: []tilemap.Property{
			{Name: "locked", Value: "true", Type: "bool"},
		}},
		{Class: "trap door", Name: "pit", Cells: []tilemap.Cell{{X: 1, Y: 3}, {X: 2, Y: 3}}, Properties: []tilemap.Property{
			{Name: "depth", Value: "3", Type: "int"}, {Name: "opens[0]", Value: "a", Type: "object"},
		}},
	}
	for name, want := range map[string][]string{
		"AutoLayers_1_basic": { // it has cells of 8 pixels, and no entities at all
			"Door [16 8] 8x8, Bool locked=true",
			"Trap_door [8 24] 16x8, String name=pit, Int depth=3, Array<EntityRef> opens=an entity",
		},
		"Typical_2D_platformer_example": { // its door is 12 by 32, with the pivot at its foot
			"Door [40 40] 12x32, Bool locked=true",
			"Trap_door [16 48] 32x16, String name=pit, Int depth=3, Array<EntityRef> opens=an entity",
		},
	} {
		first := testkit.Maps(t, testkit.Data(t, "ldtk/"+name+".ldtk"), nil)[0]
		bare := testkit.WithObjects(t, testkit.Shifted(t, first, 5, 5, tilemap.Cell{}))
		data := testkit.Must(mapfile.Encode("out.ldtk", bare, testkit.WithObjects(t, bare, objects...)))(t)
		if err := schema.Validate(testkit.Must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))(t)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		p := decode[project](t, data)
		var got []string
		for _, e := range p.Levels[1].entities() {
			got = append(got, summary(e))
		}
		if !slices.Equal(got, want) || len(links(t, p, p.Levels[1], [2]int{})) != 1 {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
		if len(p.Levels[0].LayerInstances) != len(p.Levels[1].LayerInstances) {
			t.Errorf("%s: the levels have different layers", name)
		}
	}
}

func TestAChangedPropertyIsWrittenOrRefused(t *testing.T) {
	m := testkit.Maps(t, testkit.Data(t, "ldtk/Entities.ldtk"), nil)[0]
	enemy := m.Objects()[slices.IndexFunc(m.Objects(), func(o tilemap.Object) bool { return o.Class == "Enemy" })]
	withLife := func(value string) *tilemap.Map {
		enemy.Properties = []tilemap.Property{{Name: "life", Value: value}}
		return testkit.WithObjects(t, m, enemy)
	}
	entities := written(t, "out.ldtk", withLife("77")).Levels[0].entities()
	if !slices.ContainsFunc(entities, func(e entity) bool { return strings.Contains(summary(e), "Int life=77") }) {
		t.Errorf("got %+v", entities)
	}
	if _, err := mapfile.Encode("out.ldtk", withLife("many")); !errors.As(err, new(*tilemap.InputError)) {
		t.Errorf("got %v, want a refusal", err)
	}
}
