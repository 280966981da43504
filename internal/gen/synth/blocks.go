package synth

import (
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file drafts a map with the solver, a block at a time.

// A solved draft is drawn in square cores. Each is drawn together with an overlap into those that
// come later, so that no core ends in a way that cannot go on.
const coreSide, overlap = 12, 6

func (s *search) blockOf(core canvas.Rect) canvas.Rect {
	return s.clip(canvas.Rect{X0: core.X0, Y0: core.Y0 - overlap, X1: core.X1 + overlap, Y1: core.Y1})
}

// draftBySolving finds the plainest seamless map, which is the easiest to find, and then draws
// over it a block at a time, which can never get stuck. The paper's chain draws the map directly.
func (s *search) draftBySolving(ctx context.Context, attempt int) (outcome constraint.Outcome) {
	first := s.plainest
	if s.Model.Paper {
		first = s.byChain
	}
	if attempt%4 == 3 {
		first = s.byChance
	}
	for i := min(attempt/2, len(s.levels)-1); i < len(s.levels); i++ {
		outcome = s.fillBlank(ctx, i, first)
		if outcome != constraint.Solved {
			continue
		}
		if !s.Model.Paper && !s.rich() && !s.backdrop && attempt%4 != 3 {
			s.drawOver(ctx, i)
		}
		s.work = 0 // a draft is one try
		return outcome
	}
	return outcome
}

// fillBlank solves the whole area at some level.
func (s *search) fillBlank(ctx context.Context, level int, choose constraint.Chooser) constraint.Outcome {
	s.sheet.Clear()
	if s.windowAt(ctx, level) == nil {
		return constraint.Unsolvable
	}
	if s.pins != nil {
		copy(s.sheet.Cells, s.pins.Cells)
	}
	for core := range s.area.Sectors(coreSide, coreSide) {
		s.chooseGuide(s.blockOf(core), true)
		outcome := s.fillBlock(ctx, level, s.blockOf(core), choose)
		// Pins can make a demanding level hopeless in one place. It gives way there, and not everywhere.
		for looser := level + 1; outcome != constraint.Solved && s.pins != nil && looser < len(s.levels); looser++ {
			outcome = s.fillBlock(ctx, looser, s.blockOf(core), choose)
		}
		if outcome != constraint.Solved {
			return outcome
		}
		s.sheet.Commit()
	}
	return constraint.Solved
}

// fillBlock solves a block. While it cannot, it draws more and more of what is round it again.
func (s *search) fillBlock(ctx context.Context, level int, block canvas.Rect, choose constraint.Chooser) constraint.Outcome {
	steps := 10
	if level < len(s.levels)-1 {
		steps = 4
	}
	outcome := s.solve(ctx, level, block, choose, constraint.Effort{Backtracks: backtracks, Lazy: true}, nil)
	for step := 0; outcome != constraint.Solved; step++ {
		if step == steps || ctx.Err() != nil {
			return constraint.GaveUp
		}
		r := s.clip(block.Grow(2 << (step / 2)))
		own := []constraint.Chooser{choose, s.byChain}[step%2]
		outcome = s.solve(ctx, level, r, own, constraint.Effort{Backtracks: backtracks << step}, nil)
		if outcome == constraint.Unsolvable && r == s.area && s.Wrap == "" {
			return outcome
		}
	}
	return outcome
}

// fillBlanks solves the cells that are blank as plainly as it can, and reports whether it could.
func (s *search) fillBlanks(ctx context.Context) bool {
	for x, y := range s.area.Cells() {
		if s.sheet.At(x, y) != canvas.Blank {
			continue
		}
		block := s.clip(canvas.Around(tilemap.Cell{X: x, Y: y}).Grow(1))
		if s.fillBlock(ctx, len(s.levels)-1, block, s.plainest) != constraint.Solved {
			return false
		}
	}
	return true
}

// drawOver draws each block again, as nearly like some part of a sample as its surroundings allow.
func (s *search) drawOver(ctx context.Context, level int) {
	for core := range s.area.Sectors(coreSide, coreSide) {
		block := s.blockOf(core)
		for try := 0; try < 3 && ctx.Err() == nil; try++ {
			s.chooseGuide(block, false)
			if s.solve(ctx, level, block, s.byGuide, constraint.Effort{Backtracks: backtracks, Lazy: try < 2}, nil) != constraint.GaveUp {
				break
			}
		}
		s.sheet.Commit()
	}
}

func (t *task) unsolvable() error {
	return &tilemap.ImpossibleError{
		Cause: fmt.Sprintf("every way to fill %dx%d cells was tried, and each needs neighbours that no example has", t.Width, t.Height),
		Mend:  advice.SizeOrPins + ", or add examples",
	}
}
