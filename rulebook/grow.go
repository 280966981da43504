package rulebook

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// A strip is what a map gains on one side.
type strip struct {
	side  string
	cells image.Rectangle // in the grown map
	depth func(tilemap.Cell) int
}

// stripsOf returns the sides that grow. A strip's depth is how far a cell of the old map lies from that side.
func stripsOf(g generate.Growth) []strip {
	w, h := g.Map.Width(), g.Map.Height()
	all := image.Rect(0, 0, g.Left+w+g.Right, g.Top+h+g.Bottom)
	strips := []strip{
		{"left", image.Rect(0, 0, g.Left, all.Max.Y), func(c tilemap.Cell) int { return c.X }},
		{"top", image.Rect(0, 0, all.Max.X, g.Top), func(c tilemap.Cell) int { return c.Y }},
		{"right", image.Rect(g.Left+w, 0, all.Max.X, all.Max.Y), func(c tilemap.Cell) int { return w - 1 - c.X }},
		{"bottom", image.Rect(0, g.Top+h, all.Max.X, all.Max.Y), func(c tilemap.Cell) int { return h - 1 - c.Y }},
	}
	return slices.DeleteFunc(strips, func(s strip) bool { return s.cells.Empty() })
}

// joinsNewGround returns the rule that the player gets to the largest open region of each strip. Walk alone would
// take all that is new for scenery.
func joinsNewGround(o playable.WalkOptions, g generate.Growth) tilemap.Rule {
	strips := stripsOf(g)
	walledOff := closedSide(g, strips)
	walk := playable.Walk(playable.WalkOptions{Budget: o.Budget})
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		if walledOff != nil {
			return tilemap.Verdict{}, walledOff
		}
		spec := m.Spec()
		spec.Objects = slices.Clone(spec.Objects)
		for _, s := range strips {
			ground := largestRegion(m, s.cells)
			if ground == nil { // a strip this thin may be all border
				continue
			}
			at := ground[len(ground)/2]
			target := tilemap.Object{Name: "new ground", At: at, Cells: []tilemap.Cell{at}, Tags: []string{tilemap.Collectable}}
			spec.Objects = append(spec.Objects, target)
		}
		marked, err := tilemap.New(spec)
		if err != nil {
			return tilemap.Verdict{}, err
		}
		return walk(ctx, marked)
	}
}

// crossesNewGround returns the rule that a platformer's player gets to the far end of each strip that is added on the left
// or the right, and into each that is added above or below. The goal does not end those runs, since it stays where it was.
// A strip with nowhere to stand, such as more sky, is scenery, and so is one above a closed roof or under a closed floor.
func crossesNewGround(o playable.PlatformerOptions, g generate.Growth) tilemap.Rule {
	hasEnds := g.Map.Find(tilemap.Goal) != nil || marks.IsPlayedByExits(g.Map)
	var walledOff error
	strips := slices.DeleteFunc(stripsOf(g), func(s strip) bool {
		err := closedSide(g, []strip{s})
		if s.isBeside() {
			walledOff = cmp.Or(walledOff, err)
		}
		return err != nil
	})
	strict := playable.Platformer(playable.PlatformerOptions{Goal: o.Goal, Quick: true, NoTraps: hasEnds})
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		spec := m.Spec()
		spec.Objects = slices.Clone(spec.Objects)
		for _, s := range strips {
			if far := farFootings(m, s); far != nil {
				spec.Objects = append(spec.Objects, tilemap.Object{Name: "new ground", At: far[0], Cells: far, Tags: []string{tilemap.Exit}})
			}
		}
		if walledOff != nil || len(spec.Objects) == len(m.Objects()) {
			return tilemap.Verdict{Playable: walledOff == nil}, walledOff
		}
		if m.Find(tilemap.Start) == nil { // the player begins where it would without those exits
			v, err := strict(ctx, m)
			if err != nil || len(v.Path) == 0 {
				return v, err
			}
			start := tilemap.Cell{X: v.Path[0].X, Y: max(v.Path[0].Y, 0)}
			spec.Objects = append(spec.Objects, tilemap.Object{At: start, Cells: []tilemap.Cell{start}, Tags: []string{tilemap.Start}})
		}
		marked, err := tilemap.New(spec)
		if err != nil {
			return tilemap.Verdict{}, err
		}
		return strict(ctx, marked)
	}
}

func (s strip) isBeside() bool { return s.side == "left" || s.side == "right" }

// farFootings returns the cells with a floor in a strip's largest open region. On the left or the right, it returns only the
// furthest few columns of those.
func farFootings(m *tilemap.Map, s strip) (footings []tilemap.Cell) {
	const columns = 3
	for _, c := range largestRegion(m, s.cells) {
		below := m.At(tilemap.Cell{X: c.X, Y: c.Y + 1})
		if legend := m.Legend(); (legend.Has(below, tilemap.Solid) || legend.Has(below, tilemap.SolidTop)) && !legend.Has(below, tilemap.Deadly) {
			footings = append(footings, c)
		}
	}
	if footings == nil || !s.isBeside() {
		return footings
	}
	furthest := s.depth(slices.MinFunc(footings, func(a, b tilemap.Cell) int { return s.depth(a) - s.depth(b) }))
	return slices.DeleteFunc(footings, func(c tilemap.Cell) bool { return s.depth(c) >= furthest+columns })
}

// closedSide returns an error if the map's open ground comes nowhere near enough to a strip, nor to one that leads round to it.
func closedSide(g generate.Growth, strips []strip) error {
	ground := largestRegion(g.Map, image.Rect(0, 0, g.Map.Width(), g.Map.Height()))
	if ground == nil {
		return nil
	}
	wall := func(s strip) int {
		return s.depth(slices.MinFunc(ground, func(a, b tilemap.Cell) int { return s.depth(a) - s.depth(b) }))
	}
	joined := g.Left+g.Right > 0 && g.Top+g.Bottom > 0
	for _, s := range strips {
		isOpen := func(other strip) bool { return (joined || other.side == s.side) && wall(other) <= g.Overlap }
		if !slices.ContainsFunc(strips, isOpen) {
			return &tilemap.ImpossibleError{
				Cause: fmt.Sprintf("the map is closed on its %s side, so the player could not get to anything beyond", s.side),
				Mend:  fmt.Sprintf("make a gap there, or let the border be drawn again with an overlap of %d or more", wall(s)),
			}
		}
	}
	return nil
}

// largestRegion returns the cells of the largest open region within a rectangle, or nil if all of it is closed.
func largestRegion(m *tilemap.Map, within image.Rectangle) []tilemap.Cell {
	t := terrain.New(m)
	for i := range t.Open {
		t.Open[i] = t.Open[i] && image.Point(t.Cell(i)).In(within)
	}
	regions := t.Regions()
	if len(regions.Sizes) == 0 {
		return nil
	}
	largest := slices.Index(regions.Sizes, slices.Max(regions.Sizes))
	return regions.Cells(func(region int) bool { return region == largest })[largest]
}
