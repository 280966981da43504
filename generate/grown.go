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
	ids := idsAfter(detail.NewID, folded.Objects())
	for i := len(folded.Objects()); i < len(m.Objects()); i++ { // the solid shapes over the new cells
		m.Objects()[i].ID = ids.of(m.Objects()[i].ID)
	}
	return m, nil
}

func (g *growth) restoreTiles(spec *tilemap.Spec) {
	names := editTiles(spec)
	for x, y := range g.stays.Bounds().Cells() {
		if t := g.stays.At(x, y); t != canvas.Blank {
			spec.Tiles[y*spec.Width+x] = names.tile(g.Map.Names()[t])
		}
	}
}

// withNewObjects returns the old objects, and then those of the drawn ones that are not copies of them.
func (g *growth) withNewObjects(drawn []tilemap.Object) []tilemap.Object {
	ids := idsAfter(detail.NewID, g.objects)
	added := slices.DeleteFunc(slices.Clone(drawn), func(o tilemap.Object) bool {
		old := slices.IndexFunc(g.objects, func(old tilemap.Object) bool {
			return old.At == o.At && old.Class == o.Class && old.Name == o.Name && old.Layer == o.Layer
		})
		if old >= 0 {
			ids.copies[o.ID] = g.objects[old].ID
		}
		return old >= 0
	})
	for i, o := range added {
		added[i] = ids.adopt(o)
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
	details := withExamples(origin.Details, learned.Details)
	for i := range detail.List(origin.Details) {
		details[i].Grown[0] += g.Left
		details[i].Grown[1] += g.Top
	}
	origin.Details = detail.Wrap(details...)
	return origin
}
