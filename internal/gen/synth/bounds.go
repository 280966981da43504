package synth

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/fixed"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Bound limits how many cells have a tile of a group.
type Bound struct {
	Name     string
	Tiles    *constraint.Group
	Min, Max int

	spots []tilemap.Cell // for a start or goal, where each example has it, out of spotScale
}

// implicit reports whether the bound is the examples' own, on a start or a goal.
func (b Bound) implicit() bool { return len(b.spots) > 0 }

func (b Bound) String() string {
	if b.implicit() && b.Max == 1 {
		return "one " + b.Name
	} else if b.implicit() {
		return "a " + b.Name
	}
	if b.Min == b.Max {
		return fmt.Sprintf("a count of %d for %s", b.Min, b.Name)
	}
	return fmt.Sprintf("a count of %d..%d for %s", b.Min, b.Max, b.Name)
}

func (b Bound) count(counts []int) (n int) {
	for t, has := range b.Tiles.Has {
		if has {
			n += counts[t]
		}
	}
	return n
}

// amiss returns by how many cells counts miss all the bounds.
func (p *Plan) amiss(counts []int) (cells int) {
	for _, b := range p.Bounds {
		n := b.count(counts)
		cells += max(0, b.Min-n, n-b.Max)
	}
	return cells
}

// broken returns the bounds that counts miss.
func (p *Plan) broken(counts []int) []Bound {
	return slices.DeleteFunc(slices.Clone(p.Bounds), func(b Bound) bool { n := b.count(counts); return n >= b.Min && n <= b.Max })
}

// How many changes in a row may fail to help a count: in all, and before tiles are
// forced in as well as left to the chain.
const (
	patience   = 1200
	forceAfter = 8
)

// settle changes the draft, a window at a time, until it meets the bounds. It
// keeps only changes that bring it nearer, so it ends; and it gives up if its work
// would cost more tries than it is allowed.
func (k *painter) settle(ctx context.Context, allowed int) (settled bool, tries int) {
	amiss, ease, before := k.amiss(k.counts), 0, k.work
	for failures := 0; amiss > 0; failures++ {
		if tries = k.cost(k.work - before); failures == patience || tries > allowed || ctx.Err() != nil {
			return false, max(tries, settleTries)
		}
		broken, mark := k.broken(k.counts), len(k.journal)
		b := broken[k.rand.Intn(len(broken))]
		switch short, stuck := b.count(k.counts) < b.Min, ease+failures; {
		case short && b.implicit():
			k.place(b, failures)
		case k.rand.Intn(stuck+1) > forceAfter:
			k.force(b, short, k.rand.Intn(2+min(failures/100, 6)))
		default:
			k.lean(b, short, min(1+stuck/2, 10))
		}
		if now := k.amiss(k.counts); now < amiss {
			amiss, ease, failures = now, min(ease+failures, 60)*7/8, -1
		} else {
			k.undo(mark)
		}
	}
	return true, tries
}

// cost returns the tries that some work is worth. A try is a map's worth of cells.
func (k *painter) cost(work int64) int { return int(work / int64(max(k.Width*k.Height, 1<<10))) }

// put gives a cell a tile of g, and changes as little as it can within a margin.
func (k *painter) put(at tilemap.Cell, g *constraint.Group, margin int) {
	r := canvas.Around(at).Grow(margin).Clip(k.canvas.Bounds())
	k.redraw(r, k.byOld, func() {
		k.window.Limit(at.X, at.Y, g)
		if !k.marker[k.canvas.At(at.X, at.Y)] {
			k.holdMarkers(r)
		}
	})
}

// pick returns a random cell that has, or lacks, a tile of g, if it soon finds one.
func (k *painter) pick(g *constraint.Group, has bool) tilemap.Cell {
	at := k.randomCell()
	for range min(k.Width*k.Height, 1<<16) {
		if g.Has[k.canvas.At(at.X, at.Y)] == has {
			break
		}
		if at.X++; at.X == k.Width {
			at.X, at.Y = 0, (at.Y+1)%k.Height
		}
	}
	return at
}

// force adds or removes one of the bound's tiles, whatever the chain would say.
func (k *painter) force(b Bound, add bool, margin int) {
	at, g := k.pick(b.Tiles, !add), b.Tiles
	if !add {
		g = k.others(g)
	}
	k.put(at, g, margin)
}

func (k *painter) others(g *constraint.Group) *constraint.Group {
	if k.complements[g] == nil {
		rest := &constraint.Group{}
		for _, has := range g.Has {
			rest.Has = append(rest.Has, !has)
		}
		k.complements[g] = rest
	}
	return k.complements[g]
}

// lean draws a window again with the bound's tiles more, or less, likely.
func (k *painter) lean(b Bound, add bool, doublings int) {
	if !add {
		doublings = -doublings
	}
	for t, has := range b.Tiles.Has {
		if f := &k.sampler.Factors[t]; has && *f > 0 {
			*f = min(max(1, fixed.Scale(*f, doublings*fixed.Bit)), 1<<32)
		}
	}
	r := k.reach(canvas.Around(k.pick(b.Tiles, !add)), 1+k.rand.Intn(7))
	k.redraw(r, k.byChain, func() { k.holdMarkers(r) })
	k.resetFactors()
}
