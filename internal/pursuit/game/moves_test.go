package game_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/textbook"
	"github.com/quarry-maps/quarry/internal/rng"
)

// gameOn returns a game of two pursuers with one gait, and a walking evader.
func gameOn(t *testing.T, rows string, gait game.Gait, rules game.Rules) *game.Game {
	t.Helper()
	b := game.FromMap(testkit.Text(t, "", rows))
	g := testkit.Must(game.New(b, []game.Piece{{Gait: gait}, {Gait: gait}}, []game.Piece{{Gait: game.Walker}}))(t)
	return testkit.Must(g.WithRules(rules))(t)
}

func TestEachRuleForbidsItsMoves(t *testing.T) {
	const corridor, room = "......", "... ..."
	fast, flier := game.Gait{Speed: 3}, game.Gait{Speed: 3, Fly: true}
	exclusive, lazy := game.Rules{Exclusive: true}, game.Rules{Lazy: true}
	for _, tt := range []struct {
		name, rows string
		gait       game.Gait
		rules      game.Rules
		from, to   []int32
		evader     int32
		want       game.Fault
	}{
		{"too far", corridor, game.Walker, game.Rules{}, []int32{0, 1}, []int32{2, 1}, 5, game.OutOfReach},
		{"classic sharing", corridor, game.Walker, game.Rules{}, []int32{0, 1}, []int32{1, 1}, 5, game.Legal},
		{"sharing", corridor, game.Walker, exclusive, []int32{0, 2}, []int32{1, 1}, 5, game.SharesCell},
		{"swapping", corridor, game.Walker, exclusive, []int32{0, 1}, []int32{1, 0}, 5, game.SwapsCells},
		{"following", corridor, game.Walker, exclusive, []int32{0, 1}, []int32{1, 2}, 5, game.Legal},
		{"through a friend", corridor, fast, exclusive, []int32{0, 1}, []int32{2, 1}, 5, game.Blocked},
		{"crossing", corridor, fast, exclusive, []int32{0, 4}, []int32{3, 2}, 5, game.Blocked},
		{"through the evader", corridor, fast, exclusive, []int32{0, 5}, []int32{2, 5}, 1, game.Blocked},
		{"onto the evader", corridor, fast, exclusive, []int32{0, 5}, []int32{2, 5}, 2, game.Legal},
		{"over a friend", corridor, flier, exclusive, []int32{0, 1}, []int32{2, 1}, 5, game.Legal},
		{"round a friend", room, fast, exclusive, []int32{0, 1}, []int32{5, 1}, 2, game.Legal},
		{"too far round", room, fast, exclusive, []int32{0, 1}, []int32{2, 1}, 3, game.Blocked},
		{"one lazy mover", corridor, game.Walker, lazy, []int32{0, 2}, []int32{0, 3}, 5, game.Legal},
		{"two lazy movers", corridor, game.Walker, lazy, []int32{0, 2}, []int32{1, 3}, 5, game.SecondMover},
	} {
		g := gameOn(t, tt.rows, tt.gait, tt.rules)
		if got, _ := g.CheckMove(game.Pursuers, game.Position{tt.from, {tt.evader}}, tt.to); got != tt.want {
			t.Errorf("%s: the fault is %d, want %d", tt.name, got, tt.want)
		}
	}
}

func TestTheMovesListedAreThoseAllowed(t *testing.T) {
	for seed := range uint64(200) {
		r := rng.New(seed, "moves", 0)
		g := testkit.RandomGame(t, r, 2, 5)
		g = testkit.Must(g.WithRules(textbook.RandomRules(r, g)))(t)
		at := game.Position{testkit.RandomCells(r, g, 2), testkit.RandomCells(r, g, 1)}
		var got, want []string
		g.EachLegalMove(game.Pursuers, at, func(to []int32) bool {
			got = append(got, fmt.Sprint(to))
			return true
		})
		n := int32(len(g.Cells))
		for i := range n * n {
			to := []int32{i / n, i % n}
			if fault, _ := g.CheckMove(game.Pursuers, at, to); fault == game.Legal {
				want = append(want, fmt.Sprint(to))
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) || len(got) > g.JointMoves(game.Pursuers) {
			t.Fatalf("seed %d: the moves from %v are %v, want %v", seed, at, got, want)
		}
	}
}

func TestACaptureComesBeforeAnEscape(t *testing.T) {
	g := gameOn(t, "........", game.Walker, game.Rules{Exits: []int32{7, 2}, Radius: 2})
	for moved, want := range map[game.Side][]int32{
		game.Pursuers: {game.Captured, 3, 7},
		game.Evaders:  {game.Captured, 3, game.Escaped},
	} {
		evaders := []int32{2, 3, 7}
		g.Resolve(moved, []int32{0, 0}, evaders)
		if !slices.Equal(evaders, want) {
			t.Errorf("after the %vs' move: %v, want %v", moved, evaders, want)
		}
	}
}
