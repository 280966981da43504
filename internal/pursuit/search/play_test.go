package search

import (
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/rng"
)

// blind offers every move, and knows nothing of a position but whether it is over.
type blind struct{ *Tree }

func (b blind) Rated(list, scores []int32, s game.Side, at []int32, _ bool) (_, _ []int32) {
	for next := range slices.Chunk(b.Every(nil, s, at), b.Size) {
		score := int32(Turn)
		if b.Over(next) {
			score = 0
		} else if b.Out(next) {
			score = Endless
		}
		list = append(list, next...)
		scores = append(scores, score)
	}
	return list, scores
}

func (b blind) Holding(list, at []int32) []int32 { return b.Every(list, game.Pursuers, at) }
func (blind) Spare([]int32) int32                { return 0 }
func (blind) Posted([]int32) bool                { return false }

// A search that can see to a capture must find it, and one that calls a capture sure must be right.
func TestSearchesInPlayAgreeWithTheDefinition(t *testing.T) {
	captures := 0
	for seed := range testkit.Sweep[uint64](100, 2000) {
		g, at := testkit.RandomDuel(t, rng.New(seed, "play", 0), 4)
		truth := testkit.NewOracle(g)
		tree := NewTree(g)
		counts := &Counts{}
		grower := &Grower{Tree: tree, Counts: counts, Lines: blind{tree}}
		choices := []Choice{grower.Choose(t.Context(), game.Pursuers, at, 300)[0]}
		for _, cuts := range []bool{false, true} {
			planner := &Planner{Tree: tree, Counts: counts, Lines: NewPlain(tree, counts), Cuts: cuts, Depth: 3}
			c := planner.Choose(t.Context(), game.Pursuers, at, 1<<40)
			if want := truth.Captures(at, 2); c.Sure != want {
				t.Fatalf("seed %d, cuts %t: a capture in 2 turns is %t, want %t", seed, cuts, c.Sure, want)
			}
			choices = append(choices, c)
		}
		for i, c := range choices {
			if !c.Sure {
				continue
			}
			captures++
			if !truth.CapturesAfter(c.Next, int(c.Value/Turn)-1) {
				t.Fatalf("seed %d: search %d is wrongly sure of %+v", seed, i, c)
			}
		}
	}
	if captures < 50 {
		t.Errorf("only %d captures were found", captures)
	}
}

func TestAHolderAgreesWithTheTable(t *testing.T) {
	var verdicts [3]int
	for seed := range testkit.Sweep[uint64](200, 3000) {
		g, at := testkit.RandomDuel(t, rng.New(seed, "hold", 0), 4)
		if len(g.Exits) == 0 {
			continue
		}
		tree := NewTree(g)
		table := testkit.Must(retrograde.Build(t.Context(), g, retrograde.Options{Values: true, Jobs: 1}))(t)
		holder := &Holder{Tree: tree, Counts: &Counts{}, Guards: blind{tree}}
		holder.Begin(t.Context(), 1<<40)
		for next := range slices.Chunk(tree.Every(nil, game.Pursuers, at), tree.Size) {
			want := Held
			if table.After(next[:tree.K], at[tree.K]) > retrograde.Never {
				want = Lost
			}
			if got := holder.Holds(next); got != want {
				t.Fatalf("seed %d: the verdict on %v is %d, want %d", seed, next, got, want)
			}
			verdicts[want]++
		}
	}
	if min(verdicts[Held], verdicts[Lost]) < 20 {
		t.Errorf("the verdicts were too one-sided: %v", verdicts)
	}
}
