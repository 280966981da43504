package generate

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file puts a map back into what the search has drawn round it.

// restored returns a drawn map with the old one's own tiles, objects and origin, in place of the copies that the search had.
func (g *growth) restored(drawn *tilemap.Map) (*tilemap.Map, error) {
	spec := drawn.Spec()
	g.restoreTiles(&spec)
	spec.Objects = g.withNewObjects(spec.Objects)
	spec.Origin = g.origin(spec.Origin)
	return tilemap.New(spec)
}

// onGrownMap returns rules that judge a drawn map as it will be. They do not mind the traps that it already had,
// since nothing could mend those.
func (g *growth) onGrownMap(rules []tilemap.Rule) []tilemap.Rule {
	rules = slices.Clone(rules)
	for i, rule := range rules {
		if rule == nil {
			continue
		}
		rules[i] = func(ctx context.Context, drawn *tilemap.Map) (tilemap.Verdict, error) {
			m, err := g.restored(drawn)
			if err != nil {
				return tilemap.Verdict{}, err
			}
			v, err := rule(ctx, m)
			if err == nil && g.failsByOldTraps(v) {
				return tilemap.Verdict{Playable: true, Path: v.Path}, nil
			}
			return v, err
		}
	}
	return rules
}

func (g *growth) failsByOldTraps(v tilemap.Verdict) bool {
	isNew := func(c tilemap.Cell) bool { return !g.core().Has(c.X, max(c.Y, 0)) }
	isNoTrap := func(p tilemap.Problem) bool { return len(p.Cells) == 0 || !slices.Contains(v.Traps, p.Cells[0]) }
	return len(v.Traps) > 0 && !slices.ContainsFunc(v.Problems, isNoTrap) && !slices.ContainsFunc(v.Traps, isNew)
}

// finish returns the grown map.
func (g *growth) finish(drawn *tilemap.Map, collision *anatomy.Collision) (*tilemap.Map, error) {
	folded, err := g.restored(drawn)
	if err != nil {
		return nil, err
	}
	m, err := collision.Unfold(folded)
	if err != nil {
		return nil, err
	}
	for i := len(folded.Objects()); i < len(m.Objects()); i++ { // the solid shapes over the new cells
		m.Objects()[i].ID = fmt.Sprint(detail.NewID, "shape-", i)
	}
	return m, nil
}

func (g *growth) restoreTiles(spec *tilemap.Spec) {
	spec.Names = slices.Clone(spec.Names)
	spec.Tiles = slices.Clone(spec.Tiles)
	numbers := map[string]tilemap.Tile{}
	for t, name := range spec.Names {
		numbers[name] = tilemap.Tile(t)
	}
	for x, y := range g.stays.Bounds().Cells() {
		if g.stays.At(x, y) == canvas.Blank {
			continue
		}
		name := g.Map.Names()[g.stays.At(x, y)]
		if _, known := numbers[name]; !known {
			numbers[name] = tilemap.Tile(len(spec.Names))
			spec.Names = append(spec.Names, name)
		}
		spec.Tiles[y*spec.Width+x] = numbers[name]
	}
}

// withNewObjects returns the old objects, and then those of the drawn ones that are not copies of them.
func (g *growth) withNewObjects(drawn []tilemap.Object) []tilemap.Object {
	taken := map[string]bool{}
	for _, o := range g.objects {
		taken[o.ID] = true
	}
	ids := map[string]string{}
	var added []tilemap.Object
	for _, o := range drawn {
		old := slices.IndexFunc(g.objects, func(old tilemap.Object) bool {
			return old.At == o.At && old.Class == o.Class && old.Name == o.Name && old.Layer == o.Layer
		})
		if old >= 0 {
			ids[o.ID] = g.objects[old].ID
			continue
		}
		id := detail.NewID + o.ID
		for taken[id] { // the map has grown before
			id += "+"
		}
		ids[o.ID] = id
		o.ID = id
		added = append(added, o)
	}
	for i := range added {
		o := &added[i]
		o.Properties = slices.Clone(o.Properties)
		for j, p := range o.Properties {
			if p.Type == "object" {
				o.Properties[j].Value = ids[p.Value]
			}
		}
	}
	return slices.Concat(g.objects, added)
}

// origin returns that of the old map, with what the other examples add to its tilesets and layers.
func (g *growth) origin(learned tilemap.Origin) tilemap.Origin {
	origin := g.Map.Origin()
	origin.Inventory = nil // it has the objects in their old places
	isNew := func(c tilemap.Cell) bool { return g.stays.At(c.X, c.Y) == canvas.Blank }
	isInner := func(c tilemap.Cell) bool { return !slices.ContainsFunc(g.Map.Grid().Neighbors(c), isNew) }
	if edge := slices.DeleteFunc(slices.Clone(g.deadEnds), isInner); len(edge) > 0 {
		origin.Warnings = append(slices.Clip(origin.Warnings), tilemap.Warning{
			Cause: fmt.Sprintf("no example goes on from %s at the old edge, so there may be a seam at %s",
				words.Count(len(edge), "cell"), words.Some(edge, 4, " ")),
			Mend: fmt.Sprintf("let the border be drawn again with an overlap of %d, or add an example that goes on so", g.Overlap+3),
		})
	}
	details := slices.Clone(detail.List(learned.Details))
	for i := range detail.List(origin.Details) {
		details[i].Grown[0] += g.Left
		details[i].Grown[1] += g.Top
	}
	origin.Details = detail.Wrap(details...)
	return origin
}
