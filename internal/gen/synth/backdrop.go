package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file draws a backdrop that has raw edges. Cutting it would make more of those, so each
// connected piece is hung whole, and only where the first plane hides them again.

// A front is the first plane of the map that a backdrop is for.
type front struct {
	plane *anatomy.Plane
	cells *canvas.Canvas
}

// A piece is a connected part of a sample of a backdrop.
type piece struct {
	sample    int
	box       canvas.Rect
	cells     []tilemap.Cell
	witnesses []tilemap.Cell // some of the cells in and round it that the first plane has something in
	raw       []rawEdge
}

// A rawEdge is a cell of a piece that needs more of the piece a step away, and has none.
type rawEdge struct {
	at, step tilemap.Cell
	shown    bool // the first plane does not hide it in the example, though another backdrop may
	border   bool // it may only lie along the border, since no example has it elsewhere
}

// hangPieces fills the sheet. A piece goes wherever the first plane is mostly as it was round it in
// its example. If there is no such place, one with raw edges goes to any place that hides them.
func (s *search) hangPieces(ctx context.Context) {
	empty, _ := s.Tile(stack.Empty) // raw edges are edges with this
	s.sheet.Clear()
	s.sheet.Fill(s.sheet.Extent(), empty)
	for _, sample := range s.style.kin {
		for _, p := range s.piecesOf(sample, empty) {
			hung := sample == s.style.lead && s.hangsAsItWas(p) && s.hang(p, s.ownShift(p), empty)
			for _, place := range s.placesFor(ctx, p) {
				if p.atHome(place) || !hung && sample == s.style.lead {
					hung = s.hang(p, place.shift, empty) || hung
				}
			}
		}
	}
	s.sheet.Commit()
	s.recountAll()
}

// ownShift returns the shift at which a piece lies as in its example, from the bottom left corner.
func (s *search) ownShift(p piece) tilemap.Cell {
	return tilemap.Cell{Y: s.Height - s.Samples[p.sample].Height}
}

// hangsAsItWas reports whether a piece is so large that it had better stay in its old place, although a little of its
// edge may show there, than be left out. Such are a sky and a range of mountains.
func (s *search) hangsAsItWas(p piece) bool {
	shown := 0
	for _, e := range p.raw {
		if (!e.shown || e.border && s.Width > s.Samples[p.sample].Width) && !s.hidden(e, s.front.plane.Samples[p.sample], s.ownShift(p)) {
			shown++
		}
	}
	return 3*p.box.Width() >= s.Width && shown <= p.box.Height() && s.Wrap == ""
}

func (s *search) piecesOf(sample int, empty tilemap.Tile) (pieces []piece) {
	const mostWitnesses = 32
	from := s.Samples[sample]
	cover := s.front.plane.Samples[sample]
	covered := func(at tilemap.Cell) bool {
		return cover.Bounds().Has(at.X, at.Y) && len(s.front.plane.Parts(cover.At(at.X, at.Y))) > 0
	}
	s.regions.Find(from.Canvas, s.Model.Grid, from.Bounds(), s.without(empty).Has)
	for i, region := range s.regions.List {
		p := piece{sample: sample, box: region.Box, cells: s.cellsOf(i)}
		for _, at := range p.cells {
			tile := from.At(at.X, at.Y)
			for d, step := range s.stepsAt(at) {
				next := canvas.Plus(at, step)
				beside := from.At(next.X, next.Y)
				if beside == canvas.Outside || beside == empty && s.Allowed.Has(tile, tile, d) {
					p.raw = append(p.raw, rawEdge{at, step, beside == empty && !covered(at), !s.Allowed.Has(tile, empty, d)})
				}
				if beside == empty && covered(next) {
					p.witnesses = append(p.witnesses, next)
				}
			}
		}
		rng.Shuffle(s.rand, p.witnesses)
		p.witnesses = p.witnesses[:min(len(p.witnesses), mostWitnesses)]
		pieces = append(pieces, p)
	}
	return pieces
}

// A place is a shift of a piece, with the number of its witnesses that are there as in the example.
type place struct {
	shift tilemap.Cell
	alike int
}

func (p piece) atHome(at place) bool { return 2*at.alike > len(p.witnesses) }

// placesFor returns the places at which a piece shows no raw edge, the most alike first.
func (s *search) placesFor(ctx context.Context, p piece) (places []place) {
	cover := s.front.plane.Samples[p.sample]
	middle := tilemap.Cell{X: (p.box.X0 + p.box.X1) / 2, Y: (p.box.Y0 + p.box.Y1) / 2}
	for x, y := range s.area.CellsUntil(ctx) {
		own := place{shift: canvas.Minus(tilemap.Cell{X: x, Y: y}, middle)}
		shows := func(e rawEdge) bool { return (!e.shown || !p.atHome(own)) && !s.hidden(e, cover, own.shift) }
		for _, at := range p.witnesses {
			if s.covers(canvas.Plus(at, own.shift), cover.At(at.X, at.Y)) {
				own.alike++
			}
		}
		if (len(p.raw) > 0 || p.atHome(own)) && !slices.ContainsFunc(p.raw, shows) {
			places = append(places, own)
		}
	}
	rng.Shuffle(s.rand, places)
	slices.SortStableFunc(places, func(a, b place) int { return b.alike - a.alike })
	return places
}

func (s *search) hidden(e rawEdge, cover *graft.Sheet, shift tilemap.Cell) bool {
	at := s.sheet.Fold(canvas.Plus(e.at, shift))
	next := s.sheet.Fold(canvas.Plus(at, e.step))
	if !s.area.Has(at.X, at.Y) || !s.area.Has(next.X, next.Y) {
		return true
	}
	tile := s.front.cells.At(at.X, at.Y)
	front := s.front.plane
	return !e.border && len(front.Parts(tile)) > 0 && (front.Fills(tile) || front.LookAlike(tile, cover.At(e.at.X, e.at.Y)))
}

// covers reports whether the first plane has a cell that looks like one of its tiles.
func (s *search) covers(at tilemap.Cell, like tilemap.Tile) bool {
	at = s.sheet.Fold(at)
	return s.area.Has(at.X, at.Y) && s.front.plane.LookAlike(s.front.cells.At(at.X, at.Y), like)
}

// hang copies what is on the map of a piece, unless it would touch another or itself.
func (s *search) hang(p piece, shift tilemap.Cell, empty tilemap.Tile) bool {
	if s.Wrap.X() && p.box.Width() >= s.Width || s.Wrap.Y() && p.box.Height() >= s.Height {
		return false
	}
	for _, at := range p.cells {
		for x, y := range canvas.Around(s.sheet.Fold(canvas.Plus(at, shift))).Grow(1).Clip(s.reach()).Cells() {
			if s.sheet.At(x, y) != empty {
				return false
			}
		}
	}
	for _, at := range p.cells {
		if to := s.sheet.Fold(canvas.Plus(at, shift)); s.area.Has(to.X, to.Y) {
			s.sheet.Put(s.sheet.Index(to.X, to.Y), graft.Content{Tile: s.Samples[p.sample].At(at.X, at.Y)})
		}
	}
	return true
}
