package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/format/tiled"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A file does not say that a layer was renamed. One is taken to be if its name is gone, and another layer now
// holds much the same tiles. The same goes for tilesets.

// renames holds the new name of each layer and tileset that was renamed.
type renames struct{ layers, tilesets map[string]string }

// contents holds a set of texts for each layer or tileset.
type contents map[string]map[string]bool

func (c contents) add(owner, text string) {
	if c[owner] == nil {
		c[owner] = map[string]bool{}
	}
	c[owner][text] = true
}

func partsIn(names []string) (all []stack.Part) {
	for _, name := range names {
		parts, _ := stack.Parse(name)
		all = append(all, parts...)
	}
	return all
}

// findRenames compares the names of the project's tiles, and the objects of some kept maps, with the examples.
func findRenames(b *bench, kept []grid) (r renames) {
	layers, tilesets := b.layersAndTilesets()
	old, now := partsIn(b.spec.Names), partsIn(b.common.Names)
	byTileset := func(parts []stack.Part) contents {
		c := contents{}
		for _, p := range parts {
			c.add(p.Tileset, strconv.Itoa(p.ID))
		}
		delete(c, "")
		return c
	}
	r.tilesets = match(byTileset(old), byTileset(now), tilesets)

	byLayer := func(parts []stack.Part) contents {
		c := contents{}
		for _, p := range parts {
			c.add(p.Layer, fmt.Sprint(renamed(r.tilesets, p.Tileset), p.Role, " ", p.ID))
		}
		return c
	}
	before, after := byLayer(old), byLayer(now)
	for _, g := range kept {
		for _, o := range g.Objects {
			before.add(o.Layer, o.Class)
		}
	}
	for _, m := range b.examples {
		for _, o := range m.Objects() {
			after.add(o.Layer, o.Class)
		}
	}
	r.layers = match(before, after, layers)
	return r
}

// match pairs each owner that is no longer present with the one whose contents are most like its own, if they
// share at least half of all that either holds. An owner that is new comes before one that was there already.
func match(before, after contents, present []string) map[string]string {
	pairs := map[string]string{}
	for _, gone := range slices.Sorted(maps.Keys(before)) {
		if slices.Contains(present, gone) {
			continue
		}
		best := 0.0
		for _, other := range slices.Sorted(maps.Keys(after)) {
			likeness := jaccard(before[gone], after[other])
			score := likeness
			if before[other] == nil {
				score++
			}
			if likeness >= 0.5 && score > best {
				pairs[gone], best = other, score
			}
		}
	}
	return pairs
}

func jaccard(a, b map[string]bool) float64 {
	shared := 0
	for text := range a {
		if b[text] {
			shared++
		}
	}
	return float64(shared) / float64(len(a)+len(b)-shared)
}

func renamed(pairs map[string]string, name string) string {
	if now, changed := pairs[name]; changed {
		return now
	}
	return name
}

// stack returns the new name of a tile.
func (r renames) stack(name string) string {
	parts, isStack := stack.Parse(name)
	if !isStack || len(r.layers)+len(r.tilesets) == 0 {
		return name
	}
	for i, p := range parts {
		parts[i].Layer = renamed(r.layers, p.Layer)
		parts[i].Tileset = renamed(r.tilesets, p.Tileset)
	}
	return stack.Name(parts)
}

// grid returns a map with the new tiles, and with its objects on the new layers and in the new tilesets.
func (r renames) grid(g grid, into []tilemap.Tile) grid {
	g.Tiles = slices.Clone(g.Tiles)
	for i, t := range g.Tiles {
		g.Tiles[i] = into[t]
	}
	g.Objects = slices.Clone(g.Objects)
	for i, o := range g.Objects {
		g.Objects[i].Layer = renamed(r.layers, o.Layer)
		if o.Details != nil {
			g.Objects[i].Details = tiled.WithTilesetRenamed(o.Details, r.tilesets)
		}
	}
	return g
}

// key returns the new form of a legend's key, such as "Walls/*" or "stone:3..9".
func (r renames) key(key string) string {
	if _, isStack := stack.Parse(key); isStack {
		return r.stack(key)
	}
	layer, rest := "", key
	if i := strings.IndexByte(key, '/'); i >= 0 {
		layer, rest = key[:i+1], key[i+1:]
	}
	for old, now := range r.layers {
		if strings.EqualFold(layer+"*", stack.LayerKey(old)) {
			layer = strings.TrimSuffix(stack.LayerKey(now), "*")
			break
		}
	}
	prefix := func(tileset string) string { return strings.TrimSuffix(stack.Part{Tileset: tileset}.Key(), "0") }
	for old, now := range r.tilesets {
		if ids, has := strings.CutPrefix(rest, prefix(old)); has {
			return layer + prefix(now) + ids
		}
	}
	return layer + rest
}

// legend returns a project's changes to its legend, with each key that had an old name moved to the new.
func (r renames) legend(legend *tilemap.Legend, changes api.LegendChanges) (_ api.LegendChanges, moved bool) {
	var file struct{ Tiles, Objects map[string][]string }
	text, _ := legend.MarshalJSON() // a legend can always be written
	_ = json.Unmarshal(text, &file) // and read again
	for section, entries := range map[string]map[string][]string{inventory.TilesSection: file.Tiles, inventory.ObjectsSection: file.Objects} {
		more := map[string][]string{}
		for key, tags := range entries {
			if _, taken := entries[r.key(key)]; !taken {
				more[key] = nil
				more[r.key(key)] = tags
			}
		}
		if len(more) > 0 {
			changes, moved = changes.With(section, more), true
		}
	}
	return changes, moved
}

func (r renames) describe(inLegend bool) (notes []string) {
	add := func(kind string, pairs map[string]string) {
		for _, old := range slices.Sorted(maps.Keys(pairs)) {
			notes = append(notes, fmt.Sprintf("The %s %q is now %q, and your work has followed.", kind, old, pairs[old]))
		}
	}
	add("layer", r.layers)
	add("tileset", r.tilesets)
	if inLegend {
		notes = append(notes, "Save the legend in Set up, since its file has the old name.")
	}
	return notes
}
