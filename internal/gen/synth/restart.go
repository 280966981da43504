package synth

import (
	"cmp"
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// restart is the paper's loop: sample the chain, test the map, and if it fails throw it away.
func (t *task) restart(ctx context.Context, random *rng.Stream) (*tilemap.Map, error) {
	c := canvas.New(t.Width, t.Height, canvas.Blank)
	sampler := t.Model.Sampler(c)
	copy(sampler.Factors, t.Factors)
	fault := ""
	for range t.Budget {
		sampler.FillUntil(ctx, t.pins, random)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		fault = t.unsound(c)
		if fault != "" {
			continue
		}
		m, err := tilemap.New(t.spec(c))
		if err != nil {
			return nil, err
		}
		left, verdict, err := firstFailure(ctx, t.Rules, m)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		if left == 0 {
			return m, nil
		}
		fault = firstProblem(verdict).Cause
	}
	return nil, t.overBudget(fault, advice.UseRepair+", or "+advice.RaiseBudget)
}

// unsound says which guarantee a sampled map breaks, or returns "". The raw chain has none.
func (t *task) unsound(c *canvas.Canvas) string {
	if t.Raw {
		return ""
	}
	if cells := t.strict.Breach(c); cells != nil {
		return fmt.Sprintf("there was a seam at %v", cells[0])
	}
	counts := make([]int, len(t.items))
	for x, y := range c.Bounds().Cells() {
		counts[c.At(x, y)]++
	}
	for _, b := range t.Bounds {
		if b.miss(counts) > 0 {
			return b.describe(counts)
		}
	}
	return ""
}
