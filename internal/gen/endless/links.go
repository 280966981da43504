package endless

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
)

// This file finds which lines of a strip may follow which.

// mayCut reports whether one cell may have another in a direction, without a seam or a part of an object.
func (s *stock) mayCut(a, b graft.Content, direction int) bool {
	if a.Tile >= canvas.Blank || b.Tile >= canvas.Blank {
		return false
	}
	if a.Mark != 0 || b.Mark != 0 {
		next := s.Seams.Joins[a.Mark][direction]
		back := s.Seams.Joins[b.Mark][s.Seams.Cuts.Opposite(direction)]
		if next != 0 && next != b.Mark || back != 0 && back != a.Mark {
			return false
		}
	}
	return s.Seams.Cuts.Has(a.Tile, b.Tile, direction)
}

// A cut is a line that may follow another, though it does not in their examples.
type cut struct {
	to      int32
	novelty int // in how many cells neither example has what the other does, before the cut or after it
}

// cutBetween returns the cut from one line to another, if it leaves no seam.
func (k *deck) cutBetween(from, to int32) (c cut, ok bool) {
	a, b := &k.lines[from], &k.lines[to]
	for i := range a.cells {
		if !k.mayCut(a.cells[i], b.cells[i], k.onward) {
			return c, false
		}
		before := b.prev >= 0 && k.LookAlike(k.lines[b.prev].cells[i].Tile, a.cells[i].Tile)
		after := a.next >= 0 && k.LookAlike(k.lines[a.next].cells[i].Tile, b.cells[i].Tile)
		if !before && !after {
			c.novelty++
		}
	}
	c.to = to
	for range k.overlap {
		to = k.lines[to].prev
		if from < 0 || to < 0 || !slices.Equal(k.lines[from].cells, k.lines[to].cells) {
			return c, false
		}
		from = k.lines[from].prev
	}
	return c, true
}

// link gives each line its links: to the next of its example, and by a few of the cuts that show least.
// Every cut into or out of a place is kept, since there may be few.
func (k *deck) link(ctx context.Context, random *rng.Stream) {
	const tries = 400
	twins := map[string][]int32{} // lines with the same cells
	var others, placed []int32
	for i, l := range k.lines {
		if l.placed {
			placed = append(placed, int32(i))
			continue
		}
		others = append(others, int32(i))
		if l.next >= 0 {
			twins[fmt.Sprint(l.cells)] = append(twins[fmt.Sprint(l.cells)], l.next)
		}
	}
	for i := 0; i < len(k.lines) && ctx.Err() == nil; i++ {
		l := &k.lines[i]
		if l.placed {
			k.linkBy(int32(i), k.cutsTo(int32(i), others))
			continue
		}
		candidates := slices.Concat(some(random, twins[fmt.Sprint(l.cells)], mostCuts), some(random, others, tries))
		cuts := k.cutsTo(int32(i), candidates)
		k.linkBy(int32(i), append(cuts[:min(len(cuts), mostCuts)], k.cutsTo(int32(i), placed)...))
	}
}

// some returns up to about n of a list's members, in a random order.
func some(random *rng.Stream, list []int32, n int) []int32 {
	if len(list) <= n {
		list = slices.Clone(list)
		rng.Shuffle(random, list)
		return list
	}
	chosen := make([]int32, n)
	for i := range chosen {
		chosen[i] = list[random.Intn(len(list))]
	}
	return chosen
}

// cutsTo returns the cuts from a line to any of some others, those that show least first.
func (k *deck) cutsTo(from int32, candidates []int32) (cuts []cut) {
	own := &k.lines[from]
	if own.placed && own.next >= 0 {
		return nil
	}
	seen := map[int32]bool{own.next: true}
	for _, to := range candidates {
		if seen[to] || k.lines[to].placed && k.lines[to].prev >= 0 {
			continue
		}
		if c, ok := k.cutBetween(from, to); ok {
			seen[to] = true
			cuts = append(cuts, c)
		}
	}
	slices.SortStableFunc(cuts, func(a, b cut) int { return a.novelty - b.novelty })
	return cuts
}

func (k *deck) linkBy(from int32, cuts []cut) {
	l := &k.lines[from]
	var rest uint32 = certain
	for i, c := range cuts {
		chance := max(1, uint32(cutOdds)>>min(3*c.novelty, 31))
		l.links = append(l.links, link{to: c.to, lands: c.to, chance: chance})
		if i < mostCuts {
			rest -= chance
		}
	}
	if l.next >= 0 {
		l.links = append(l.links, link{to: l.next, lands: l.next, chance: rest})
	}
}

// withoutRawEdges returns a backdrop's lines without the links that would show a fill which stops with no rim.
// The examples hide such edges behind other layers, which in a strip lie elsewhere.
// Only one that faces down, in the lower half, stays: the ground hides it.
func (k *deck) withoutRawEdges() []line {
	lines := slices.Clone(k.lines)
	isRaw := func(a, b graft.Content) bool {
		return len(k.Parts(a.Tile)) > 0 && len(k.Parts(b.Tile)) == 0 && k.Fills(a.Tile)
	}
	for i := range k.lines {
		own := k.lines[i].cells
		lines[i].links = slices.DeleteFunc(slices.Clone(lines[i].links), func(l link) bool {
			for j, c := range k.lines[l.to].cells {
				across := isRaw(c, own[j]) || isRaw(own[j], c)
				if across || j > 0 && (isRaw(own[j], own[j-1]) || 2*j < k.breadth && isRaw(own[j-1], own[j])) {
					return true
				}
			}
			return false
		})
	}
	return lines
}
