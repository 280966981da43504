package synth

import (
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file has the ways in which the solver chooses among the tiles that fit.

// byChain chooses as the chain would. On a plane of its own, or where the chain offers nothing,
// it goes by how common the tiles are.
func (s *search) byChain(x, y int, options []uint64) tilemap.Tile {
	if s.sampler != nil {
		if tile, ok := s.sampler.Draw(x, y, options, s.rand); ok {
			return tile
		}
	}
	return constraint.Pick(s.rand, options, func(tile tilemap.Tile) uint64 { return 1 + uint64(s.Counts[tile])*s.freeFactor(tile) })
}

// byChance gives every tile the same odds, for a map so small that the likely ones will not do.
func (s *search) byChance(_, _ int, options []uint64) tilemap.Tile {
	return constraint.Pick(s.rand, options, func(tile tilemap.Tile) uint64 { return 1 + min(s.freeFactor(tile), 64) })
}

// byOld keeps a cell's tile if it can.
func (s *search) byOld(x, y int, options []uint64) tilemap.Tile {
	if old := s.old[(y-s.rect.Y0)*s.rect.Width()+x-s.rect.X0]; constraint.Offers(options, old) {
		return old
	}
	if s.rich() {
		return s.plainest(x, y, options)
	}
	return s.byChain(x, y, options)
}

// guided returns the guide's tile for a cell, if it may be had.
func (s *search) guided(x, y int, options []uint64) (tile tilemap.Tile, ok bool) {
	x += s.guideShift.X
	y += s.guideShift.Y
	if s.guide == nil || !s.guide.Bounds().Has(x, y) {
		return 0, false
	}
	tile = s.guide.At(x, y)
	return tile, constraint.Offers(options, tile) && s.freeFactor(tile) > 0
}

// byGuide follows the guide where it can. Where pairs are all that count it often strays, since
// nothing else would keep it from copying the whole block.
func (s *search) byGuide(x, y int, options []uint64) tilemap.Tile {
	strays := len(s.seams.Shapes) == 0 && s.rand.Intn(2) == 0
	if tile, ok := s.guided(x, y, options); ok && !strays {
		return tile
	}
	return s.byChain(x, y, options)
}

// plainest follows the guide if there is one, and otherwise chooses the commonest tile that may lie
// all round itself, or failing that the commonest.
func (s *search) plainest(x, y int, options []uint64) tilemap.Tile {
	if tile, ok := s.guided(x, y, options); ok {
		return tile
	}
	if ground, _ := s.Ground(); s.furnished && constraint.Offers(options, ground) { // props are to be planted on it
		return ground
	}
	for _, tile := range s.Backgrounds {
		if constraint.Offers(options, tile) && s.freeFactor(tile) > 0 {
			return tile
		}
	}
	return s.byChain(x, y, options)
}

// chooseGuide picks the part of a sample that agrees best with the pins in a block or, unless
// pinsOnly, with the cells to its left and below it too. Without such cells to go by, pinsOnly
// leaves no guide.
func (s *search) chooseGuide(block canvas.Rect, pinsOnly bool) {
	s.guide = nil
	known := s.knownCells(block, pinsOnly)
	if pinsOnly && (len(known) == 0 || s.Kept != nil && s.furnished) { // a map that is extended would get its old border back
		return
	}
	most := -1
	for try := range 2 * candidates {
		from, shift := s.guideCandidate(block, known, pinsOnly, try)
		score := 0
		for _, at := range known {
			there := canvas.Plus(at, shift)
			if from.Bounds().Has(there.X, there.Y) && from.At(there.X, there.Y) == s.sheet.At(at.X, at.Y) {
				score++
			}
		}
		if score > most && (!pinsOnly || score == len(known)) {
			s.guide = from
			s.guideShift = shift
			most = score
		}
	}
}

func (s *search) guideCandidate(block canvas.Rect, known []tilemap.Cell, pinsOnly bool, try int) (*graft.Sheet, tilemap.Cell) {
	if pinsOnly && try < min(len(s.Model.Examples), candidates) {
		return s.Samples[try], tilemap.Cell{} // pins are often cut from an example
	}
	if pinsOnly {
		at := known[s.rand.Intn(len(known))]
		site, _ := s.siteOf(int(s.sheet.At(at.X, at.Y)), true)
		return s.Samples[site.Sample], canvas.Minus(site.Cell(), at)
	}
	from := s.Samples[s.style.kin[s.rand.Intn(len(s.style.kin))]]
	corner := s.cellIn(canvas.Rect{X1: max(1, from.Width-block.Width()+1), Y1: max(1, from.Height-block.Height()+1)})
	return from, s.align(canvas.Minus(corner, tilemap.Cell{X: block.X0, Y: block.Y0}), block, s.sheet.Bounds(), from.Bounds())
}

func (s *search) knownCells(block canvas.Rect, pinsOnly bool) (known []tilemap.Cell) {
	for x, y := range block.Grow(1).Clip(s.sheet.Bounds()).Cells() {
		if s.pinAt(x, y) != canvas.Blank || !pinsOnly && (x < block.X0 || y == block.Y1) {
			known = append(known, tilemap.Cell{X: x, Y: y})
		}
	}
	return known
}
