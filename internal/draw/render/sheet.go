package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Panel is one map on a sheet.
type Panel struct {
	Map      *tilemap.Map
	Scene    *art.Scene // its art, if it has any
	Title    string
	Side     bool   // it is seen from the side
	Place    *Place // in a world; may be nil
	Headroom int    // rows above the map that Overlay draws in

	// Overlay, if set, draws on top of the tiles.
	Overlay func(p *Picture, l Layout)
}

// The limits of a picture.
const (
	MaxPixels   = 1 << 26
	MaxCellSize = 128
)

const (
	gutter    = 16
	titleSize = 14
	titleRoom = 22
	goodWidth = 2000 // pixels
	goodArea  = 12 << 20
)

// Sheet lays panels out in rows, with cells of the given size in pixels. For 0 it
// chooses a size that suits a screen.
func Sheet(panels []Panel, cellSize int) (*Picture, error) {
	size := cellSize
	if size == 0 {
		for size = 32; size > 2; size -= 2 {
			if _, extent := arrange(panels, size); extent.X <= goodWidth+size*100 && area(extent) <= goodArea {
				break
			}
		}
	}
	layouts, extent := arrange(panels, size)
	if area(extent) > MaxPixels && cellSize == 0 {
		layouts, extent = arrange(panels, 1)
	}
	if area(extent) > MaxPixels {
		return nil, &tilemap.LimitError{
			Cause: fmt.Sprintf("the picture would be %dx%d pixels and the limit is %d in all", extent.X, extent.Y, MaxPixels),
			Mend:  "draw fewer maps, or smaller cells",
		}
	}
	p := &Picture{Width: extent.X, Height: extent.Y}
	var maps []*tilemap.Map
	for _, panel := range panels {
		maps = append(maps, panel.Map)
	}
	background := backgroundOf(maps)
	for i, panel := range panels {
		p.add(panel, layouts[i], background)
	}
	return p, nil
}

func area(extent image.Point) int64 { return int64(extent.X) * int64(extent.Y) }

func (p *Picture) add(panel Panel, l Layout, background string) {
	p.tiles = append(p.tiles, newTiling(panel.Map, l, panel.Side, background))
	if panel.Scene != nil {
		p.roles(panel.Map, l)
	}
	if panel.hasTitle() {
		at := Point{float64(l.Origin.X), float64(l.Origin.Y - panel.Headroom*l.Size - titleRoom + titleSize)}
		room := max(l.Extent(panel.Map.Width(), panel.Map.Height()).X, panel.titleWidth())
		p.Labels = append(p.Labels, Label{Text: shorten(panel.Title, room), At: at, Size: titleSize, Color: Ink})
	}
	if panel.Headroom > 0 {
		x := float64(l.Origin.X)
		y := float64(l.Origin.Y)
		p.Shapes = append(p.Shapes, Box(Mix(sky, Paper, .6), x, y-float64(panel.Headroom*l.Size), x+float64(panel.Map.Width()*l.Size), y))
	}
	if panel.Overlay != nil {
		panel.Overlay(p, l)
	}
}

// titleWidth returns the least width in pixels that a title is given.
func (panel Panel) titleWidth() int { return min(200, 8*len(panel.Title)+8) }

func shorten(text string, room int) string {
	runes := []rune(text)
	for keep := min(len(runes), room/3); TextWidth(text, titleSize) > room && keep > 0; keep -= 1 + keep/50 {
		text = string(runes[:keep-1]) + "…"
	}
	return text
}

// arrange fills rows up to a width that makes the sheet somewhat wider than tall.
func arrange(panels []Panel, size int) (layouts []Layout, extent image.Point) {
	for _, panel := range panels {
		l := Layout{Grid: panel.Map.Grid().Layout(), Size: size}
		l.scene = panel.Scene
		if l.scene != nil {
			l.shift = l.scene.Scale(l.scene.Bounds(panel.Map.Width(), panel.Map.Height()), size).Min.Mul(-1)
		} else if l.Grid.Hex() {
			l.Size += size % 2
		}
		layouts = append(layouts, l)
	}
	blocks := blocksOf(panels, layouts)
	var extents []image.Point
	var total int64
	for _, b := range blocks {
		own := b.size.Add(image.Pt(gutter, gutter))
		extents = append(extents, own)
		total += area(own)
	}
	step := slices.MaxFunc(extents, func(a, b image.Point) int { return cmp.Compare(a.X, b.X) }).X
	width := step
	for next := int64(width + step); next*next <= total*2 && (width < goodWidth || next*next*2 <= total); next += int64(step) {
		width = int(next)
	}
	at := image.Pt(gutter, gutter)
	for i, own := range extents {
		if at.X+own.X > width+gutter {
			at = image.Pt(gutter, extent.Y)
		}
		for _, j := range blocks[i].panels {
			layouts[j].Origin = layouts[j].Origin.Add(at)
		}
		at.X += own.X
		extent = image.Pt(max(extent.X, at.X), max(extent.Y, at.Y+own.Y))
	}
	return layouts, extent
}
