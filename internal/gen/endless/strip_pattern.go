package endless

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file finds the pattern that a strip begins as. On the way it learns which lines the player never
// gets past, such as a wall that the game lets it break, so that later drafts leave them out.

// trials are what the drafts so far have shown.
type trials struct {
	crossed []bool // for each line, whether it is in a chunk that can be crossed
	stops   []int  // and how often the player has got no further
	proofs  int
}

// note takes in the outcome of a draft.
func (t *trials) note(lines []int32, c crossing) {
	for _, own := range lines {
		t.crossed[own] = t.crossed[own] || c.passes
	}
	if c.stop >= 0 {
		t.stops[lines[c.stop]]++
	}
}

// shun marks the lines at which the player has often stopped, and always.
func (s *strip) shun() {
	const often = 4
	for i := range s.lines {
		s.lines[i].shunned = !s.trials.crossed[i] && s.trials.stops[i] >= often
	}
}

// findPattern looks for a span that may follow itself, and can be crossed. It prefers wide footings.
func (s *strip) findPattern(ctx context.Context) error {
	const rounds, mostProofs = 12, 600
	defer func() { s.trials = nil }()
	random := rng.New(s.Seed, "pattern", 0)
	for _, s.ledge = range []int{3, 1} {
		s.trials = &trials{crossed: make([]bool, len(s.lines)), stops: make([]int, len(s.lines))}
		s.shun()
		for round := 0; round < rounds && s.trials.proofs < mostProofs; round++ {
			b := s.bestLoop(ctx, random, s.Crossing != nil)
			if b == nil {
				break
			}
			lines, _ := s.drawChunks(ctx, b, 0, random, false)
			s.shun()
			if lines != nil {
				s.pattern = lines[:s.span*s.length]
				circuit, _ := s.circuit(lines[0]) // more may have been shunned
				s.balance(circuit, lines[0], random)
				return nil
			}
		}
	}
	clear(s.trials.stops)
	s.shun()
	if s.Crossing != nil && s.bestLoop(ctx, random, false) != nil {
		return &tilemap.LimitError{
			Cause: "the examples make an endless strip, but none was found in which the player can keep going to the " + string(s.Heading),
			Mend:  "add an example that is played in that direction, or check the legend's jump or movement",
		}
	}
	return &tilemap.LimitError{
		Cause: "the examples make no endless strip: no part of them was found that can follow itself without a seam",
		Mend:  "add an example with a plain stretch of ground, or try another size",
	}
}

// bestLoop returns a bridge from some lines back to the same, a span on. Of a few, it takes those with the
// largest circuit. With gates, they must have a footing. It returns nil if it finds none.
func (s *strip) bestLoop(ctx context.Context, random *rng.Stream, gates bool) *bridge {
	const tries, enough = 400, 24
	type start struct {
		band    []int32
		circuit []bool
		size    int
	}
	var starts []start
	for try := 0; try < tries && len(starts) < enough && ctx.Err() == nil; try++ {
		band := s.stroll(s.band(), random)
		if band == nil || gates && s.course(stretch{lines: slices.Concat(band, band)}) == nil {
			continue
		}
		if circuit, size := s.circuit(band[0]); circuit[band[len(band)-1]] {
			starts = append(starts, start{band, circuit, size})
		}
	}
	slices.SortStableFunc(starts, func(a, b start) int { return b.size - a.size })
	for _, own := range starts {
		s.balance(own.circuit, own.band[0], random)
		between := make([]int32, s.span*s.length-s.band())
		if b := s.bridgeOver(stretch{lines: slices.Concat(own.band, between, own.band)}); b != nil || ctx.Err() != nil {
			return b
		}
	}
	return nil
}

// variety returns how many different lines the pattern has.
func (s *strip) variety() int {
	distinct := map[string]bool{}
	for _, own := range s.pattern {
		distinct[fmt.Sprint(s.lines[own].cells)] = true
	}
	return len(distinct)
}
