package ldtk

import (
	"bytes"
	"image"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/rng"
)

type ruleGroup struct {
	UID                 int
	Active, IsOptional  bool
	RequiredBiomeValues []string
	Rules               []rule
}

// A rule puts a tile wherever a pattern of IntGrid values is found.
type rule struct {
	UID, Size                                        int
	Active, BreakOnMatch, FlipX, FlipY, PerlinActive bool
	Pattern, TileIDs                                 []int
	TileRectsIDs                                     [][]int
	OutOfBoundsValue                                 *int
	Checker, TileMode                                string
	Chance, PivotX, PivotY, PerlinScale              float64
	Alpha                                            *float64

	XModulo, YModulo, XOffset, YOffset, TileXOffset, TileYOffset   int
	TileRandomXMin, TileRandomXMax, TileRandomYMin, TileRandomYMax int
}

// In a pattern, anything stands for every value but 0, and a multiple of group for a group of them.
const anything, group = 1_000_001, 1000

// A decorator runs the rules of one layer. Its chances are its own, so the editor's, once
// it runs them again, fall elsewhere.
type decorator struct {
	*layer
	source *layer
	values []intValue
	set    *tileset
}

// decorate sets the auto-layer tiles of each layer of a level.
func (p *project) decorate(lv *level) {
	for i := range lv.LayerInstances {
		d, def := decorator{layer: &lv.LayerInstances[i]}, p.layerDef(lv.LayerInstances[i].LayerDefUID)
		d.source, d.set, d.AutoLayerTiles = d.layer, p.tileset(d.TilesetUID), []tile{}
		for j := range lv.LayerInstances {
			if def.AutoSourceLayerDefUID != nil && lv.LayerInstances[j].LayerDefUID == *def.AutoSourceLayerDefUID {
				d.source = &lv.LayerInstances[j]
			}
		}
		if d.values = p.layerDef(d.source.LayerDefUID).IntGridValues; d.set != nil && len(d.source.IntGridCsv) > 0 {
			d.run(d.activeRules(def, lv))
		}
	}
}

func (d *decorator) activeRules(def layerDef, lv *level) (rules []rule) {
	for _, g := range def.AutoRuleGroups {
		biome := len(g.RequiredBiomeValues) == 0 || slices.ContainsFunc(g.RequiredBiomeValues, func(v string) bool { return bytes.Contains(lv.FieldInstances, []byte(strconv.Quote(v))) })
		for _, r := range g.Rules {
			if r.TileRectsIDs == nil { // as before LDtk 1.5
				r.TileRectsIDs = slices.Collect(slices.Chunk(r.TileIDs, map[bool]int{true: len(r.TileIDs) + 1, false: 1}[r.TileMode == "Stamp"]))
			}
			if biome && (g.Active && !g.IsOptional || slices.Contains(d.OptionalRules, g.UID)) && r.Active && len(r.TileRectsIDs) > 0 && r.Size > 0 && len(r.Pattern) == r.Size*r.Size {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

// run applies rules in order. The first ones' tiles go on top.
func (d *decorator) run(rules []rule) {
	done, tiles := make([]bool, len(d.source.IntGridCsv)), [][]tile{}
	for _, r := range rules {
		random, own := rng.New(uint64(d.Seed), "rule", r.UID), []tile{}
		for cell := range done {
			at := image.Pt(cell%d.source.Width, cell/d.source.Width)
			for flips := uint8(0); flips < 4 && !done[cell] && d.due(&r, at); flips++ {
				if (flips&1 == 0 || r.FlipX) && (flips&2 == 0 || r.FlipY) && d.matches(&r, at, flips) && float64(random.Intn(1000)) < 1000*r.Chance {
					own, done[cell] = d.place(own, &r, at, flips, random), r.BreakOnMatch
				}
			}
		}
		tiles = append(tiles, own)
	}
	slices.Reverse(tiles)
	d.AutoLayerTiles = append(d.AutoLayerTiles, slices.Concat(tiles...)...)
}

// due reports whether a rule's steps and its patches of noise take in a cell.
func (d *decorator) due(r *rule, at image.Point) bool {
	across, down := max(1, r.XModulo), max(1, r.YModulo)
	x, y := at.X-r.XOffset, at.Y-r.YOffset
	switch r.Checker {
	case "Horizontal":
		x = at.X + at.Y/down%2
	case "Vertical":
		y = at.Y + at.X/across%2
	}
	patch := int(float64(at.X)*r.PerlinScale)<<12 + int(float64(at.Y)*r.PerlinScale)
	return x%across == 0 && y%down == 0 && (!r.PerlinActive || rng.New(uint64(d.Seed+r.UID), "noise", patch).Intn(2) == 0)
}

// signs returns -1 for each axis that is flipped, and otherwise 1.
func signs(flips uint8) image.Point { return image.Pt(1-int(flips&1)*2, 1-int(flips&2)) }

func (d *decorator) matches(r *rule, at image.Point, flips uint8) bool {
	for i, want := range r.Pattern {
		if want == 0 {
			continue
		}
		cell, value := at.Add(image.Pt((i%r.Size-r.Size/2)*signs(flips).X, (i/r.Size-r.Size/2)*signs(flips).Y)), r.OutOfBoundsValue
		if cell.In(image.Rect(0, 0, d.source.Width, d.source.Height)) {
			value = &d.source.IntGridCsv[cell.Y*d.source.Width+cell.X]
		}
		if value == nil || d.is(*value, max(want, -want)) != (want > 0) {
			return false
		}
	}
	return true
}

func (d *decorator) is(value, kind int) bool {
	if kind == anything {
		return value != 0
	} else if kind >= group {
		return slices.ContainsFunc(d.values, func(v intValue) bool { return v.Value == value && v.GroupUID == kind/group-1 })
	}
	return value == kind
}

// place appends one of a rule's tiles, or all those of a stamp.
func (d *decorator) place(tiles []tile, r *rule, at image.Point, flips uint8, random *rng.Stream) []tile {
	ids, columns, alpha := r.TileRectsIDs[random.Intn(len(r.TileRectsIDs))], max(1, d.set.Columns), 1.0
	var box image.Rectangle
	for _, id := range ids {
		box = box.Union(image.Rect(id%columns, id/columns, id%columns+1, id/columns+1))
	}
	if r.Alpha != nil {
		alpha = *r.Alpha
	}
	between := func(low, high int) int { return low + random.Intn(max(1, high-low+1)) }
	dx, dy := r.TileXOffset+between(r.TileRandomXMin, r.TileRandomXMax), r.TileYOffset+between(r.TileRandomYMin, r.TileRandomYMax)
	for _, id := range ids {
		x := dx + (id%columns-box.Min.X)*d.GridSize - int(r.PivotX*float64((box.Dx()-1)*d.GridSize))
		y := dy + (id/columns-box.Min.Y)*d.GridSize - int(r.PivotY*float64((box.Dy()-1)*d.GridSize))
		px := [2]int{at.X*d.GridSize + x*signs(flips).X, at.Y*d.GridSize + y*signs(flips).Y}
		tiles = append(tiles, tile{px, d.set.source(id), flips, id, []int{r.UID, at.Y*d.source.Width + at.X}, alpha})
	}
	return tiles
}
