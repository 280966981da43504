package inventory

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/rivo/uniseg"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/selector"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// A keyCheck finds the keys of a legend that match nothing in any of the maps that were read with it.
type keyCheck struct {
	begun          bool
	tiles, objects []string // the keys that have matched nothing so far
}

// see notes the keys that match something in a map.
func (c *keyCheck) see(m *tilemap.Map) {
	v := Of(m)
	if v.Legend == nil {
		return
	}
	if !c.begun {
		c.begun = true
		c.tiles = keysWithTags(v.Legend)
		c.objects = v.Legend.ObjectKeys()
	}
	if len(c.objects) > 0 {
		c.objects = slices.DeleteFunc(c.objects, v.objectMatcher())
	}
	if len(c.tiles) > 0 {
		c.tiles = slices.DeleteFunc(c.tiles, v.tileMatcher(m))
	}
}

// keysWithTags returns the keys of a legend's tiles that give some tag. A starter legend has many
// others, for every layer and tile of all the game's maps, and no wall is missed if those match nothing.
func keysWithTags(legend *tilemap.Legend) []string {
	tiles := entriesOf(legend).Tiles
	return slices.DeleteFunc(legend.Names(), func(key string) bool { return len(tiles[key]) == 0 })
}

// entries are a legend's keys with their tags, as its file has them.
type entries struct{ Tiles, Objects map[string][]string }

func entriesOf(legend *tilemap.Legend) (stored entries) {
	text, _ := legend.MarshalJSON()   // a legend can always be written
	_ = json.Unmarshal(text, &stored) // and read again
	return stored
}

// warnings names the keys that have matched nothing.
func (c *keyCheck) warnings() (list []tilemap.Warning) {
	sections := []string{TilesSection, ObjectsSection}
	for section, keys := range [][]string{c.tiles, c.objects} {
		if len(keys) == 0 {
			continue
		}
		quoted := make([]string, len(keys))
		for i, key := range keys {
			quoted[i] = strconv.Quote(key)
		}
		list = append(list, tilemap.Warning{
			Cause: fmt.Sprintf("in the legend's %q, nothing matches %s", sections[section], words.Some(quoted, maxNamed, ", ")),
			Mend:  "unless that is for other maps, check its spelling against what " + advice.LegendLister + " lists",
		})
	}
	return list
}

// objectMatcher returns a test of whether a key of the legend's objects matches any of the map's.
func (v *Inventory) objectMatcher() func(key string) bool {
	buckets := map[string][]selector.Thing{}
	for _, o := range v.Objects {
		thing := o.Thing()
		buckets[""] = append(buckets[""], thing)
		if bucket := thing.Bucket(); bucket != "" {
			buckets[bucket] = append(buckets[bucket], thing)
		}
	}
	return func(key string) bool {
		s, err := selector.Parse(key)
		return err == nil && slices.ContainsFunc(buckets[s.Bucket()], func(t selector.Thing) bool { return s.Match(t) != nil })
	}
}

// tileMatcher returns a test of whether a key of the legend's tiles has a use on a map. A game's
// legend lists tiles that one map lacks, so it is enough that the map could hold the tile.
func (v *Inventory) tileMatcher(m *tilemap.Map) func(key string) bool {
	present := map[string]bool{}
	for _, name := range m.Names() {
		present[name] = true
	}
	if len(v.Layers) == 0 {
		return func(key string) bool { return present[key] || couldBePlainTile(key, m.Origin().Format) }
	}
	if slices.Contains(v.Tilesets, PlainTileset) {
		return func(string) bool { return true } // the keys are for the maps that it was written from
	}
	var layers []string
	for _, l := range v.Layers {
		layers = append(append(layers, l.Name), l.Groups...)
	}
	for _, layer := range layers {
		present[stack.LayerKey(layer)] = true
	}
	return func(key string) bool {
		if present[key] || key == stack.Empty || v.couldBeStack(key, layers) {
			return true
		}
		t, _ := selector.ParseTiles(key)
		switch {
		case t == nil || v.Legend.Version() < 2:
			return false
		case t.NeedsProperties():
			return v.describes(t)
		}
		return t.Names(layers, v.Tilesets)
	}
}

func couldBePlainTile(key, format string) bool {
	if format == "txt" || format == "map" {
		return uniseg.GraphemeClusterCount(key) == 1
	}
	_, isLayer := stack.ParseLayerKey(key)
	return !isLayer
}

func (v *Inventory) couldBeStack(key string, layers []string) bool {
	if p, isKey := stack.ParseKey(key); isKey {
		return slices.Contains(v.Tilesets, p.Tileset)
	}
	if len(key) > 1 && key[0] == '@' {
		return true
	}
	parts, _ := stack.Parse(key)
	return parts != nil && !slices.ContainsFunc(parts, func(p stack.Part) bool {
		return !slices.Contains(layers, p.Layer) || p.Tileset != "" && !slices.Contains(v.Tilesets, p.Tileset)
	})
}

// describes reports whether any tile of the map's tilesets, used or not, has the properties that a key asks for.
func (v *Inventory) describes(t *selector.Tiles) bool {
	if slices.ContainsFunc(v.Tiles, func(tile Tile) bool { return t.Match(tile.Part, tile.Thing()) != nil }) {
		return true
	}
	if !slices.ContainsFunc(v.Layers, func(l Layer) bool { return t.MatchesLayer(l.Name) }) {
		return false
	}
	anyLayer := t.AnyLayer()
	for _, kind := range v.Kinds {
		if anyLayer.Match(kind.Part, kind.Thing()) != nil {
			return true
		}
	}
	return false
}
