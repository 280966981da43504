package playable_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// A recipe says what a random map holds: its floor and walls, and then some things, each once.
type recipe struct {
	name, ground, things string
	grids                []tilemap.Grid
}

var (
	squares  = []tilemap.Grid{tilemap.Square4, tilemap.Square4, tilemap.Square8}
	anyGrids = append([]tilemap.Grid{tilemap.DiamondOddR, tilemap.DiamondEvenQ}, testkit.Grids...)
)

var recipes = []recipe{
	{"exits", "....#~", "XXX%", anyGrids},
	{"one-way", ".......#><v^", "SG$", squares},
	{"one-way exits", ".......#><v^", "XX$$", squares},
	{"two starts", ".......#><v^", "SSXrR", squares},
	{"teleports", "...##", "SW11ta$", anyGrids},
	{"named keys", "......##RB", "SGrb%", anyGrids},
	{"small keys", "...#", "SGkkKKKKKK$", anyGrids},
	{"keys and ledges", ".........##>v<R", "SGrrbBB", squares},
	{"keys and exits", ".......##v", "XXXkKKrRR", squares},
	{"everything", ".........##><v^", "SGXkkKKKrRB11$%", squares},
}

// rows returns a random map as text.
func (c recipe) rows(r *rng.Stream, width, height int) []string {
	cells := make([]byte, width*height)
	for i := range cells {
		cells[i] = c.ground[r.Intn(len(c.ground))]
	}
	copy(cells, c.things)
	rng.Shuffle(r, cells)
	var rows []string
	for row := range slices.Chunk(cells, width) {
		rows = append(rows, string(row))
	}
	return rows
}

var parsedQuestLegend, _ = tilemap.ParseLegend("legend.json", []byte(questLegend))

func questMap(t testing.TB, grid tilemap.Grid, rows ...string) *tilemap.Map {
	t.Helper()
	o := mapfile.Options{Legend: parsedQuestLegend, Grid: grid}
	return testkit.Must(o.Parse("map.txt", []byte(strings.Join(rows, "\n"))))(t)
}

// A proof is a report on a map or a world, in the terms of the plain game.
type proof struct {
	playable   bool
	path, tour []stand
	traps      []stand
	order      []playable.Event
	shortest   bool
}

func stands(level int, cells []tilemap.Cell) []stand {
	var list []stand
	for _, c := range cells {
		list = append(list, stand{level: level, at: c})
	}
	return list
}

func saysShortest(notes []string) bool {
	return !slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, "not be the shortest") })
}

// compare holds a proof against the plain game, and returns the outcome in a word.
func (g *plainGame) compare(t *testing.T, p proof) string {
	t.Helper()
	starts := g.find("S")
	wins := func(s stand) bool { return g.wins(g.explore(s)) }
	want := !slices.ContainsFunc(starts, func(s stand) bool { return !wins(s) })
	if starts == nil {
		want = slices.ContainsFunc(g.find("X"), wins)
	}
	if p.playable != want {
		t.Fatalf("playable = %t, want %t", p.playable, want)
	}
	if !want {
		return "no"
	}
	g.comparePaths(t, p)
	ends := g.ends()
	if starts == nil {
		starts = p.path[:1]
		ends = starts
	}
	wantTraps := map[stand]bool{}
	for _, s := range starts {
		maps.Copy(wantTraps, g.traps(g.explore(s), ends))
	}
	if len(p.traps) != len(wantTraps) || slices.ContainsFunc(p.traps, func(s stand) bool { return !wantTraps[s] }) {
		t.Fatalf("traps = %v, want %v", p.traps, wantTraps)
	}
	if len(wantTraps) > 0 {
		return "traps"
	}
	return "yes"
}

func (g *plainGame) comparePaths(t *testing.T, p proof) {
	t.Helper()
	end := p.path[len(p.path)-1]
	if !g.is(p.path[0], "SX") || !g.is(end, "GWX") {
		t.Fatalf("the path %v does not lead from a start or exit to a goal or exit", p.path)
	}
	_, order := g.replay(t, p.path)
	fewest := g.explore(p.path[0]).fewestSteps(func(m moment) bool { return g.touches(m.stand, end) })
	if g.is(end, "W") {
		fewest++
	}
	if p.shortest && len(p.path)-1 != fewest {
		t.Fatalf("the path takes %d steps, and %d will do", len(p.path)-1, fewest)
	}
	if p.tour != nil {
		var last moment
		last, order = g.replay(t, p.tour)
		if last.done&g.coins != g.coins || g.ends() != nil && !g.touchesAny(last, g.ends()) {
			t.Fatalf("the tour %v misses a collectable or does not finish", p.tour)
		}
	}
	if got := eventsAsText(p.order); !slices.Equal(got, order) {
		t.Fatalf("order = %q, want %q", got, order)
	}
}

func TestWalkMatchesThePlainGame(t *testing.T) {
	for _, c := range recipes {
		t.Run(c.name, func(t *testing.T) {
			var rows []string
			var grid tilemap.Grid
			defer func() {
				if t.Failed() {
					t.Logf("on %s:\n%s", grid, strings.Join(rows, "\n"))
				}
			}()
			outcomes := map[string]int{}
			for seed := range testkit.Sweep(50, 1200) {
				r := rng.New(uint64(seed), c.name, 0)
				grid = c.grids[seed%len(c.grids)]
				height := 2 + r.Intn(4)
				rows = c.rows(r, 24/height+r.Intn(3), height)
				m := questMap(t, grid, rows...)
				report := testkit.Must(playable.ExamineWalk(t.Context(), m, playable.WalkOptions{}))(t)
				p := proof{
					playable: report.Playable, path: stands(0, report.Path), tour: stands(0, report.Tour),
					traps: stands(0, report.Traps), order: report.Order, shortest: saysShortest(report.Notes),
				}
				outcome := newPlainGame(tilemap.Level{Map: m}).compare(t, p)
				outcomes[outcome]++
				checkStrict(t, m, outcome)
			}
			if outcomes["no"] < 5 || outcomes["yes"]+outcomes["traps"] < 5 {
				t.Errorf("the outcomes were lopsided: %v", outcomes)
			}
		})
	}
}

// checkStrict checks the rule as a generator uses it: a trap fails the map, and every problem has cells.
func checkStrict(t *testing.T, m *tilemap.Map, outcome string) {
	t.Helper()
	v := testkit.Must(playable.Walk(playable.WalkOptions{NoTraps: true})(t.Context(), m))(t)
	if v.Playable != (outcome == "yes") || v.Playable != (v.Shortfall == 0) {
		t.Fatalf("with no traps allowed, the verdict on %q is %+v", outcome, v)
	}
	for _, p := range v.Problems {
		if len(p.Cells) == 0 || slices.ContainsFunc(p.Cells, func(c tilemap.Cell) bool { return !m.Contains(c) }) {
			t.Fatalf("the problem %q has the cells %v", p.Cause, p.Cells)
		}
	}
}

// A map with no start and no exit passes if, from some cell, the plain game gets to all its floor.
func TestLocksWithNoStartMatchThePlainGame(t *testing.T) {
	c := recipe{ground: ".....#", things: "kKKKrRRB"}
	outcomes := map[bool]int{}
	for seed := range testkit.Sweep(60, 1200) {
		rows := c.rows(rng.New(uint64(seed), "no start", 0), 8, 2)
		m := questMap(t, tilemap.Square4, rows...)
		g := newPlainGame(tilemap.Level{Map: m})
		want := slices.ContainsFunc(g.find(".kr"), func(start stand) bool {
			missed := func(s stand) bool {
				return g.explore(start).fewestSteps(func(m moment) bool { return m.stand == s }) < 0
			}
			return !slices.ContainsFunc(g.find("."), missed)
		})
		report := testkit.Must(playable.ExamineWalk(t.Context(), m, playable.WalkOptions{}))(t)
		if report.Playable != want {
			t.Fatalf("%q: playable = %t, want %t", rows, report.Playable, want)
		}
		if want {
			g.replay(t, stands(0, report.Path))
		}
		outcomes[want]++
	}
	if outcomes[false] < 5 || outcomes[true] < 5 {
		t.Errorf("the outcomes were lopsided: %v", outcomes)
	}
}

// Whatever tiles a tiny map has, the rule gives a verdict, and a no has a cause.
func TestWalkJudgesAnyTiles(t *testing.T) {
	c := recipe{ground: "..##~SGX$W%kKKrRRbB><v^1ta"}
	for seed := range testkit.Sweep(2000, 30_000) {
		r := rng.New(uint64(seed), "any tiles", 0)
		rows := c.rows(r, 1+r.Intn(5), 1+r.Intn(2))
		o := playable.WalkOptions{Whole: seed%5 == 0, NoTraps: seed%3 == 0, LocksMatter: seed%2 == 0}
		report, err := playable.ExamineWalk(t.Context(), questMap(t, squares[r.Intn(3)], rows...), o)
		if err != nil || report.Playable != (len(report.Problems) == 0) {
			t.Fatalf("%q with %+v: got %+v, %v", rows, o, report, err)
		}
	}
}

func worldStands(parts []playable.LevelCells) []stand {
	var list []stand
	for _, part := range parts {
		list = append(list, stands(part.Index, part.Cells)...)
	}
	return list
}

// Each world is a random map cut into three levels. Two lie side by side and out of line, and the
// third is below them or has no place at all.
func TestWorldsMatchThePlainGame(t *testing.T) {
	c := recipe{ground: "............##>v", things: "SGkKKrRR11ta$"}
	outcomes := map[string]int{}
	for seed := range testkit.Sweep(80, 2000) {
		r := rng.New(uint64(seed), "worlds", 0)
		rows := c.rows(r, 4, 9)
		w := new(tilemap.World)
		for i, at := range []tilemap.Cell{{X: -4}, {Y: -1}, {X: -2, Y: 3}} {
			m := questMap(t, squares[seed%3], rows[3*i:3*i+3]...)
			w.Levels = append(w.Levels, tilemap.Level{Name: fmt.Sprint("level", i), Map: m, At: at, Placed: i < 2 || seed%2 == 0})
		}
		report := testkit.Must(playable.WalkWorld(t.Context(), w, playable.WalkOptions{}))(t)
		t.Run(fmt.Sprint(seed, rows), func(t *testing.T) {
			outcomes[newPlainGame(w.Levels...).compare(t, proof{
				playable: report.Playable, path: worldStands(report.Path), tour: worldStands(report.Tour),
				traps: worldStands(report.Traps), order: report.Order, shortest: saysShortest(report.Notes),
			})]++
		})
	}
	if outcomes["no"] < 5 || outcomes["traps"] < 5 {
		t.Errorf("the outcomes were lopsided: %v", outcomes)
	}
}
