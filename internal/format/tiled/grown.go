package tiled

import (
	"image"

	"github.com/quarry-maps/quarry/tilemap"
)

// makeRoom moves what was kept of a map that has since grown by some columns on its left and rows on its top.
// An infinite map keeps its coordinates, and grows into lower ones.
func makeRoom(root *element, kept *remnant, grown [2]int) {
	g, err := geometryOf("", root)
	if grown == [2]int{} || err != nil { // merging reports the error
		return
	}
	if isInfinite(root) {
		kept.Origin = [2]int{kept.Origin[0] - grown[0], kept.Origin[1] - grown[1]}
		return
	}
	by := image.Pt(grown[0], grown[1])
	x0, y0 := planeOf(g).middle(image.Point{})
	x1, y1 := planeOf(g).middle(by)
	for _, l := range layersOf(root) {
		if l.Name == "imagelayer" {
			shift := g.Box(tilemap.Cell(by)).Min.Sub(g.Box(tilemap.Cell{}).Min)
			set(l.element, "offsetx", number(l.element, "offsetx")+float64(shift.X))
			set(l.element, "offsety", number(l.element, "offsety")+float64(shift.Y))
		}
		for _, object := range children(l.element, "object") {
			set(object, "x", rounded(number(object, "x")+x1-x0), "y", rounded(number(object, "y")+y1-y0))
			if object.Attr(roleAttr) != "" {
				cell := roleCell(object).Add(by)
				set(object, cellXAttr, cell.X, cellYAttr, cell.Y)
			}
		}
	}
}
