package mapnet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Structure is what a map net's arcs prove, whatever its size. Each fault is the first
// of its kind, or "".
type Structure struct {
	*Net

	// Invariants: for each cell, Start, the Enable places up to its own, and its tile
	// places hold one token among them, at first and after any firing. Every place is in
	// one of these, so the net is safe.
	Invariants string

	// Contexts: each transition takes the Enable token of one cell, puts down a tile there
	// and reads only earlier cells; and whatever those hold, some transition can fire. So
	// the token passes through every cell, and by the invariants leaves one tile in each.
	Contexts string

	steps [][]step // of each cell
}

// Sound reports whether the net is proven safe, and to end with one tile in each cell.
func (s *Structure) Sound() bool { return s.Invariants == "" && s.Contexts == "" }

// A step is a transition that can fire, in the map's terms.
type step struct {
	transition int32
	tile       int
	reads      []read
}

type read struct{ cell, tile int }

// Check examines the net's structure, in time linear in its arcs.
func (n *Net) Check(ctx context.Context) (*Structure, error) {
	s := &Structure{Net: n, steps: make([][]step, len(n.Cells))}
	for place, p := range n.Places {
		want := int64(0)
		if n.roles[place] == 0 {
			want = 1 // it is Start
		}
		if n.roles[place] < 0 {
			s.Invariants = cmp.Or(s.Invariants, fmt.Sprintf("the place %s is in no invariant", p.ID))
		} else if p.Tokens != want {
			s.Invariants = cmp.Or(s.Invariants, fmt.Sprintf("the place %s begins with %d tokens, not %d", p.ID, p.Tokens, want))
		}
	}
	begins := false
	for i := range n.Transitions {
		t := &n.Transitions[i]
		if t.Weight == 0 {
			continue
		}
		if cell := n.unbalanced(t); cell >= 0 {
			s.Invariants = cmp.Or(s.Invariants, fmt.Sprintf("the transition %s breaks the invariant of cell %v", t.ID, n.Cells[cell]))
		}
		cell, step, ok := n.stepOf(int32(i))
		switch {
		case !ok:
			const duty = "read earlier cells, put down a tile and pass the token on"
			s.Contexts = cmp.Or(s.Contexts, fmt.Sprintf("the transition %s does not just %s", t.ID, duty))
		case cell < 0:
			begins = true
		default:
			s.steps[cell] = append(s.steps[cell], step)
		}
	}
	if !begins {
		s.Contexts = cmp.Or(s.Contexts, "no transition takes the token from Start")
	}
	for cell := 0; cell < len(n.Cells) && s.Contexts == "" && ctx.Err() == nil; cell++ {
		if given, found := n.uncovered(ctx, s.steps[cell], nil); found {
			s.Contexts = fmt.Sprintf("cell %v has no transition for the context %s", n.Cells[cell], n.describe(n.givens(cell, given)))
		}
	}
	return s, ctx.Err()
}

// unbalanced returns the first cell whose invariant a transition changes, or -1. Between
// the cells that it touches the change is constant, so only those and the next are tried.
func (n *Net) unbalanced(t *petri.Transition) int {
	changes := t.Effect(nil)
	suspects := []int{0}
	for _, change := range changes {
		if cell, _, ok := n.meaning(change.Place); ok {
			suspects = append(suspects, max(0, cell), min(cell+1, len(n.Cells)-1))
		}
	}
	slices.Sort(suspects)
	for _, suspect := range slices.Compact(suspects) {
		sum := int64(0)
		for _, change := range changes {
			if cell, tile, ok := n.meaning(change.Place); ok && (cell == suspect || cell < suspect && tile == enable) {
				sum += int64(change.Tokens)
			}
		}
		if sum != 0 {
			return suspect
		}
	}
	return -1
}

// stepOf returns a transition's cell, which is -1 for one that takes from Start, if it has
// the form that [Build] gives.
func (n *Net) stepOf(i int32) (cell int, s step, ok bool) {
	t := &n.Transitions[i]
	control := 0
	want := []petri.Arc{}
	s.transition, s.tile = i, enable
	for _, a := range t.In {
		from, tile, known := n.meaning(a.Place)
		if !known || a.Tokens != 1 {
			return 0, s, false
		} else if tile == enable {
			cell, control = from, control+1
		} else {
			s.reads = append(s.reads, read{from, tile})
			want = append(want, a)
		}
	}
	for _, a := range t.Out {
		if at, tile, known := n.meaning(a.Place); known && at == cell && tile != enable && s.tile == enable {
			s.tile = tile
			want = append(want, petri.Arc{Place: a.Place, Tokens: 1})
		}
	}
	if cell+1 < len(n.Cells) {
		want = append(want, petri.Arc{Place: n.places[n.role(cell+1, enable)], Tokens: 1})
	}
	petri.SortArcs(want)
	late := slices.ContainsFunc(s.reads, func(r read) bool { return r.cell >= cell })
	return cell, s, control == 1 && !late && (s.tile == enable) == (cell < 0) && slices.Equal(want, t.Out)
}

// uncovered seeks tiles for the earlier cells, beyond those given, under which none of
// some steps can fire. Each of the steps agrees with the given ones.
func (n *Net) uncovered(ctx context.Context, steps []step, given []read) ([]read, bool) {
	if len(steps) == 0 {
		return given, true
	}
	waits := map[int]int{} // how many steps read each cell that is not given
	for _, s := range steps {
		ready := true
		for _, r := range s.reads {
			if !slices.Contains(given, r) {
				waits[r.cell], ready = waits[r.cell]+1, false
			}
		}
		if ready || ctx.Err() != nil {
			return nil, false
		}
	}
	split := -1
	for cell, count := range waits {
		if cmp.Or(count-waits[split], cell-split) > 0 {
			split = cell
		}
	}
	for tile := range n.Spec.Names {
		var agreeing []step
		for _, s := range steps {
			if !slices.ContainsFunc(s.reads, func(r read) bool { return r.cell == split && r.tile != tile }) {
				agreeing = append(agreeing, s)
			}
		}
		if all, found := n.uncovered(ctx, agreeing, append(given, read{split, tile})); found {
			return all, true
		}
	}
	return nil, false
}

// givens returns some reads as seen from a cell.
func (n *Net) givens(cell int, reads []read) []markov.Given {
	given := make([]markov.Given, len(reads))
	for i, r := range reads {
		from, to := n.Cells[cell], n.Cells[r.cell]
		given[i] = markov.Given{Step: tilemap.Cell{X: to.X - from.X, Y: to.Y - from.Y}, Tile: tilemap.Tile(r.tile)}
	}
	slices.SortFunc(given, func(a, b markov.Given) int { return cmp.Or(b.Step.X-a.Step.X, a.Step.Y-b.Step.Y) })
	return given
}

// A Subnet is the transitions of one cell.
type Subnet struct {
	Name, Title string
	Transitions []int32
}

// Cases returns the subnets of the paper's four cases, as far as the map is large enough
// to have them: the cells of its bottom left corner.
func (s *Structure) Cases() (cases []Subnet) {
	for i, name := range []string{"ns0", "ns1-row", "ns1-column", "ns2"} {
		c := tilemap.Cell{X: i % 2, Y: s.Spec.Height - 1 - i/2}
		if cell := slices.Index(s.Cells, c); cell >= 0 {
			sub := Subnet{Name: name, Title: fmt.Sprintf("%s: cell %v", name, c)}
			for _, step := range s.steps[cell] {
				sub.Transitions = append(sub.Transitions, step.transition)
			}
			cases = append(cases, sub)
		}
	}
	return cases
}
