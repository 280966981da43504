package endless

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file draws a core afresh, following a quilt of parts of the examples.

// draftsPerLevel is how often a core is drawn under some rules before looser ones are tried.
const draftsPerLevel = 6

// redraw draws the core again, and joins up what it has drawn. Each draft takes in more of what is
// round the core.
func (d *drafter) redraw(ctx context.Context) {
	d.markLater()
	if d.Joined {
		d.label(&d.before, d.sheet.Bounds())
	}
	for _, rules := range d.levels {
		for draft := 0; draft < draftsPerLevel && ctx.Err() == nil; draft++ {
			r := d.own.Grow(d.overlap() + draft).Clip(d.area)
			drawn := d.draft(ctx, rules, r, draft)
			if drawn && (!d.Joined || d.join(ctx, rules, 24)) {
				d.sheet.Commit()
				return
			}
			d.sheet.Undo(0)
		}
	}
}

// draft draws r after a quilt of the examples. Erosion mostly mends that, and otherwise the solver follows it.
func (d *drafter) draft(ctx context.Context, rules *constraint.Rules, r canvas.Rect, number int) bool {
	d.quilt(r)
	d.erode()
	if d.squares != nil && !d.Blocks {
		d.refill(d.overEarlier(r))
		if adopted := d.adoptGuide(); adopted || number < draftsPerLevel/2 {
			return adopted
		}
	} else if d.squares != nil || d.factors != nil {
		d.refill(r)
	}
	return d.solve(ctx, rules, r, d.byGuide, nil)
}

// overEarlier moves each side of a draft that lies on an earlier core out over that. Erosion leaves little along
// those sides, which would show as straight lines across the world unless they were refilled as well.
func (d *drafter) overEarlier(r canvas.Rect) canvas.Rect {
	if d.at.X&1 != 0 {
		r.X0, r.X1 = d.area.X0, d.area.X1
	}
	if d.at.Y&1 != 0 {
		r.Y0, r.Y1 = d.area.Y0, d.area.Y1
	}
	return r
}

// markLater marks the cores of later passes. If every block must occur in the examples, it marks none,
// since the world has to be sound whether or not those passes succeed.
func (d *drafter) markLater() {
	for across, down := range (canvas.Rect{X0: -1, Y0: -1, X1: 2, Y1: 2}).Cells() {
		if d.Blocks || passOf(d.at.plus(across, down)) <= passOf(d.at) {
			continue
		}
		for x, y := range d.neighbour(across, down).Clip(d.sheet.Bounds()).Cells() {
			i := d.sheet.Index(x, y)
			d.holds[i] = max(d.holds[i], later)
		}
	}
}

// overlap returns how far a first draft goes beyond the core. Unless any tile may lie beside the pattern,
// the cells along the edge have to lead back to it, and these should fall where they are drawn again.
func (d *drafter) overlap() int {
	for direction := range d.Allowed.Directions {
		for t, usable := range d.usable.Has {
			if d.Blocks || usable && !d.Allowed.Has(d.pattern.At(0, 0), tilemap.Tile(t), direction) {
				return 3
			}
		}
	}
	return 0
}

// guideOdds multiplies the chain's odds for the guide's tile. The guide mostly has its way, but not where
// the chain knows better, as when two parts of the quilt would leave a sliver of a room between them.
const guideOdds = 64

// byGuide chooses as the chain would, but with far greater odds for the guide's tile.
func (d *drafter) byGuide(x, y int, options []uint64) tilemap.Tile {
	tiles, weights := d.sampler.Choices(x, y, options)
	if len(tiles) == 0 {
		return d.byChain(x, y, options)
	}
	if i := slices.Index(tiles, d.guide.At(x, y)); i >= 0 {
		weights[i] *= guideOdds
	}
	return tiles[d.rand.Pick(weights)]
}
