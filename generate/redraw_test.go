package generate_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

func cellsBetween(x0, y0, x1, y1 int) (cells []tilemap.Cell) {
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			cells = append(cells, tilemap.Cell{X: x, Y: y})
		}
	}
	return cells
}

// withTiles returns a copy of a map with a tile in some cells. It need not be one of the map's.
func withTiles(t *testing.T, m *tilemap.Map, name string, cells ...tilemap.Cell) *tilemap.Map {
	spec := m.Spec()
	spec.Tiles = slices.Clone(spec.Tiles)
	if !slices.Contains(spec.Names, name) {
		spec.Names = append(slices.Clip(spec.Names), name)
	}
	for _, c := range cells {
		spec.Tiles[c.Y*spec.Width+c.X] = tilemap.Tile(slices.Index(spec.Names, name))
	}
	return testkit.Must(tilemap.New(spec))(t)
}

// checkKept fails unless a map has all that an old one has outside some cells. It returns how many tiles differ.
func checkKept(t *testing.T, old, m *tilemap.Map, free []tilemap.Cell) (changed int) {
	t.Helper()
	for _, c := range testkit.Cells(old) {
		if old.At(c) == m.At(c) {
			continue
		}
		changed++
		if !slices.Contains(free, c) {
			t.Fatalf("cell %v was %q and is %q", c, old.At(c), m.At(c))
		}
	}
	ids := map[string]tilemap.Object{}
	for _, o := range m.Objects() {
		if _, twice := ids[o.ID]; twice {
			t.Fatalf("two objects have the ID %q", o.ID)
		}
		ids[o.ID] = o
	}
	for _, o := range old.Objects() {
		isKept := func(c tilemap.Cell) bool { return !slices.Contains(free, c) }
		mustStay := slices.ContainsFunc(o.Cells, isKept) && !slices.Equal(o.Tags, []string{tilemap.Solid})
		if now := ids[o.ID]; mustStay && (now.Class != o.Class || !slices.Equal(now.Cells, o.Cells)) {
			t.Fatalf("the %s %q at %v is now %+v", o.Class, o.ID, o.At, now)
		}
	}
	return changed
}

func TestARedrawnLDtkLevelHasOnlyUUIDs(t *testing.T) {
	examples := testkit.Maps(t, testkit.Data(t, "ldtk/Typical_TopDown_example.ldtk"), testkit.GameLegend(t, "ldtk-topdown"))
	m := testkit.Must(learn(t, examples...).Redraw(t.Context(), generate.Request{Seed: 1}, examples[0], testkit.Cells(examples[0])))(t)
	data := testkit.Must(mapfile.Encode(filepath.Join(t.TempDir(), "a.ldtk"), m))(t)
	if number := regexp.MustCompile(`"iid": ?"\d*"`).Find(data); number != nil || len(m.Objects()) == 0 {
		t.Errorf("the level has %d objects, and %s", len(m.Objects()), number)
	}
}

func TestRedrawChangesOnlyItsCells(t *testing.T) {
	for _, set := range []string{"village", "dungeon", "meadow", "island"} {
		t.Run(set, func(t *testing.T) {
			examples := testkit.Must(builtin.Maps(set))(t)
			model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
			book := testkit.Must(rulebook.Default(t.Context(), examples...))(t)
			old := examples[0]
			changed, tries := 0, testkit.Sweep(6, 40)
			for seed := range uint64(tries) {
				random := rng.New(seed, "cells", 0)
				x, y := random.Intn(old.Width()-12), random.Intn(old.Height()-11)
				free := slices.DeleteFunc(cellsBetween(x, y, x+12, y+11), func(tilemap.Cell) bool { return random.Intn(40) == 0 })
				r := book.Order(t.Context(), model, generate.Request{Seed: seed}, rulebook.OrderOptions{})
				m := testkit.Must(model.Redraw(t.Context(), r, old, free))(t)
				changed += checkKept(t, old, m, free)
				if j := testkit.Must(book.Judge(t.Context(), m))(t); !j.Playable {
					t.Errorf("seed %d: %s", seed, j.Problems[0].Cause)
				}
				found := layerSeam(m, examples...)
				if set != "village" {
					found = seam(m, 2, examples...)
				}
				if found != "" {
					t.Errorf("seed %d: there is a seam %s", seed, found)
				}
				for _, tag := range []string{tilemap.Start, tilemap.Goal, tilemap.Exit} {
					if len(m.Find(tag)) != len(old.Find(tag)) {
						t.Errorf("seed %d: the %s is at %v, and was at %v", seed, tag, m.Find(tag), old.Find(tag))
					}
				}
				if again := testkit.Must(model.Redraw(t.Context(), r, old, free))(t); !slices.Equal(again.Tiles(), m.Tiles()) {
					t.Errorf("seed %d gives two maps", seed)
				}
			}
			if changed < 8*tries {
				t.Errorf("%d redraws of 156 cells changed only %d", tries, changed)
			}
		})
	}
}

func TestRedrawPutsUpWithWhatWasPainted(t *testing.T) {
	examples := testkit.Must(builtin.Maps("dungeon"))(t)
	model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
	walk := playable.Walk(playable.WalkOptions{})
	plain := testkit.Must(model.Generate(t.Context(), generate.Request{Width: 44, Height: 30, Rules: []tilemap.Rule{walk}}))(t)
	start := plain.Find(tilemap.Start)[0]
	x := map[bool]int{true: 28, false: 2}[start.X < 22] // the far side from the start
	part := cellsBetween(x, 10, x+12, 22)
	inside := tilemap.Cell{X: x + 6, Y: 16}
	isInside := func(c tilemap.Cell) bool { return c == inside }
	ring := slices.DeleteFunc(cellsBetween(start.X-1, start.Y-1, start.X+1, start.Y+1), func(c tilemap.Cell) bool { return c == start })
	for name, tt := range map[string]struct {
		old      *tilemap.Map
		free     []tilemap.Cell
		playable bool
	}{
		"a seam far away":           {withTiles(t, plain, "~", cellsBetween(20, 0, 23, 0)...), part, true},
		"a seam just outside":       {withTiles(t, plain, "~", cellsBetween(x+2, 8, x+5, 8)...), part, true},
		"a seam, from the border":   {withTiles(t, plain, "~", cellsBetween(20, 0, 23, 0)...), cellsBetween(0, 20, 43, 29), true},
		"a new tile far away":       {withTiles(t, plain, "?", tilemap.Cell{X: 21}), part, true},
		"a new tile that is locked": {withTiles(t, plain, "?", inside), slices.DeleteFunc(slices.Clone(part), isInside), true},
		"a start that is walled in": {withTiles(t, plain, "#", ring...), part, false},
		"walls that may go":         {withTiles(t, plain, "#", ring...), cellsBetween(start.X-1, start.Y-1, start.X+1, start.Y+1), true},
	} {
		t.Run(name, func(t *testing.T) {
			m := testkit.Must(model.Redraw(t.Context(), generate.Request{Rules: []tilemap.Rule{walk}}, tt.old, tt.free))(t)
			changed := checkKept(t, tt.old, m, tt.free)
			if v := testkit.Must(walk(t.Context(), m))(t); v.Playable != tt.playable || changed == 0 {
				t.Errorf("%d cells changed, and playable is %t:\n%s", changed, v.Playable, testkit.Rows(t, m))
			}
		})
	}

	locked := []tilemap.Cell{inside, {X: inside.X + 1, Y: inside.Y}}
	free := slices.DeleteFunc(part, func(c tilemap.Cell) bool { return slices.Contains(locked, c) })
	_, err := model.Redraw(t.Context(), generate.Request{}, withTiles(t, plain, "$", locked...), free)
	no, ok := errors.AsType[*tilemap.ImpossibleError](err)
	if !ok || !slices.Equal(no.Cells, locked) || !strings.Contains(no.Cause, fmt.Sprint(inside)) {
		t.Errorf("with a seam in the midst of the cells, at %v, the error is %v", inside, err)
	}
}

func TestRedrawCountsTheWholeMap(t *testing.T) {
	examples := testkit.Must(builtin.Maps("village"))(t)
	model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
	r := generate.Request{Objects: []generate.ObjectBound{{Class: "slime", Min: 7, Max: 7}}}
	m := testkit.Must(model.Redraw(t.Context(), r, examples[0], cellsBetween(3, 3, 20, 26)))(t)
	if slimes := len(m.Find(tilemap.Moving)); slimes != 7 {
		t.Errorf("the map has %d slimes", slimes)
	}
	for _, cells := range [][]tilemap.Cell{nil, {{X: -1}}, {{X: 40}}} {
		if _, err := model.Redraw(t.Context(), generate.Request{}, m, cells); !errors.As(err, new(*tilemap.InputError)) {
			t.Errorf("for the cells %v the error is %v", cells, err)
		}
	}
}

// Tuxemon's walls are rectangles over the art, which a redraw has to cut and to lay again.
func TestRedrawKeepsCollisionWithItsArt(t *testing.T) {
	legend := testkit.Must(mapfile.ReadLegend("../testdata/legends/tuxemon.json"))(t)
	old := testkit.Maps(t, testkit.Data(t, "games/tuxemon/maps/spyder_route1.tmx"), legend)[0]
	model := testkit.Must(generate.Learn(t.Context(), []*tilemap.Map{old}, generate.LearnOptions{}))(t)
	solidity := func(m *tilemap.Map) map[string]bool {
		seen := map[string]bool{}
		solid := m.Find(tilemap.Solid)
		for _, c := range testkit.Cells(m) {
			seen[fmt.Sprint(m.At(c), " ", slices.Contains(solid, c))] = true
		}
		return seen
	}
	free := cellsBetween(8, 2, 30, 17)
	m := testkit.Must(model.Redraw(t.Context(), generate.Request{Seed: 1}, old, free))(t)
	if checkKept(t, old, m, free) == 0 {
		t.Error("nothing has changed")
	}
	inExample := solidity(old)
	for pair := range solidity(m) {
		if !inExample[pair] {
			t.Errorf("the example has no such tile and solidity: %s", pair)
		}
	}
}

// Grass, sand and trees are each drawn with a few tiles that come very often, so the rare tiles are mostly houses.
func TestRedrawKeepsATownBuiltUp(t *testing.T) {
	legend := testkit.Must(mapfile.ReadLegend("../testdata/legends/phaser-town.json"))(t)
	old := testkit.Maps(t, testkit.Data(t, "games/phaser/post-1/assets/tilemaps/tuxemon-town.json"), legend)[0]
	model := testkit.Must(generate.Learn(t.Context(), []*tilemap.Map{old}, generate.LearnOptions{}))(t)
	counts := map[string]int{}
	for _, c := range testkit.Cells(old) {
		counts[old.At(c)]++
	}
	free := cellsBetween(4, 12, 28, 34)
	built := func(m *tilemap.Map) int {
		return len(slices.DeleteFunc(slices.Clone(free), func(c tilemap.Cell) bool { return counts[m.At(c)] > 4 }))
	}
	const seeds = 6
	sum := 0
	for seed := range uint64(seeds) {
		m := testkit.Must(model.Redraw(t.Context(), generate.Request{Seed: seed}, old, free))(t)
		checkKept(t, old, m, free)
		sum += built(m)
	}
	t.Logf("%d cells were built on, and after a redraw %d are", built(old), sum/seeds)
	if 2*sum < seeds*built(old) {
		t.Error("that is under half")
	}
}

// In a map that is its own example, the patches that fit best are those that put the old tiles back.
func TestRedrawMakesAChangeThatCanBeSeen(t *testing.T) {
	legend := testkit.Must(mapfile.ReadLegend("../testdata/legends/phaser-town.json"))(t)
	old := testkit.Maps(t, testkit.Data(t, "games/phaser/post-1/assets/tilemaps/tuxemon-town.json"), legend)[0]
	model := testkit.Must(generate.Learn(t.Context(), []*tilemap.Map{old}, generate.LearnOptions{}))(t)
	free := cellsBetween(4, 4, 24, 24)
	const seeds = 6
	changed := 0
	for seed := range uint64(seeds) {
		m := testkit.Must(model.Redraw(t.Context(), generate.Request{Seed: seed}, old, free))(t)
		changed += checkKept(t, old, m, free)
	}
	t.Logf("a redraw changes %d of %d cells", changed/seeds, len(free))
	if changed/seeds < len(free)/6 {
		t.Error("that is under a sixth")
	}
}

// These levels are small and hard to finish, so mending can lead back to the old tiles. Their start and
// teleport are also drafted on cells that stay, and must be moved from there.
func TestRedrawDoesNotGiveTheOldTilesBack(t *testing.T) {
	examples := testkit.Maps(t, testkit.Data(t, "ldtk/WorldMap_GridVania_layout.ldtk"), testkit.GameLegend(t, "ldtk-gridvania"))
	model := learn(t, examples...)
	book := testkit.Must(rulebook.Named("platformer"))(t)
	old := examples[0]
	for seed := range uint64(testkit.Sweep(5, 16)) {
		random := rng.New(seed, "cells", 0)
		x, y := random.Intn(old.Width()-16), random.Intn(old.Height()-14)
		free := cellsBetween(x, y, x+15, y+13)
		r := book.Order(t.Context(), model, generate.Request{Seed: seed}, rulebook.OrderOptions{})
		m := testkit.Must(model.Redraw(t.Context(), r, old, free))(t)
		if checkKept(t, old, m, free) == 0 {
			t.Errorf("seed %d changes no tile", seed)
		}
	}
}
