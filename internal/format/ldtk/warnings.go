package ldtk

import (
	"fmt"
	"image"
	"slices"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/tilemap"
)

// Warnings returns what will be amiss with a level in the editor.
func Warnings(m *tilemap.Map) []tilemap.Warning {
	d, err := newDraft(m)
	if err != nil {
		return nil // writing the level reports this
	}
	warnings := d.gridWarnings()
	for i := range d.LayerInstances {
		l := &d.LayerInstances[i]
		if l.Type == "IntGrid" && l.GridSize > d.gridSize && !d.fitsCellsOf(l) {
			const cause = "the layer %q has larger cells than the map, and each takes only the value at its middle"
			const mend = "check the level again as it is written, or learn on the grid of that layer"
			warnings = append(warnings, tilemap.Warning{Cause: fmt.Sprintf(cause, l.Name), Mend: mend})
		}
	}
	return warnings
}

// gridWarnings warns of a level that does not fill whole squares of a GridVania world.
func (d *draft) gridWarnings() []tilemap.Warning {
	root := decodeObject([]byte(detail.First(d.Origin().Details).Data))
	world := worldOf(worldsOf(root), decodeObject([]byte(d.examples[0].Data))).json
	width := max(1, integer(world["worldGridWidth"]))
	height := max(1, integer(world["worldGridHeight"]))
	if world["worldLayout"] != "GridVania" || d.PxWid%width == 0 && d.PxHei%height == 0 {
		return nil
	}
	const cause = "a level of %dx%d pixels is no multiple of the %dx%d world grid, so it cannot line up with others"
	const mend = "use a size that is a multiple of %dx%d cells"
	return []tilemap.Warning{{
		Cause: fmt.Sprintf(cause, d.PxWid, d.PxHei, width, height),
		Mend:  fmt.Sprintf(mend, cellsToFill(width, d.gridSize), cellsToFill(height, d.gridSize)),
	}}
}

// cellsToFill returns the fewest cells that fill a whole number of the world's squares.
func cellsToFill(square, cell int) int {
	a, b := square, cell
	for b != 0 {
		a, b = b, a%b
	}
	return square / a
}

// fitsCellsOf reports whether each of the map's cells has the value that a layer's cell over it will have.
func (d *draft) fitsCellsOf(l *layer) bool {
	own := d.partsOn(l)
	for i, t := range d.Tiles() {
		middle := image.Pt(2*(i%d.Width())+1, 2*(i/d.Width())+1).Mul(d.gridSize).Div(2)
		if !slices.Equal(own[t], d.partsUnder(l, middle.Div(l.GridSize), own)) {
			return false
		}
	}
	return true
}
