package synth

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file turns sheets into maps.

func (t *task) spec(c *canvas.Canvas) tilemap.Spec {
	return tilemap.Spec{
		Width:  c.Width,
		Height: c.Height,
		Names:  t.Names,
		Tiles:  c.Read(nil, c.Bounds()),
		Grid:   t.Model.Grid,
		Legend: t.Model.Legend,
		Origin: t.Model.Origin,
		Wrap:   t.Wrap,
	}
}

// result returns the sheet as a map.
func (s *search) result() (*tilemap.Map, error) {
	spec := s.spec(s.sheet.Canvas)
	spec.Objects = s.objects()
	if s.rich() && s.prefersSplicing() && !s.spliced && !s.backdrop && !s.Model.Paper && s.window == nil && s.Kept == nil && s.Wrap == "" {
		spec.Origin.Warnings = append(slices.Clip(spec.Origin.Warnings), tilemap.Warning{
			Cause: "the examples could not be cut to this size and request, so a map was drawn cell by cell and may lack their layout and border",
			Mend:  "ask for a size nearer to theirs, or loosen the request",
		})
	}
	if s.window == nil && s.Kept == nil {
		spec.Origin.Warnings = slices.Concat(spec.Origin.Warnings, s.cutRooms())
	}
	return tilemap.New(spec)
}

// cutRooms warns if the examples are made of rooms, and the map's size is not a whole number of them.
func (t *task) cutRooms() []tilemap.Warning {
	if !t.Periodic() {
		return nil
	}
	var widths, heights []int
	for _, e := range t.Model.Examples {
		widths = append(widths, e.Width)
		heights = append(heights, e.Height)
	}
	less := tilemap.Cell{X: t.Width, Y: t.Height}
	more := less
	if !t.Wrap.X() {
		less.X, more.X = wholeRooms(t.Width, t.Period.X, widths)
	}
	if !t.Wrap.Y() {
		less.Y, more.Y = wholeRooms(t.Height, t.Period.Y, heights)
	}
	if less.X == t.Width && less.Y == t.Height {
		return nil
	}
	sizes := slices.Compact([]string{fmt.Sprintf("%dx%d", less.X, less.Y), fmt.Sprintf("%dx%d", more.X, more.Y)})
	return []tilemap.Warning{{
		Cause: fmt.Sprintf("%dx%d is not a whole number of the examples' rooms, so some are cut short", t.Width, t.Height),
		Mend:  "ask for " + strings.Join(sizes, " or "),
	}}
}

// wholeRooms returns the nearest lengths, below and above another, that hold one or more whole rooms. Such a length has as
// many cells left over as most examples have, such as 1 where rooms share their walls. If they do not agree, any length will do.
func wholeRooms(length, period int, examples []int) (less, more int) {
	if period <= 2 {
		return length, length
	}
	counts := make([]int, period)
	for _, e := range examples {
		counts[e%period]++
	}
	spare := slices.IndexFunc(counts, func(n int) bool { return 2*n > len(examples) })
	if spare < 0 {
		return length, length
	}
	rooms := length - spare
	return max(1, rooms/period)*period + spare, max(1, (rooms+period-1)/period)*period + spare
}

// placed yields the cell and the number of each object on the sheet, row by row.
func (s *search) placed() iter.Seq2[tilemap.Cell, int] {
	return func(yield func(tilemap.Cell, int) bool) {
		if len(s.Objects) == 0 {
			return
		}
		for i, mark := range s.sheet.Marks {
			for _, o := range s.Carried[mark] {
				at := s.sheet.Cell(i)
				if at == s.sheet.Fold(at) && !yield(at, o) {
					return
				}
			}
		}
	}
}

// A copied is an object of the map, with the example and the ID of the one that it is a copy of.
type copied struct {
	tilemap.Object
	original original
}

type original struct {
	example int
	id      string
}

// objects returns the leading example's settings and the objects on the sheet, with fresh IDs.
func (s *search) objects() []tilemap.Object {
	var all []copied
	if example := s.ExampleOf(s.style.lead); s.Settings != nil && s.Kept == nil {
		for _, o := range s.Settings[example] {
			if len(o.Cells) == 0 || s.area.Has(o.At.X, o.At.Y) {
				all = append(all, copied{o, original{example, o.ID}})
			}
		}
	}
	for at, i := range s.placed() {
		if o, fits := s.shifted(&s.Objects[i], at); fits {
			all = append(all, copied{o, original{int(s.Objects[i].Site.Sample), o.ID}})
		}
	}
	for i := range all {
		all[i].ID = strconv.Itoa(i + 1)
	}
	objects := make([]tilemap.Object, len(all))
	for i := range all {
		objects[i] = s.withReferences(all[i], all)
	}
	return objects
}

// shifted returns a copy of an object whose mark is in a cell. A zone is moved back onto the map,
// unless it is too large for that.
func (s *search) shifted(o *anatomy.Object, at tilemap.Cell) (moved tilemap.Object, fits bool) {
	box := o.Box(at)
	shift := canvas.Minus(at, o.Site.Cell())
	shift.X += max(0, -box.X0) - max(0, box.X1-s.Width)
	shift.Y += max(0, -box.Y0) - max(0, box.Y1-s.Height)
	moved = o.Object
	moved.At = canvas.Plus(o.At, shift)
	moved.Cells = make([]tilemap.Cell, len(o.Cells))
	for i, c := range o.Cells {
		moved.Cells[i] = canvas.Plus(c, shift)
	}
	return moved, box.Width() <= s.Width && box.Height() <= s.Height
}

// withReferences points each reference of an object at the nearest copy of what it named, or else
// at the nearest object of that one's class. If there is neither, it names nothing. A tag that held one of
// those IDs, or the object's own, follows suit: a legend may make a button the key of the door that it names.
func (s *search) withReferences(o copied, all []copied) tilemap.Object {
	renamed := map[string]string{o.original.id: o.ID}
	for i, p := range o.Properties {
		if p.Type != "object" || p.Value == "" {
			continue
		}
		named := original{o.original.example, p.Value}
		class := ""
		for _, other := range s.Model.Examples[named.example].Objects {
			if other.ID == named.id {
				class = ClassOf(other)
			}
		}
		o.Properties = slices.Clone(o.Properties)
		o.Properties[i].Value = s.nearest(o, all, func(c copied) bool { return c.original == named })
		if o.Properties[i].Value == "" {
			o.Properties[i].Value = s.nearest(o, all, func(c copied) bool { return c.ID != o.ID && ClassOf(c.Object) == class })
		}
		renamed[p.Value] = o.Properties[i].Value
	}
	o.Tags = s.retagged(o, renamed)
	return o.Object
}

// retagged returns an object's tags with some IDs in their values replaced, and without those that now name nothing.
func (s *search) retagged(o copied, renamed map[string]string) (tags []string) {
	for _, tag := range o.Tags {
		name, value, _ := strings.Cut(tag, ":")
		id, isID := renamed[value]
		switch {
		case !isID || !s.isReferred(original{o.original.example, value}):
			tags = append(tags, tag)
		case id != "":
			tags = append(tags, name+":"+id)
		}
	}
	return tags
}

// isReferred reports whether some object of an example names one. If none does, a tag that looks like its ID is only a name.
func (s *search) isReferred(o original) bool {
	return slices.ContainsFunc(s.Model.Examples[o.example].Objects, func(other tilemap.Object) bool {
		return slices.ContainsFunc(other.Properties, func(p tilemap.Property) bool { return p.Type == "object" && p.Value == o.id })
	})
}

// nearest returns the ID of the nearest object that passes a test, or "".
func (s *search) nearest(to copied, all []copied, pass func(copied) bool) (id string) {
	least := 0
	for _, c := range all {
		if steps := s.Model.Grid.Distance(to.At, c.At); (id == "" || steps < least) && pass(c) {
			id = c.ID
			least = steps
		}
	}
	return id
}

// stack lays the maps of the planes on top of each other.
func (p *Plan) stack(planes []*tilemap.Map) (*tilemap.Map, error) {
	if len(planes) == 1 {
		return planes[0], nil
	}
	spec := planes[0].Spec()
	numbers := map[string]tilemap.Tile{}
	spec.Names = nil
	var key []byte
	for i := range spec.Tiles {
		key = key[:0]
		for _, m := range planes {
			key = append(key, byte(m.Tiles()[i]), byte(m.Tiles()[i]>>8))
		}
		tile, known := numbers[string(key)]
		if !known {
			var parts []stack.Part
			for j, m := range planes {
				parts = append(parts, p.tasks[j].Parts(m.Tiles()[i])...)
			}
			tile = tilemap.Tile(len(spec.Names))
			numbers[string(key)] = tile
			spec.Names = append(spec.Names, stack.Name(parts))
		}
		spec.Tiles[i] = tile
		if len(spec.Names) > tilemap.MaxTiles {
			break // tilemap.New says so
		}
	}
	return tilemap.New(spec)
}
