package endless

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// Patches need open ground to lie on, so they turn a dungeon into ruins. But a dungeon's many tiles are mostly a few
// kinds, such as wall and floor, with some art on them. It is drawn bare: as if it had only the commonest tile of each kind.

// bare returns a plane with its samples so, and the kind of each tile. It returns nil unless the plane is such a
// dungeon, and those tiles may lie beside each other as their kinds do.
func bare(p *anatomy.Plane) (_ *anatomy.Plane, kinds []tilemap.Tile) {
	wall := p.Commonest()
	if len(p.Names) <= fewTiles || p.Open[wall] {
		return nil, nil
	}
	var meanings []string
	var plainest []tilemap.Tile // of each kind
	kinds = make([]tilemap.Tile, len(p.Names))
	for _, t := range p.Backgrounds {
		meaning := fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(marks.TileTags(p.Model.Legend, p.Names[t])))))
		if !slices.Contains(meanings, meaning) {
			meanings = append(meanings, meaning)
			plainest = append(plainest, t)
		}
		kinds[t] = tilemap.Tile(slices.Index(meanings, meaning))
	}
	if len(meanings) > fewTiles {
		return nil, nil
	}
	own := *p
	own.Samples = nil
	own.Networks = p.Networks[:1]
	own.Props = nil
	for _, sample := range p.Samples {
		sheet := sample.Crop(sample.Bounds())
		sheet.Canvas = sheet.Mapped(kinds).Mapped(plainest)
		fillOutside(sheet, p, plainest[kinds[wall]])
		if hasSeam(sheet.Canvas, p) {
			return nil, nil
		}
		own.Samples = append(own.Samples, sheet)
	}
	return &own, kinds
}

// fillOutside walls up the open ground that lies round a dungeon: each region on the border that has no object, if another has.
func fillOutside(sheet *graft.Sheet, p *anatomy.Plane, wall tilemap.Tile) {
	var regions canvas.Regions
	regions.Find(sheet.Canvas, p.Model.Grid, sheet.Bounds(), p.Open)
	objects := make([]int, len(regions.List))
	for x, y := range sheet.Bounds().Cells() {
		if region := regions.At(x, y); region >= 0 && sheet.Marks[sheet.Index(x, y)] != 0 {
			objects[region]++
		}
	}
	if len(objects) == 0 || slices.Max(objects) == 0 {
		return
	}
	for x, y := range sheet.Bounds().Cells() {
		if region := regions.At(x, y); region >= 0 && objects[region] == 0 && !sheet.Bounds().Grow(-1).Holds(regions.List[region].Box) {
			sheet.Set(x, y, wall)
		}
	}
}

func hasSeam(c *canvas.Canvas, p *anatomy.Plane) bool {
	order := canvas.OrderOf(p.Model.Grid)
	edges := canvas.Edges(p.Model.Grid)
	for x, y := range c.Bounds().Cells() {
		for direction, step := range edges[order.Parity(x, y)] {
			if a, b := c.At(x, y), c.At(x+step.X, y+step.Y); a < canvas.Blank && b < canvas.Blank && !p.Allowed.Has(a, b, direction) {
				return true
			}
		}
	}
	return false
}
