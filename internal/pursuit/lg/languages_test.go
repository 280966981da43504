package lg

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// named returns chess squares, such as "a1 h8", as cells.
func named(names string) (cells []int32) {
	for _, name := range strings.Fields(names) {
		cells = append(cells, int32(name[1]-'1')*8+int32(name[0]-'a'))
	}
	return cells
}

// chess returns a board of kings' moves. Unlike on square8, they pass corners.
func chess(blocked string) *game.Board {
	var edges [][2]int32
	for a := range int32(64) {
		for b := range a {
			if dx := a%8 - b%8; dx*dx <= 1 && a/8-b/8 <= 1 && !slices.Contains(named(blocked), a) && !slices.Contains(named(blocked), b) {
				edges = append(edges, [2]int32{a, b})
			}
		}
	}
	return game.FromGraph(64, nil, edges)
}

func collect(m Mover, from, to, length int32, degree int) (all []Trajectory) {
	for t := range m.Admissible(from, to, length, degree) {
		all = append(all, slices.Clone(t))
	}
	return all
}

// The answers are those of Stilman's course notes.
func TestKingsTrajectories(t *testing.T) {
	king := NewMover(chess("").Walk)
	for ends, want := range map[string]int{"a5 h5": 393, "a4 d4": 7, "a1 h1": 127} {
		at := named(ends)
		b := king.Shortest(at[0], at[1], 7)
		if listed := collect(king, at[0], at[1], int32(len(b.Steps)-1), 1); b.Count().Int64() != int64(want) || len(listed) != want {
			t.Errorf("%s: counted %v and listed %d, want %d", ends, b.Count(), len(listed), want)
		}
	}
	if b := king.Shortest(named("a1")[0], named("h1")[0], 6); b.Count().Sign() != 0 {
		t.Errorf("%v trajectories pass the horizon", b.Count())
	}
	king, at := NewMover(chess("f7 g7 d3 d4 d5 d6 e3 e4 e5 e6").Walk), named("h8 c6")
	want := fmt.Sprint([][]int32{named("h8 g8 f8 e7 d7 c6"), named("h8 g8 f8 e8 d7 c6")})
	if got := fmt.Sprint(collect(king, at[0], at[1], 5, 1)); got != want {
		t.Errorf("the shortest are %s, want %s", got, want)
	}
	if got := king.Docks(at[0], at[1], 6); !slices.Equal(got, named("f6 g6 c7 h7 d8")) || len(collect(king, at[0], at[1], 6, 2)) != 9 {
		t.Errorf("DOCK is %v with %d paths, want c7 d8 f6 g6 h7 and 9", got, len(collect(king, at[0], at[1], 6, 2)))
	}
}

// degreeOf finds the fewest shortest trajectories that join into t, by trying every joint.
func degreeOf(m Mover, t Trajectory) int {
	least := len(t)
	if int(m.Map.From(t[0])[t[len(t)-1]]) == len(t)-1 {
		return 1
	}
	for joint := 1; joint < len(t)-1; joint++ {
		least = min(least, degreeOf(m, t[:joint+1])+degreeOf(m, t[joint:]))
	}
	return least
}

func TestAdmissibleMatchesEveryWalk(t *testing.T) {
	for seed := range uint64(60) {
		r := rng.New(seed, "admissible", 0)
		g := testkit.RandomGame(t, r, 1, 4)
		m, at, length, degree := NewMover(g.Walk), testkit.RandomCells(r, g, 2), 1+r.Intn(4), 1+r.Intn(3)
		walks := []Trajectory{{at[0]}}
		for range length {
			var longer []Trajectory
			for _, w := range walks {
				for _, c := range m.From(w[len(w)-1])[1:] {
					longer = append(longer, append(slices.Clip(w), c))
				}
			}
			walks = longer
		}
		want := slices.DeleteFunc(walks, func(w Trajectory) bool { return w[length] != at[1] || degreeOf(m, w) > degree })
		if got := collect(m, at[0], at[1], int32(length), degree); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestRetisEndgame(t *testing.T) {
	s := NewSystem(testkit.Game(t, chess(""), 1), 0)
	if z := NewZone(s, named("h8 h5"), 1, named("h5 h4 h3 h2 h1"), game.Pursuers, 3); len(z.Links) != 0 {
		t.Errorf("the white king attaches to the black pawn by %v", z.Links)
	}
	z := NewZone(s, named("a6 c6"), 1, named("c6 c7 c8"), game.Pursuers, 3)
	if got := fmt.Sprint(z.Symbols()); got != "[t(E1, a(42)a(50)a(58), 3) t(P1, a(40)a(41)a(50), 2) t(P1, a(40)a(49)a(58), 3)]" {
		t.Errorf("the white pawn's zone is %s, want both cells attacked at times 2 and 3", got)
	}
}

func TestAFriendAttachesAtTheSecondNegation(t *testing.T) {
	g := testkit.Must(game.New(chess(""), []game.Piece{{Gait: game.Walker}}, []game.Piece{{Gait: game.Walker}, {Gait: game.Walker}}))(t)
	z := NewZone(NewSystem(g, 0), named("a6 c6 a4"), 1, named("c6 c7 c8"), game.Pursuers, 2)
	// b5 is inside no trajectory to c7 of length 2, and none to c8 of length 3.
	if slices.ContainsFunc(z.Links, func(l Link) bool { return l.Piece == 2 }) {
		t.Errorf("a friend at a4 attaches: %v", z.Links)
	}
	// b7 is inside a6 b7 c8, so its NEXTTIME is 3 - 2 + 1.
	z = NewZone(z.System, named("a6 c6 a8"), 1, named("c6 c7 c8"), game.Pursuers, 2)
	attaches := func(l Link) bool { return l.Piece == 2 && l.To == named("b7")[0] && l.Time == 2 && l.Negation == 2 }
	if !slices.ContainsFunc(z.Links, attaches) {
		t.Errorf("a friend at a8 does not attach to b7: %v", z.Links)
	}
}

func TestTranslationMatchesAFreshZone(t *testing.T) {
	live := func(z *Zone) (links [][4]int32) {
		for _, l := range z.Links {
			if l.Live() {
				links = append(links, [4]int32{int32(l.Piece), l.To, l.Length, l.Time})
			}
		}
		return links
	}
	compared := 0
	for seed := range uint64(400) {
		r := rng.New(seed, "translate", 0)
		g := testkit.Game(t, game.FromMap(testkit.Random(t, r, tilemap.HexOddR, 8, 8, ".......#")), 2)
		s, at := NewSystem(g, 0), testkit.RandomCells(r, g, 4)
		main := Trajectory{}
		if s.length(2, at[2], at[3]) < game.Far {
			main = s.Movers[2].First(at[2], at[3])
		}
		at = at[:3]
		if len(main) < 3 {
			continue
		}
		z := NewZone(s, at, 2, main, game.Pursuers, 1)
		for p := range 2 {
			moves := g.Walk.From(at[p])
			at[p] = moves[r.Intn(len(moves))]
			z = z.Translate(p, at[p])
		}
		at[2] = main[1]
		got, want := live(z.Translate(2, at[2])), live(NewZone(s, at, 2, main[1:], game.Pursuers, 1))
		compared += len(want)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: translated to %v, and built anew %v", seed, got, want)
		}
	}
	if compared < 100 {
		t.Errorf("only %d links were compared", compared)
	}
}
