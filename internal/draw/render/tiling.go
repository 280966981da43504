package render

import (
	"image/color"
	"slices"
	"unicode/utf8"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// A tiling is a map's tiles in a picture.
type tiling struct {
	Layout
	m     *tilemap.Map
	side  bool
	looks []look // two for each tile: the usual one, and one for a solid tile that is exposed
	solid []bool
}

// detailed is the least size of a cell that shows more than a colour.
const detailed = 6

// newTiling works out the looks. The background tile is drawn plain.
func newTiling(m *tilemap.Map, l Layout, side bool, background string) *tiling {
	t := &tiling{Layout: l, m: m, side: side}
	for _, name := range m.Names() {
		for _, exposed := range []bool{false, true} {
			one := lookOf(m.Legend(), name, subject{side: side, exposed: exposed}, name == background)
			if l.Size < detailed && len(one.shapes) > 0 && (one.fill == sky || one.fill == floor) {
				one.fill = one.shapes[len(one.shapes)/2].Color
			}
			if l.Size < detailed {
				one.shapes = nil
			}
			if l.Size < 2*detailed || utf8.RuneCountInString(one.letter) > 2 {
				one.letter = ""
			}
			t.looks = append(t.looks, one)
		}
		t.solid = append(t.solid, m.Legend().Has(name, tilemap.Solid))
	}
	return t
}

// roles marks the starts and goals on a map that is drawn with its own art.
func (p *Picture) roles(m *tilemap.Map, l Layout) {
	for _, tag := range []string{tilemap.Start, tilemap.Goal} {
		shapes := lookOf(tilemap.NewLegend(map[string][]string{tag: {tag}}), tag, subject{}, false).shapes
		for _, mark := range marks.Find(m, tag) {
			c := mark.Cells[0]
			if mark.Object != nil {
				c = mark.Object.At
			}
			for _, s := range shapes {
				p.Shapes = append(p.Shapes, l.In(c, s))
			}
		}
	}
}

// backgroundOf returns the commonest open tile of some maps.
func backgroundOf(maps []*tilemap.Map) string {
	counts := map[string]int{}
	best := ""
	for _, m := range maps {
		own := make([]int, len(m.Names()))
		for _, t := range m.Tiles() {
			own[t]++
		}
		for t, name := range m.Names() {
			counts[name] += own[t]
			if m.Legend().Open(name) && counts[name] > counts[best] {
				best = name
			}
		}
	}
	return best
}

// lookAt returns the index of a cell's look.
func (t *tiling) lookAt(x, y int) int {
	tiles := t.m.Tiles()
	w := t.m.Width()
	tile := int(tiles[y*w+x])
	facing := y + 1
	if t.side {
		facing = y - 1
	}
	if t.solid[tile] && !t.Grid.Hex() && facing >= 0 && facing < t.m.Height() && !t.solid[tiles[facing*w+x]] {
		return 2*tile + 1
	}
	return 2 * tile
}

// stamp returns a look as it is drawn in a cell whose box is at 0,0, without its fill.
func (t *tiling) stamp(l look) (shapes []Shape, labels []Label) {
	at := t.atZero()
	if t.Grid.Hex() && t.Size >= detailed {
		shapes = append(shapes, at.Outline(tilemap.Cell{}, Mix(l.fill, color.NRGBA{A: 255}, .09), 1))
	}
	for _, s := range l.shapes {
		shapes = append(shapes, at.In(tilemap.Cell{}, s))
	}
	if middle, size := at.Middle(tilemap.Cell{}), float64(t.Size); l.letter != "" {
		labels = []Label{{l.letter, Point{middle.X, snap(middle.Y + size/4)}, size * 3 / 4, Mix(l.fill, Ink, .7), true}}
	}
	return slices.Clip(shapes), labels
}

// atZero returns the layout that puts the box of cell 0,0 at 0,0.
func (t *tiling) atZero() Layout {
	l := t.Layout
	l.Origin = l.Origin.Sub(l.box(tilemap.Cell{}).Min)
	return l
}
