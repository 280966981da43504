package search

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

func newProver(g *game.Game, cut bool) *Prover {
	p := &Prover{Tree: NewTree(g), Counts: &Counts{}, Budget: 1 << 40, Memory: 1 << 30}
	plain := NewPlain(p.Tree, p.Counts)
	plain.Cut = cut
	p.Guide = plain
	return p
}

func TestEveryGivesTheLegalMoves(t *testing.T) {
	for seed := range uint64(200) {
		g, at := testkit.RandomDuel(t, rng.New(seed, "every", 0), 4)
		tree := NewTree(g)
		for s := range game.Side(2) {
			var want []int32
			g.EachLegalMove(s, game.Position{at[:tree.K], at[tree.K:]}, func(to []int32) bool {
				next := slices.Clone(at)
				copy(tree.Part(s, next), to)
				g.Resolve(s, next[:tree.K], next[tree.K:])
				want = append(want, next...)
				return true
			})
			if got := tree.Every(nil, s, at); !slices.Equal(got, want) {
				t.Fatalf("seed %d: the %ss have the moves %v, want %v", seed, s, got, want)
			}
		}
	}
}

func TestProofsMatchTheDefinitionUnderEveryRule(t *testing.T) {
	for seed := range testkit.Sweep[uint64](150, 3000) {
		g, at := testkit.RandomDuel(t, rng.New(seed, "proofs", 0), 4)
		truth := testkit.NewOracle(g)
		for _, cut := range []bool{false, true} {
			p := newProver(g, cut)
			p.Begin(t.Context())
			for turns := range 5 {
				if got, want := p.Forces(game.Pursuers, at, turns), truth.Captures(at, turns); got != want {
					t.Fatalf("seed %d, cut %t: a capture in %d turns is %t, want %t", seed, cut, turns, got, want)
				}
			}
		}
	}
}

func ring(n int) *game.Board {
	var edges [][2]int32
	for i := range int32(n) {
		edges = append(edges, [2]int32{i, (i + 1) % int32(n)})
	}
	return game.FromGraph(n, nil, edges)
}

// One pursuer is outrun on a ring. Two who stand opposite each other leave arcs of 5 cells
// on a ring of 12, and close them at 2 cells a turn.
func TestProveOnARing(t *testing.T) {
	hidden := []int32{game.Hidden, game.Hidden, game.Hidden}
	one := testkit.Must(newProver(testkit.Game(t, ring(12), 1), true).Prove(t.Context(), hidden[:2]))(t)
	two := testkit.Must(newProver(testkit.Game(t, ring(12), 2), true).Prove(t.Context(), hidden))(t)
	if one.Capture || !two.Capture || two.Turns != 3 {
		t.Errorf("one pursuer gives %+v and two %+v, want an escape and a capture in 3 turns", one, two)
	}
}

func TestAProofStopsWithAReason(t *testing.T) {
	g := testkit.Game(t, game.FromMap(testkit.Open(t, tilemap.Square4, 9, 9)), 2)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for want, change := range map[string]func(p *Prover){
		"budget of 50 positions": func(p *Prover) { p.Budget = 50 },
		"filled its memory":      func(p *Prover) { p.Memory = 100 },
		"with exits":             func(p *Prover) { p.Tree = NewTree(testkit.Must(g.WithRules(game.Rules{Exits: []int32{4}}))(t)) },
	} {
		p := newProver(g, false)
		change(p)
		if _, err := p.Prove(t.Context(), []int32{0, 1, 40}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
	if _, err := newProver(g, false).Prove(stopped, []int32{0, 1, 40}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestMemoMatchesAMap(t *testing.T) {
	var memo Memo[int]
	r := rng.New(1, "memo", 0)
	for round := range 4 {
		plain := map[Key]int{}
		memo.Clear()
		for range 3000 >> round {
			key := Key{high: uint64(r.Intn(3)), low: uint64(1 + r.Intn(900))}
			if memo.Get(key) != plain[key] {
				t.Fatalf("round %d: %v holds %d, want %d", round, key, memo.Get(key), plain[key])
			}
			*memo.At(key)++
			plain[key]++
		}
		if memo.Len() != len(plain) {
			t.Fatalf("round %d: %d entries, want %d", round, memo.Len(), len(plain))
		}
	}
}
