package synth

import (
	"context"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A plainMap is as dull as a seamless map can be, and so the easiest to find.
// Blocks can be drawn over it one at a time without ever getting stuck.
type plainMap struct {
	outcome constraint.Outcome
	tiles   []tilemap.Tile
}

// plainMap returns the style's plain map, which is the same for every seed.
func (k *painter) plainMap(ctx context.Context) *plainMap {
	s := k.style
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.plain != nil {
		return s.plain
	}
	own := k.rand
	k.rand = rng.New(0, "plain", 0)
	k.resetFactors()
	plain := &plainMap{outcome: k.drawPlain(ctx)}
	if k.rand = own; plain.outcome == constraint.Solved {
		plain.tiles = k.canvas.Read(nil, k.canvas.Bounds())
	}
	if ctx.Err() == nil {
		s.plain = plain
	}
	return plain
}

func (k *painter) drawPlain(ctx context.Context) constraint.Outcome {
	ranked := k.pairs.Backgrounds(k.model.Counts)
	dullest := func(_, _ int, options []uint64) tilemap.Tile {
		for _, t := range ranked {
			if constraint.Offers(options, t) && k.sampler.Factors[t] > 0 {
				return t
			}
		}
		return constraint.First(options)
	}
	k.canvas.Fill(k.canvas.Bounds(), canvas.Blank)
	for _, block := range k.cores() {
		k.best = k.canvas.Read(k.best[:0], block)
		k.window.Open(k.canvas, block)
		outcome := k.window.Solve(k.canvas, dullest, constraint.Effort{Backtracks: backtracks, Lazy: true})
		if outcome != constraint.Solved {
			k.canvas.Write(block, k.best)
			outcome = k.widen(block, dullest, 4)
		}
		if outcome == constraint.GaveUp {
			outcome = k.widen(block, k.byChain, 10)
		}
		if outcome != constraint.Solved {
			return outcome
		}
		if ctx.Err() != nil {
			return constraint.GaveUp
		}
	}
	return constraint.Solved
}
