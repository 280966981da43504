package chasing

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/tilemap"
)

// A placer looks for starts whose capture takes turns in range, or else is nearest to that.
// Among equals it prefers the longest chase.
type placer struct {
	*arena
	turns int // of the best starts so far
	miss  int // how far that is out of range
}

// place chooses every start. It first tries the pursuers on cells that are spread by a fixed
// stride, and the evader on every cell. If those all miss, it searches the whole table.
func (a *arena) place(ctx context.Context, v *tilemap.Verdict) error {
	t, err := a.table(ctx, a.Pursuers, retrograde.Options{Values: true})
	if err != nil {
		return err
	}
	p := &placer{arena: a, miss: verdict.Unplayable}
	p.trySpread(ctx, t)
	if p.miss > 0 {
		p.tryWholeTable(ctx, t)
	}

	v.Figure = p.turns
	switch {
	case !a.capture:
		fail(v, lost, "no evader that is free at the start can be captured, so there is no chase")
	case p.miss > 0:
		fail(v, p.miss, "no starts give the turns: the nearest give %d, and %s is asked for", p.turns, a.Turns.Words())
	}
	return ctx.Err()
}

func (p *placer) trySpread(ctx context.Context, t *retrograde.Table) {
	const leastTries, mostTries = 4, 64
	const stride = 0x9e3779b97f4a7c15 // This is 2^64 divided by the golden ratio.
	at := make([]int32, p.Pursuers)
	for try := 0; try < mostTries && (p.miss > 0 || try < leastTries) && ctx.Err() == nil; try++ {
		for i := range at {
			at[i] = int32(uint64(try*len(at)+i) * stride >> 40 % uint64(len(p.board.Cells)))
		}
		shared := len(slices.Compact(slices.Sorted(slices.Values(at)))) < len(at)
		if shared && p.Rules.Exclusive {
			continue
		}
		for evader, value := range t.ValueAll(at) {
			p.consider(at, int32(evader), value)
		}
	}
}

// tryWholeTable finds the least turns in range, or else the most below it. Perfect play passes
// through every number of turns below the greatest.
func (p *placer) tryWholeTable(ctx context.Context, t *retrograde.Table) {
	wanted := 1
	if p.Turns != nil {
		wanted = max(1, p.Turns.Min)
	}
	for turns := min(wanted, t.Rounds+1); turns > 0 && ctx.Err() == nil; turns-- {
		if pursuers, evader := t.Lasting(ctx, turns); pursuers != nil {
			p.consider(pursuers, evader, turns)
			return
		}
	}
}

func (p *placer) consider(pursuers []int32, evader int32, value int) {
	if value == 0 || value >= retrograde.Never {
		return
	}
	miss := max(p.Turns.Miss(value), -p.Turns.Miss(value))
	if miss < p.miss || miss == p.miss && value > p.turns {
		p.miss = miss
		p.turns = value
		p.capture = true
		p.Starts = chase.State{Pursuers: p.cells(pursuers), Evaders: p.cells([]int32{evader})}
	}
}
