package format

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/tilemap"
)

// The most cells that a map's objects cover together. Past the lower limit an object without tags
// covers only the cell of its middle, since no verdict depends on it.
const (
	maxObjectCells   = 1 << 25
	maxUntaggedCells = 1 << 22
)

// physical lists the tags that an object takes from its properties or its layer in any version of the legend.
var physical = []string{tilemap.Solid, tilemap.SolidTop, tilemap.Climbable, tilemap.Hazard}

// TagByLegend gives an object the legend's tags, and reports whether the legend has a key for it.
func (r *Reading) TagByLegend(o *inventory.Object) bool {
	o.Tags, o.Listed = r.Legend.ObjectTags(o.Object)
	return o.Listed
}

// GuessTags gives tags to an object that the legend does not list: those of its layer, those of its
// tile, and those that its properties state.
func (r *Reading) GuessTags(o *inventory.Object, l inventory.Layer, layerTags []string) {
	add := func(list []string, trusted bool) {
		for _, tag := range list {
			if (trusted || slices.Contains(physical, tag)) && !slices.Contains(o.Tags, tag) {
				o.Tags = append(o.Tags, tag)
			}
		}
	}
	isNew := r.Legend.Version() >= 2
	_, layerListed := r.Inventory.LayerTags(l)
	if layerListed || r.isNamedSolid(l) {
		add(layerTags, isNew)
	}
	tileTags, tileListed := r.Legend.Tags(o.Tile)
	if o.Tile != "" && tileListed {
		add(tileTags, isNew)
		o.Listed = true
		return
	}
	inherited := func(p tilemap.Property) bool {
		return layerListed && slices.Contains(l.Properties, p) // the legend replaces what the layer states
	}
	add(Stated(slices.DeleteFunc(slices.Clone(o.Properties), inherited)), false)
}

// MayCover reserves room for the cells of an object. It returns false for one that has no tags, if they do not fit.
func (r *Reading) MayCover(o *inventory.Object, cells int) (bool, error) {
	if err := r.Context.Err(); err != nil {
		return false, err
	}
	if len(o.Tags) == 0 && r.objectCells+cells > maxUntaggedCells {
		return false, nil
	}
	r.objectCells += cells
	if r.objectCells > maxObjectCells {
		cause := fmt.Sprintf("%s: the objects together cover more than the limit of %d cells", r.File, maxObjectCells)
		return false, &tilemap.LimitError{Cause: cause, Mend: "use fewer or smaller objects"}
	}
	const bytesPerCell = 2 * 16 // a slice may grow to twice its length
	err := headroom.Need{Bytes: float64(cells) * bytesPerCell}.Check(r.File+": an object", "use smaller objects")
	return err == nil, err
}

// AddObject puts an object in the inventory. Unless a role stands for it in the tiles, it becomes one of the map's.
func (r *Reading) AddObject(o inventory.Object) {
	r.Inventory.Objects = append(r.Inventory.Objects, o)
	if o.Role == "" {
		r.Spec.Objects = append(r.Spec.Objects, o.Object)
	}
}
