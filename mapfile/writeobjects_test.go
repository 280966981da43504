package mapfile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// furnishedRoom has objects of every shape, which refer to each other.
const furnishedRoom = `<map version="1.8" orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8" nextobjectid="20">
<properties><property name="slug" value="hall"/><property name="north" value="attic"/>
<property name="begin" type="object" value="9"/><property name="boss" type="object" value="3"/></properties>
<tileset firstgid="1" source="art/set.tsx"/>
<layer id="1" name="L" width="4" height="4"><data encoding="csv">1,1,1,1, 1,3,3,1, 1,3,4,1, 1,1,1,1</data></layer>
<objectgroup id="2" name="O">
<object id="3" name="gate" type="door" x="8.25" y="9" width="7" height="6"><properties>
<property name="dest_map" value="cellar"/><property name="sound" type="file" value="art/a.ogg"/></properties></object>
<object id="9" type="start" x="12" y="20"><point/></object>
<object id="4" type="lever" x="20" y="12"><properties><property name="opens" type="object" value="3"/>
<property name="link" type="object" value="6"/></properties><point/></object>
<object id="5" type="pond" x="16" y="16" width="9" height="7" rotation="30"><ellipse/></object>
<object id="6" type="path" x="26" y="26"><polyline points="0,0 4,1.5 2,5"/></object>
<object id="7" gid="2147483650" x="8" y="16" width="8" height="8"/>
<object id="8" template="art/bat.tx" x="16" y="16"><properties><property name="life" type="int" value="5"/></properties></object>
</objectgroup></map>`

func furnishedFile(t *testing.T, replacements ...string) string {
	dir := sampleSet(t)
	save(t, filepath.Join(dir, "art", "wings.tsx"), []byte(`<tileset name="wings" tilewidth="4" tileheight="4" tilecount="16" columns="4">
<image source="a+b.png" width="16" height="16"/></tileset>`))
	save(t, filepath.Join(dir, "art", "bat.tx"), []byte(`<template><tileset firstgid="1" source="wings.tsx"/>
<object name="bat" type="enemy" gid="6" width="4" height="4"><properties><property name="life" type="int" value="1"/>
<property name="script" type="file" value="bat.lua"/></properties></object></template>`))
	return save(t, filepath.Join(dir, "hall.tmx"), []byte(strings.NewReplacer(replacements...).Replace(furnishedRoom)))
}

type loadedProperty struct {
	Name, Type string
	Value      any
}

// A loadedObject is an object as Tiled's JSON and Phaser have it.
type loadedObject struct {
	ID                            int
	Name, Type                    string
	X, Y, Width, Height, Rotation float64
	Gid                           uint32
	Ellipse, Point                bool
	Polygon, Polyline             []struct{ X, Y float64 }
	Properties                    []loadedProperty
}

// A loadedMap is a map as Tiled exports it.
type loadedMap struct {
	NextObjectID int
	Properties   []loadedProperty
	Tilesets     []struct {
		Name     string
		FirstGid uint32
	}
	Layers []loadedLayer
}

type loadedLayer struct {
	Name, Type       string
	OffsetX, OffsetY float64
	Data             any
	Objects          []loadedObject
	Layers           []loadedLayer
}

// loadInTiled returns all that Tiled finds in a file, with its tilesets and templates.
func loadInTiled(t *testing.T, file string) loadedMap {
	data := testkit.Tiled(t, "tiled", "x.json", "--embed-tilesets", "--detach-templates", "--export-map", "json", file)
	return decodeJSON[loadedMap](t, string(data))
}

// leaves returns the layers within some, from the bottom up. Each has its groups' offsets added to its own.
func leaves(layers []loadedLayer) (all []loadedLayer) {
	for _, l := range layers {
		if l.Type != "group" {
			all = append(all, l)
		}
		for _, member := range leaves(l.Layers) {
			member.OffsetX += l.OffsetX
			member.OffsetY += l.OffsetY
			all = append(all, member)
		}
	}
	return all
}

func (m loadedMap) objects() (all []loadedObject) {
	for _, l := range leaves(m.Layers) {
		all = append(all, l.Objects...)
	}
	return all
}

// described returns a map's objects in sorted order, moved by some pixels. Each reference is given as
// the class of its object. It fails the test if an id is not an object's own or is past the map's counter.
func (m loadedMap) described(t *testing.T, dx, dy float64) []string {
	classes := map[any]string{0.0: "nothing"}
	for _, o := range m.objects() {
		if _, taken := classes[float64(o.ID)]; taken || o.ID >= m.NextObjectID {
			t.Errorf("an object has the id %d, and the next is %d", o.ID, m.NextObjectID)
		}
		classes[float64(o.ID)] = o.Type
	}
	var all []string
	for _, o := range m.objects() {
		o.ID = 0
		o.X += dx
		o.Y += dy
		o.Properties = slices.Clone(o.Properties)
		for i, p := range o.Properties {
			if p.Type == "object" {
				o.Properties[i].Value = classes[p.Value]
			}
		}
		all = append(all, fmt.Sprint(o))
	}
	slices.Sort(all)
	return all
}

func TestMovedObjectsAreOtherwiseAsTheyWere(t *testing.T) {
	for layout, step := range map[string][2]float64{
		`"orthogonal"`: {16, 16},
		`"isometric"`:  {16, 16},
		`"hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="odd"`: {16, 12},
	} {
		file := furnishedFile(t, `"orthogonal"`, layout)
		want := loadInTiled(t, file).described(t, step[0], step[1])
		moved := testkit.Shifted(t, mustRead(t, file), 7, 7, tilemap.Cell{X: 2, Y: 2})
		outputs := []string{
			write(t, "out.tmx", moved),
			write(t, "out.tmj", moved),
			writeWith(t, mapfile.EncodeOptions{EmbedTilesets: true}, "out.tmj", moved),
		}
		if layout != `"orthogonal"` {
			outputs = outputs[:1]
		}
		for _, out := range outputs {
			if got := loadInTiled(t, out).described(t, 0, 0); !slices.Equal(got, want) {
				t.Errorf("%s, %s: got\n%s\nwant\n%s", layout, out, strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		}
	}
}

func TestReferencesWithinClassesAndListsFollowTheirObjects(t *testing.T) {
	const nested = `<property name="plan" type="class"><properties><property name="stops" type="list">
<item type="object" value="5"/><item type="object" value="6"/></property></properties></property>`
	m := mustRead(t, furnishedFile(t, `<property name="link" type="object" value="6"/>`, nested))
	again := mustRead(t, write(t, "out.tmx", testkit.Shifted(t, m, 5, 5, tilemap.Cell{X: 1})))
	classes := map[string]string{}
	for _, o := range again.Objects() {
		classes[o.ID] = o.Class
	}
	var got []string
	for _, p := range again.Objects()[1].Properties {
		got = append(got, p.Name+" "+classes[p.Value])
	}
	if want := []string{"opens door", "plan.stops[0] pond", "plan.stops[1] path"}; !slices.Equal(got, want) || classes["3"] != "" {
		t.Errorf("got %q among %v, want %q", got, classes, want)
	}
}

func TestAMapThatWasReadKeepsItsObjectsAndTheirOrder(t *testing.T) {
	file := furnishedFile(t)
	m := mustRead(t, file)
	want := asTiledKeepsIt(t, file)
	for _, one := range []*tilemap.Map{m, testkit.WithObjects(t, m)} { // the second is as a program that knows only tiles rebuilds it
		if got := asTiledKeepsIt(t, write(t, "out.tmx", one)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAGeneratedMapKeepsNothingThatWasOnlyItsExamples(t *testing.T) {
	m := testkit.Shifted(t, mustRead(t, furnishedFile(t)), 3, 3, tilemap.Cell{}) // the path is cut off
	got := loadInTiled(t, write(t, "map-0007.tmx", m))
	start := got.objects()[slices.IndexFunc(got.objects(), func(o loadedObject) bool { return o.Type == "start" })]
	want := fmt.Sprintf("[{begin object %d} {boss object 0} {north string attic} {slug string map-0007}]", start.ID)
	if fmt.Sprint(got.Properties) != want {
		t.Errorf("the map has %v, want %s", got.Properties, want)
	}
	if all := fmt.Sprint(got.described(t, 0, 0)); !strings.Contains(all, "{link object nothing} {opens object door}") {
		t.Errorf("the objects are %s", all)
	}
	want = `"boss" of the map; "dest_map" of door; "link" of lever; "north" of the map; "script" of enemy`
	if fields := strings.Join(mapfile.FieldsToFill(m), "; "); fields != want {
		t.Errorf("the fields to fill are %s, want %s", fields, want)
	}
}

func TestObjectsMadeOrChangedInGo(t *testing.T) {
	m := mustRead(t, furnishedFile(t))
	gate := m.Objects()[0]
	gate.Name = "<a & b>"
	gate.Properties = []tilemap.Property{{Name: "dest_map", Value: "line\nbreak"}, {Name: "key", Value: "k", Type: "object"}}
	key := tilemap.Object{ID: "k", Class: "key", At: tilemap.Cell{X: 3, Y: 1}}
	lake := tilemap.Object{ID: "3", Layer: "Zones", Class: "lake", Cells: []tilemap.Cell{{X: 1, Y: 2}, {X: 2, Y: 3}}}
	lake.Properties = []tilemap.Property{{Name: "deep", Value: "TRUE", Type: "Bool"}}
	for _, name := range []string{"out.tmx", "out.tmj"} {
		got := strings.Join(loadInTiled(t, write(t, name, testkit.WithObjects(t, m, gate, key, lake))).described(t, 0, 0), "\n")
		for _, want := range []string{
			"key 28 12 0 0 0 0 false true", "lake 8 16 16 16 0 0 false false [] [] [{deep bool true}]",
			"<a & b> door 8.25 9 7 6", "{dest_map string line\nbreak} {key object key} {sound file",
		} {
			if !strings.Contains(got, want) {
				t.Errorf("%s: no %q in\n%s", name, want, got)
			}
		}
	}
	lake.Properties[0].Value = "very"
	if _, err := mapfile.Encode("out.tmx", testkit.WithObjects(t, m, lake)); !errors.As(err, new(*tilemap.InputError)) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestSolidShapesFollowAnEditOfTheirMap(t *testing.T) {
	const shapes = `<objectgroup name="O"><object id="1" name="pond" width="32" height="32"><ellipse/></object>
<object id="2" name="wall" y="48" width="64" height="8"/></objectgroup>`
	o := mapfile.Options{SolidLayers: []string{"O"}}
	m := testkit.Must(o.Read(room(t, sampleSet(t), "m.tmx", 8, shapes)))(t)
	spec := tilemap.Spec{Width: 8, Height: 8, Names: m.Names(), Tiles: slices.Clone(m.Tiles()), Legend: m.Legend(), Origin: m.Origin()}
	inWall, open := 6*8+3, 7
	spec.Tiles[inWall], spec.Tiles[open] = spec.Tiles[open], spec.Tiles[inWall]
	edited := testkit.Must(tilemap.New(spec))(t)
	out := write(t, "out.tmx", edited)
	if again := testkit.Must(o.Read(out))(t); !slices.Equal(again.Find(tilemap.Solid), edited.Find(tilemap.Solid)) {
		t.Errorf("the walls are read back at %v, want %v", again.Find(tilemap.Solid), edited.Find(tilemap.Solid))
	}
	if text := string(testkit.Must(os.ReadFile(out))(t)); !strings.Contains(text, "<ellipse") {
		t.Errorf("the pond was not edited, but has lost its shape:\n%s", text)
	}
}

func TestSolidShapesKeepTheirClassAndProperties(t *testing.T) {
	blocks := mapfile.Options{SolidLayers: []string{"Blocks"}}
	example := testkit.Must(blocks.Read("testdata/faults/collision-class-renamed/a.tmx"))(t)
	made := testkit.Must(learnFrom(t, example).Generate(t.Context(), generate.Request{Width: 20, Height: 20, Seed: 1}))(t)
	moved := testkit.Shifted(t, example, 9, 9, tilemap.Cell{X: 3})
	for _, m := range []*tilemap.Map{made, moved} {
		out := write(t, "out.tmx", m)
		if again := testkit.Must(blocks.Read(out))(t); !slices.Equal(again.Find(tilemap.Solid), m.Find(tilemap.Solid)) {
			t.Errorf("the walls are read back at %v, want %v", again.Find(tilemap.Solid), m.Find(tilemap.Solid))
		}
		objects := loadInTiled(t, out).objects()
		for _, o := range objects {
			if o.Type != "blocker" || fmt.Sprint(o.Properties) != "[{material string stone}]" {
				t.Errorf("got %+v", o)
			}
		}
		if m == moved && len(objects) != 1 {
			t.Errorf("a square of cells is written as %d shapes", len(objects))
		}
	}
}
