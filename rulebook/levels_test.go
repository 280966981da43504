package rulebook_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/cli"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

func worldOf(t *testing.T, examples []*tilemap.Map, r generate.Request, columns, rows int) *tilemap.World {
	t.Helper()
	model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
	book := testkit.Must(rulebook.Default(t.Context(), examples...))(t)
	world := testkit.Must(book.Levels(t.Context(), model, r, rulebook.LevelsOptions{Columns: columns, Rows: rows, Name: "Part"}))(t)
	if len(world.Levels) != columns*rows {
		t.Fatalf("the world has %d levels", len(world.Levels))
	}
	return world
}

func savedWorld(t *testing.T, name string, world *tilemap.World) string {
	t.Helper()
	return testkit.Saved(t, name, func(o mapfile.EncodeOptions, path string) ([]byte, error) {
		return o.EncodeWorld(t.Context(), path, world)
	})
}

// A stitched is the cells of all a world's levels, by their places in it.
type stitched struct {
	grid  tilemap.Grid
	tile  map[tilemap.Cell]string
	level map[tilemap.Cell]int
}

func stitch(world *tilemap.World) stitched {
	s := stitched{world.Levels[0].Map.Grid(), map[tilemap.Cell]string{}, map[tilemap.Cell]int{}}
	for i, l := range world.Levels {
		for _, c := range testkit.Cells(l.Map) {
			at := tilemap.Cell{X: l.At.X + c.X, Y: l.At.Y + c.Y}
			s.tile[at] = l.Map.At(c)
			s.level[at] = i
		}
	}
	return s
}

func (s stitched) find(tiles string) (cells []tilemap.Cell) {
	for c, tile := range s.tile {
		if strings.Contains(tiles, tile) {
			cells = append(cells, c)
		}
	}
	return cells
}

// flood returns the cells that a player gets to, past all but some tiles. A v is a ledge, which is crossed downwards.
func (s stitched) flood(from tilemap.Cell, closed string) map[tilemap.Cell]bool {
	seen := map[tilemap.Cell]bool{from: true}
	for queue := []tilemap.Cell{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range s.grid.Neighbors(queue[0]) {
			onLedge := s.tile[next] == "v" || s.tile[queue[0]] == "v"
			if !seen[next] && !strings.Contains(closed, s.tile[next]) && (!onLedge || next.Y > queue[0].Y) {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return seen
}

func TestAWorldsKeysLieInOtherLevelsThanItsLocks(t *testing.T) {
	examples := testkit.Must(builtin.Maps("keep"))(t)
	for seed := range uint64(testkit.Sweep(1, 15)) {
		s := stitch(worldOf(t, examples, generate.Request{Seed: seed}, 3, 3))
		if len(s.find("S")) != 1 || len(s.find("G")) != 1 || len(s.find("RD")) == 0 || s.find("<>") != nil {
			t.Fatalf("seed %d: the starts are %v, the goals %v and the locks %v", seed, s.find("S"), s.find("G"), s.find("RD"))
		}
		start, closed := s.find("S")[0], "#~RD"
		for range 2 { // each round takes the keys that are in reach; there is at most one of each kind
			for key, lock := range map[string]string{"r": "R", "k": "D"} {
				if keys := s.find(key); keys != nil && s.flood(start, closed)[keys[0]] {
					closed = strings.ReplaceAll(closed, lock, "")
				}
			}
		}
		reached := s.flood(start, closed)
		entered := map[int]bool{}
		for c := range reached {
			entered[s.level[c]] = true
		}
		if len(entered) != 9 || slices.ContainsFunc(s.find("G$"), func(c tilemap.Cell) bool { return !reached[c] }) {
			t.Fatalf("seed %d: the player enters %d levels, or misses the goal or some gold", seed, len(entered))
		}
		for key, lock := range map[string]string{"r": "R", "k": "D"} {
			for _, at := range s.find(lock) {
				without := len(s.flood(start, "#~"+lock)) + len(s.find(lock))
				if keys := s.find(key); len(keys) != 1 || s.level[keys[0]] == s.level[at] || without >= len(reached) {
					t.Errorf("seed %d: the lock at %v has its keys at %v, or guards nothing", seed, at, keys)
				}
			}
		}
	}
}

func TestAWorldsExitsMatchCellForCell(t *testing.T) {
	for set, closed := range map[string]string{"dungeon": "#~", "island": "~A"} {
		examples := testkit.Must(builtin.Maps(set))(t)
		for seed := range uint64(testkit.Sweep(2, 15)) {
			world := worldOf(t, examples, generate.Request{Width: 24, Height: 18, Seed: seed}, 3, 2)
			s := stitch(world)
			door := slices.IndexFunc(testkit.Cells(world.Levels[0].Map), func(c tilemap.Cell) bool {
				return (c.X == 23 || c.Y == 17) && !strings.Contains(closed, s.tile[c])
			})
			entered := map[int]bool{}
			for c := range s.flood(tilemap.Cell{X: door % 24, Y: door / 24}, closed) {
				entered[s.level[c]] = true
				if c.X == 0 || c.Y == 0 || c.X == 71 || c.Y == 35 {
					t.Errorf("%s, seed %d: the world is open at %v", set, seed, c)
				}
			}
			if len(entered) != 6 {
				t.Errorf("%s, seed %d: %d levels are joined", set, seed, len(entered))
			}
		}
	}
}

// warpExamples returns the villages, whose gates have other properties, and another line in its legend.
func warpExamples(t *testing.T, property, legend string) []*tilemap.Map {
	t.Helper()
	dir := filepath.Join(testkit.Root(), "examples", "village")
	text := string(testkit.Must(os.ReadFile(filepath.Join(dir, "legend.json")))(t))
	o := mapfile.Options{Open: os.ReadFile}
	o.Legend = testkit.Must(tilemap.ParseLegend("legend.json", []byte(strings.Replace(text, `"gate": ["exit"]`, legend, 1))))(t)
	var examples []*tilemap.Map
	for _, file := range testkit.Must(filepath.Glob(dir + "/*.tmx"))(t) {
		data := regexp.MustCompile(`<property name="map" .*?/>`).ReplaceAll(testkit.Must(os.ReadFile(file))(t), []byte(property))
		examples = append(examples, testkit.Must(o.Parse(file, data))(t))
	}
	return examples
}

func TestWarpsPointAtEachOther(t *testing.T) {
	testkit.Long(t)
	for _, tt := range []struct {
		property, legend string
		format           string // of the values of all a gate's properties
	}{
		{`<property name="map" value="thornby.tmx"/>`, `"gate": ["exit"]`, "%s.tmx"},
		{
			`<property name="a" value="thornby"/><property name="b" type="int" value="1"/><property name="c" type="int" value="1"/>`,
			`"gate": ["exit", "teleport:{a},{b},{c}"]`, "%s%d%d",
		},
		{`<property name="do" value="go 1 to thornby.tmx,1,1,1"/>`, `"gate[do=* to {m}.tmx,{x},{y},*]": ["exit", "teleport:{m},{x},{y}"]`,
			"go 1 to %s.tmx,%d,%d,1"},
	} {
		examples := warpExamples(t, tt.property, tt.legend)
		path := savedWorld(t, "a.world", worldOf(t, examples, generate.Request{Seed: 1}, 2, 1))
		world := testkit.Must(mapfile.Options{Legend: examples[0].Legend()}.ReadWorld(t.Context(), path))(t)
		for i, l := range world.Levels {
			gates := slices.DeleteFunc(slices.Clone(l.Map.Objects()), func(o tilemap.Object) bool { return o.Class != "gate" })
			if len(gates) != 1 || gates[0].At.X != (1-i)*39 {
				t.Fatalf("%s has the gates %v", l.Name, gates)
			}
			got := ""
			for _, p := range gates[0].Properties {
				got += p.Value
			}
			parts := []any{world.Levels[1-i].Name, 1 + i*37, gates[0].At.Y} // one step inside the other gate
			if want := fmt.Sprintf(tt.format, parts[:strings.Count(tt.format, "%")]...); got != want {
				t.Errorf("the gate of %s has %q, want %q", l.Name, got, want)
			}
		}
	}
}

func TestABadWorldIsRefused(t *testing.T) {
	for _, tt := range []struct {
		set, rule     string
		columns, rows int
		r             generate.Request
		want          string
	}{
		{"island", "walk", 1, 2, generate.Request{Width: 20, Height: 15}, "use an even height, such as 16"},
		{"arena", "chase", 2, 2, generate.Request{}, "no chase"},
		{"keep", "walk", 1, 1, generate.Request{}, "cannot have 1x1 levels"},
		{"keep", "walk", 99, 99, generate.Request{}, "from 2 to 1024"},
		{"keep", "walk", 2, 1, generate.Request{Wrap: "x"}, "take no pins"},
	} {
		model := testkit.Must(generate.Learn(t.Context(), testkit.Must(builtin.Maps(tt.set))(t), generate.LearnOptions{}))(t)
		book := testkit.Must(rulebook.Named(tt.rule))(t)
		_, err := book.Levels(t.Context(), model, tt.r, rulebook.LevelsOptions{Columns: tt.columns, Rows: tt.rows})
		if !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want %q", err, tt.want)
		}
	}
}

func TestTiledDrawsAWorldAsRenderDoes(t *testing.T) {
	testkit.Long(t)
	legend := tilemap.NewLegend(map[string][]string{"Walls/*": {"solid"}})
	examples := testkit.Maps(t, filepath.Join(testkit.Root(), "examples", "tiled"), legend)
	path := savedWorld(t, "a.world", worldOf(t, examples, generate.Request{Width: 24, Height: 18, Seed: 1}, 3, 2))
	theirs := testkit.Must(png.Decode(bytes.NewReader(testkit.Tiled(t, "tmxrasterizer", "a.png", path))))(t)
	size := theirs.Bounds().Size()
	picture := filepath.Join(t.TempDir(), "ours.png")
	cli.Run(t.Context(), []string{"render", path, "--cell", strconv.Itoa(size.X / 72), "--out", picture}, nil, io.Discard, os.Stderr)
	ours := testkit.Must(png.Decode(bytes.NewReader(testkit.Must(os.ReadFile(picture))(t))))(t)
	margin := ours.Bounds().Size().Sub(size).Div(2)
	differing := 0
	for i := range size.X * size.Y {
		at := image.Pt(i%size.X, i/size.X)
		if color.RGBAModel.Convert(theirs.At(at.X, at.Y)) != color.RGBAModel.Convert(ours.At(at.X+margin.X, at.Y+margin.Y)) {
			differing++
		}
	}
	if cell := size.X / 72; size.Y != 36*cell || differing > 4*cell*cell { // each marks the start and the goal in its own way
		t.Errorf("Tiled's picture is %v, and ours differs in %d pixels", size, differing)
	}
}

func TestAnLDtkWorldHasItsNeighbours(t *testing.T) {
	testkit.Long(t)
	file := testkit.Data(t, "ldtk/Typical_TopDown_example.ldtk")
	o := mapfile.Options{Legend: testkit.GameLegend(t, "ldtk-topdown")}
	text := strings.Replace(string(testkit.Must(os.ReadFile(file))(t)), `"flags": [`, `"flags": ["ExportPreCsvIntGridFormat",`, 1)
	text = strings.Replace(text, `Format",]`, `Format"]`, 1) // npm's loader needs that flag
	var examples []*tilemap.Map
	for _, m := range testkit.Maps(t, file, nil) {
		examples = append(examples, testkit.Must(o.Parse(m.Origin().File, []byte(text)))(t))
	}
	world := worldOf(t, examples, generate.Request{Seed: 1}, 4, 1)
	path := savedWorld(t, "a.ldtk", world)

	var loaded []struct {
		Name                          string
		X, Y, Width, Height, Entities int
	}
	var project struct {
		Levels []struct {
			Iid        string
			Neighbours []struct{ LevelIid, Dir string } `json:"__neighbours"`
		}
	}
	printed := testkit.Node(t, path, "bench", "ldtk", "load_ldtk.js", "levels")
	if err := errors.Join(json.Unmarshal([]byte(printed), &loaded), json.Unmarshal(testkit.Must(os.ReadFile(path))(t), &project)); err != nil {
		t.Fatal(err)
	}
	for i, l := range world.Levels {
		var want []struct{ LevelIid, Dir string }
		for j, other := range project.Levels {
			if dir := map[int]string{-1: "w", 1: "e"}[j-i]; dir != "" {
				want = append(want, struct{ LevelIid, Dir string }{other.Iid, dir})
			}
		}
		got := loaded[i]
		asMade := got.Name == l.Name && got.X == i*got.Width && got.Entities == len(l.Map.Objects())
		if !asMade || !slices.Equal(project.Levels[i].Neighbours, want) {
			t.Errorf("%s: the loader finds %+v, and the neighbours are %v", l.Name, got, project.Levels[i].Neighbours)
		}
	}
	report := testkit.Must(playable.WalkWorld(t.Context(), testkit.Must(o.ReadWorld(t.Context(), path))(t), playable.WalkOptions{}))(t)
	if !report.Playable || len(report.Order) < 2 {
		t.Errorf("as it is read again, its order is %v: %v", report.Order, report.Problems)
	}
}

func TestRealGamesMakeWorldsWhoseWarpsLeadBack(t *testing.T) {
	testkit.Long(t)
	for path, legend := range map[string]string{"games/tuxemon/maps": "tuxemon", "games/manaworld/maps/011-1.tmx": "manaworld"} {
		o := mapfile.Options{Legend: testkit.GameLegend(t, legend)}
		made := worldOf(t, testkit.Maps(t, testkit.Data(t, path), o.Legend), generate.Request{Seed: 1}, 2, 1)
		world := testkit.Must(o.ReadWorld(t.Context(), savedWorld(t, "a.world", made)))(t)
		for i, l := range world.Levels {
			leadsOn := func(tag string) bool { return strings.HasPrefix(tag, "teleport:"+world.Levels[1-i].Name) }
			if !slices.ContainsFunc(l.Map.Objects(), func(o tilemap.Object) bool { return slices.ContainsFunc(o.Tags, leadsOn) }) {
				t.Errorf("%s: no warp of %s leads to the other level", path, l.Name)
			}
		}
		if report := testkit.Must(playable.WalkWorld(t.Context(), world, playable.WalkOptions{NoTraps: true}))(t); !report.Playable {
			t.Errorf("%s: %v", path, report.Problems)
		}
	}
}

// Levels of 6x6 seldom have room to wall a lock in. A plain flood says whether there is a way round it.
func TestAWorldWarnsOfALockThatGuardsNothing(t *testing.T) {
	examples := testkit.Must(builtin.Maps("keep"))(t)
	warned := map[bool]bool{}
	for seed, side := range []int{0, 6, 6, 6, 6} {
		r := generate.Request{Seed: uint64(seed), Width: side, Height: side}
		world := worldOf(t, examples, r, 2, 1)
		s := stitch(world)
		reached := s.flood(s.find("S")[0], "#~RD")
		needless := !slices.ContainsFunc(s.find("G$"), func(c tilemap.Cell) bool { return !reached[c] })
		warns := strings.Contains(fmt.Sprint(world.Levels[0].Map.Origin().Warnings), "does not matter")
		if warns != needless {
			t.Errorf("width %d: there is a way round the lock: %t; a warning says so: %t", r.Width, needless, warns)
		}
		warned[warns] = true
	}
	if len(warned) < 2 {
		t.Errorf("the worlds do not differ in their warnings, so the test shows little: %v", warned)
	}
}

// The example has water round its walls, and no way up or down. No level may be made of that water.
func TestADungeonsWorldIsNotPlayedOutsideItsWalls(t *testing.T) {
	examples := testkit.Maps(t, testkit.Data(t, "ldtk/Typical_TopDown_example.ldtk"), testkit.GameLegend(t, "ldtk-topdown"))
	for _, l := range worldOf(t, examples, generate.Request{Seed: 1}, 3, 2).Levels {
		if solid := 100 * len(l.Map.Find(tilemap.Solid)) / len(l.Map.Tiles()); solid < 40 {
			t.Errorf("%d%% of %s is solid", solid, l.Name)
		}
	}
}
