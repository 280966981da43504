package synth

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/canvas"
	"github.com/quarry-maps/quarry/internal/constraint"
	"github.com/quarry-maps/quarry/internal/fixed"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Bound limits how many cells have a tile of a group.
type Bound struct {
	Name     string
	Tiles    *constraint.Group
	Min, Max int

	spots []tilemap.Cell // for a start or goal, where each example has it, out of spotScale
}

const spotScale = 1 << 10

func (b Bound) String() string {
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

// markerBounds asks for one start and one goal if no example has more and some
// have one, or else for at least one if every example has some. A request's own
// bound or factor for such a tile stands instead.
func (p *Plan) markerBounds() []Bound {
	var bounds []Bound
	for _, tag := range []string{tilemap.Start, tilemap.Goal} {
		b := Bound{Name: "the " + tag, Tiles: p.group(func(name string) bool { return p.model.Legend.Has(name, tag) }), Min: 1, Max: 1}
		for _, e := range p.model.Examples {
			n := 0
			for x, y := range e.Bounds().Cells() {
				if b.Tiles.Has[e.At(x, y)] {
					if n++; n == 1 {
						b.spots = append(b.spots, tilemap.Cell{X: (2*x + 1) * spotScale / 2 / e.Width, Y: (2*y + 1) * spotScale / 2 / e.Height})
					}
				}
			}
			if n > 1 {
				b.Max = p.Width * p.Height
			}
		}
		overruled := slices.ContainsFunc(p.Bounds, func(own Bound) bool { return b.Tiles.Has[slices.Index(own.Tiles.Has, true)] })
		if len(b.spots) > 0 && !overruled && (b.Max == 1 || len(b.spots) == len(p.model.Examples)) {
			bounds = append(bounds, b)
		}
	}
	return bounds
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

// patience is how many changes in a row may fail to help a count.
const patience = 1200

// settle changes the draft, a window at a time, until it meets the bounds. It
// keeps only changes that bring it nearer, so it ends.
func (k *painter) settle(ctx context.Context) bool {
	amiss := k.amiss(k.counts)
	if amiss == 0 {
		return true
	}
	example, ease := k.rand.Intn(1<<20), 0
	for failures := 0; amiss > 0; failures++ {
		if failures == patience || ctx.Err() != nil {
			return false
		}
		broken, mark := k.broken(k.counts), len(k.journal)
		b := broken[k.rand.Intn(len(broken))]
		switch short := b.count(k.counts) < b.Min; {
		case short && len(b.spots) > 0:
			k.place(b, b.spots[example%len(b.spots)], failures)
		case ease+failures > 40 && k.rand.Intn(2) == 0:
			k.force(b, short, k.rand.Intn(2+min(failures/40, 6)))
		default:
			k.lean(b, short, min(1+(ease+failures)/4, 10))
		}
		if now := k.amiss(k.counts); now < amiss {
			amiss, ease, failures = now, min(ease+failures, 60)*7/8, -1
		} else {
			k.undo(mark)
		}
	}
	return true
}

// place tries a start or goal near a spot: at first where nothing else need
// change, and then further off and with more change.
func (k *painter) place(b Bound, spot tilemap.Cell, failures int) {
	near := func(at, size int) int {
		tries := int64(min(failures%400, 300))
		spread := 1 + int(int64(size)*tries*tries*tries/(300*300*300))
		return min(max(at*size/spotScale+k.rand.Intn(2*spread+1)-spread, 0), size-1)
	}
	at := tilemap.Cell{X: near(spot.X, k.Width), Y: near(spot.Y, k.Height)}
	if k.model.Horizontal() { // the ground is wherever it was drawn
		at.Y = k.rand.Intn(k.Height)
	}
	k.put(at, b.Tiles, failures/400*3)
}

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
