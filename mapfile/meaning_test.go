package mapfile_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/format/starter"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// withLegend returns options with a legend of version 2, given without its outer braces.
func withLegend(t testing.TB, sections string) mapfile.Options {
	return mapfile.Options{Legend: testkit.Must(tilemap.ParseLegend("l.json", []byte(`{"version": 2, `+sections+`}`)))(t)}
}

// parseRoom reads a square map with cells of 16 pixels, whose tileset "t" has eight tiles.
func parseRoom(t *testing.T, o mapfile.Options, side int, tiles, layers string) *tilemap.Map {
	t.Helper()
	o.Open = func(string) ([]byte, error) { return nil, nil }
	text := fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="8">
<image source="t.png"/>%s</tileset>%s</map>`, side, tiles, layers)
	return testkit.Must(o.Parse("room.tmx", []byte(text)))(t)
}

func tileLayer(name, gids string) string {
	return fmt.Sprintf(`<layer name=%q><data encoding="csv">%s</data></layer>`, name, gids)
}

func properties(pairs ...string) string {
	text := "<properties>"
	for pair := range slices.Chunk(pairs, 2) {
		text += fmt.Sprintf(`<property name=%q value=%q/>`, pair[0], pair[1])
	}
	return text + "</properties>"
}

// trianglePlain returns the cells of an 8x8 map that a triangle overlaps. Two convex shapes overlap
// unless one of their sides parts them, and whole numbers make that test exact.
func trianglePlain(corners []image.Point) (cells []tilemap.Cell) {
	axes := []image.Point{{1, 0}, {0, 1}}
	for i, a := range corners {
		side := corners[(i+1)%3].Sub(a)
		axes = append(axes, image.Pt(-side.Y, side.X))
	}
	span := func(points []image.Point, axis image.Point) (low, high int) {
		low, high = math.MaxInt32, math.MinInt32
		for _, p := range points {
			low = min(low, p.X*axis.X+p.Y*axis.Y)
			high = max(high, p.X*axis.X+p.Y*axis.Y)
		}
		return low, high
	}
	for i := range 64 {
		x, y := i%8*16, i/8*16
		square := []image.Point{{x, y}, {x + 16, y}, {x, y + 16}, {x + 16, y + 16}}
		parted := slices.ContainsFunc(axes, func(axis image.Point) bool {
			low, high := span(corners, axis)
			otherLow, otherHigh := span(square, axis)
			return high <= otherLow || otherHigh <= low
		})
		if !parted {
			cells = append(cells, tilemap.Cell{X: i % 8, Y: i / 8})
		}
	}
	return cells
}

func TestAnObjectCoversTheCellsThatItOverlaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	o := withLegend(t, `"objects": {"*": ["deadly"]}`)
	for range testkit.Sweep(300, 20000) {
		corners := make([]image.Point, 3)
		var points []string
		for i := range corners {
			corners[i] = image.Pt(random.IntN(40)-4, random.IntN(40)-4).Mul(4)
			points = append(points, fmt.Sprintf("%d,%d", corners[i].X, corners[i].Y))
		}
		a, b := corners[1].Sub(corners[0]), corners[2].Sub(corners[0])
		if a.X*b.Y == a.Y*b.X {
			continue
		}
		layer := fmt.Sprintf(`<objectgroup name="O"><object><polygon points=%q/></object></objectgroup>`, strings.Join(points, " "))
		if got, want := parseRoom(t, o, 8, "", layer).Objects()[0].Cells, trianglePlain(corners); !slices.Equal(got, want) {
			t.Fatalf("%v covers %v, want %v", corners, got, want)
		}
	}
}

func TestPointsLinesAndTilesCoverTheirCells(t *testing.T) {
	for object, want := range map[string]string{
		`<object x="16" y="16"><point/></object>`:                             "[1,1]",
		`<object x="16" y="16" width="32" height="17"/>`:                      "[1,1 2,1 1,2 2,2]",
		`<object x="32" y="0" width="32" height="16" rotation="90"/>`:         "[1,0 1,1]",
		`<object x="16" y="0"><polyline points="0,0 0,32 24,32"/></object>`:   "[1,0 1,1 1,2 2,2]",
		`<object x="0" y="0"><polyline points="0,0 48,48"/></object>`:         "[0,0 1,1 2,2]",
		`<object x="0" y="8" width="32"/>`:                                    "[0,0 1,0]",
		`<object gid="1" x="16" y="32"/>`:                                     "[1,1]",
		`<object x="-40" y="0" width="16" height="16"/>`:                      "[]",
		`<object x="0" y="0" width="32" height="16"><ellipse/></object>`:      "[0,0 1,0]",
		`<object x="8" y="8"><polyline points="-9e8,0 9e8,0"/></object>`:      "[0,0 1,0 2,0 3,0]",
		`<object x="15.9999" y="16.0001" width="16.0002" height="15.99999"/>`: "[1,1]",
	} {
		m := parseRoom(t, mapfile.Options{}, 4, "", `<objectgroup name="O">`+object+`</objectgroup>`)
		if got := fmt.Sprint(m.Objects()[0].Cells); got != want {
			t.Errorf("%s covers %s, want %s", object, got, want)
		}
	}
}

// crosses reports whether a player can walk from the left edge of a map to the right one.
func crosses(m *tilemap.Map) bool {
	closed := map[tilemap.Cell]bool{}
	for _, c := range m.Find(tilemap.Solid) {
		closed[c] = true
	}
	for queue := []tilemap.Cell{{}}; len(queue) > 0; queue = queue[1:] {
		for _, next := range m.Grid().Neighbors(queue[0]) {
			if m.Contains(next) && !closed[next] {
				closed[next] = true
				queue = append(queue, next)
			}
		}
		if queue[0].X == m.Width()-1 {
			return true
		}
	}
	return false
}

func TestAWallOfAnyThicknessAndSlantBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range testkit.Sweep(300, 20000) {
		top, bottom, thickness := 40+random.IntN(96), 40+random.IntN(96), random.IntN(24)
		shape := fmt.Sprintf(`<polygon points="%d,0 %d,0 %d,192 %d,192"/>`, top, top+thickness, bottom+thickness, bottom)
		if thickness == 0 {
			shape = fmt.Sprintf(`<polyline points="%d,0 %d,192"/>`, top, bottom)
		}
		o := mapfile.Options{SolidLayers: []string{"O"}}
		if crosses(parseRoom(t, o, 12, "", `<objectgroup name="O"><object>`+shape+`</object></objectgroup>`)) {
			t.Fatalf("%s lets a player through", shape)
		}
	}
}

const sampleProject = `{"folders": ["."], "propertyTypes": [
{"id": 1, "name": "Body", "type": "class", "useAs": ["property"], "members": [
  {"name": "solid", "type": "bool", "value": true}, {"name": "mass", "type": "int", "value": 3}]},
{"id": 2, "name": "Crate", "type": "class", "useAs": ["object", "tile"], "members": [
  {"name": "a", "type": "string", "value": "class"}, {"name": "b", "type": "string", "value": "class"},
  {"name": "c", "type": "string", "value": "class"}, {"name": "d", "type": "string", "value": "class"},
  {"name": "body", "type": "class", "propertyType": "Body", "value": {"mass": 5}}]}]}`

func propertiesOf(o tilemap.Object) (list []string) {
	for _, p := range o.Properties {
		list = append(list, p.Name+"="+p.Value)
	}
	slices.Sort(list)
	return list
}

// Tiled can write each object with what it inherits from its template and its tile. The order of the
// classes after those is from its manual.
func TestPropertiesAreInheritedAsTiledResolvesThem(t *testing.T) {
	dir := sampleSet(t)
	save(t, filepath.Join(dir, "game.tiled-project"), []byte(sampleProject))
	save(t, filepath.Join(dir, "art", "set.tsx"), []byte(`<tileset name="s" tilewidth="8" tileheight="8"><image source="a+b.png"/>
<tile id="0" type="Crate">`+properties("a", "tile", "b", "tile", "c", "tile")+`</tile></tileset>`))
	save(t, filepath.Join(dir, "art", "crate.tx"), []byte(`<template><tileset firstgid="1" source="set.tsx"/>
<object gid="1" width="8" height="8">`+properties("a", "template", "b", "template")+`</object></template>`))
	file := room(t, dir, "m.tmx", 4,
		`<objectgroup name="O"><object id="1" template="art/crate.tx" x="8" y="16">`+properties("a", "own")+`</object></objectgroup>`)
	got := testkit.Must(mapfile.Read(file))(t).Objects()[0]
	want := []string{"a=own", "b=template", "body.mass=5", "body.solid=true", "c=tile", "d=class"}
	if !slices.Equal(propertiesOf(got), want) || got.Class != "Crate" || !slices.Equal(got.Tags, []string{tilemap.Solid}) {
		t.Errorf("got %v, want a solid Crate with %v", got, want)
	}
	resolved := testkit.Tiled(t, "tiled", "x.tmx", "--detach-templates", "--resolve-types-and-properties", "--export-map", "tmx", file)
	theirs := testkit.Must(mapfile.Parse(filepath.Join(t.TempDir(), "x.tmx"), resolved))(t).Objects()[0]
	for _, p := range propertiesOf(theirs) {
		if !slices.Contains(want, p) || len(theirs.Properties) < 3 {
			t.Errorf("Tiled resolves them to %v", propertiesOf(theirs))
		}
	}
}

func TestClassDefaultsComeFromAnyOfTiledsFiles(t *testing.T) {
	const objectTypes = `<objecttypes><objecttype name="Crate">
<property name="solid" type="bool" default="true"/></objecttype></objecttypes>`
	for _, files := range []map[string]string{
		{"../objecttypes.xml": objectTypes},
		{"objecttypes.json": `[{"name": "Crate", "properties": [{"name": "solid", "type": "bool", "value": true}]}]`},
		{"old.tiled-project": `{"objectTypesFile": "art/kinds.xml"}`, "art/kinds.xml": objectTypes},
		{"loop.tiled-project": `{"propertyTypes": [{"name": "Crate", "members": [{"name": "solid", "value": true},
			{"name": "a", "type": "class", "propertyType": "Crate"}, {"name": "b", "type": "class", "propertyType": "Crate"}]}]}`},
	} {
		dir := filepath.Join(t.TempDir(), "maps")
		for name, text := range files {
			save(t, filepath.Join(dir, name), []byte(text))
		}
		file := save(t, filepath.Join(dir, "m.tmx"),
			[]byte(`<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<objectgroup name="O"><object type="Crate" width="8" height="8"/></objectgroup></map>`))
		if len(testkit.Must(mapfile.Read(file))(t).Find(tilemap.Solid)) != 1 {
			t.Errorf("the crate is not solid by %v", files)
		}
	}
}

func TestAGroupMakesItsLayersSolid(t *testing.T) {
	for inside, o := range map[string]mapfile.Options{
		properties("collides", "true"): {},
		"":                             {SolidLayers: []string{"rocks"}},
		" ":                            withLegend(t, `"tiles": {"ROCKS/*": ["solid"]}`),
	} {
		layers := tileLayer("Floor", "1,1,1,1") + `<group name="Rocks">` + inside +
			`<group name="Near">` + tileLayer("A", "0,2,0,0") + `</group>
<objectgroup name="B"><object y="16" width="16" height="16"/></objectgroup></group>`
		m := parseRoom(t, o, 2, "", layers)
		if got := fmt.Sprint(m.Find(tilemap.Solid), mapfile.Warnings(m)); got != "[1,0 0,1] []" {
			t.Errorf("%q, %v: got %s", inside, o.SolidLayers, got)
		}
	}
}

func TestTilesAreSelectedByTheirProperties(t *testing.T) {
	tiles := `<tile id="0">` + properties("enter_from", "") + `</tile><tile id="1">` + properties("enter_from", "up,left") + `</tile>
<tile id="2" type="Thorn">` + properties("solid", "true") + `</tile>`
	o := withLegend(t, `"tiles": {"*[enter_from=*]": ["enter:{enter_from}"], "t:*[class=thorn]": ["hazard"]}`)
	m := parseRoom(t, o, 2, tiles, tileLayer("L", "1,2,3,4"))
	var got []string
	for _, name := range m.Names() {
		tags, _ := m.Legend().Tags(name)
		got = append(got, fmt.Sprint(tags))
	}
	if want := []string{"[enter:]", "[enter:up,left]", "[hazard]", "[]"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAKeyForManyTilesDoesNotOpenAWallByAccident(t *testing.T) {
	tile := `<tile id="0">` + properties("collides", "true", "icy", "true") + `</tile>`
	for entry, solid := range map[string]bool{
		`"*[icy]": ["ice"]`: true, `"t:*": ["indoors"]`: true, `"L/*": ["floor"]`: true, `"*[icy]": ["deadly"]`: true,
		`"*[icy]": []`: false, `"t:0..3": ["solidtop"]`: false, `"t:0": ["ice"]`: false, `"l/T:0": ["ice"]`: false,
	} {
		m := parseRoom(t, withLegend(t, `"tiles": {`+entry+`}`), 1, tile, tileLayer("L", "1"))
		if m.Legend().Has(m.Names()[0], tilemap.Solid) != solid {
			t.Errorf("with %s, solid is not %t", entry, solid)
		}
	}
}

func TestCollisionShapesBecomeTags(t *testing.T) {
	const tiles = `<tile id="0"><objectgroup><object y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
<tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>
<tile id="2"><objectgroup><object x="-2" y="8" width="20" height="9"/></objectgroup></tile>`
	layer := tileLayer("L", fmt.Sprint("1,2,3,", uint32(1<<31+1)))
	m := parseRoom(t, withLegend(t, `"tiles": {}`), 2, tiles, layer)
	released := parseRoom(t, mapfile.Options{}, 2, tiles, layer)
	for i, want := range []string{
		"[shape:0,1 1,0 1,1 solid]", "[solid]", "[shape:0,0.5 1,0.5 1,1 0,1 solid]", "[shape:1,1 0,0 0,1 solid]",
	} {
		tags, _ := m.Legend().Tags(m.Names()[i])
		slices.Sort(tags)
		if fmt.Sprint(tags) != want {
			t.Errorf("%s has %v, want %s", m.Names()[i], tags, want)
		}
		if tags, _ := released.Legend().Tags(m.Names()[i]); fmt.Sprint(tags) != "[solid]" {
			t.Errorf("without a legend, %s has %v", m.Names()[i], tags)
		}
	}
}

var lineToAdd = regexp.MustCompile(`add (".*\]) to ("tiles"|"objects")`)

// Each map has one thing at 1,0 that looks like an obstacle. The line in its warning must make it one.
func TestTheLineInAWarningMendsIt(t *testing.T) {
	objects := func(layer, attrs, inside string) string {
		return fmt.Sprintf(`<objectgroup name=%q><object x="16" width="16" height="16" %s>%s</object></objectgroup>`, layer, attrs, inside)
	}
	one := tileLayer("L", "0,1,0,0")
	for _, tt := range []struct{ tiles, layers, tag string }{
		{"", tileLayer("Collision", "0,1,0,0"), "solid"},
		{"", tileLayer("Lava/Pools [old]", "0,1,0,0"), "deadly"},
		{"", `<group name="Walls">` + one + `</group>`, "solid"},
		{`<tile id="1" type="ladder"/>`, tileLayer("Walls", "0,1,2,0"), "solid"},
		{`<tile id="0" type="StoneWall"/>`, one, "solid"},
		{`<tile id="0">` + properties("isLethal", "true", "collides", "true") + `</tile>`, one, "deadly"},
		{`<tile id="0">` + properties("collision", "full") + `</tile>`, one, "solid"},
		{`<tile id="0">` + properties("terrain", "hot_lava") + `</tile>`, one, "deadly"},
		{"", objects("O", `type="killing_floor"`, ""), "deadly"},
		{"", objects("O", `name="Wall #2"`, ""), "solid"},
		{"", objects("Obstacles", "", ""), "solid"},
		{"", objects("O", `type="door"`, properties("locked", "true")), "lock"},
		{`<tile id="0">` + properties("x", "y") + `<objectgroup><object width="16" height="16"/></objectgroup></tile>`,
			objects("O", `gid="1" y="16"`, ""), "solid"},
	} {
		warnings := mapfile.Warnings(parseRoom(t, mapfile.Options{}, 2, tt.tiles, tt.layers))
		line := lineToAdd.FindStringSubmatch(fmt.Sprint(warnings))
		if len(warnings) != 1 || line == nil {
			t.Errorf("%s%s: got the warnings %v", tt.tiles, tt.layers, warnings)
			continue
		}
		m := parseRoom(t, withLegend(t, line[2]+": {"+line[1]+"}"), 2, tt.tiles, tt.layers)
		if got := fmt.Sprint(m.Find(tt.tag), mapfile.Warnings(m)); got != "[1,0] []" {
			t.Errorf("with %s: got %s", line[1], got)
		}
	}
}

func TestWhatIsSettledGetsNoWarning(t *testing.T) {
	for _, layers := range []string{
		tileLayer("Wall shadows", "0,1,0,0"),
		tileLayer("NoCollision", "0,1,0,0"),
		tileLayer("Walls", "0,0,0,0"),
		tileLayer("Walls", "0,1,0,0") + `<layer name="Mask">` + properties("solid", "true") + `<data encoding="csv">0,2,0,0</data></layer>`,
		`<layer name="Walls">` + properties("solid", "false") + `<data encoding="csv">0,2,0,0</data></layer>`,
		`<objectgroup name="O"><object type="start"/><object type="door">` + properties("locked", "false") + `</object></objectgroup>`,
	} {
		if warnings := mapfile.Warnings(parseRoom(t, mapfile.Options{}, 2, "", layers)); warnings != nil {
			t.Errorf("%s: got %v", layers, warnings)
		}
	}
}

func TestAKeyIsUnusedOnlyIfNoMapCouldMatchIt(t *testing.T) {
	o := withLegend(t, `"tiles": {"t:5..7": ["solid"], "u:1": ["solid"], "B/*": ["solid"], "*[wet]": ["solid"], "v:1": []},
"objects": {"warp": ["exit"]}`)
	first := parseRoom(t, o, 1, "", tileLayer("A", "1"))
	second := parseRoom(t, o, 1, `<tile id="3">`+properties("wet", "1")+`</tile>`,
		`<objectgroup name="b"><object type="Warp"/></objectgroup>`)
	alone := fmt.Sprint(mapfile.Warnings(first))
	if !strings.Contains(alone, `matches "*[wet]", "B/*", "u:1";`) || !strings.Contains(alone, `matches "warp";`) {
		t.Errorf("the first map alone gives %s", alone)
	}
	if both := mapfile.Warnings(first, second); len(both) != 1 || !strings.HasSuffix(both[0].Cause, `matches "u:1"`) {
		t.Errorf("both maps give %v", both)
	}
}

func TestATagThatQuotesAMissingPropertyIsNamed(t *testing.T) {
	door := `<objectgroup name="O"><object type="Gate" width="16" height="16">` + properties("colour", "red") + `</object></objectgroup>`
	for quoted, warns := range map[string]bool{"colour": false, "color": true} {
		o := withLegend(t, fmt.Sprintf(`"objects": {"Gate": ["lock:{%s}"]}`, quoted))
		got := fmt.Sprint(mapfile.Warnings(parseRoom(t, o, 1, "", door)))
		if strings.Contains(got, "the tag is not used") != warns {
			t.Errorf("{%s} gives %s", quoted, got)
		}
	}
}

func TestEveryIntGridLayerIsRead(t *testing.T) {
	const project = `{"jsonVersion": "1.5.3", "defs": {"layers": [
{"uid": 1, "intGridValues": [{"value": 1}]}, {"uid": 2, "intGridValues": [{"value": 1}, {"value": 2}]}]},
"levels": [{"identifier": "A", "layerInstances": [
{"__identifier": "Dust", "__type": "IntGrid", "__cWid": 6, "__cHei": 2, "__gridSize": 4, "intGridCsv": [0,0,0,0,0,0, 0,0,0,1,0,0]},
{"__identifier": "Rock", "layerDefUid": 1, "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 8, "intGridCsv": [1,0,0]},
{"__identifier": "Pool", "layerDefUid": 2, "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 12, "intGridCsv": [0,2]}]}]}`
	o := withLegend(t, `"tiles": {"Rock/1": ["solid"], "Pool/1..2": ["deadly"]}`)
	for coarse, want := range map[bool][]string{
		false: {"Rock/1", "Dust/1 + Pool/2", "Pool/2", "3square4"},
		true:  {"Rock/1", "Dust/1 + Pool/2", "2square4"},
	} {
		o.CoarseGrid = coarse
		if got := cellsOf(testkit.Must(o.Parse("p.ldtk", []byte(project)))(t)); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLDtkGroupsAndCustomDataGiveMeanings(t *testing.T) {
	const project = `{"jsonVersion": "1.5.3", "defs": {
"layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 7, "identifier": "walls"}],
  "intGridValues": [{"value": 1, "identifier": "dirt", "groupUid": 7}, {"value": 2, "identifier": "grass"}]}],
"tilesets": [{"uid": 2, "identifier": "T", "customData": [{"tileId": 5, "data": "lava"}]}]},
"levels": [{"identifier": "A", "layerInstances": [
{"__identifier": "I", "layerDefUid": 1, "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [1,2]},
{"__identifier": "Art", "__type": "Tiles", "__tilesetDefUid": 2, "__gridSize": 8, "gridTiles": [{"px": [8,0], "t": 5}]}]}]}`
	m := testkit.Must(mapfile.Parse("p.ldtk", []byte(project)))(t)
	got := fmt.Sprint(m.Find(tilemap.Solid), mapfile.Warnings(m))
	if !strings.HasPrefix(got, "[0,0] ") || !strings.Contains(got, `add "*[customData=lava]": ["deadly"]`) {
		t.Errorf("got %s", got)
	}
}

func TestEntitiesHaveTheirFieldsAndCells(t *testing.T) {
	o := withLegend(t, `"objects": {"Teleport": ["teleport:{destination.level},{destination}"], "Ladder": ["climbable"]}`)
	world := testkit.Must(o.ReadWorld(t.Context(), testkit.Data(t, "ldtk/WorldMap_GridVania_layout.ldtk")))(t)
	var places, teleports []string
	for _, level := range world.Levels {
		for _, object := range level.Map.Objects() {
			places = append(places, "teleport:"+level.Name+","+object.ID)
			if object.Class == "Teleport" {
				teleports = append(teleports, object.Tags...)
			}
			if !slices.Contains(object.Cells, object.At) {
				t.Errorf("%s in %s covers %v, but its middle is %v", object.Class, level.Name, object.Cells, object.At)
			}
		}
	}
	if len(teleports) == 0 || slices.ContainsFunc(teleports, func(tag string) bool { return !slices.Contains(places, tag) }) {
		t.Errorf("some of %v lead nowhere", teleports)
	}
}

// Whatever a map holds, the legend's rules give it a meaning or an error, and a starter legend that can be read.
func FuzzObjects(f *testing.F) {
	f.Add(`"orthogonal"`, `<tile id="0" type="wall"><objectgroup><object width="4" height="4"/></objectgroup></tile>`,
		`<objectgroup name="Walls"><object type="a[" gid="1"/><object rotation="9"><polygon points="0,0 40,3 9,30"/></object>
<object name="spawn">`+properties("lock1", "red")+`<polyline points="0,0 9,9"/></object></objectgroup>`+tileLayer("Lava", "0,1,0,0"))
	o := withLegend(f, `"tiles": {"walls/*": ["solid"]}, "objects": {"*[to={x},*]": ["teleport:{x}"]}`)
	o.Open = func(string) ([]byte, error) { return nil, nil }
	f.Fuzz(func(t *testing.T, layout, tiles, layers string) {
		m, err := o.Parse("m.tmx", fmt.Appendf(nil, `<map orientation=%s width="2" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="8">
<image source="t.png"/>%s</tileset>%s</map>`, layout, tiles, layers))
		if err != nil {
			return
		}
		mapfile.Warnings(m)
		legend := starter.New([]*tilemap.Map{m})
		if _, err := legend.Findings([]*tilemap.Map{m}); err != nil {
			t.Errorf("%v in %s", err, legend.Text())
		}
	})
}
