package lg

import (
	"fmt"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

const usualBudget = 4000

func newPlayer(g *game.Game, style Style) *Player {
	m := &Maker{Style: style, Memory: 1 << 30, Counts: &search.Counts{}}
	return m.Player(g)
}

// chaseTime returns the turns that a player takes against perfect play, up to a limit.
func chaseTime(t *testing.T, p *Player, table *retrograde.Table, start []int32, limit int) int {
	at := slices.Clone(start)
	atlas := game.Atlas{}
	var memory []int32
	for turn := 1; turn < limit; turn++ {
		d := testkit.Must(p.Choose(t.Context(), Question{At: at, Budget: usualBudget, Memory: &memory}))(t)
		copy(at, d.Choices[0].Next)
		if p.Over(at) {
			return turn
		}
		at[p.K] = table.Evade(atlas, at[:p.K], at[p.K])
	}
	return limit
}

// timeRatio returns the turns that the player takes from some starts that can be won, over the best.
func timeRatio(t *testing.T, b *game.Board, starts int) float64 {
	g := testkit.Game(t, b, 2)
	table := tableOf(t, g)
	p := newPlayer(g, Zones)
	best, taken := 0, 0
	for i := range starts {
		at := testkit.RandomCells(rng.New(1, "starts", i), g, 3)
		if value := table.Value(at[:2], at[2]); value > 0 && value < retrograde.Never {
			best += value
			taken += chaseTime(t, p, table, at, 10*value)
		}
	}
	if best == 0 {
		t.Fatal("no start can be won")
	}
	return float64(taken) / float64(best)
}

func TestThePlanSeesRoundTheLoopsOfRooms(t *testing.T) {
	for seed := range testkit.Sweep[uint64](2, 8) {
		b := largestPart(testkit.Rooms(t, seed, testkit.Sweep(19, 28), 4+int(seed%4)))
		if ratio := timeRatio(t, b, 3); ratio > 1.15 {
			t.Errorf("seed %d: the pursuers take %.2f times the best", seed, ratio)
		}
	}
}

func TestThePlanOnTheRoomsOfMovingAI(t *testing.T) {
	testkit.Long(t)
	b := largestPart(testkit.Must(mapfile.Read(testkit.Data(t, "movingai/room-32-32-4.map")))(t))
	if ratio := timeRatio(t, b, 10); ratio > 1.15 {
		t.Errorf("the pursuers take %.2f times the best", ratio)
	}
}

// Folding is a retraction: each move has a shadow that is a move, and so distances between the cells that are left stay the same.
func TestFoldingKeepsMovesAndDistances(t *testing.T) {
	for seed := range uint64(60) {
		g := rough(t, rng.New(seed, "fold", 0), testkit.Grids[seed%6], 12, 2)
		f := testkit.Must(fold(t.Context(), g.Walk))(t)
		for c := range int32(len(g.Cells)) {
			for _, to := range g.Walk.From(c) {
				if !g.Walk.Allows(f.shadow(c), f.shadow(to)) {
					t.Fatalf("seed %d: the shadow of the move from %d to %d is no move", seed, c, to)
				}
			}
		}
		cells := f.cells()
		whole := game.NewDistances(g.Walk).From(cells[0])
		for i, distance := range game.NewDistances(g.Part(cells).Walk).From(0) {
			if distance != whole[cells[i]] {
				t.Fatalf("seed %d: a distance of %d has become %d", seed, whole[cells[i]], distance)
			}
		}
	}
}

// A ring has nothing to fold, so its plan is its table.
func TestAPlanWithNothingFoldedIsExact(t *testing.T) {
	const n = 14
	edges := [][2]int32{{0, 7}}
	for i := range int32(n) {
		edges = append(edges, [2]int32{i, (i + 1) % n})
	}
	for _, rules := range []game.Rules{{}, {Lazy: true}, {Radius: 1}} {
		g := testkit.Must(testkit.Game(t, game.FromGraph(n, nil, edges), 2).WithRules(rules))(t)
		table := tableOf(t, g)
		plan := testkit.Must(newPlan(t.Context(), g, newFolding(g.Walk)))(t)
		for i := range int32(n * n * n) {
			a, b, e := i%n, i/n%n, i/n/n
			want := min(table.After([]int32{a, b}, e), neverCaught)
			if got := int(plan.turns[pairIndex(a, b)*n+int(e)]); got != want {
				t.Fatalf("%+v: %d and %d against %d take %d turns, want %d", rules, a, b, e, got, want)
			}
		}
	}
}

// flee returns a safe step if there is one: towards the end of the territory that lasts
// longest, or now and then any.
func flee(s *System, r *rng.Stream, at []int32) int32 {
	e := len(at) - 1
	cells, lives := s.Territory(at, e, game.Evaders)
	goal := cells[slices.Index(lives, slices.Max(lives))]
	if r.Intn(4) == 0 {
		goal = cells[r.Intn(len(cells))]
	}
	row := s.Movers[e].Map.From(goal)
	best := int32(-1)
	for _, c := range s.Walk.From(at[e]) {
		threatened := slices.ContainsFunc(at[:e], func(p int32) bool { return s.Walk.Allows(p, c) })
		if !threatened && (best < 0 || row[c] < row[best]) {
			best = c
		}
	}
	if best < 0 {
		return at[e]
	}
	return best
}

// Three pursuers win on any planar graph, by Aigner and Fromme.
func TestACordonAloneTrapsOnPlanarBoards(t *testing.T) {
	for seed := range testkit.Sweep[uint64](200, 3000) {
		r := rng.New(seed, "cordon", 0)
		g := rough(t, r, []tilemap.Grid{tilemap.Square4, tilemap.HexOddR}[seed%2], 4+r.Intn(20), 3)
		system := NewSystem(g, 0)
		c := &cordon{Tree: search.NewTree(g)}
		at := testkit.RandomCells(r, g, 4)
		var guards []int32
		for turn := 1; !slices.ContainsFunc(at[:3], func(p int32) bool { return g.Walk.Allows(p, at[3]) }); turn++ {
			to := c.move(at, &guards)
			if to == nil || 2*turn > 3*len(g.Cells) {
				t.Fatalf("seed %d: no capture after %d turns on %d cells, with the move %v", seed, turn, len(g.Cells), to)
			}
			if fault, _ := g.CheckMove(game.Pursuers, game.Position{at[:3], at[3:]}, to); fault != game.Legal {
				t.Fatalf("seed %d: an illegal move from %v to %v", seed, at, to)
			}
			copy(at, to)
			at[3] = flee(system, r, at)
		}
	}
}

// One player keeps all its caches through a game, and another is new for each move. Both get the same
// memory, which is now and then spoilt. They must make the same legal moves and do the same work.
func TestAMoveDependsOnlyOnThePositionAndTheMemory(t *testing.T) {
	for seed := range testkit.Sweep[uint64](40, 800) {
		r := rng.New(seed, "pure", 0)
		g, at := testkit.RandomDuel(t, r, 8)
		settings := Maker{Style: Style(r.Intn(4)), Driver: Drivers[r.Intn(9)%6], Horizon: max(0, r.Intn(12)-6), Memory: 1 << 30}
		hire := func() *Player {
			m := settings
			m.Counts = &search.Counts{}
			return m.Player(g)
		}
		warm := hire()
		var memory []int32
		for s, ply := game.Pursuers, 0; ply < 30 && at[warm.K] >= 0; s, ply = s.Other(), ply+1 {
			if len(memory) > 0 && r.Intn(5) == 0 {
				memory[r.Intn(len(memory))] = int32(r.Intn(40) - 3)
			}
			saved := slices.Clone(memory)
			cold := hire()
			*warm.Counts = search.Counts{}
			got := testkit.Must(warm.Choose(t.Context(), Question{Side: s, At: at, Budget: 500, Memory: &memory}))(t).Choices[0].Next
			want := testkit.Must(cold.Choose(t.Context(), Question{Side: s, At: at, Budget: 500, Memory: &saved}))(t).Choices[0].Next
			if !slices.Equal(got, want) || !slices.Equal(memory, saved) || warm.Counts.Spent() != cold.Counts.Spent() {
				t.Fatalf("seed %d, ply %d: the warm player moves to %v, and the new one to %v", seed, ply, got, want)
			}
			legal := testkit.NewOracle(g).Moves(s, at)
			if !slices.ContainsFunc(legal, func(next []int32) bool { return slices.Equal(next, got) }) {
				t.Fatalf("seed %d, ply %d: the move from %v to %v is illegal", seed, ply, at, got)
			}
			move := slices.Clone(warm.Move(s, at, got))
			if slices.Min(move) < 0 || !slices.Equal(warm.Add(nil, s, at, move), got) {
				t.Fatalf("seed %d, ply %d: the move %v does not lead from %v to %v", seed, ply, move, at, got)
			}
			warm.Paths(make([][]int32, warm.Size), s, at)
			at = slices.Clone(got)
		}
	}
}

func TestAWarmPlayerAllocatesNothing(t *testing.T) {
	for _, side := range []int{14, 60} {
		r := rng.New(1, "allocations", side)
		g := rough(t, r, tilemap.HexOddR, side, 2)
		p := newPlayer(g, Zones)
		start := testkit.RandomCells(r, g, 3)
		at := make([]int32, 3)
		var memory []int32
		play := func() {
			copy(at, start)
			memory = memory[:0]
			for ply := 0; ply < 40 && at[2] >= 0; ply++ {
				d, _ := p.Choose(t.Context(), Question{Side: game.Side(ply % 2), At: at, Budget: 2000, Memory: &memory})
				copy(at, d.Choices[0].Next)
			}
		}
		play()
		const runs = 3 // the mean is rounded down, so one allocation by the runtime itself does not count
		if n := testing.AllocsPerRun(runs, play); n != 0 {
			t.Errorf("a game on %d×%[1]d allocates %v times", side, n)
		}
	}
}

// liveLinks writes the links of some zones that can still act in time.
func liveLinks(zones []*Zone) (text string) {
	for _, z := range zones {
		text += fmt.Sprintln(z.Main)
		for _, l := range z.Links {
			if l.Live() {
				text += fmt.Sprintln(" ", l)
			}
		}
	}
	return text
}

func TestThePapersZonesAreTranslatedAsIfBuiltAnew(t *testing.T) {
	translated := 0
	for seed := range testkit.Sweep[uint64](30, 500) {
		r := rng.New(seed, "network", 0)
		g := rough(t, r, tilemap.HexEvenR, 9, 2)
		g = testkit.Must(g.WithRules(game.Rules{Exits: testkit.RandomCells(r, g, int(seed%3)), Radius: r.Intn(4) / 3}))(t)
		p := newPlayer(g, Paper)
		at := testkit.RandomCells(r, g, 3)
		var memory []int32
		for turn := 0; turn < 12 && !g.Caught(at[:2], at[2]); turn++ {
			next := testkit.Must(p.Choose(t.Context(), Question{At: at, Budget: 1500, Memory: &memory}))(t).Choices[0].Next
			var anew []*Zone
			for _, z := range p.network.zones[0] {
				anew = append(anew, NewZone(z.System, at, 2, z.Main, game.Pursuers, 1))
				if len(z.Links) != len(anew[len(anew)-1].Links) { // It has kept links that are frozen or gone.
					translated++
				}
			}
			if got, want := liveLinks(p.network.zones[0]), liveLinks(anew); got != want {
				t.Fatalf("seed %d, turn %d: the zones are\n%s\nand built anew\n%s", seed, turn, got, want)
			}
			for i, to := range next[:2] {
				if p.decision.Reason == Searched && to != at[i] && !shortensALink(anew, i, to) && !p.Over(next) {
					t.Fatalf("seed %d, turn %d: pursuer %d leaves its live trajectories", seed, turn, i)
				}
			}
			if p.Over(next) {
				break
			}
			copy(at, next)
			at[2] = flee(p.network.system, r, at)
		}
	}
	if translated < 30 {
		t.Errorf("only %d zones were translated", translated)
	}
}

func shortensALink(zones []*Zone, pursuer int, to int32) bool {
	return slices.ContainsFunc(zones, func(z *Zone) bool {
		return slices.ContainsFunc(z.Links, func(l Link) bool { return l.Piece == pursuer && z.length(pursuer, to, l.To) < l.Length })
	})
}

// holds plays from a start at which the exits can be held. It reports whether the pursuers keep to
// positions where they still can, against an evader that runs at one exit after another.
func holds(t *testing.T, p *Player, table *retrograde.Table, r *rng.Stream, at []int32, turns int) bool {
	system := NewSystem(p.Game, 0)
	var memory []int32
	var goal int32
	for turn := range turns {
		copy(at, testkit.Must(p.Choose(t.Context(), Question{At: at, Budget: usualBudget, Memory: &memory}))(t).Choices[0].Next)
		if p.Over(at) || table.After(at[:p.K], at[p.K]) > retrograde.Never {
			return p.Over(at)
		}
		if turn%8 == 0 {
			goal = p.Exits[r.Intn(len(p.Exits))]
		}
		row := system.Movers[p.K].Map.From(goal)
		rank := func(c int32) int { return int(row[c]) - 1000*min(table.Value(at[:p.K], c), 12) }
		at[p.K] = slices.MinFunc(p.Walk.From(at[p.K]), func(a, b int32) int { return rank(a) - rank(b) })
	}
	return true
}

func TestExitsAreHeldWhereTheyCanBe(t *testing.T) {
	starts, held := 0, 0
	for seed := range testkit.Sweep[uint64](8, 32) {
		r := rng.New(seed, "exits", 0)
		g := rough(t, r, []tilemap.Grid{tilemap.Square4, tilemap.HexOddR}[seed%2], testkit.Sweep(10, 16), 2)
		g = testkit.Must(g.WithRules(game.Rules{Exits: testkit.RandomCells(r, g, 1+int(seed/2%4)), Exclusive: seed%5 == 0}))(t)
		table := tableOf(t, g)
		p := newPlayer(g, Zones)
		for range 10 {
			at := testkit.RandomCells(r, g, 3)
			if value := table.Value(at[:2], at[2]); at[0] == at[1] || value == 0 || value > retrograde.Never {
				continue
			}
			starts++
			if holds(t, p, table, r, at, testkit.Sweep(16, 24)) {
				held++
			}
		}
	}
	t.Logf("the exits are held from %d starts of %d", held, starts)
	if starts < 25 || 100*held < 98*starts {
		t.Fail()
	}
}

// The evader steps from side to side, far beyond the field.
func TestDistantPursuersDoNotCopyTheEvader(t *testing.T) {
	g := testkit.Game(t, game.FromMap(testkit.Open(t, tilemap.Square4, 20, 100)), 2)
	p := newPlayer(g, Zones)
	at := []int32{9, 30, 99*20 + 10}
	var memory []int32
	for turn := range 40 {
		copy(at, testkit.Must(p.Choose(t.Context(), Question{At: at, Budget: 100, Memory: &memory}))(t).Choices[0].Next)
		at[2] += int32(1 - 2*(turn%2))
	}
	if g.Cells[at[0]].Y != 40 {
		t.Errorf("after 40 turns a pursuer has come only to %v", g.Cells[at[0]])
	}
}

// Two pursuers trail the evader round a ring that is far larger than the field.
func TestAPackSplitsRoundALargeLoop(t *testing.T) {
	const n = 2000
	var edges [][2]int32
	for i := range int32(n) {
		edges = append(edges, [2]int32{i, (i + 1) % n})
	}
	p := newPlayer(testkit.Game(t, game.FromGraph(n, nil, edges), 2), Zones)
	at := []int32{0, 1, 400}
	var memory []int32
	for turn := 0; !p.Over(at); turn++ {
		if turn > n/2+100 {
			t.Fatalf("no capture at %v; going opposite ways takes %d turns", at, n/2)
		}
		copy(at, testkit.Must(p.Choose(t.Context(), Question{At: at, Budget: 1, Memory: &memory}))(t).Choices[0].Next)
		if !p.Over(at) {
			at[2] = (at[2] + 1) % n
		}
	}
}
