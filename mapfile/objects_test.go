package mapfile_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// room saves a square map with cells of 8 pixels and the sample tileset.
func room(t *testing.T, dir, name string, side int, layers string) string {
	return save(t, filepath.Join(dir, name), fmt.Appendf(nil,
		`<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="art/set.tsx"/>%s</map>`, side, layers))
}

// unread returns a map as a generator would give it, with no file of its own.
func unread(t *testing.T, m *tilemap.Map) *tilemap.Map {
	spec := m.Spec()
	spec.Origin.File = ""
	return testkit.Must(tilemap.New(spec))(t)
}

// Tiled can write each object out in full, and then no template is needed to place it.
func TestTemplatesAreAsTiledDetachesThem(t *testing.T) {
	dir := sampleSet(t)
	save(t, filepath.Join(dir, "art", "cast.tsx"), []byte(`<tileset name="cast" tilewidth="8" tileheight="8" objectalignment="bottomright">
<image source="a+b.png"/><tile id="2" type="player"/></tileset>`))
	for name, template := range map[string]string{
		"tile.tx":    `<template><tileset firstgid="1" source="set.tsx"/><object name="start" gid="1" width="8" height="8"/></template>`,
		"class.tx":   `<template><tileset firstgid="1" source="cast.tsx"/><object gid="3" width="8" height="8"/></template>`,
		"turned.tx":  `<template><object type="spawn" width="24" height="8" rotation="90"/></template>`,
		"polygon.tx": `<template><object type="spawn"><polygon points="8,8 16,8 12,16"/></object></template>`,
		"tile.tj":    `{"type":"template","tileset":{"firstgid":1,"source":"cast.tsx"},"object":{"gid":3,"width":24,"height":8}}`,
	} {
		save(t, filepath.Join(dir, "art", name), []byte(template))
		file := room(t, dir, "m.tmx", 6, `<objectgroup name="O"><object id="1" template="art/`+name+`" x="16" y="16"/></objectgroup>`)
		m := testkit.Must(mapfile.Read(file))(t)
		exported := testkit.Tiled(t, "tiled", "x.tmx", "--detach-templates", "--export-map", "tmx", file)
		detached := testkit.Must(mapfile.Parse(filepath.Join(t.TempDir(), "x.tmx"), exported))(t)
		if got, want := m.Find(tilemap.Start), detached.Find(tilemap.Start); len(got) != 1 || !slices.Equal(got, want) {
			t.Errorf("%s starts at %v, want %v", name, got, want)
		}
		if again := testkit.Must(mapfile.Read(write(t, "out.tmj", unread(t, m))))(t); !slices.Equal(cellsOf(again), cellsOf(m)) {
			t.Errorf("%s is written at %v", name, again.Find(tilemap.Start))
		}
	}
}

func TestSolidObjectsCoverTheirShapes(t *testing.T) {
	const shapes = `<object x="0" y="0" width="64" height="40"><ellipse/></object><object name="rope" x="4" y="4"/></objectgroup>`
	var want []tilemap.Cell
	for i := range 64 {
		if x, y := float64(i%8*8+4-32)/32, float64(i/8*8+4-20)/20; x*x+y*y < 1 {
			want = append(want, tilemap.Cell{X: i % 8, Y: i / 8})
		}
	}
	for properties, o := range map[string]mapfile.Options{
		"":              {SolidLayers: []string{"O"}},
		"<properties/>": {Legend: tilemap.NewLegend(map[string][]string{"O/*": {tilemap.Solid}})},
		`<properties><property name="collides" type="bool" value="true"/></properties>`: {},
	} {
		m := testkit.Must(o.Read(room(t, sampleSet(t), "m.tmx", 8, `<objectgroup name="O">`+properties+shapes)))(t)
		if got := m.Find(tilemap.Solid); !slices.Equal(got, want) || len(m.Objects()) != 1 {
			t.Errorf("%s: %v are solid, want %v; the objects are %v", properties, got, want, m.Objects())
		}
	}
}

func TestObjectsKeepTheirCellsInEveryLayout(t *testing.T) {
	o := mapfile.Options{SolidLayers: []string{"Things"}}
	for _, layout := range []string{
		`"orthogonal"`, `"isometric"`, `"staggered"`, `"hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even"`,
	} {
		text := strings.NewReplacer(`"orthogonal"`, layout, `name="Things"`, `name="Things" offsetx="-7"`,
			`x="24"`, `x="20"`, "4,1.5 2,5", "24,0 24,12 0,12").Replace(sample)
		m := testkit.Must(o.Read(save(t, filepath.Join(sampleSet(t), "m.tmx"), []byte(text))))(t)
		again := testkit.Must(o.Read(write(t, "out.tmx", unread(t, m))))(t)
		for _, tag := range []string{tilemap.Start, tilemap.Goal, tilemap.Solid} {
			if !slices.Equal(again.Find(tag), m.Find(tag)) {
				t.Errorf("%s: %s moves from %v to %v", layout, tag, m.Find(tag), again.Find(tag))
			}
		}
	}
}

func TestEmptyLayersAndSolidObjectsCountTowardsTheLimit(t *testing.T) {
	for _, layers := range []string{
		strings.Repeat(`<layer name="O"/>`, 129),
		`<objectgroup name="O"><object><polygon points="0,0 8192,8192` + strings.Repeat(" 0,8192", 3000) + `"/></object></objectgroup>`,
	} {
		_, err := mapfile.Options{SolidLayers: []string{"O"}}.Read(room(t, sampleSet(t), "m.tmx", 1024, layers))
		if !errors.As(err, new(*tilemap.LimitError)) {
			t.Errorf("%.30s: got %v, want a limit", layers, err)
		}
	}
}
