package synth

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
)

// A map is drafted in square cores, each drawn together with an overlap into
// those that come later, so that no core ends in a way that cannot go on.
const (
	coreSide    = 16
	overlap     = 6
	stripLength = 256 // of a core that is whole columns of a side view
	blockTries  = 3
	strangeCost = 2 * whole // a square that no example has weighs as two cells in excess
)

// cores yields the cores in the grid's order, each with its block.
func (k *painter) cores() iter.Seq2[canvas.Rect, canvas.Rect] {
	w, h := coreSide, coreSide
	if k.inColumns() {
		w, h = stripLength, k.Height
	}
	all, order := k.canvas.Bounds(), canvas.OrderOf(k.model.Grid)
	places := canvas.Rect{X1: (k.Width + w - 1) / w, Y1: (k.Height + h - 1) / h}
	return func(yield func(core, block canvas.Rect) bool) {
		for i, j := order.First(places); places.Has(i, j); i, j = order.Next(places, i, j) {
			bottom := k.Height - (places.Y1-1-j)*h
			core := canvas.Rect{X0: i * w, Y0: bottom - h, X1: (i + 1) * w, Y1: bottom}
			block := canvas.Rect{X0: core.X0, Y0: core.Y0 - overlap, X1: core.X1 + overlap, Y1: core.Y1}
			if !yield(core.Clip(all), block.Clip(all)) {
				return
			}
		}
	}
}

// draft fills the canvas with a seamless map. There are two ways. Drawing on a
// blank canvas suits side views, and examples whose shapes run across the whole
// map. Drawing over a plain map never gets stuck, and makes every shape close
// again soon. The likelier way is tried first, and the other if it does badly.
func (k *painter) draft(ctx context.Context) constraint.Outcome {
	k.commit()
	k.resetFactors()
	ways := []func(context.Context) constraint.Outcome{k.overPlain, k.overBlank}
	if k.inColumns() || k.model.Paper {
		slices.Reverse(ways)
	}
	outcome := ways[0](ctx)
	if outcome == constraint.GaveUp {
		outcome = ways[1](ctx)
	} else if outcome == constraint.Solved && k.steers() && k.drift() > maxDrift {
		first, drift := k.canvas.Read(nil, k.canvas.Bounds()), k.drift()
		if ways[1](ctx) != constraint.Solved || k.drift() >= drift {
			k.canvas.Write(k.canvas.Bounds(), first)
			k.recount()
		}
	}
	return outcome
}

// steers reports whether drafts are held to the tile shares. In a side view the
// height does that, and the paper's chain is left as it is.
func (p *Plan) steers() bool { return !p.model.Paper && !p.model.Horizontal() }

func (k *painter) recount() {
	clear(k.counts)
	k.tally(k.canvas.Bounds(), k.counts, 1)
}

const maxDrift = 50

// drift returns how far the draft's tile shares are from the aim: 0 if they are
// right, and 100 if it is as far as a map of the one commonest tile.
func (k *painter) drift() int64 {
	var off int64
	for t, n := range k.counts {
		d := int64(n)*whole/int64(k.Width*k.Height) - k.shares[t]
		off += max(d, -d)
	}
	return 50 * off / max(whole-slices.Max(k.shares), 1)
}

func (k *painter) overBlank(ctx context.Context) constraint.Outcome {
	k.canvas.Fill(k.canvas.Bounds(), canvas.Blank)
	return k.pass(ctx, func(core, block canvas.Rect, drawn bool) bool {
		if !drawn && k.widen(block, k.byChain, 3) != constraint.Solved {
			return false
		}
		// The overlap has shown that the core can go on, and must not bind what comes later.
		k.canvas.Fill(canvas.Rect{X0: block.X0, Y0: block.Y0, X1: core.X1, Y1: core.Y0}, canvas.Blank)
		k.canvas.Fill(canvas.Rect{X0: core.X1, Y0: block.Y0, X1: block.X1, Y1: block.Y1}, canvas.Blank)
		return true
	})
}

func (k *painter) overPlain(ctx context.Context) constraint.Outcome {
	plain := k.plainMap(ctx)
	if plain.outcome != constraint.Solved {
		return plain.outcome
	}
	k.canvas.Write(k.canvas.Bounds(), plain.tiles)
	return k.pass(ctx, func(_, _ canvas.Rect, _ bool) bool { return true })
}

// pass draws every block, for as long as after lets it go on.
func (k *painter) pass(ctx context.Context, after func(core, block canvas.Rect, drawn bool) bool) constraint.Outcome {
	k.ledger.open(k.steers())
	defer k.ledger.open(false)
	for core, block := range k.cores() {
		if ctx.Err() != nil || !after(core, block, k.drawBlock(core, block)) {
			return constraint.GaveUp
		}
	}
	k.recount()
	return constraint.Solved
}

// drawBlock keeps, of a few tries, the one whose core is most like the examples.
// If no try succeeds, the block stays as it was.
func (k *painter) drawBlock(core, block canvas.Rect) (drawn bool) {
	k.best = k.canvas.Read(k.best[:0], block)
	least, effort := int64(math.MaxInt64), constraint.Effort{Backtracks: backtracks, Lazy: true}
	k.window.Open(k.canvas, block)
	for try := range blockTries {
		effort.Lazy = drawn || try < blockTries-1
		outcome := k.window.Solve(k.canvas, k.byChain, effort)
		if outcome == constraint.Unsolvable {
			break
		} else if outcome == constraint.GaveUp {
			continue
		}
		if drawn = true; !k.ledger.on {
			return true
		}
		if miss := k.ledger.try(k.window, k.canvas, core) + strangeCost*k.sights.strange(k.canvas, core); miss < least {
			least, k.best = miss, k.canvas.Read(k.best[:0], block)
			k.ledger.prefer()
		}
	}
	k.canvas.Write(block, k.best)
	k.ledger.enter()
	return drawn
}

// widen draws a block together with more and more of what is round it.
func (k *painter) widen(block canvas.Rect, choose constraint.Chooser, steps int) constraint.Outcome {
	all := k.canvas.Bounds()
	for step := range steps {
		r := block.Grow(4 << (step / 2)).Clip(all)
		k.best = k.canvas.Read(k.best[:0], r)
		k.window.Open(k.canvas, r)
		outcome := k.window.Solve(k.canvas, choose, constraint.Effort{Backtracks: backtracks << step})
		if outcome == constraint.Solved || outcome == constraint.Unsolvable && r == all {
			return outcome
		}
		k.canvas.Write(r, k.best)
	}
	return constraint.GaveUp
}
