// Package meaning draws what the rules take a map's cells to be, over its art. A designer can then
// see at a glance a wall that was missed, or an exit that was not found.
package meaning

import (
	"image/color"
	"slices"

	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Kind is one thing that a cell may be taken as.
type Kind struct {
	Name  string
	Color color.NRGBA

	tags  []string       // any of which gives it
	tint  uint8          // how opaque the colour is over the whole cell
	shape []render.Shape // drawn in a square from 0 to 1, so that no kind is told by its colour alone
}

// The colours are from Okabe and Ito's set, which colour-blind people can tell apart.
var (
	black  = render.RGB(0x101018)
	red    = render.RGB(0xd55e00)
	green  = render.RGB(0x009e73)
	yellow = render.RGB(0xf0e442)
	sky    = render.RGB(0x56b4e9)
	pink   = render.RGB(0xcc79a7)
	orange = render.RGB(0xe69f00)
)

// Kinds lists the kinds in the order in which they are drawn.
var Kinds = []Kind{
	{Name: "solid", Color: black, tags: []string{tilemap.Solid}, tint: 130, shape: hatch},
	{Name: "platform", Color: black, tags: []string{tilemap.SolidTop}, shape: edged(render.Line(black, .2, .1, .1, .9, .1))},
	{Name: "ladder", Color: orange, tags: []string{tilemap.Climbable}, tint: 70, shape: edged(render.Line(orange, .14, .5, .1, .5, .9))},
	{Name: "one-way", Color: sky, tags: []string{"enter", "leave", "oneway"}, tint: 130},
	{Name: "deadly", Color: red, tags: []string{tilemap.Deadly}, tint: 150, shape: spike(render.White)},
	{Name: "lock", Color: orange, tags: []string{tilemap.Lock}, tint: 220, shape: keyhole(black)},
	{Name: "teleport", Color: pink, tags: []string{"teleport"}, tint: 220, shape: ring(black, pink)},
	{Name: "exit", Color: yellow, tags: []string{tilemap.Exit}, tint: 230, shape: diamond(black)},
	{Name: "goal", Color: yellow, tags: []string{tilemap.Goal}, tint: 230, shape: ring(black, yellow)},
	{Name: "key", Color: orange, tags: []string{tilemap.Key}, shape: edged(render.Line(orange, .2, .2, .5, .8, .5, .8, .72))},
	{Name: "collectable", Color: yellow, tags: []string{tilemap.Collectable}, shape: ring(black, yellow)},
	{Name: "start", Color: green, tags: []string{tilemap.Start}, tint: 230, shape: arrow(render.White)},
}

// hatch shows on dark art too.
var hatch = []render.Shape{render.Line(color.NRGBA{255, 255, 255, 130}, .06, .04, .96, .96, .04)}

func edged(line render.Shape) []render.Shape {
	edge := line
	edge.Color = render.White
	edge.Width += .12
	return []render.Shape{edge, line}
}

func spike(c color.NRGBA) []render.Shape {
	return []render.Shape{render.Polygon(c, .25, .75, .5, .25, .75, .75)}
}

func arrow(c color.NRGBA) []render.Shape {
	return []render.Shape{render.Polygon(c, .25, .2, .85, .5, .25, .8)}
}

func diamond(c color.NRGBA) []render.Shape {
	return []render.Shape{render.Polygon(c, .5, .2, .8, .5, .5, .8, .2, .5)}
}

func ring(outer, inner color.NRGBA) []render.Shape {
	return []render.Shape{render.Disc(outer, .5, .5, .32), render.Disc(inner, .5, .5, .2)}
}

func keyhole(c color.NRGBA) []render.Shape {
	return []render.Shape{render.Disc(c, .5, .38, .17), render.Polygon(c, .5, .35, .65, .8, .35, .8)}
}

// A Set is some kinds. Bit i stands for Kinds[i].
type Set uint16

func (s Set) has(kind int) bool { return s>>kind&1 != 0 }

// setOf returns the kinds that a tile or an object with some tags is.
func setOf(list []string) Set {
	names := make([]string, len(list))
	for i, tag := range list {
		names[i] = tags.Name(tag)
	}
	harmless := slices.Contains(list, tilemap.Solid) || slices.Contains(list, tilemap.Moving)
	if slices.Contains(list, tilemap.Hazard) && !harmless {
		names = append(names, tilemap.Deadly)
	}
	if slices.Contains(list, "enter:") || slices.Contains(list, "enter:none") { // it cannot be entered from any side
		names = slices.DeleteFunc(names, func(name string) bool { return name == "enter" || name == "leave" })
		names = append(names, tilemap.Solid)
	}
	var set Set
	for i, kind := range Kinds {
		if slices.ContainsFunc(kind.tags, func(tag string) bool { return slices.Contains(names, tag) }) {
			set |= 1 << i
		}
	}
	return set
}

var (
	solid   = setOf([]string{tilemap.Solid})
	oneWay  = setOf([]string{"oneway"})
	pickups = setOf([]string{tilemap.Key, tilemap.Collectable})
)

// Of returns the kinds of each cell of a map, row by row.
func Of(m *tilemap.Map) []Set {
	byTile := make([]Set, len(m.Names()))
	for t, name := range m.Names() {
		byTile[t] = setOf(marks.TileTags(m.Legend(), name))
	}
	cells := make([]Set, len(m.Tiles()))
	for i, t := range m.Tiles() {
		cells[i] = byTile[t]
	}
	for _, o := range m.Objects() {
		set := setOf(o.Tags)
		for _, c := range o.Cells {
			own := set
			if c != o.At && slices.Contains(o.Cells, o.At) {
				own &^= pickups // one sign is enough
			}
			cells[c.Y*m.Width()+c.X] |= own
		}
	}
	for i, set := range cells {
		if set&solid != 0 {
			cells[i] &^= oneWay
		}
	}
	return cells
}
