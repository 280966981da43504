package synth

import (
	"context"

	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/study/measure"
)

// A small map from a rich tileset holds only a few of the examples' shapes, so by chance
// it may lack most of their tiles, or be little but copies. The best of a few is kept.
const (
	variedCells  = 128 * 128
	variedDrafts = 8

	leastTiles, mostCopied, mostSparser = 70, 5, 20 // percent
)

// newWindows returns the examples' windows if drafts are to be judged by their variety.
func (p *Plan) newWindows() *measure.Windows {
	m := p.model
	if !p.steers() || len(m.Names) <= manyTiles || p.Width*p.Height > variedCells || p.Width*p.Height < m.Examples[0].Bounds().Area() || p.Pins != nil {
		return nil
	}
	return measure.NewWindows(m.Maps())
}

// variedDraft is draft, done again while the draft falls short in variety.
func (k *painter) variedDraft(ctx context.Context) constraint.Outcome {
	outcome := k.draft(ctx)
	for round := 0; round < 3 && outcome == constraint.Solved && k.rich() && (round == 0 || k.windows != nil && k.dullness() > 5); round++ {
		k.enrich(ctx)
	}
	if k.windows == nil || outcome != constraint.Solved || k.rich() {
		return outcome
	}
	best, least := k.canvas.Read(nil, k.canvas.Bounds()), k.dullness()
	for i := 1; i < variedDrafts && least > 0 && k.draft(ctx) == constraint.Solved; i++ {
		if own := k.dullness(); own < least {
			best, least = k.canvas.Read(best[:0], k.canvas.Bounds()), own
		}
	}
	k.canvas.Write(k.canvas.Bounds(), best)
	k.recount()
	return outcome
}

// dullness returns by how many percent, in all, a draft misses.
func (k *painter) dullness() int {
	used, wanted, commonest := 0, 0, 0
	for t, n := range k.counts {
		if used, wanted = used+min(n, 1), wanted+int(min(k.Factors[t], 1)); k.shares[t] > k.shares[commonest] {
			commonest = t
		}
	}
	m, _ := k.model.Map(k.Width, k.Height, k.canvas.Read(nil, k.canvas.Bounds())) // the plan has checked its size
	copied, busy := k.windows.Copied(m)
	cells := int64(k.Width * k.Height)
	off := int(100*(cells-int64(k.counts[commonest]))*whole/cells/max(1, whole-k.shares[commonest])) - 100
	return max(0, leastTiles-100*used/wanted) + max(0, 100*copied/max(1, busy)-mostCopied) + max(0, max(off, -off)-mostSparser)
}
