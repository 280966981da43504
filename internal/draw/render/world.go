package render

import (
	"image"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Place is where a panel's map lies in a world. Placed panels of one World are drawn as one picture, without titles.
type Place struct {
	World int          // any number, the same for all the maps that are drawn together
	At    tilemap.Cell // of the map's top left cell
}

// A block is some panels that are laid out together: one by itself, or those of a world.
type block struct {
	panels []int
	size   image.Point
}

// blocksOf groups the panels, and gives each layout its origin within its block.
func blocksOf(panels []Panel, layouts []Layout) (blocks []block) {
	for i, panel := range panels {
		j := slices.IndexFunc(blocks, func(b block) bool {
			first := panels[b.panels[0]].Place
			return first != nil && panel.Place != nil && first.World == panel.Place.World
		})
		if j < 0 {
			j = len(blocks)
			blocks = append(blocks, block{})
		}
		blocks[j].panels = append(blocks[j].panels, i)
	}
	for i := range blocks {
		blocks[i].measure(panels, layouts)
	}
	return blocks
}

func (b *block) measure(panels []Panel, layouts []Layout) {
	var box image.Rectangle
	for _, i := range b.panels {
		panel, l := panels[i], &layouts[i]
		if panel.Place != nil { // so that the map's first cell falls on that cell of the world
			first := layouts[b.panels[0]]
			first.Origin = image.Point{}
			l.Origin = first.box(panel.Place.At).Min.Sub(l.box(tilemap.Cell{}).Min)
		}
		own := image.Rectangle{Min: image.Pt(0, -panel.Headroom*l.Size), Max: l.Extent(panel.Map.Width(), panel.Map.Height())}
		if panel.hasTitle() {
			own.Min.Y -= titleRoom
			own.Max.X = max(own.Max.X, panel.titleWidth())
		}
		box = box.Union(own.Add(l.Origin))
	}
	for _, i := range b.panels {
		layouts[i].Origin = layouts[i].Origin.Sub(box.Min)
	}
	b.size = box.Size()
}

func (panel Panel) hasTitle() bool { return panel.Title != "" && panel.Place == nil }
