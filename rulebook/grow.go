package rulebook

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/quarry-maps/quarry/generate"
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
