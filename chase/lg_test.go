package chase_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/study/experiment"
	"github.com/quarry-maps/quarry/tilemap"
)

func hexes(side, obstacles, pursuers, evaders int) experiment.Setting {
	return experiment.Setting{Grid: tilemap.HexOddR, Side: side, Obstacles: obstacles, Pursuers: pursuers, Evaders: evaders, Seed: 2}
}

func TestLGProvesTheTablesValueWithLessWork(t *testing.T) {
	var scored [2]int64
	for i := range testkit.Sweep(20, 200) {
		trial := testkit.Must(hexes(9, 8, 2, 1).Winnable(t.Context(), i))(t)
		for j, method := range []chase.AI{chase.LG, chase.AlphaBetaCut} {
			s := testkit.Must(trial.Solve(t.Context(), method, 0))(t)
			scored[j] += s.Scored
			if s.Turns != trial.Turns {
				t.Fatalf("trial %d: %s gives %d turns, and the table %d", i, method, s.Turns, trial.Turns)
			}
		}
	}
	if testkit.Sweep[int64](4, 5)*scored[0] > scored[1] {
		t.Errorf("lg scores %d positions and alpha-beta with the same cut %d", scored[0], scored[1])
	}
}

func TestLGPlaysCloseToTheTable(t *testing.T) {
	var best, pursued, evaded int
	for i := range testkit.Sweep(6, 36) {
		trial := testkit.Must(hexes(14, i%6*5, 2, 1).Winnable(t.Context(), i))(t)
		best += trial.Turns
		pursued += play(t, trial.Board, trial.Rules, chase.LG, chase.Exact, 200).Turns()
		evaded += play(t, trial.Board, trial.Rules, chase.Exact, chase.LG, 200).Turns()
	}
	if 100*pursued > 104*best || 100*evaded < 96*best {
		t.Errorf("lg captures in %d turns and lasts %d, where perfect play takes %d", pursued, evaded, best)
	}
}

// The paper's 4×4 example takes 3 turns with perfect play.
func TestEveryDriverPlaysThePapersSmallExample(t *testing.T) {
	b := open(t, tilemap.HexEvenR, 4, 4)
	rules := chase.Rules{Pursuers: []chase.Piece{chase.At(0, 0), chase.At(1, 0)}, Evaders: []chase.Piece{chase.At(3, 3)}}
	for _, driver := range drivers {
		o := chase.PlayerOptions{Driver: driver}
		m := testkit.Must(chase.NewMatch(b, rules))(t)
		d := testkit.Must(chase.Explain(t.Context(), m.View(chase.Pursuers), chase.ExplainOptions{PlayerOptions: o}))(t).Duels[0]
		if !slices.Contains(d.Tree, "Transition(P2, (1,2), (2,3))") {
			t.Errorf("%s searches %q", driver, d.Tree)
		}
		err := m.Run(t.Context(), testkit.Must(chase.NewPlayer(chase.LG, o))(t), player(t, chase.Exact), 20)
		if err != nil || m.Turns() != 3 {
			t.Errorf("%s takes %d turns, want 3: %v", driver, m.Turns(), err)
		}
	}
}

func TestThreePursuersCaptureAtAnyBudget(t *testing.T) {
	for i := range testkit.Sweep(18, 60) {
		s := hexes(6+i%testkit.Sweep(5, 8), 10+i%5*6, 3, 1)
		s.Grid = []tilemap.Grid{tilemap.Square4, tilemap.HexOddQ, tilemap.Square4}[i%3]
		trial := testkit.Must(s.Trial(i))(t)
		m := testkit.Must(chase.NewMatch(trial.Board, trial.Rules))(t)
		pursuers := testkit.Must(chase.NewPlayer(chase.LG, chase.PlayerOptions{Budget: 1 + int64(i%2)*2000}))(t)
		if err := m.Run(t.Context(), pursuers, player(t, chase.Exact), 2*len(trial.Board.Cells())); err != nil || !m.Over() {
			t.Fatalf("trial %d: no capture in %d turns: %v", i, m.Turns(), err)
		}
	}
}

func TestTrackingBeatsThePapersRules(t *testing.T) {
	var turns [2]int
	for i := range testkit.Sweep(2, 10) {
		trial := testkit.Must(hexes(18, 8, 4, 3).Trial(i))(t)
		trial.Rules.Sight = 3
		for paper := range 2 {
			m := testkit.Must(chase.NewMatch(trial.Board, trial.Rules))(t)
			pursuers := testkit.Must(chase.NewPlayer(chase.LG, chase.PlayerOptions{Paper: paper == 1, Budget: 1000}))(t)
			if err := m.Run(t.Context(), pursuers, player(t, chase.TrailMax), 1000); err != nil || paper == 0 && !m.Over() {
				t.Fatalf("trial %d: %d captured: %v", i, m.Captured(), err)
			}
			turns[paper] += m.Turns()
		}
	}
	if 2*turns[0] > turns[1] {
		t.Errorf("tracking takes %d turns, and the paper's rules %d", turns[0], turns[1])
	}
}

// Two matches differ only in where the side's opponents start and wander. For as long as
// the side sees none of them, it must have the same views and make the same moves.
func TestNoPlayerSeesHiddenState(t *testing.T) {
	compared := 0
	for seed := range uint64(140) {
		r := rng.New(seed, "hidden", 0)
		ai := ais[seed%8]
		side := chase.Side(seed / 8 % 2)
		o := chase.PlayerOptions{Seed: seed, Budget: 300, Paper: seed%3 == 0}
		if ai == chase.TrailMax {
			side = chase.Evaders
		}
		b := testkit.Must(hexes(10, 10, 1, 1).Trial(int(seed)))(t).Board
		own := randomPieces(r, b, 2)
		var matches [2]*chase.Match
		var players [2][2]chase.Player
		for i := range matches {
			var sides [2][]chase.Piece
			sides[side], sides[1-side] = own, walkers(2)
			rules := chase.Rules{Pursuers: sides[0], Evaders: sides[1], Sight: 1, Seed: seed + 1000*uint64(i)}
			matches[i] = testkit.Must(chase.NewMatch(b, rules))(t)
			players[i][side] = testkit.Must(chase.NewPlayer(ai, o))(t)
			players[i][1-side] = testkit.Must(chase.NewPlayer(chase.Random, chase.PlayerOptions{Seed: uint64(i)}))(t)
		}
		for step := 0; step < 40 && !inSight(matches[0]) && !inSight(matches[1]); step++ {
			a, b := matches[0].View(side), matches[1].View(side)
			compared++
			if !reflect.DeepEqual(a.Opponents(), b.Opponents()) || !slices.Equal(a.Own(), b.Own()) {
				t.Fatalf("seed %d: %s %v differ at step %d", seed, ai, side, step)
			}
			for i, m := range matches {
				if err := m.Step(t.Context(), players[i][m.ToMove()]); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if compared < 500 {
		t.Errorf("only %d steps were compared", compared)
	}
}

func inSight(m *chase.Match) bool {
	for _, p := range m.State().Pursuers {
		near := func(e tilemap.Cell) bool { return e == chase.Gone || tilemap.HexOddR.Distance(p, e) <= 1 }
		if slices.ContainsFunc(m.State().Evaders, near) {
			return true
		}
	}
	return false
}

func TestAnExplanationIsOfTheMovePlayed(t *testing.T) {
	for seed := range testkit.Sweep[uint64](100, 1000) {
		r := rng.New(seed, "explain", 0)
		b := randomBoard(t, r, 7)
		rules := chase.Rules{Pursuers: randomPieces(r, b, 1+r.Intn(3)), Evaders: randomPieces(r, b, 1+r.Intn(2)), Sight: r.Intn(4)}
		rules.CaptureRadius = r.Intn(5) / 4
		rules.Lazy = r.Intn(5) == 0
		for range max(0, r.Intn(5)-2) {
			rules.Exits = append(rules.Exits, b.Cells()[r.Intn(len(b.Cells()))])
		}
		m := testkit.Must(chase.NewMatch(b, rules))(t)
		if m.Over() || seed%2 == 1 && m.Play(m.State().Pursuers) != nil {
			continue
		}
		o := chase.PlayerOptions{Budget: 600, Driver: drivers[seed%5], Horizon: r.Intn(6), Paper: r.Intn(3) == 0}
		v := m.View(m.ToMove())
		e := testkit.Must(chase.Explain(t.Context(), v, chase.ExplainOptions{PlayerOptions: o, Degree: r.Intn(4)}))(t)
		if played := testkit.Must(testkit.Must(chase.NewPlayer(chase.LG, o))(t)(t.Context(), v))(t); !slices.Equal(played, e.Move) {
			t.Fatalf("seed %d: %v is played and %v explained", seed, played, e.Move)
		}
		for _, d := range e.Duels {
			if !strings.HasPrefix(d.Zones[0].Symbols[0], "t(E") || !slices.Contains(d.Territory, d.Zones[0].Main[0]) {
				t.Fatalf("seed %d: %+v", seed, d)
			}
		}
	}
}
