package generate

import (
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file fits the points in objects' fields, such as a patrol's, to a new map's walls.

// points holds those of each example's object that has any, by the record that its copies share.
type points map[*detail.Object][]point

// A point is a property that names a cell, with what is true of it in its example.
type point struct {
	name   string
	offset tilemap.Cell // from its object

	open     bool // its cell is open
	grounded bool // in a side view, there is ground under it
	straight bool // all the line from its object is open, and grounded if the point is
}

func findPoints(chain *markov.Model) points {
	found := points{}
	for _, example := range chain.Maps() {
		var f *floor
		for _, o := range example.Objects() {
			record := detail.ObjectOf(o.Details)
			for _, p := range o.Properties {
				at, is := detail.PointOf(p.Type, p.Value)
				if !is || record == nil {
					continue
				}
				if f == nil {
					f = floorOf(example)
				}
				home := o.At
				if record.Home != nil {
					home = tilemap.Cell{X: record.Home[0], Y: record.Home[1]}
				}
				offset := tilemap.Cell{X: at[0] - home.X, Y: at[1] - home.Y}
				found[record] = append(found[record], f.describe(point{name: p.Name, offset: offset}, o.At, chain.Side))
			}
		}
	}
	return found
}

// fit returns a map in which each copy of an example's object has its points in their new places.
// Objects with the ID of an old one stay as they are.
func (all points) fit(m *tilemap.Map, old []tilemap.Object) (*tilemap.Map, error) {
	if len(all) == 0 {
		return m, nil
	}
	isOld := map[string]bool{}
	for _, o := range old {
		isOld[o.ID] = true
	}
	f := floorOf(m)
	spec := m.Spec()
	spec.Objects = slices.Clone(spec.Objects)
	for i, o := range spec.Objects {
		if own := all[detail.ObjectOf(o.Details)]; own != nil && !isOld[o.ID] {
			spec.Objects[i] = f.withPoints(o, own)
		}
	}
	return tilemap.New(spec)
}

// A floor says which cells of a map are open, and which of those are joined.
type floor struct {
	bounds  canvas.Rect
	regions canvas.Regions
	bears   []bool // for each cell, row by row, whether it can be stood on
}

func floorOf(m *tilemap.Map) *floor {
	const closed, open = 0, 1
	f := &floor{bounds: canvas.Rect{X1: m.Width(), Y1: m.Height()}, bears: marks.Mask(m, tilemap.SolidTop)}
	isOpen := make([]bool, len(m.Names()))
	for t, name := range m.Names() {
		isOpen[t] = m.Legend().Open(name)
	}
	cells := make([]tilemap.Tile, len(m.Tiles()))
	for i, solid := range marks.Mask(m, tilemap.Solid) {
		f.bears[i] = f.bears[i] || solid
		if !solid && isOpen[m.Tiles()[i]] {
			cells[i] = open
		}
	}
	f.regions.Find(canvas.From(m.Width(), m.Height(), cells), m.Grid(), f.bounds, []bool{closed: false, open: true})
	return f
}

// suits reports whether a cell is open, and has ground under it if a point needs that.
func (f *floor) suits(p point, c tilemap.Cell) bool {
	grounded := f.bounds.Has(c.X, c.Y+1) && f.bears[(c.Y+1)*f.bounds.X1+c.X]
	return f.regions.At(c.X, c.Y) >= 0 && (grounded || !p.grounded)
}

// describe adds what is true of a point whose object is in some cell.
func (f *floor) describe(p point, from tilemap.Cell, side bool) point {
	at := canvas.Plus(from, p.offset)
	p.open = f.suits(point{}, at)
	p.grounded = side && f.suits(point{grounded: true}, at)
	p.straight = p.open && !slices.ContainsFunc(line(from, p.offset), func(c tilemap.Cell) bool { return !f.suits(p, c) })
	return p
}

// withPoints returns an object with its points set, in both its properties and a record of its own.
func (f *floor) withPoints(o tilemap.Object, own []point) tilemap.Object {
	record := *detail.ObjectOf(o.Details)
	record.Home = &[2]int{o.At.X, o.At.Y}
	record.Properties = map[string]string{}
	maps.Copy(record.Properties, detail.ObjectOf(o.Details).Properties)
	o.Details = &record
	o.Properties = slices.Clone(o.Properties)
	for _, p := range own {
		if i := slices.IndexFunc(o.Properties, func(other tilemap.Property) bool { return other.Name == p.name }); i >= 0 {
			o.Properties[i].Value = f.place(p, o.At).String()
			record.Properties[p.name] = o.Properties[i].Value
		}
	}
	return o
}

// place returns the cell for a point whose object is in another. One that was open in its example is pulled back along
// the line to its object, until the object can get to it: in a straight line, if it could in the example.
func (f *floor) place(p point, from tilemap.Cell) tilemap.Cell {
	if !p.open {
		return canvas.Plus(from, p.offset)
	}
	best := from
	region := f.regions.At(from.X, from.Y)
	for _, c := range line(from, p.offset) {
		if region < 0 { // an object in a wall has the first region that it faces
			region = f.regions.At(c.X, c.Y)
		}
		switch {
		case f.suits(p, c) && f.regions.At(c.X, c.Y) == region:
			best = c
		case p.straight:
			return best
		}
	}
	return best
}

// line returns the cells after one, in a straight line up to some offset from it.
func line(from, offset tilemap.Cell) []tilemap.Cell {
	steps := max(offset.X, -offset.X, offset.Y, -offset.Y)
	cells := make([]tilemap.Cell, steps)
	for i := range cells {
		part := func(whole int) int { return (2*(i+1)*(whole+steps)+steps)/(2*steps) - (i + 1) } // rounded, with no negative dividend
		cells[i] = tilemap.Cell{X: from.X + part(offset.X), Y: from.Y + part(offset.Y)}
	}
	return cells
}
