package meaning

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/tilemap"
)

// mostCells is the size of the largest map that gets an overlay. On a larger one a cell is a pixel or two.
const mostCells = 1 << 20

// smallestShape is the size of a cell, in pixels, below which shapes are left out of tinted cells.
const smallestShape = 8

// Sheet is [render.Sheet] with the meaning drawn on each panel, under its proof, and a key below.
// A panel without art or objects, that is in no world, is left alone if the sheet's own look of its tiles says as much.
func Sheet(panels []render.Panel, cellSize int) (*render.Picture, error) {
	panels = slices.Clone(panels)
	var shown Set
	for i, panel := range panels {
		var kinds Set
		panels[i], kinds = over(panel)
		shown |= kinds
	}
	picture, err := render.Sheet(panels, cellSize)
	if err == nil && shown != 0 {
		addKey(picture, shown)
	}
	return picture, err
}

// plainLooks are the kinds that a map without art shows by the look of its tiles.
var plainLooks = setOf([]string{
	tilemap.Solid, tilemap.SolidTop, tilemap.Climbable, tilemap.Deadly, tilemap.Start, tilemap.Goal, tilemap.Collectable,
})

// over returns a panel with the meaning drawn on it, and the kinds that it shows.
func over(panel render.Panel) (render.Panel, Set) {
	m := panel.Map
	if len(m.Tiles()) > mostCells {
		return panel, 0
	}
	cells := Of(m)
	var kinds Set
	for _, set := range cells {
		kinds |= set
	}
	if panel.Scene == nil && panel.Place == nil && m.Objects() == nil && kinds&^plainLooks == 0 {
		return panel, 0
	}
	proof := panel.Overlay
	panel.Overlay = func(p *render.Picture, l render.Layout) {
		for i, set := range cells {
			drawCell(p, l, tilemap.Cell{X: i % m.Width(), Y: i / m.Width()}, set)
		}
		if proof != nil {
			proof(p, l)
		}
	}
	return panel, kinds
}

func drawCell(p *render.Picture, l render.Layout, c tilemap.Cell, set Set) {
	for i := 0; set>>i != 0; i++ {
		if !set.has(i) {
			continue
		}
		kind := Kinds[i]
		if kind.tint > 0 {
			paint := kind.Color
			paint.A = kind.tint
			p.Shapes = append(p.Shapes, l.Fill(c, paint))
		}
		if kind.tint == 0 || l.Size >= smallestShape {
			for _, shape := range kind.shape {
				p.Shapes = append(p.Shapes, l.In(c, shape))
			}
		}
	}
}

// addKey lengthens a picture by a key to some kinds.
func addKey(p *render.Picture, shown Set) {
	const margin, swatch, textSize, lineHeight = 16, 16, 13, 24
	x, y := margin, p.Height-margin/2
	for i, kind := range Kinds {
		if !shown.has(i) {
			continue
		}
		width := swatch + 5 + render.TextWidth(kind.Name, textSize) + margin
		if x > margin && x+width > p.Width {
			x = margin
			y += lineHeight
		}
		l := render.Layout{Size: swatch}
		l.Origin.X = x
		l.Origin.Y = y
		drawCell(p, l, tilemap.Cell{}, 1<<i)
		p.Text(kind.Name, float64(x+swatch+5), float64(y+swatch-3), textSize)
		x += width
		p.Width = max(p.Width, x)
	}
	p.Height = y + swatch + margin
}
