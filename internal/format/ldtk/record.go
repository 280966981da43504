package ldtk

import (
	"image"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// cornerKey is the field that an entity's record adds, for the top left corner of the cell that held
// the entity's middle, in the level's pixels. It is not written.
const cornerKey = "quarryCorner"

// recordOf returns the Details of o, which was read from the JSON of an entity instance.
// The grid size is that of the map's cells.
func recordOf(o tilemap.Object, entity []byte, gridSize int, dir string) *detail.Object {
	kept := decodeObject(entity)
	corner := image.Point(o.At).Mul(gridSize)
	kept[cornerKey] = []int{corner.X, corner.Y}
	for _, key := range []string{"iid", "__worldX", "__worldY"} {
		delete(kept, key)
	}
	return format.Record(o, Kind, dir, string(encode(kept)))
}
