package tiled

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

var objectID = regexp.MustCompile(`<object id="\d+"`)

// A project is a copy of some maps, in a folder whose name needs care.
type project struct {
	program, dir string
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) text(t *testing.T, name string) string {
	t.Helper()
	return string(testkit.Must(os.ReadFile(p.path(name)))(t))
}

func (p project) save(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(p.path(name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func (p project) read(t *testing.T, name string) *tilemap.Map {
	t.Helper()
	legend := testkit.Must(mapfile.ReadLegend(p.path("legend.json")))(t)
	return testkit.Must(mapfile.Options{Legend: legend}.Read(p.path(name)))(t)
}

// run returns what the command prints, whatever its verdict.
func (p project) run(t *testing.T, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), p.program, append(args, "--legend", "legend.json")...)
	cmd.Dir = p.dir
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%v: %v", args, err)
	}
	return out
}

func TestTheExtension(t *testing.T) {
	testkit.Long(t)
	testkit.Program(t, "tiled")
	program := testkit.Build(t, "cmd/quarry")
	for name, test := range map[string]func(*testing.T, project){
		"check":     testCheck,
		"new map":   testNewMap,
		"redraw":    testRedraw,
		"real maps": testRealMaps,
		"odd maps":  testOddMaps,
		"errors":    testErrors,
	} {
		t.Run(name, func(t *testing.T) {
			p := project{program, filepath.Join(t.TempDir(), "my 100% #1 gäme")}
			copyFolder(t, filepath.Join(testkit.Root(), "examples", "village"), p.dir)
			test(t, p)
			if left := testkit.Must(filepath.Glob(p.path(".*")))(t); len(left) > 0 {
				t.Errorf("%v are left behind", left)
			}
		})
	}
}

func sorted(cells []tilemap.Cell) string {
	cells = slices.Clone(cells)
	slices.SortFunc(cells, func(a, b tilemap.Cell) int { return strings.Compare(a.String(), b.String()) })
	return fmt.Sprint(slices.Compact(cells))
}

// The west gate is walled off in the editor, and the map is not saved.
func testCheck(t *testing.T, p project) {
	const rock = 15
	wall := []tilemap.Cell{{Y: 9}, {X: 1, Y: 9}, {X: 1, Y: 10}, {X: 1, Y: 11}, {X: 1, Y: 12}, {X: 1, Y: 13}, {Y: 13}}
	got := inTiled(t, p.program, p.path("millbrook.tmx"),
		step{"trigger", "QuarryCheck"},
		step{"paint", []any{"Things", rock, wall}},
		step{"trigger", "QuarryCheck"},
		step{"trigger", "Undo"},
		step{"write", p.path("walled.tmx")},
		step{"set", []any{"quarry_seed", 1}},
		step{"trigger", "QuarryNewMap"},
		step{"clickIssue", nil},
	)
	if filepath.Base(got[7].File) != "millbrook.tmx" || len(got[7].Selected) == 0 {
		t.Errorf("a click on an issue of another tab gives %+v", got[7])
	}
	if !strings.Contains(got[6].Said, "no example passes") {
		t.Errorf("a new map like the walled one: %s", got[6].Said)
	}
	if !strings.Contains(got[0].Said, "passes walk") || len(got[0].Selected) > 0 {
		t.Errorf("on the example: %+v", got[0])
	}
	var want struct{ Problems []tilemap.Problem }
	if err := json.Unmarshal(p.run(t, "check", "walled.tmx", "--rule", "walk", "--json"), &want); err != nil || len(want.Problems) == 0 {
		t.Fatalf("the command finds %v, %v", want, err)
	}
	var cells []tilemap.Cell
	for _, problem := range want.Problems {
		cells = append(cells, problem.Cells...)
		if !strings.Contains(got[2].Said, "warning: millbrook.tmx: "+problem.Cause) {
			t.Errorf("%q is not in %q", problem.Cause, got[2].Said)
		}
	}
	if sorted(got[2].Selected) != sorted(cells) || len(got[3].Selected) > 0 {
		t.Errorf("%v are selected, and %v after one undo; want %v, and none", got[2].Selected, got[3].Selected, cells)
	}
}

// contents lists a map's cells and objects.
func contents(m *tilemap.Map) (lines []string) {
	for _, c := range testkit.Cells(m) {
		lines = append(lines, fmt.Sprint(c, m.At(c)))
	}
	for _, o := range m.Objects() {
		lines = append(lines, fmt.Sprint(o.ID, o.Layer, o.Class, o.Name, o.Cells, o.Properties))
	}
	slices.Sort(lines)
	return lines
}

func testNewMap(t *testing.T, p project) {
	p.run(t, "generate", "millbrook.tmx", "--rule", "walk", "--seed", "5", "--out", "made")
	got := inTiled(t, p.program, p.path("millbrook.tmx"),
		step{"set", []any{"quarry_seed", 5}},
		step{"trigger", "QuarryNewMap"},
		step{"trigger", "Undo"},
		step{"trigger", "Redo"},
		step{"write", p.path("new.tmx")},
		step{"trigger", "QuarryCheck"},
		step{"select", []int{10, 5, 20, 20}},
		step{"trigger", "QuarryRedraw"},
		step{"trigger", "QuarryNewMap"},
		step{"addObject", "Objects"},
		step{"trigger", "Save"},
		step{"close", nil},
		step{"close", nil},
	)
	made, undone := got[1], got[2]
	if made.File != p.path("map-0001.tmx") || !made.Modified || undone.Modified {
		t.Errorf("the new map is %+v, and after one undo %+v", made, undone)
	}
	if written := testkit.Must(filepath.Glob(p.path("map-*")))(t); !slices.Equal(written, []string{p.path("map-0002.tmx")}) {
		t.Errorf("the first new map was discarded and the second saved, which leaves %v", written)
	}
	if !strings.Contains(got[5].Said, "passes walk") || strings.Contains(got[7].Said+got[8].Said, "error") {
		t.Errorf("going on from the new map gives %+v", got[5:])
	}
	wantOwnIDs(t, p.text(t, "map-0002.tmx"))
	if !slices.Equal(contents(p.read(t, "new.tmx")), contents(p.read(t, "made/map-0001.tmx"))) {
		t.Errorf("the new map is not the command's; the extension said %q", got[1].Said)
	}
	if !strings.Contains(got[1].Said, "fill in") {
		t.Errorf("the gates name another map, but the extension said %q", got[1].Said)
	}
}

// redraw redraws a rectangle, and checks what holds for any map. It returns the map before and after.
func redraw(t *testing.T, p project, name string, area image.Rectangle, first ...step) (before, after *tilemap.Map) {
	t.Helper()
	beside := func(file string) string { return filepath.Join(filepath.Dir(name), file) }
	got := inTiled(t, p.program, p.path(name), append(first,
		step{"set", []any{"quarry_seed", "3"}},
		step{"select", []int{area.Min.X, area.Min.Y, area.Dx(), area.Dy()}},
		step{"write", p.path(beside("before.tmx"))},
		step{"trigger", "QuarryRedraw"},
		step{"write", p.path(beside("after.tmx"))},
		step{"trigger", "Undo"},
		step{"write", p.path(beside("undone.tmx"))},
	)...)
	before = p.read(t, beside("before.tmx"))
	after = p.read(t, beside("after.tmx"))
	if said := got[len(first)+3].Said; strings.Contains(said, "error") || slices.Equal(contents(before), contents(after)) {
		t.Fatalf("%s was not redrawn: %s", name, said)
	}
	if !slices.Equal(contents(before), contents(p.read(t, beside("undone.tmx")))) {
		t.Errorf("one undo does not bring %s back", name)
	}
	return before, after
}

func checkOutside(t *testing.T, before, after *tilemap.Map, area image.Rectangle) {
	t.Helper()
	for _, c := range testkit.Cells(before) {
		if !image.Point(c).In(area) && before.At(c) != after.At(c) {
			t.Fatalf("%v is not selected, but went from %s to %s", c, before.At(c), after.At(c))
		}
	}
	for _, o := range before.Objects() {
		isSame := func(now tilemap.Object) bool { return now.ID == o.ID && slices.Equal(now.Cells, o.Cells) }
		if !image.Point(o.At).In(area) && !slices.ContainsFunc(after.Objects(), isSame) {
			t.Errorf("the object %s at %v is not selected, but is gone", o.ID, o.At)
		}
	}
}

func testRedraw(t *testing.T, p project) {
	area := image.Rect(14, 2, 38, 28)
	before, after := redraw(t, p, "millbrook.tmx", area, step{"setFile", []string{"quarry_examples", p.path("thornby.tmx")}})
	checkOutside(t, before, after, area)
	p.run(t, strings.Fields("reroll before.tmx thornby.tmx --map before.tmx --cells 14,2..37,27 --rule walk --seed 3 --out want.tmx")...)
	if !slices.Equal(contents(after), contents(p.read(t, "want.tmx"))) {
		t.Error("the redrawn map is not the command's")
	}

	inTiled(t, p.program, p.path("millbrook.tmx"),
		step{"select", []int{0, 0, 40, 30}},
		step{"trigger", "QuarryRedraw"},
		step{"addObject", "Objects"},
		step{"write", p.path("more.tmx")},
	)
	wantOwnIDs(t, p.text(t, "more.tmx"))
}

func wantOwnIDs(t *testing.T, text string) {
	t.Helper()
	ids := objectID.FindAllString(text, -1)
	slices.Sort(ids)
	if len(ids) < 2 || len(slices.Compact(slices.Clone(ids))) != len(ids) {
		t.Errorf("with one more object the ids are %v", ids)
	}
}

func testRealMaps(t *testing.T, p project) {
	for _, tt := range []struct {
		game, legend, name string
		area               image.Rectangle
	}{
		{"tuxemon", "tuxemon.json", "maps/spyder_route1.tmx", image.Rect(10, 4, 34, 18)},
		{"phaser", "phaser-town.json", "post-1/assets/tilemaps/tuxemon-town.json", image.Rect(4, 4, 36, 30)},
	} {
		p.dir = filepath.Join(t.TempDir(), tt.game)
		copyFolder(t, testkit.Data(t, "games/"+tt.game), p.dir)
		p.save(t, "legend.json", string(testkit.Must(os.ReadFile(filepath.Join(testkit.Root(), "testdata/legends", tt.legend)))(t)))
		before, after := redraw(t, p, tt.name, tt.area)
		checkOutside(t, before, after, tt.area)

		settings := []step{{"set", []any{"quarry_seed", 2}}, {"set", []any{"quarry_rules", "none"}}}
		inTiled(t, p.program, p.path(tt.name), append(settings, step{"trigger", "QuarryNewMap"}, step{"write", p.path("new.tmx")})...)
		p.run(t, "generate", tt.name, "--seed", "2", "--format", "tmx", "--out", "made")
		if !slices.Equal(contents(p.read(t, "new.tmx")), contents(p.read(t, "made/map-0001.tmx"))) {
			t.Errorf("the new map like %s is not the command's", tt.name)
		}
	}
}

func testOddMaps(t *testing.T, p project) {
	// The tileset is embedded, the other example has a layer that this one lacks, and the objects have a template.
	p.save(t, "slime.tx", `<template><object><properties><property name="cry" value="blop"/></properties></object></template>`)
	text := strings.ReplaceAll(p.text(t, "millbrook.tmx"), `type="slime"`, `template="slime.tx" type="slime"`)
	_, tileset, _ := strings.Cut(p.text(t, "village.tsx"), "<tileset")
	tileset = `<tileset firstgid="1"` + tileset
	p.save(t, "odd.tmx", strings.Replace(text, `<tileset firstgid="1" source="village.tsx"/>`, tileset, 1))
	p.save(t, "other.tmx", strings.Replace(p.text(t, "thornby.tmx"), `name="Roofs"`, `name="Thatch"`, 1))
	area := image.Rect(2, 1, 38, 29)
	before, after := redraw(t, p, "odd.tmx", area, step{"set", []string{"quarry_examples", "other.tmx"}})
	checkOutside(t, before, after, area)
	if saved := p.text(t, "after.tmx"); strings.Count(saved, "<tileset") != 1 || !strings.Contains(saved, `template="slime.tx"`) {
		t.Errorf("the tileset is doubled, or the template is lost:\n%s", saved)
	}

	newMap := step{"trigger", "QuarryNewMap"}
	inTiled(t, p.program, p.path("odd.tmx"), newMap, newMap, step{"write", p.path("new.tmx")})
	if saved := p.text(t, "new.tmx"); strings.Count(saved, "<tileset") != 1 || p.read(t, "new.tmx").Width() != before.Width() {
		t.Errorf("a new map with an embedded tileset is\n%s", saved)
	}

	// Tiled makes the map infinite and moves it up and left of 0,0.
	inTiled(t, p.program, p.path("millbrook.tmx"), step{"unbound", []int{-7, -5}}, step{"write", p.path("infinite.tmx")})
	area = image.Rect(14, 2, 38, 28)
	before, after = redraw(t, p, "infinite.tmx", area.Add(image.Pt(-7, -5)))
	checkOutside(t, before, after, area)
}

func testErrors(t *testing.T, p project) {
	p.save(t, "broken.json", "{\n\"tiles\": [\n")
	got := inTiled(t, p.program, p.path("millbrook.tmx"),
		step{"trigger", "QuarryRedraw"},
		step{"set", []string{"quarry_rules", "swim"}},
		step{"trigger", "QuarryCheck"},
		step{"set", []string{"quarry_rules", `{"rule": "walk", "length": "..3"}`}},
		step{"trigger", "QuarryCheck"},
		step{"set", []string{"quarry_legend", "broken.json"}},
		step{"trigger", "QuarryNewMap"},
	)
	got = append(got, inTiled(t, "", p.path("millbrook.tmx"), step{"trigger", "QuarryCheck"})...)
	for i, want := range map[int]string{0: "Select the cells", 2: `no rule "swim"`, 4: "fails walk", 6: "broken.json:", 7: "did not start"} {
		if !strings.Contains(got[i].Said, want) {
			t.Errorf("step %d: got %q, want %q", i, got[i].Said, want)
		}
	}
}
