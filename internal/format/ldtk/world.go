package ldtk

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/tilemap"
)

// isLinear reports whether LDtk lines up a world's levels by itself, so that they have no places.
func isLinear(world object) bool { return strings.HasPrefix(text(world["worldLayout"]), "Linear") }

// box returns a level's place in the world.
func (lv *newLevel) box() image.Rectangle {
	corner := image.Pt(integer(lv.json["worldX"]), integer(lv.json["worldY"]))
	return image.Rect(0, 0, lv.PxWid, lv.PxHei).Add(corner)
}

// arrange gives the levels their places and neighbours. Those that were read stay where they were.
// The others follow in a row to their right, on the world's grid and apart, since their edges do not match.
func (w *writer) arrange() {
	pitch := max(1, integer(w.world["worldGridWidth"]))
	var kept []*newLevel
	x := 0
	for _, lv := range w.levels {
		if lv.original && !isLinear(w.world) {
			kept = append(kept, lv)
			x = max(x, (lv.box().Max.X/pitch+1)*pitch)
		}
	}
	for _, lv := range w.levels {
		lv.json["__neighbours"] = []any{}
		switch {
		case isLinear(w.world):
			lv.json["worldX"] = -1
			lv.json["worldY"] = -1
		case !lv.original:
			lv.json["worldX"] = x
			lv.json["worldY"] = 0
			x += (lv.PxWid/pitch + 1) * pitch
		}
	}
	fillNeighbours(kept)
}

// fillNeighbours lists for each level those that it overlaps, and then those that it touches.
func fillNeighbours(levels []*newLevel) {
	boxes := make([]image.Rectangle, len(levels))
	depths := make([]int, len(levels))
	for i, lv := range levels {
		boxes[i] = lv.box()
		depths[i] = integer(lv.json["worldDepth"])
	}
	for i, lv := range levels {
		overlapping, touching := []any{}, []any{}
		for j, other := range levels {
			rise := depths[j] - depths[i]
			switch {
			case i == j || rise < -1 || rise > 1:
			case boxes[i].Overlaps(boxes[j]):
				overlapping = append(overlapping, object{"levelIid": other.json["iid"], "dir": []string{"<", "o", ">"}[rise+1]})
			case rise == 0 && boxes[i].Inset(-1).Overlaps(boxes[j]):
				touching = append(touching, object{"levelIid": other.json["iid"], "dir": direction(boxes[i], boxes[j])})
			}
		}
		lv.json["__neighbours"] = append(overlapping, touching...)
	}
}

// direction returns the side or corner of a level, such as "n" or "se", that another touches.
func direction(from, to image.Rectangle) string {
	way := ""
	if to.Max.Y <= from.Min.Y {
		way = "n"
	} else if to.Min.Y >= from.Max.Y {
		way = "s"
	}
	if to.Max.X <= from.Min.X {
		way += "w"
	} else if to.Min.X >= from.Max.X {
		way += "e"
	}
	return way
}

// tableOfContents lists the entities of each kind that the project exports in that way.
func (w *writer) tableOfContents() []any {
	withOldList := w.hasFlag("ExportOldTableOfContentData") || text(w.root["jsonVersion"]) < "1.5"
	table := []any{}
	for _, def := range w.defs.Entities {
		if !def.ExportToToc {
			continue
		}
		references, data := []any{}, []any{}
		for _, lv := range w.levels {
			for _, e := range lv.entitiesInOrder() {
				if integer(e.json["defUid"]) != def.UID {
					continue
				}
				data = append(data, w.contentsEntry(e, def))
				if withOldList {
					references = append(references, w.referenceTo(e))
				}
			}
		}
		table = append(table, object{"identifier": def.Identifier, "instances": references, "instancesData": data})
	}
	return table
}

func (w *writer) contentsEntry(e *newEntity, def entityDef) object {
	fields := object{}
	for _, f := range fieldsOf(e.json) {
		if own := f.def(def.FieldDefs); own != nil && own.ExportToToc {
			fields[f.name()] = f["__value"]
		}
	}
	at := e.px.Add(w.cornerOf(e.level))
	return object{
		"iids": w.referenceTo(e), "fields": fields,
		"worldX": at.X, "worldY": at.Y, "widPx": e.json["width"], "heiPx": e.json["height"],
	}
}

// cornerOf returns where the editor has a level's top left corner. In a linear world it leaves a gap between levels.
func (w *writer) cornerOf(lv *newLevel) image.Point {
	if !isLinear(w.world) {
		return lv.box().Min
	}
	const gap = 48
	var corner image.Point
	for _, earlier := range w.levels[:slices.Index(w.levels, lv)] {
		if w.world["worldLayout"] == "LinearVertical" {
			corner.Y += earlier.PxHei + gap
		} else {
			corner.X += earlier.PxWid + gap
		}
	}
	return corner
}

// Warnings returns what the editor will not like about a level.
func Warnings(m *tilemap.Map) []tilemap.Warning {
	d, err := newDraft(m)
	if err != nil {
		return nil // writing the level reports this
	}
	root := decodeObject([]byte(detail.First(m.Origin().Details).Data))
	world := worldOf(root, decodeObject([]byte(d.examples[0].Data)))
	width := max(1, integer(world["worldGridWidth"]))
	height := max(1, integer(world["worldGridHeight"]))
	if world["worldLayout"] != "GridVania" || d.PxWid%width == 0 && d.PxHei%height == 0 {
		return nil
	}
	const cause = "a level of %dx%d pixels is no multiple of the %dx%d world grid, so it cannot line up with others"
	return []tilemap.Warning{{
		Cause: fmt.Sprintf(cause, d.PxWid, d.PxHei, width, height),
		Mend:  fmt.Sprintf("use a size that is a multiple of %dx%d cells", cellsToFill(width, d.gridSize), cellsToFill(height, d.gridSize)),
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
