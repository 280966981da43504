package anatomy

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Object is an object of an example. It travels with the cells that it is tied to.
type Object struct {
	tilemap.Object
	Site Site // the cell whose mark stands for it

	// Loose says that it is a large zone, which is tied only to that cell.
	Loose bool
	// Reached says that its example has it in or beside the largest open region.
	Reached bool
	// Door says that it fills an opening in a wall, and that there is no way round it in its example.
	Door bool

	box canvas.Rect // round its cells
}

// Box returns the rectangle round the cells of a copy whose mark is in a cell.
func (o *Object) Box(at tilemap.Cell) canvas.Rect {
	return o.box.Shift(tilemap.Cell{X: at.X - int(o.Site.X), Y: at.Y - int(o.Site.Y)})
}

// Touches reports whether a copy whose mark is in a cell lies in or beside a region.
func (o *Object) Touches(regions *canvas.Regions, region int, at tilemap.Cell) bool {
	for x, y := range o.Box(at).Grow(1).Cells() {
		if regions.At(x, y) == region {
			return true
		}
	}
	return false
}

const (
	// An object of more cells than this is a zone, unless it has a tag.
	zoneCells = 96

	// Designers put objects that have no place, such as a map's music, this near the origin.
	cornerCells = 3
)

// findObjects marks the cells that carry each object, so that a patch takes all of them or none.
func (p *Plane) findObjects(context.Context) {
	p.Carried = make([][]int, 1)
	p.Seams.Joins = make([][6]graft.Mark, 1)
	p.Settings = make([][]tilemap.Object, len(p.Model.Examples))
	for i, e := range p.Model.Examples {
		var open canvas.Regions
		if len(e.Objects) > 0 {
			open.Find(p.Samples[i].Canvas, p.Model.Grid, e.Bounds(), p.Open)
		}
		first := len(p.Objects)
		for _, o := range e.Objects {
			switch {
			case p.isCollision(p.Samples[i], o):
			case isSetting(o):
				p.Settings[i] = append(p.Settings[i], o)
			default:
				p.addObject(i, o, &open)
			}
		}
		p.findDoors(p.Samples[i], p.Objects[first:])
	}
	p.findBearers()
}

func (p *Plane) findBearers() {
	p.Bears = slices.Repeat([]bool{true}, len(p.Names))
	for _, s := range p.Samples {
		for i, t := range s.Cells {
			if t < canvas.Blank && len(p.Carried[s.Marks[i]]) == 0 {
				p.Bears[t] = false
			}
		}
	}
}

// isCollision reports whether an object is a solid shape that the tiles' names already hold.
// Such shapes are made afresh when a map is written.
func (p *Plane) isCollision(s *graft.Sheet, o tilemap.Object) bool {
	if !slices.Contains(o.Tags, tilemap.Solid) {
		return false
	}
	return slices.ContainsFunc(o.Cells, func(c tilemap.Cell) bool {
		for _, part := range p.parts[s.At(c.X, c.Y)] {
			if part.Layer == o.Layer && part.Role == tilemap.Solid {
				return true
			}
		}
		return false
	})
}

func isSetting(o tilemap.Object) bool {
	return len(o.Cells) == 0 || len(o.Tags) == 0 && len(o.Cells) == 1 && o.At.X+o.At.Y <= cornerCells
}

func (p *Plane) addObject(example int, o tilemap.Object, open *canvas.Regions) {
	s := p.Samples[example]
	at := o.Cells[len(o.Cells)/2]
	if slices.Contains(o.Cells, o.At) {
		at = o.At
	}
	own := Object{Object: o, Site: Site{int32(example), int32(at.X), int32(at.Y)}, box: canvas.Around(o.Cells...)}
	own.Reached = own.Touches(open, open.Largest(), at)
	own.Loose = len(o.Cells) > zoneCells && len(o.Tags) == 0
	tied := canvas.Around(at)
	if !own.Loose {
		inner := p.withoutWalls(s, own.box, at)
		tied = p.withJambs(s, inner)
		own.Door = tied != inner // until it is known whether there is a way round
	}
	if p.Model.Side && !own.Loose && tied.Y1 == own.box.Y1 && tied.Y1 < s.Height && !p.Open[s.At(at.X, tied.Y1)] {
		tied.Y1++ // it keeps the ground that it stands on
	}
	p.tie(s, tied)
	mark := s.Marks[s.Index(at.X, at.Y)]
	p.Carried[mark] = append(p.Carried[mark], len(p.Objects))
	p.Objects = append(p.Objects, own)
}

// withoutWalls returns an object's box without the closed columns at its ends, if its middle is open.
// A pool that laps over the walls of its pit by a pixel should not tie them together.
func (p *Plane) withoutWalls(s *graft.Sheet, box canvas.Rect, middle tilemap.Cell) canvas.Rect {
	if !p.Open[s.At(middle.X, middle.Y)] {
		return box
	}
	if !p.Open[s.At(box.X0, middle.Y)] {
		box.X0++
	}
	if !p.Open[s.At(box.X1-1, middle.Y)] {
		box.X1--
	}
	return box
}

// tie gives each cell of r a mark, and joins it to those beside it in r.
func (p *Plane) tie(s *graft.Sheet, r canvas.Rect) {
	for x, y := range r.Cells() {
		if mark := &s.Marks[s.Index(x, y)]; *mark == 0 {
			*mark = graft.Mark(len(p.Carried))
			p.Carried = append(p.Carried, nil)
			p.Seams.Joins = append(p.Seams.Joins, [6]graft.Mark{})
		}
	}
	order := canvas.OrderOf(p.Model.Grid)
	edges := canvas.Edges(p.Model.Grid)
	for x, y := range r.Cells() {
		for d, step := range edges[order.Parity(x, y)] {
			if r.Has(x+step.X, y+step.Y) {
				p.Seams.Joins[s.Marks[s.Index(x, y)]][d] = s.Marks[s.Index(x+step.X, y+step.Y)]
			}
		}
	}
}
