package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file has the proposal that draws a rectangle cell by cell. It can bend a cliff or a road where no patch fits.

// repaint has the chain draw a rectangle again. It favours the tiles that the map lacks. An object with a tag stays,
// unless it goes with its tile.
func (s *search) repaint(ctx context.Context, at tilemap.Cell) bool {
	const reach = 8
	r := s.clip(s.around(at, reach).Grow(1))
	for tile := range tilemap.Tile(len(s.Names)) {
		lack := markov.Unit * (s.have.want[tile] + 2) / (int64(s.have.counts[tile]+1) * sixteenths)
		s.sampler.Factors[tile] = s.freeFactor(tile) * uint64(min(max(lack, markov.Unit/64), 4*markov.Unit)) / markov.Unit
	}
	defer s.resetSampler()
	start := len(s.sheet.Journal)
	outcome := s.solve(ctx, 0, r, s.byChain, constraint.Effort{Backtracks: backtracks, Lazy: true}, func(w *constraint.Window) {
		for x, y := range r.Cells() {
			c := s.sheet.Content(s.sheet.Index(x, y))
			if s.marker[c.Tile] || !s.Bears[c.Tile] && slices.ContainsFunc(s.Carried[c.Mark], s.hasTags) {
				w.Fix(x, y, c.Tile)
			}
		}
	})
	s.grafter.Work += s.work * graftsPerCell * int64(1+len(s.Names)/512) // the solver's sets grow with the tiles
	s.work = 0
	return outcome == constraint.Solved && s.attach(start)
}

func (s *search) hasTags(object int) bool { return len(s.Objects[object].Tags) > 0 }

func (s *search) resetSampler() {
	for tile := range tilemap.Tile(len(s.Names)) {
		s.sampler.Factors[tile] = s.freeFactor(tile)
	}
}

// attach gives each tile that was just drawn the object that the samples always have on it, as a door has its warp.
// It reports false if one has no room.
func (s *search) attach(start int) bool {
	for _, c := range s.sheet.Journal[start:] {
		tile := s.sheet.Cells[c.Index]
		if s.sheet.Marks[c.Index] != 0 || !s.Bears[tile] {
			continue
		}
		site, _ := s.siteOf(int(tile), true)
		from := s.Samples[site.Sample]
		shift := canvas.Minus(s.sheet.Cell(int(c.Index)), site.Cell())
		cells := s.tiedTo(from, site.Cell())
		differs := func(at tilemap.Cell) bool {
			to := canvas.Plus(at, shift)
			taken := !s.area.Has(to.X, to.Y) || s.sheet.Marks[s.sheet.Index(to.X, to.Y)] != 0
			return taken || !s.LookAlike(s.sheet.At(to.X, to.Y), from.At(at.X, at.Y))
		}
		if slices.ContainsFunc(cells, differs) {
			return false
		}
		copyMarks(s.sheet, from, cells, shift)
	}
	return true
}
