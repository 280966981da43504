package route

import (
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
)

const itemCount = 4

func randomGraph(seed uint64) Graph {
	r := rng.New(seed, "graph", 0)
	g := make(Graph, 3+r.Intn(8))
	for range 2 * len(g) {
		from := r.Intn(len(g))
		k := Link{To: int32(min(from+r.Intn(5)-1, len(g))), Cost: int64(1 + r.Intn(9)), Broken: r.Intn(12) == 0}
		if int(k.To) == len(g) || k.To < 0 {
			k.To = ToEnd(0)
		}
		for range r.Intn(3) {
			k.Items = append(k.Items, int32(r.Intn(itemCount)))
		}
		g[from] = append(g[from], k)
	}
	return g
}

// finishingSets returns each set of items with which a run can end, by a search over nodes and sets.
func finishingSets(g Graph) map[int]bool {
	sets := map[int]bool{}
	seen := map[[2]int]bool{}
	var visit func(node, set int)
	visit = func(node, set int) {
		if seen[[2]int{node, set}] {
			return
		}
		seen[[2]int{node, set}] = true
		for _, k := range g[node] {
			more := set
			for _, item := range k.Items {
				more |= 1 << item
			}
			if !k.Broken && k.Ends() {
				sets[more] = true
			} else if !k.Broken {
				visit(int(k.To), more)
			}
		}
	}
	visit(0, 0)
	return sets
}

func TestPlansMatchTryingEverySet(t *testing.T) {
	items := []int32{0, 1, 2, 3}
	found, rivalries := 0, 0
	for seed := range uint64(3000) {
		g := randomGraph(seed)
		sets := finishingSets(g)
		steps, outcome := g.Plan(t.Context(), 0, items, AnyEnd)
		if (outcome == Found) != sets[1<<itemCount-1] || g.Safe(AnyEnd)[0] != (len(sets) > 0) {
			t.Fatalf("seed %d: the outcome is %d, and runs end with %v", seed, outcome, sets)
		}
		if pair := g.Rivals(0, items); pair != nil {
			rivalries++
			for set := range sets {
				if set>>pair[0]&1 == 1 && set>>pair[1]&1 == 1 {
					t.Fatalf("seed %d: %v are no rivals", seed, pair)
				}
			}
		}
		if outcome != Found {
			continue
		}
		found++
		at, left := int32(0), slices.Clone(items)
		for _, s := range steps {
			k := g.Link(s)
			if s.From != at || k.Broken {
				t.Fatalf("seed %d: the plan %v breaks", seed, steps)
			}
			at = k.To
			left = slices.DeleteFunc(left, func(item int32) bool { return slices.Contains(k.Items, item) })
		}
		if at != ToEnd(0) || len(left) > 0 {
			t.Fatalf("seed %d: the plan ends at %d without %v", seed, at, left)
		}
	}
	if found < 100 || rivalries < 20 {
		t.Errorf("only %d graphs have a plan, and %d have rivals", found, rivalries)
	}
}
