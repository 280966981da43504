package tiled

import (
	"encoding/xml"
	"fmt"
	"image"
	"iter"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// Solid shapes are read as parts of tiles. This file writes them as objects again.

// A run is some cells in a row of the file.
type run struct {
	start  image.Point
	length int
}

func (c coverage) runs() (runs []run) {
	for i, marked := range c.marked {
		x := i % c.box.Dx()
		switch {
		case !marked:
		case x > 0 && c.marked[i-1]:
			runs[len(runs)-1].length++
		default:
			runs = append(runs, run{start: c.box.Min.Add(image.Pt(x, i/c.box.Dx())), length: 1})
		}
	}
	return runs
}

func cellsIn(runs []run) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for _, r := range runs {
			for i := range r.length {
				if !yield(r.start.Add(image.Pt(i, 0))) {
					return
				}
			}
		}
	}
}

func formatRuns(runs []run) string {
	var text strings.Builder
	for _, r := range runs {
		fmt.Fprintf(&text, "%d,%d,%d ", r.start.X, r.start.Y, r.length)
	}
	return text.String()
}

// runsOf returns the cells that a shape made solid when it was read.
func runsOf(shape *element) (runs []run) {
	for field := range strings.FieldsSeq(shape.Attr(runsAttr)) {
		var r run
		if _, err := fmt.Sscanf(field, "%d,%d,%d", &r.start.X, &r.start.Y, &r.length); err == nil {
			runs = append(runs, r)
		}
	}
	return runs
}

// isStillSolid reports whether all the cells of a shape are solid on its layer.
func (w *writer) isStillSolid(l layer, shape *element) bool {
	solid := stack.Part{Layer: l.key, Role: tilemap.Solid}
	for at := range cellsIn(runsOf(shape)) {
		at = at.Sub(w.origin)
		if !at.In(image.Rect(0, 0, w.Width(), w.Height())) || !slices.Contains(w.parts[w.Tiles()[at.Y*w.Width()+at.X]], solid) {
			return false
		}
	}
	return true
}

// solidObjects returns shapes for the cells that are solid on a layer, and not under a shape that is
// kept. They have the class and the properties by which the game knows the examples' shapes.
func (w *writer) solidObjects(l layer, kept []*element) []*element {
	isSolid := make([]bool, len(w.parts))
	for t, parts := range w.parts {
		isSolid[t] = slices.Contains(parts, stack.Part{Layer: l.key, Role: tilemap.Solid})
	}
	if !slices.Contains(isSolid, true) {
		return nil
	}
	left := make([]bool, len(w.Tiles()))
	for i, t := range w.Tiles() {
		left[i] = isSolid[t]
	}
	for _, shape := range kept {
		for at := range cellsIn(runsOf(shape)) {
			at = at.Sub(w.origin)
			left[at.Y*w.Width()+at.X] = false
		}
	}
	label := w.solidLabel(l)
	var objects []*element
	for i := range left {
		if !left[i] {
			continue
		}
		cells := w.takeRectangle(left, image.Pt(i%w.Width(), i/w.Width()))
		object := w.shapeOver(l, cells.Add(w.origin))
		object.Attrs = slices.Concat(label.Attrs, object.Attrs)
		object.Children = slices.Concat(label.Children, object.Children)
		objects = append(objects, object)
	}
	return objects
}

// takeRectangle unmarks and returns a rectangle of marked cells that begins at a corner: as wide as it
// can be, and then as tall. Staggered cells do not make rectangles, and are taken one by one.
func (w *writer) takeRectangle(marked []bool, corner image.Point) image.Rectangle {
	r := image.Rect(0, 0, 1, 1).Add(corner)
	row := func(y int) []bool { return marked[y*w.Width():][r.Min.X:r.Max.X] }
	if w.geometry.Stagger == "" {
		for r.Max.X < w.Width() && marked[corner.Y*w.Width()+r.Max.X] {
			r.Max.X++
		}
		for r.Max.Y < w.Height() && !slices.Contains(row(r.Max.Y), false) {
			r.Max.Y++
		}
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		clear(row(y))
	}
	return r
}

// shapeOver returns an object without a class that covers a rectangle of the file's cells.
func (w *writer) shapeOver(l layer, cells image.Rectangle) *element {
	p := planeOf(w.geometry)
	object := p.cover(l, cells.Min, "")
	set(object, "type", nil)
	if cells.Size() == image.Pt(1, 1) {
		return object
	}
	last := cells.Max.Sub(image.Pt(1, 1))
	box := p.Box(tilemap.Cell(cells.Min)).Union(p.Box(tilemap.Cell(last)))
	dx, dy := p.offset(l)
	return newElement("object", "x", float64(box.Min.X)-dx, "y", float64(box.Min.Y)-dy, "width", box.Dx(), "height", box.Dy())
}

// solidLabel returns an object with only the class and the properties that most of the examples' solid
// shapes on a layer have, and with their name if they share one.
func (w *writer) solidLabel(l layer) *element {
	type tally struct {
		label *element
		name  string
		count int
	}
	best := &tally{label: newElement("object", "type", tilemap.Solid)}
	tallies := map[string]*tally{}
	for _, shape := range w.solids[l.key] {
		shape = clone(shape)
		_ = w.inherit(shape) // if its template is gone, the shape's own class and properties will do
		label := &element{Name: "object", Children: children(shape, "properties")}
		label.Attrs = slices.DeleteFunc(slices.Clone(shape.Attrs), func(a xml.Attr) bool {
			return a.Name.Local != "type" && a.Name.Local != "class"
		})
		key := string(toXML(label))
		if tallies[key] == nil {
			tallies[key] = &tally{label: label, name: shape.Attr("name")}
		}
		t := tallies[key]
		t.count++
		if t.name != shape.Attr("name") {
			t.name = ""
		}
		if t.count > best.count {
			best = t
		}
	}
	if best.name != "" {
		set(best.label, "name", best.name)
	}
	clearReferences(best.label)
	return best.label
}
