package render

import (
	"image"
	"image/draw"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Atlas is a picture of each of a map's tiles, with all that another program needs in
// order to draw maps of them. Lengths are in its pixels.
type Atlas struct {
	Image   *image.RGBA `json:"-"`
	Columns int         `json:"columns"`
	Looks   int         `json:"looks"` // for each tile: 1, or 2 if the second is for a solid one that is exposed

	Sprite [2]int `json:"sprite"` // its size
	Offset [2]int `json:"offset"` // of a sprite from its cell's box
	Box    [2]int `json:"box"`    // its size

	// Steps lead from the box of cell 0,0 to those of 1,0 and 2,0, and of 0,1 and 0,2.
	Steps   [4][2]int `json:"steps"`
	Outline []float64 `json:"outline"` // of a cell in its box: x, y, x, y and so on
}

const atlasCell, atlasColumns = 64, 32

// NewAtlas draws a map's tiles. Scene gives the art of a map of one cell, or nil.
func NewAtlas(m *tilemap.Map, side bool, whole *art.Scene, scene func(*tilemap.Map) (*art.Scene, error)) (*Atlas, error) {
	l := Layout{Grid: m.Grid().Layout(), Size: atlasCell, scene: whole}
	a := &Atlas{Columns: min(atlasColumns, 2*len(m.Names())), Looks: 2}
	box := l.box(tilemap.Cell{})
	reach := box
	if whole != nil {
		l.Size = min(atlasCell, max(atlasCell/2/whole.Cell.X, 1)*whole.Cell.X)
		box = l.box(tilemap.Cell{})
		a.Looks = 1
		reach = whole.Scale(whole.Bounds(1, 1), l.Size).Intersect(box.Inset(-4 * l.Size))
	}
	pair := func(p image.Point) [2]int { return [2]int{p.X, p.Y} }
	a.Sprite = pair(reach.Size())
	a.Offset = pair(reach.Min.Sub(box.Min))
	a.Box = pair(box.Size())
	for i, c := range []tilemap.Cell{{X: 1}, {X: 2}, {Y: 1}, {Y: 2}} {
		a.Steps[i] = pair(l.box(c).Min.Sub(box.Min))
	}
	for _, p := range l.Fill(tilemap.Cell{}, Ink).Points {
		a.Outline = append(a.Outline, p.X-float64(box.Min.X), p.Y-float64(box.Min.Y))
	}
	extent := image.Pt(a.Columns*reach.Dx(), (a.Looks*len(m.Names())+a.Columns-1)/a.Columns*reach.Dy())
	if area(extent) > MaxPixels {
		return nil, &tilemap.LimitError{Cause: "the tiles are too many and too large to show", Mend: "use fewer"}
	}
	a.Image = image.NewRGBA(image.Rectangle{Max: extent})
	t := newTiling(m, l, side, backgroundOf([]*tilemap.Map{m}))
	for i := range a.Looks * len(m.Names()) {
		slot := reach.Sub(reach.Min).Add(image.Pt(i%a.Columns*reach.Dx(), i/a.Columns*reach.Dy()))
		if whole == nil {
			draw.Draw(a.Image, slot, t.sprite(i), image.Point{}, draw.Src)
			continue
		}
		one := oneCell(m, i)
		own, err := scene(one)
		if err != nil {
			return nil, err
		}
		if own != nil {
			corner := slot.Min.Sub(reach.Min).Add(box.Min)
			origin := corner.Sub(own.Scale(own.Box(tilemap.Cell{}), l.Size).Min)
			own.Paint(a.Image.SubImage(slot).(*image.RGBA), one, l.Size, origin)
		}
	}
	return a, nil
}

// oneCell returns a map that holds only one of m's tiles.
func oneCell(m *tilemap.Map, tile int) *tilemap.Map {
	spec := m.Spec()
	spec.Width = 1
	spec.Height = 1
	spec.Names = spec.Names[tile : tile+1]
	spec.Tiles = []tilemap.Tile{0}
	spec.Objects = nil
	spec.Origin.File = ""
	one, _ := tilemap.New(spec) // Part of a valid map is valid.
	return one
}
