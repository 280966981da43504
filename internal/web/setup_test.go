package web

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// harbour has the sea (1), a pier (2) over it and sand (3). Its start and its goal stand on the pier.
const harbour = `<map orientation="orthogonal" width="6" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="3" columns="0"><tile id="0"/><tile id="1"/><tile id="2"/></tileset>
<layer name="Ground" width="6" height="2"><data encoding="csv">1,1,1,1,3,3,1,2147483649,1,1,1,3</data></layer>
<layer name="Over" width="6" height="2"><data encoding="csv">2,2,2,2,0,0,0,0,0,0,0,0</data></layer>
<objectgroup name="Folk"><object id="1" type="start" x="4" y="4"/><object id="2" type="exit" x="28" y="4"/>
<object id="3" type="crab" x="44" y="12"/></objectgroup></map>`

// serve returns a workshop on some files in a new folder, of which legend.json is the legend.
func serve(t *testing.T, files map[string]string) (s *Server, dir string) {
	dir = t.TempDir()
	for name, text := range files {
		testkit.Must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))(t)
	}
	return testkit.Must(New(Options{Paths: []string{dir}, LegendFile: filepath.Join(dir, "legend.json")}))(t), dir
}

// drawTag shows, row by row, which cells of a map have a tag.
func drawTag(m *tilemap.Map, tag string) string {
	cells := []byte(strings.Repeat(strings.Repeat(".", m.Width())+" ", m.Height()))
	for _, c := range m.Find(tag) {
		cells[c.Y*(m.Width()+1)+c.X] = '#'
	}
	return strings.TrimSpace(string(cells))
}

// The saved legend is read as the command line reads it.
func TestAMarkChangesJustWhatWasClicked(t *testing.T) {
	sea, pier := []string{"Ground/t:0"}, []string{"Ground/t:0 + Over/t:1"}
	const solid = tilemap.Solid
	for name, tt := range map[string]struct {
		legend string
		marks  []api.Mark
		want   string
	}{
		"the sea":           {"", []api.Mark{{Tiles: sea, Tag: solid}}, "...... #####."},
		"and back":          {"", []api.Mark{{Tiles: sea, Tag: solid}, {Tiles: sea, Tag: solid, Off: true}}, "...... ......"},
		"the pier":          {"", []api.Mark{{Tiles: pier, Tag: solid}}, ".##... ......"},
		"a layer":           {"", []api.Mark{{Key: "Over/*", Tag: solid}}, "####.. ......"},
		"the sea, a layer":  {"", []api.Mark{{Tiles: sea, Tag: solid}, {Key: "Over/*", Tag: solid}}, "####.. #####."},
		"a class":           {"", []api.Mark{{Object: "crab", Tag: solid}}, "...... .....#"},
		"out of a range":    {`{"version":2,"tiles":{"t:0..2":["solid"]}}`, []api.Mark{{Tiles: sea, Tag: solid, Off: true}}, "###### .....#"},
		"out of a layer":    {`{"tiles":{"Ground/*":["solid"]}}`, []api.Mark{{Tiles: sea, Tag: solid, Off: true}}, "###### .....#"},
		"off a solid floor": {`{"tiles":{"t:0":["solid"]}}`, []api.Mark{{Tiles: pier, Tag: solid, Off: true}}, "#..#.. #####."},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{"harbour.tmx": harbour, "legend.json": tt.legend}
			maps.DeleteFunc(files, func(_, text string) bool { return text == "" })
			s, dir := serve(t, files)
			p := project{Set: ownID}
			p.Legend = testkit.Must(s.mark(t.Context(), marking{p, tt.marks}))(t)
			testkit.Must(s.saveLegend(t.Context(), p))(t)
			legend := testkit.Must(mapfile.ReadLegend(s.LegendFile))(t)
			m := testkit.Must(mapfile.Options{Legend: legend}.Read(filepath.Join(dir, "harbour.tmx")))(t)
			if got := drawTag(m, solid) + " " + drawTag(m, tilemap.Start); got != tt.want+" #..... ......" || legend.Version() != 2 {
				t.Errorf("solid and start are %q, want %q, by\n%s", got, tt.want, testkit.Must(os.ReadFile(s.LegendFile))(t))
			}
		})
	}
}

func TestTheFirstReleasesClickOnTheSeaLeavesThePier(t *testing.T) {
	s, _ := serve(t, map[string]string{"harbour.tmx": harbour})
	p := project{Set: ownID, Solid: map[string]bool{"Ground/t:0": true}}
	o := testkit.Must(s.open(t.Context(), opening{project: p}))(t)
	p.Names = o.Names
	if v := testkit.Must(s.judge(t.Context(), question{Project: p, Map: o.Examples[0], Rule: o.Rule}))(t); len(v.Path) != 4 {
		t.Errorf("along a pier of 4 cells, the verdict is %s", v.Words)
	}
}

func TestSavingKeepsWhatElseTheLegendHas(t *testing.T) {
	const given = `{"mine": {"a": 1}, "solid": ["#"], "jump": {"height": 0}, "Mirror": {"<": ">"}}`
	s, _ := serve(t, map[string]string{"a.txt": "#<>\n", "legend.json": given})
	p := project{Set: ownID, Grid: tilemap.Square8, Legend: api.LegendChanges{}.WithSetting("view", "side")}
	testkit.Must(s.saveLegend(t.Context(), p))(t)
	text := testkit.Must(os.ReadFile(s.LegendFile))(t)
	l := testkit.Must(tilemap.ParseLegend("", text))(t)
	got := fmt.Sprintln(l.Has("#", tilemap.Solid), l.CanJump(), l.Mirrored("<"), l.View(), l.Grid(), strings.Contains(string(text), `"mine"`))
	if got != "true false > side square8 true\n" {
		t.Errorf("got %s from\n%s", got, text)
	}
}

func TestOpenedFilesAreSorted(t *testing.T) {
	const level = `{"type":"map","orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,
		"tilesets":[{"firstgid":1,"source":"set.json"}],"layers":[{"type":"tilelayer","name":"l","width":1,"height":1,"data":[1]}]}`
	all := map[string]string{
		"a.txt": "#.\n..\n", "README.txt": "Levels\n", "ideas.txt": "these are some words\nto read\n", "package.json": `{"name":"x"}`,
		"level.json": level, "set.json": `{"name":"t","tilewidth":8,"tileheight":8,"tilecount":1,"columns":0,"tiles":[{"id":0}]}`,
		"legend.json": `{"tiles":{"#":["solid"]}}`, "other.json": `{"tiles":{}}`,
		"cut.json": `{"tiles":{"#":[`, "slip.json": `{"tiles":{},"gird":"x"}`,
	}
	s := testkit.Must(New(Options{}))(t)
	for names, want := range map[string]string{
		"a.txt README.txt ideas.txt package.json": "[a.txt] [passed over: README.txt, ideas.txt, package.json",
		"level.json set.json a.txt":               "[level.json] [passed over: a.txt",
		"a.txt cut.json":                          "cut.json:1: ",
		"a.txt slip.json":                         `slip.json:1: a legend has no "gird"`,
		"a.txt legend.json other.json":            "there are several legends: legend.json, other.json",
		"README.txt legend.json":                  "none of these files is a map",
	} {
		files := map[string][]byte{}
		for name := range strings.FieldsSeq(names) {
			files[name] = []byte(all[name])
		}
		id, err := s.upload(t.Context(), files)
		got := fmt.Sprint(err)
		if err == nil {
			o := testkit.Must(s.open(t.Context(), opening{project: project{Set: id}}))(t)
			got = fmt.Sprint([]string{o.Examples[0].Name}, o.Notes, len(o.Examples))
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", names, got, want)
		}
	}
}

func TestAHomeIsTheSameHoweverItIsSpelt(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	testkit.Must(0, os.Mkdir("lv", 0o700))(t)
	for _, path := range []string{"lv/", "./lv", "lv/../lv", filepath.Join(dir, "lv")} {
		if homeOf([]string{path}) != homeOf([]string{"lv"}) {
			t.Errorf("%s has another home than lv", path)
		}
	}
	if homeOf([]string{"a", "b"}) != homeOf([]string{"b", "a"}) || homeOf([]string{"a"}) == homeOf([]string{"b"}) {
		t.Error("a home depends on the order of its paths, or not on which they are")
	}
}

func TestNoExportBecomesAnExample(t *testing.T) {
	s, dir := serve(t, map[string]string{"harbour.tmx": harbour})
	o := testkit.Must(s.open(t.Context(), opening{project: project{Set: ownID}}))(t)
	for _, name := range []string{"harbour.tmx", "harbour.tmx, painted", "painted 2", "map", "", "map-0007", rerolledMap} {
		g := o.Examples[0]
		g.Name = name
		d := testkit.Must(s.export(t.Context(), exporting{order: order{Project: project{Set: ownID, Names: o.Names}, Map: &g}}))(t)
		for _, file := range []string{d.Name, strings.Replace(d.Name, ".tmx", " (1).tmx", 1)} {
			testkit.Must(0, os.WriteFile(filepath.Join(dir, file), d.Data, 0o600))(t)
		}
	}
	testkit.Must(0, os.WriteFile(filepath.Join(dir, "map.tmx"), []byte(harbour), 0o600))(t)
	o = testkit.Must(s.open(t.Context(), opening{project: project{Set: ownID}}))(t)
	if len(o.Examples) != 2 || len(o.LeftOut) != 12 {
		t.Errorf("there are %d examples, and these are left out: %q", len(o.Examples), o.LeftOut)
	}
}

func TestKeptMapsFollowTheLegendAndRenames(t *testing.T) {
	s, dir := serve(t, map[string]string{"harbour.tmx": harbour, "legend.json": `{"version":2,"tiles":{"Over/t:1":["solid"]}}`})
	o := testkit.Must(s.open(t.Context(), opening{project: project{Set: ownID}}))(t)
	kept := o.Examples[0]
	kept.Name = "map-0001"
	kept.Tiles[1] = kept.Tiles[5]
	renamed := strings.NewReplacer(`"Over"`, `"Planks"`, `name="t"`, `name="shore"`, `"Folk"`, `"People"`).Replace(harbour)
	testkit.Must(0, os.WriteFile(filepath.Join(dir, "harbour.tmx"), []byte(renamed), 0o600))(t)

	changes := api.LegendChanges{}.With("objects", map[string][]string{"crab": {"goal"}, "exit": {}})
	in := luggage{project{Set: ownID, Names: o.Names, Legend: changes}, []grid{kept}, map[string]float64{"Ground/t:2": 2}}
	c := testkit.Must(s.carry(t.Context(), in))(t)
	_, m, err := s.ask(question{Project: project{Set: ownID, Names: c.Names, Legend: c.Legend}, Map: c.Maps[0]})
	testkit.Must(0, err)(t)
	got := fmt.Sprint(drawTag(m, tilemap.Solid), ", ", drawTag(m, tilemap.Goal), ", ", m.Objects()[0].Layer, c.Weights, len(c.Notes))
	if got != "#.##.. ......, ...... .....#, Peoplemap[Ground/shore:2:2] 4" {
		t.Errorf("got %s, with the notes %q", got, c.Notes)
	}
}

// What is placed must mean the same when the map and the legend are read from their files.
func TestWhatIsPlacedSurvivesItsFile(t *testing.T) {
	for name, text := range map[string]string{
		"a.txt": "......\n#.....\n", "a.csv": "1,1,1,1,1,1\n2,1,1,1,1,1\n", "a.tmx": harbour, "a.ldtk": "",
	} {
		t.Run(name, func(t *testing.T) {
			if text == "" {
				text = string(testkit.Must(mapfile.Encode(name, testkit.Maps(t, testkit.Data(t, "ldtk/Entities.ldtk"), nil)[0]))(t))
			}
			s, dir := serve(t, map[string]string{name: text})
			b := testkit.Must(s.bench(project{Set: ownID}))(t)
			q := question{Project: project{Set: ownID, Names: b.spec.Names}, Map: testkit.Must(b.gridOf(b.maps[0]))(t)}
			wanted := []string{"", "start", "start", "exit", "key:red", "lock:red"}
			for x := 1; x < len(wanted); x++ {
				q.At = tilemap.Cell{X: x, Y: 1}
				p := testkit.Must(s.place(t.Context(), placing{q, wanted[x]}))(t)
				q.Map, q.Project.Names, q.Project.Legend = p.Map, p.Names, p.Legend
			}
			file := testkit.Must(s.export(t.Context(), exporting{order: order{Project: q.Project, Map: &q.Map}}))(t)
			testkit.Must(s.saveLegend(t.Context(), q.Project))(t)
			read := mapfile.Options{Legend: testkit.Must(mapfile.ReadLegend(s.LegendFile))(t)}
			m := testkit.Must(read.Parse(filepath.Join(dir, file.Name), file.Data))(t)
			for x := 2; x < len(wanted); x++ {
				if got := m.Find(wanted[x]); !slices.Equal(got, []tilemap.Cell{{X: x, Y: 1}}) {
					t.Errorf("%s is at %v, and was placed at %d,1", wanted[x], got, x)
				}
			}
		})
	}
}

// A countdown is a context that ends once it has been asked some number of times.
type countdown struct {
	context.Context
	left *atomic.Int64
}

func (c countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestWorkThatWasStoppedLeavesNoTrace(t *testing.T) {
	for _, set := range []string{"dungeon", "keep", "village"} {
		o := order{Project: project{Set: set}, Width: 30, Height: 22, Rule: "walk", Seed: 5}
		ask := func(s *Server) string {
			return string(testkit.Must(json.Marshal(testkit.Must(s.generate(t.Context(), o))(t)))(t))
		}
		want := ask(testkit.Must(New(Options{}))(t))
		s := testkit.Must(New(Options{}))(t)
		for steps := int64(0); ; steps += 1 + steps/4 {
			ctx := countdown{t.Context(), new(atomic.Int64)}
			ctx.left.Store(steps)
			if _, err := s.generate(ctx, o); err == nil {
				break
			}
		}
		if ask(s) != want {
			t.Errorf("%s: after it has been stopped at many points, the same order gives another map", set)
		}
	}
}

func TestOddsAreMultipliedByTheWeights(t *testing.T) {
	s := testkit.Must(New(Options{}))(t)
	q := question{Project: project{Set: "dungeon"}, At: tilemap.Cell{X: 5, Y: 3}}
	q.Map = testkit.Must(s.open(t.Context(), opening{project: q.Project}))(t).Examples[0]
	ratio := func() float64 {
		chances := map[string]float64{}
		for _, r := range testkit.Must(s.explain(t.Context(), q))(t).Rivals {
			chances[r.Tile] = r.Chance
		}
		return chances["#"] / chances["."]
	}
	plain := ratio()
	q.Weights = map[string]float64{"#": 4, ".": 0.5, "gone": 2}
	if factor := ratio() / plain; !(math.Abs(factor-8) < 1e-9) {
		t.Errorf("with weights of 4 and 0.5, the odds of the one against the other grow %v times", factor)
	}
}
