package playable_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// The example's cells 2 to 5 are filled in for each mechanic.
const sixRooms = `
	####################
	#.....#......#.....#
	#.S...#..2...#..3..#
	#............#..4..#
	#.....#......#.....#
	###.######v#####5###
	#.....#......#.....#
	#..................#
	#.....#......#.....#
	####################`

// The plain game must win every generated map, find no trap in it, and lose it if its lock is a wall.
func TestGeneratedMapsHaveTheirMechanics(t *testing.T) {
	for _, tt := range []struct {
		name, swaps string
		tile        string // of which every map must have some
		count       float64
	}{
		{"exits and ledges", "S X 2 . 3 X 4 . 5 .", "v", 2},
		{"teleports", "2 1 3 G 4 1 5 #", "1", 2},
		{"named keys", "2 r 3 G 4 . 5 R", "R", 1},
		{"small keys", "2 k 3 G 4 . 5 K", "K", 1},
	} {
		t.Run(tt.name, func(t *testing.T) {
			text := strings.NewReplacer(strings.Fields(tt.swaps)...).Replace(sixRooms)
			example := questMap(t, tilemap.Square4, strings.Fields(text)...)
			model := testkit.Must(generate.Learn(t.Context(), []*tilemap.Map{example}, generate.LearnOptions{}))(t)
			r := generate.Request{Width: 22, Height: 12, Seed: 1, Bounds: []generate.Bound{{Tile: tt.tile, Min: tt.count, Max: tt.count}}}
			book := rulebook.Book{Walk: new(playable.WalkOptions)}
			generator := testkit.Must(model.Generator(t.Context(), book.Order(t.Context(), model, r, rulebook.OrderOptions{})))(t)
			for i := range testkit.Sweep(2, 12) {
				checkGenerated(t, testkit.Must(generator.Map(t.Context(), i))(t))
			}
		})
	}
}

// To leave out every lock is no way to make them all matter.
func TestGeneratedMapsKeepALockUnasked(t *testing.T) {
	text := strings.NewReplacer("2", "r", "3", "G", "4", ".", "5", "R").Replace(sixRooms)
	example := questMap(t, tilemap.Square4, strings.Fields(text)...)
	model := testkit.Must(generate.Learn(t.Context(), []*tilemap.Map{example}, generate.LearnOptions{}))(t)
	book := rulebook.Book{Walk: new(playable.WalkOptions)}
	r := book.Order(t.Context(), model, generate.Request{Width: 22, Height: 12, Seed: 1}, rulebook.OrderOptions{})
	generator := testkit.Must(model.Generator(t.Context(), r))(t)
	for i := range testkit.Sweep(4, 12) {
		m := testkit.Must(generator.Map(t.Context(), i))(t)
		if rows := testkit.Rows(t, m); !strings.Contains(rows, "R") {
			t.Errorf("this map has no lock:\n%s", rows)
		}
		checkGenerated(t, m)
	}
}

func checkGenerated(t *testing.T, m *tilemap.Map) {
	t.Helper()
	rows := testkit.Rows(t, m)
	g := newPlainGame(tilemap.Level{Map: m})
	start := g.find("SX")[0]
	ends := g.ends()
	if ends == nil {
		ends = []stand{start}
	}
	if e := g.explore(start); !g.wins(e) || len(g.traps(e, ends)) > 0 {
		t.Errorf("this map cannot be won, or has a trap:\n%s", rows)
	}
	if !strings.ContainsAny(rows, "RK") {
		return
	}
	shut := newPlainGame(tilemap.Level{Map: questMap(t, m.Grid(), strings.NewReplacer("R", "#", "K", "#").Replace(rows))})
	e := shut.explore(start)
	missed := func(key stand) bool { return e.fewestSteps(func(m moment) bool { return m.stand == key }) < 0 }
	if shut.wins(e) && !slices.ContainsFunc(shut.find("k"), missed) {
		t.Errorf("the lock of this map does not matter:\n%s", rows)
	}
}
