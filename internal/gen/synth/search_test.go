package synth

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

func planFor(t *testing.T, r Request, examples ...*tilemap.Map) *Plan {
	t.Helper()
	model := testkit.Must(markov.Learn(t.Context(), examples, markov.AsDrawn, false))(t)
	planes := testkit.Must(anatomy.Study(t.Context(), model, anatomy.Planes))(t)
	r.Budget = 500
	return testkit.Must(NewPlan(t.Context(), planes, r))(t)
}

// withDraft returns a search that has made its first draft from a built-in set.
func withDraft(t *testing.T, set string, r Request) *search {
	t.Helper()
	s := planFor(t, r, testkit.Must(builtin.Maps(set))(t)...).tasks[0].newSearch()
	s.rand = rng.New(1, set, 0)
	s.style = s.task.style(t.Context(), 0)
	if s.draft(t.Context(), 0) != constraint.Solved {
		t.Fatal("there is no draft")
	}
	return s
}

// The search counts each change as it is made or undone. Counting the whole sheet again is the plain twin of that.
func TestTheRunningTallyIsThatOfTheWholeSheet(t *testing.T) {
	for set, wrap := range map[string]tilemap.Wrap{"meadow": "", "dungeon": tilemap.WrapX, "island": "", "village": ""} {
		s := withDraft(t, set, Request{Width: 40, Height: 28, Wrap: wrap})
		s.sheet.Commit()
		s.width = s.widen(0)
		for range 500 {
			s.try(standard{heat: 4 * firstHeat}, func() bool { return s.stirOnce(s.area) })
		}
		half := len(s.sheet.Journal) / 2
		s.undo(half)
		counts, squares, unlike := slices.Clone(s.have.counts), slices.Clone(s.squares.counts), s.unlikeness()
		tooAlike := s.tooAlike
		s.recountAll()
		if half == 0 || tooAlike != s.tooAlike || !slices.Equal(counts, s.have.counts) || !slices.Equal(squares, s.squares.counts) || unlike != s.unlikeness() {
			t.Errorf("%s: after %d changes the unlikeness is %d, and counted again %d; or the counts differ", set, half, unlike, s.unlikeness())
		}
	}
}

func TestImprovingNeverRaisesTheCost(t *testing.T) {
	wanted := tilemap.Cell{X: 9, Y: 9}
	var shortfalls []int
	// The rule gives no hint but its shortfall, which is the walls in a square.
	clearing := func(_ context.Context, m *tilemap.Map) (v tilemap.Verdict, _ error) {
		for i := range 16 {
			if at := canvas.Plus(wanted, tilemap.Cell{X: i % 4, Y: i / 4}); !m.Legend().Open(m.At(at)) {
				v.Problems = append(v.Problems, tilemap.Problem{Cause: "a wall", Cells: []tilemap.Cell{at}})
			}
		}
		v.Shortfall = len(v.Problems)
		v.Playable = v.Shortfall == 0
		shortfalls = append(shortfalls, v.Shortfall)
		return v, nil
	}
	s := withDraft(t, "dungeon", Request{Width: 40, Height: 28, Rules: []tilemap.Rule{clearing}})
	testkit.Must(s.improve(t.Context(), false))(t)
	for wanted.X = 4; len(shortfalls) == 0 || shortfalls[0] == 0; wanted.X++ {
		shortfalls = nil
		s.tries = 0
		now := testkit.Must(s.improve(t.Context(), true))(t)
		kept := testkit.Must(clearing(t.Context(), testkit.Must(s.result())(t)))(t).Shortfall
		if kept != slices.Min(shortfalls) || kept != now.cost[shortfall] || kept > 0 {
			t.Fatalf("the map has a shortfall of %d and the cost %v, after the rounds %v", kept, now.cost, shortfalls)
		}
	}
}

func TestALiftRepeatsOnlyWhatMayLieAboveItself(t *testing.T) {
	example := testkit.Text(t, `{"view": "side", "tiles": {"#": ["solid"], ".": [], "~": []}}`, "..... ..... ##..# ##~~#")
	task := planFor(t, Request{Width: 5, Height: 4}, example).tasks[0]
	for rows, want := range map[int]string{1: "..... ##..# ##~~# ##??#", -1: "..... ..... ..... ##..#"} {
		lifted := task.lift(task.Samples[0], rows)
		got := ""
		for x, y := range lifted.Bounds().Cells() {
			got += append(slices.Clip(task.Names), "?")[min(int(lifted.At(x, y)), len(task.Names))]
		}
		if got != strings.ReplaceAll(want, " ", "") {
			t.Errorf("lifted by %d: got %s, want %s", rows, got, want)
		}
	}
}

// hills returns a side view with blocks of a fill on a layer of their own, each wholly behind the ground.
func hills(t *testing.T) *tilemap.Map {
	t.Helper()
	ground := stack.Part{Layer: "Ground", Tileset: "art", ID: 1}
	fill := stack.Part{Layer: "Back", Tileset: "art", ID: 2}
	spec := tilemap.Spec{Width: 120, Height: 16, Names: []string{stack.Empty, stack.Name([]stack.Part{ground})}}
	spec.Names = append(spec.Names, stack.Name([]stack.Part{fill, ground}))
	spec.Legend = testkit.Must(tilemap.ParseLegend("l.json", []byte(`{"version": 2, "view": "side", "tiles": {"Ground/*": ["solid"]}}`)))(t)
	for i := range spec.Width * spec.Height {
		x, y := i%spec.Width, i/spec.Width
		var tile tilemap.Tile
		if y >= 6+x/10*7%5 {
			tile = 1
		}
		if x%60 >= 22 && x%60 < 25 && y >= 11 && y < 14 {
			tile = 2
		}
		spec.Tiles = append(spec.Tiles, tile)
	}
	return testkit.Must(tilemap.New(spec))(t)
}

func TestABackdropsRawEdgesStayHidden(t *testing.T) {
	plan := planFor(t, Request{Width: 90, Height: 16}, hills(t))
	if len(plan.tasks) != 2 || !plan.tasks[1].Follows {
		t.Fatal("the fill is not a backdrop with raw edges")
	}
	for seed := range uint64(8) {
		m := testkit.Must(plan.Map(t.Context(), seed, 0))(t)
		hidden := 0
		for _, at := range testkit.Cells(m) {
			if name := m.At(at); strings.Contains(name, "Back") && !strings.Contains(name, "Ground") {
				t.Fatalf("seed %d: the fill shows at %v", seed, at)
			} else if strings.Contains(name, "Back") {
				hidden++
			}
		}
		if hidden == 0 {
			t.Errorf("seed %d: the map has none of the fill", seed)
		}
	}
}

func TestASideScrollerBeginsAndEndsNearItsEnds(t *testing.T) {
	plan := planFor(t, Request{Width: 120, Height: 14}, testkit.Must(builtin.Maps("meadow"))(t)...)
	for i := range 40 {
		m := testkit.Must(plan.Map(t.Context(), 1, i))(t)
		if start, goal := m.Find(tilemap.Start)[0], m.Find(tilemap.Goal)[0]; start.X >= 20 || goal.X < 100 {
			t.Errorf("map %d goes from %v to %v", i, start, goal)
		}
	}
}

// Each change is tested only near itself. Flooding the whole sheet is the plain twin of that.
func TestStirringKeepsTheLayout(t *testing.T) {
	s := withDraft(t, "village", Request{Width: 40, Height: 30})
	layout := func() (all []anatomy.Layout) {
		var regions canvas.Regions
		for _, network := range s.Networks {
			regions.Find(s.sheet.Canvas, s.Model.Grid, s.area, network.Member)
			all = append(all, anatomy.LayoutOf(&regions))
		}
		return all
	}
	s.width = s.widen(0)
	s.paved = false // so that the road may change too
	s.sheet.Commit()
	before := layout()
	for range 3000 {
		s.stirIn(t.Context(), s.area, standard{heat: 8 * firstHeat}, true)
	}
	if len(s.sheet.Journal) < s.area.Area() || len(before) < 2 {
		t.Fatalf("only %d cells were changed, or there is no road", len(s.sheet.Journal))
	}
	for i, now := range layout() {
		if now.Pieces > before[i].Pieces || i == 0 && now.Openings > before[i].Openings || i > 0 && now.Openings < before[i].Openings {
			t.Errorf("network %d was %+v and is %+v", i, before[i], now)
		}
	}
}

func TestAProblemInAPlayableMapEarnsAnotherDraft(t *testing.T) {
	examples := testkit.Must(builtin.Maps("meadow"))(t)
	draw := func(dislikes func(*tilemap.Map) bool) *tilemap.Map {
		rule := func(_ context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
			v := tilemap.Verdict{Playable: true}
			if dislikes(m) {
				v.Problems = []tilemap.Problem{{Cause: "it is dull"}}
			}
			return v, nil
		}
		return testkit.Must(planFor(t, Request{Width: 80, Height: 14, Rules: []tilemap.Rule{rule}}, examples...).Map(t.Context(), 1, 0))(t)
	}
	first := draw(func(*tilemap.Map) bool { return false })
	isFirst := func(m *tilemap.Map) bool { return slices.Equal(m.Tiles(), first.Tiles()) }
	if isFirst(draw(isFirst)) {
		t.Error("the dull map was returned")
	}
	if !isFirst(draw(func(*tilemap.Map) bool { return true })) {
		t.Error("when every map is dull, the first is not the one returned")
	}
}

func TestAMapHasKeysOnlyWithLocks(t *testing.T) {
	const legend = `{"version": 2, "tiles": {"#": ["solid"], ".": [], "k": ["key"], "D": ["lock"]}}`
	plain := testkit.Text(t, legend, "########## #....#...# #........# #....#...# #....#...# ##########")
	locked := testkit.Text(t, legend, "########## #....#...# #....D...# #.k..#...# #....#...# ##########")
	plan := planFor(t, Request{Width: 10, Height: 6}, plain, locked)
	kinds := map[bool]bool{}
	for i := range 20 {
		m := testkit.Must(plan.Map(t.Context(), 1, i))(t)
		hasKey := m.Find(tilemap.Key) != nil
		kinds[hasKey] = true
		if hasKey != (m.Find(tilemap.Lock) != nil) {
			t.Errorf("map %d has only one of a key and a lock", i)
		}
	}
	if len(kinds) < 2 {
		t.Error("all the maps are of one kind")
	}
}
