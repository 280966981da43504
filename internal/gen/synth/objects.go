package synth

import (
	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file puts objects on cells and takes them off, apart from their tiles.

// setDown puts an object over a cell, whatever the tiles there are.
func (s *search) setDown(o *anatomy.Object, at tilemap.Cell) bool {
	from := s.Samples[o.Site.Sample]
	box := canvas.Around(o.Cells...)
	shift := canvas.Minus(at, s.cellIn(box))
	if shift.X%s.stagger().X != 0 || shift.Y%s.stagger().Y != 0 {
		return false
	}
	cells := s.tiedTo(from, o.Site.Cell())
	if !s.area.Holds(canvas.Around(cells...).Shift(shift)) {
		return false
	}
	for _, c := range cells {
		s.removeObjects(s.sheet, c.X+shift.X, c.Y+shift.Y)
	}
	copyMarks(s.sheet, from, cells, shift)
	return true
}

func copyMarks(to, from *graft.Sheet, cells []tilemap.Cell, shift tilemap.Cell) {
	for _, c := range cells {
		i := to.Index(c.X+shift.X, c.Y+shift.Y)
		to.Put(i, graft.Content{Tile: to.Cells[i], Mark: from.Marks[from.Index(c.X, c.Y)]})
	}
}

// stagger returns the least shift that keeps a cell's neighbours in their directions.
func (t *task) stagger() tilemap.Cell {
	order := canvas.OrderOf(t.Model.Grid)
	return tilemap.Cell{X: 1 + order.Parity(1, 0), Y: 1 + order.Parity(0, 1)}
}

// tiedTo returns a marked cell of a sheet, and all the cells that it is joined to.
func (t *task) tiedTo(sheet *graft.Sheet, first tilemap.Cell) []tilemap.Cell {
	cells := []tilemap.Cell{first}
	seen := map[tilemap.Cell]bool{first: true}
	for i := 0; i < len(cells); i++ {
		at := cells[i]
		for d, step := range canvas.Edges(t.Model.Grid)[canvas.OrderOf(t.Model.Grid).Parity(at.X, at.Y)] {
			if next := canvas.Plus(at, step); t.seams.Joins[sheet.Marks[sheet.Index(at.X, at.Y)]][d] != 0 && !seen[next] {
				seen[next] = true
				cells = append(cells, next)
			}
		}
	}
	return cells
}

// removeObjects takes the mark off a cell, and off all the cells that it is joined to.
func (t *task) removeObjects(sheet *graft.Sheet, x, y int) {
	i := sheet.Index(x, y)
	mark := sheet.Marks[i]
	if mark == 0 {
		return
	}
	sheet.Put(i, graft.Content{Tile: sheet.Cells[i]})
	for d, step := range canvas.Edges(t.Model.Grid)[canvas.OrderOf(t.Model.Grid).Parity(x, y)] {
		if t.seams.Joins[mark][d] != 0 {
			t.removeObjects(sheet, x+step.X, y+step.Y)
		}
	}
}

// reseat puts an object on open ground without the art that goes with it. In a side view it drops to the floor.
func (s *search) reseat(o *anatomy.Object, at tilemap.Cell) bool {
	for s.Model.Side && s.area.Has(at.X, at.Y+1) && s.Open[s.sheet.At(at.X, at.Y+1)] {
		at.Y++
	}
	return s.Open[s.sheet.At(at.X, at.Y)] && s.pinAt(at.X, at.Y) == canvas.Blank && s.setDown(o, at)
}
