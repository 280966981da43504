package tiled

import (
	"bytes"
	"image"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// tilesetAttr names the tileset of a tile object in its record, where its gid counts from that
// tileset's first tile as 1. It is not written.
const tilesetAttr = "quarrytileset"

// recordOf returns the Details of o, which was read from an element, as the map has it and without
// its template. The cell is the one of the file that holds the object's middle.
func recordOf(o tilemap.Object, object *element, cell image.Point, p plane, sets []*tileset, dir string) *detail.Object {
	kept := clone(object)
	x, y := p.middle(cell)
	set(kept, "x", number(object, "x")-x, "y", number(object, "y")-y)
	set(kept, "id", nil, roleAttr, nil, cellXAttr, nil, cellYAttr, nil)
	if s, _ := find(sets, gidOf(object)); s != nil {
		set(kept, tilesetAttr, s.key, "gid", gidOf(object)-s.first+1)
	}
	var data bytes.Buffer
	appendXML(&data, kept, 0)
	return format.Record(o, Kind, dir, data.String())
}
