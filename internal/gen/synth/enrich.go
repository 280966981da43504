package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/fixed"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// With hundreds of stacks, most of them seen once, the chain seldom stumbles into a tree or
// a bridge, since each needs just the right ground round it. And where a block cannot be
// drawn, its edge is left as a straight shore. So the draft is gone over in small windows.
const (
	richTiles     = 64
	cellsPerVisit = 48
	visitRadius   = 5 // and up to twice that
)

func (p *Plan) rich() bool { return p.steers() && len(p.model.Names) > richTiles }

// enrich plants tiles that are too few, and draws again round those that are too many. It
// keeps each change that brings the counts nearer the examples' shares.
func (k *painter) enrich(ctx context.Context) {
	if k.style.rules.Span > 1 {
		return
	}
	misses, failures, cells := make([]uint64, len(k.counts)), make([]uint64, len(k.counts)), k.Width*k.Height
	k.ledger.on = true
	defer k.ledger.open(false)
	for visit, before := 0, k.misfit(misses); visit < min(cells/8, 400)+cells/cellsPerVisit && before > 0 && ctx.Err() == nil; visit++ {
		for t := range misses { // some tiles fit only at a border, or nowhere
			misses[t] = misses[t] << 8 / (1 + failures[t]*failures[t])
		}
		if slices.Max(misses) == 0 {
			break
		}
		t := tilemap.Tile(k.rand.Pick(misses))
		at, lacking := k.randomCell(), k.excess(t) < 0
		if !lacking {
			at = k.locate(t)
		}
		r := canvas.Around(at).Grow(visitRadius + k.rand.Intn(visitRadius)).Clip(k.canvas.Bounds())
		k.redraw(r, k.byChain, func() {
			for try := 0; lacking && try < 12 && !k.window.Try(at.X, at.Y, t); try++ {
				at = tilemap.Cell{X: r.X0 + k.rand.Intn(r.X1-r.X0), Y: r.Y0 + k.rand.Intn(r.Y1-r.Y0)}
			}
		})
		if failures[t]++; k.misfit(misses) < before {
			failures[t] = 0
		} else {
			k.undo(0)
		}
		k.commit()
		before = k.misfit(misses)
	}
}

// excess returns by how many sixteenths of a cell a tile is over its share.
func (k *painter) excess(t tilemap.Tile) int64 {
	return 16*int64(k.counts[t]) - k.shares[t]*int64(k.Width*k.Height)/(whole/16)
}

// misfit returns a χ² distance of the counts from the shares, and each tile's part of it.
// It also steers the chain by them.
func (k *painter) misfit(parts []uint64) (sum uint64) {
	for t := range parts {
		excess := k.excess(tilemap.Tile(t))
		both := 32*int64(k.counts[t]) - excess + 16
		if parts[t] = uint64(excess * excess / both); k.marker[t] {
			parts[t] = 0
		}
		sum, k.ledger.factors[t] = sum+parts[t], fixed.Scale(steady, int(-excess*tileSteer/both))
	}
	return sum
}

// locate returns a cell that has a tile, from a random place on.
func (k *painter) locate(t tilemap.Tile) tilemap.Cell {
	at := k.randomCell()
	for range k.Height + 1 {
		if x := slices.Index(k.canvas.Row(k.canvas.Bounds(), at.Y)[at.X:], t); x >= 0 {
			return tilemap.Cell{X: at.X + x, Y: at.Y}
		}
		at = tilemap.Cell{Y: (at.Y + 1) % k.Height}
	}
	return at
}
