package ldtk

import (
	"context"
	"encoding/json"
	"image"
	"slices"
)

// An autoLayer runs the rules of one layer, as the editor does.
type autoLayer struct {
	*layer
	def    layerDef
	set    *tileset
	source *layer      // holds the IntGrid values
	groups map[int]int // for each value, how a pattern names its group
	locked []bool      // the cells in which no later rule may place a tile
	budget *budget
}

// runRules sets the auto-layer tiles of each layer.
func (d *draft) runRules(ctx context.Context, b *budget) error {
	for i := range d.LayerInstances {
		l := &d.LayerInstances[i]
		l.AutoLayerTiles = nil
		a := &autoLayer{layer: l, def: d.layerDef(l.LayerDefUID), set: d.tileset(l.TilesetUID), source: l, budget: b}
		if l.Type != "IntGrid" {
			a.source = d.layerOf(a.def.AutoSourceLayerDefUID)
		}
		if a.set == nil || a.source == nil || a.source.Type != "IntGrid" || l.Type == "Tiles" || l.Type == "Entities" {
			continue
		}
		a.groups = map[int]int{}
		for _, v := range d.layerDef(a.source.LayerDefUID).IntGridValues {
			a.groups[v.Value] = (v.GroupUID + 1) * groupStep
		}
		a.lockUnder(d.layerOf(a.def.AutoTilesKilledByOtherLayerUID))
		if err := a.run(ctx, a.rules(d.biomes(a.def.BiomeFieldUID))); err != nil {
			return err
		}
	}
	return nil
}

// layerOf returns the layer of a definition, or nil.
func (d *draft) layerOf(uid *int) *layer {
	return find(d.LayerInstances, func(l layer) bool { return uid != nil && l.LayerDefUID == *uid })
}

// biomes returns the values of one of the level's fields, or nil if it has no such field.
func (d *draft) biomes(uid *int) []string {
	var fields []struct {
		DefUID int
		Value  any `json:"__value"`
	}
	_ = json.Unmarshal(d.FieldInstances, &fields) // a level may have none
	for _, field := range fields {
		if uid == nil || field.DefUID != *uid {
			continue
		}
		values := []string{}
		for _, value := range asList(field.Value) {
			values = append(values, text(value))
		}
		return values
	}
	return nil
}

// lockUnder locks the cells in which another layer, if there is one, has a tile.
func (a *autoLayer) lockUnder(other *layer) {
	a.locked = make([]bool, a.Width*a.Height)
	if other == nil {
		return
	}
	for _, t := range other.GridTiles {
		if at := image.Pt(t.Px[0], t.Px[1]).Div(max(1, other.GridSize)); at.In(a.bounds()) {
			a.locked[at.Y*a.Width+at.X] = true
		}
	}
}

func (l *layer) bounds() image.Rectangle { return image.Rect(0, 0, l.Width, l.Height) }

// rules returns the rules that run in this level, in order.
func (a *autoLayer) rules(biomes []string) []rule {
	var rules []rule
	for _, group := range a.def.AutoRuleGroups {
		if !group.appliesTo(a.layer, biomes) {
			continue
		}
		for _, r := range group.Rules {
			if r, usable := r.tidied(); usable {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

// run applies rules in order. The tiles are listed from the bottom up, so the first rule's come last.
func (a *autoLayer) run(ctx context.Context, rules []rule) error {
	placed := make([][]tile, len(rules))
	for i := range rules {
		tiles, err := a.apply(ctx, &rules[i])
		if err != nil {
			return err
		}
		placed[len(rules)-1-i] = tiles
	}
	a.AutoLayerTiles = slices.Concat(placed...)
	return nil
}

// cellsBetweenChecks is how many cells or tiles are handled between two looks at the context.
const cellsBetweenChecks = 1 << 12

// apply returns the tiles that one rule places.
func (a *autoLayer) apply(ctx context.Context, r *rule) ([]tile, error) {
	var tiles []tile
	variants := r.variants()
	for cell, locked := range a.locked {
		if cell%cellsBetweenChecks == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		at := image.Pt(cell%a.Width, cell/a.Width)
		if locked || !r.isOnStep(at) {
			continue
		}
		before := len(tiles)
		for _, v := range variants {
			if !a.matches(r, v, at) || !r.isLucky(a.Seed, at) || !a.isRelevant(r, v, at) {
				continue
			}
			tiles = a.place(tiles, r, at, v.flips)
			a.locked[cell] = r.BreakOnMatch || a.hidesCell(r, tiles[before:])
			if r.BreakOnMatch {
				break
			}
		}
		if err := a.budget.addTiles(len(tiles) - before); err != nil {
			return nil, err
		}
	}
	return tiles, nil
}

// hidesCell reports whether a rule's tiles leave nothing of their cell to be seen.
func (a *autoLayer) hidesCell(r *rule, tiles []tile) bool {
	return !r.movesTiles() && r.alpha() >= 1 && slices.ContainsFunc(tiles, func(t tile) bool { return a.set.isOpaque(t.ID) })
}

func (a *autoLayer) matches(r *rule, v variant, at image.Point) bool {
	bounds := a.source.bounds()
	for _, c := range v.conditions {
		value := r.OutOfBoundsValue
		if cell := at.Add(c.offset); cell.In(bounds) {
			value = &a.source.IntGridCsv[cell.Y*bounds.Max.X+cell.X]
		}
		if value == nil || a.is(*value, c.value) != c.wanted {
			return false
		}
	}
	return true
}

// is reports whether a value is what an entry of a pattern names.
func (a *autoLayer) is(value, entry int) bool {
	switch {
	case entry == anyValue:
		return value != 0
	case entry >= groupStep:
		return a.groups[value] == entry/groupStep*groupStep
	}
	return value == entry
}

// areaSide is the side of the squares in which the editor counts a layer's values.
const areaSide = 10

// isRelevant reports whether the editor tries a rule in a cell. It does so only if each value that the
// pattern requires occurs in a square that the pattern overlaps. That matters where the rule has matched
// a value outside the level.
func (a *autoLayer) isRelevant(r *rule, v variant, at image.Point) bool {
	radius := image.Pt(r.Size/2, r.Size/2)
	first := at.Sub(radius).Div(areaSide)
	last := at.Add(radius).Div(areaSide)
	area := image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}
	area = image.Rectangle{Min: area.Min.Mul(areaSide), Max: area.Max.Mul(areaSide)}.Intersect(a.source.bounds())
	for _, c := range v.conditions {
		if c.wanted && c.value != anyValue && !at.Add(c.offset).In(a.source.bounds()) && !a.occurs(c.value, area) {
			return false
		}
	}
	return true
}

func (a *autoLayer) occurs(entry int, area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.is(a.source.IntGridCsv[y*a.source.Width+x], entry) {
				return true
			}
		}
	}
	return false
}

// place appends one of a rule's tiles, or all those of one of its stamps.
func (a *autoLayer) place(tiles []tile, r *rule, at image.Point, flips uint8) []tile {
	ids := r.TileRectsIDs[roll(r.UID+a.Seed+int(flips), at.X, at.Y, len(r.TileRectsIDs))]
	sign := signs(flips)
	moved := r.offset(a.Seed, at, flips)
	stamp := a.stampOf(ids)
	origin := []int{r.UID, at.Y*a.Width + at.X}
	for _, id := range ids {
		offset := moved
		if r.TileMode == "Stamp" {
			offset = offset.Add(a.offsetInStamp(r, stamp, id))
		}
		px := [2]int{at.X*a.GridSize + offset.X*sign.X, at.Y*a.GridSize + offset.Y*sign.Y}
		tiles = append(tiles, tile{Px: px, Src: a.set.source(id), Flips: flips, ID: id, D: origin, Alpha: r.alpha()})
	}
	return tiles
}

// placeInSet returns a tile's column and row in the tileset.
func (a *autoLayer) placeInSet(id int) image.Point {
	columns := max(1, a.set.Columns)
	return image.Pt(id%columns, id/columns)
}

// stampOf returns the part of the tileset that some tiles span.
func (a *autoLayer) stampOf(ids []int) image.Rectangle {
	var stamp image.Rectangle
	for _, id := range ids {
		stamp = stamp.Union(image.Rect(0, 0, 1, 1).Add(a.placeInSet(id)))
	}
	return stamp
}

// offsetInStamp returns how many pixels a tile of a stamp lies from the cell that matched.
func (a *autoLayer) offsetInStamp(r *rule, stamp image.Rectangle, id int) image.Point {
	along := func(place, length int, rulePivot, layerPivot float64) int {
		cells := float64(place) - float64(rulePivot*float64(length-1)) + layerPivot
		return int(cells * float64(a.GridSize))
	}
	place := a.placeInSet(id).Sub(stamp.Min)
	x := along(place.X, stamp.Dx(), r.PivotX, a.def.TilePivotX)
	y := along(place.Y, stamp.Dy(), r.PivotY, a.def.TilePivotY)
	return image.Pt(x, y)
}
