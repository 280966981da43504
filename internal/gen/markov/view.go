package markov

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// SeenFromSide reports whether maps look like a platformer's.
func SeenFromSide(maps []*tilemap.Map) bool {
	m := &Model{Grid: maps[0].Grid(), Legend: maps[0].Legend(), Origin: maps[0].Origin(), Names: namesIn(maps, AsDrawn)}
	for _, one := range maps {
		m.Examples = append(m.Examples, Example{Canvas: m.CanvasOf(one), Objects: one.Objects()})
	}
	return seenFromSide(m)
}

// seenFromSide asks the legend first. Otherwise it takes maps for side views if they are very
// wide, if their commonest tile fills the top row and is scarce in the bottom row, or if the player starts in the air.
func seenFromSide(m *Model) bool {
	gravity := func(name string) bool {
		return m.Legend.Has(name, tilemap.SolidTop) || m.Legend.Has(name, tilemap.Climbable)
	}
	switch {
	case m.Legend.View() != "" || m.Grid.Layout().Hex():
		return m.Legend.View() == "side"
	case m.Legend.Jump() != tilemap.Jump{} || slices.ContainsFunc(m.Names, gravity):
		return true
	}
	counts := make([]int, len(m.Names))
	for _, e := range m.Examples {
		for x, y := range e.Bounds().Cells() {
			counts[e.At(x, y)]++
		}
	}
	sky := tilemap.Tile(slices.Index(counts, slices.Max(counts)))
	width := 0
	height := 0
	top := 0
	bottom := 0
	for _, e := range m.Examples {
		width, height = width+e.Width, height+e.Height
		for x := range e.Width {
			if e.At(x, 0) == sky {
				top++
			}
			if e.At(x, e.Height-1) == sky {
				bottom++
			}
		}
	}
	long := width >= 4*height && height >= 4*len(m.Examples)
	hasSky := 10*top >= 8*width && 10*(top-bottom) >= 3*width
	return long || width >= height && hasSky || m.Names[sky] == stack.Empty && startsInAir(m)
}

// startsInAir reports whether the maps have starts, and nothing is drawn in the cell of any, while something is drawn just
// below it. A map that is seen from above has a floor there. In LDtk a floor may be drawn by rules, so that tells nothing.
func startsInAir(m *Model) bool {
	const drop = 2
	isDrawn := func(t tilemap.Tile) bool { return stack.HasArt(m.Names[t]) }
	starts := 0
	for _, e := range m.Examples {
		for _, at := range m.startsOf(e) {
			standsOnArt := false
			for y := at.Y + 1; y <= min(at.Y+drop, e.Height-1); y++ {
				standsOnArt = standsOnArt || isDrawn(e.At(at.X, y))
			}
			if isDrawn(e.At(at.X, at.Y)) || !standsOnArt {
				return false
			}
			starts++
		}
	}
	return starts > 0 && m.Origin.Format != "ldtk"
}

// startsOf returns the cells of an example's starts, whether they are tiles or objects.
func (m *Model) startsOf(e Example) (cells []tilemap.Cell) {
	isStart := make([]bool, len(m.Names))
	for t, name := range m.Names {
		isStart[t] = m.Legend.Has(name, tilemap.Start)
	}
	for x, y := range e.Bounds().Cells() {
		if isStart[e.At(x, y)] {
			cells = append(cells, tilemap.Cell{X: x, Y: y})
		}
	}
	for _, o := range e.Objects {
		if slices.Contains(o.Tags, tilemap.Start) && e.Bounds().Has(o.At.X, o.At.Y) {
			cells = append(cells, o.At)
		}
	}
	return cells
}

// Horizontal reports whether the examples are side views that run sideways, so
// that what a cell holds depends on its height.
func (m *Model) Horizontal() bool {
	return m.Side && m.Symmetry != All && !slices.ContainsFunc(m.Examples, func(e Example) bool { return e.Width < e.Height })
}

// heights returns, for each row of a map from the top, the height in the examples
// that it is to be like. A taller or shorter map repeats or loses the plainest
// rows, so that its floor and its roof stay as they were drawn.
func (m *Model) heights(rows int) []tilemap.Tile {
	from := make([]tilemap.Tile, len(m.chain.plainness))
	for h := range from {
		from[h] = tilemap.Tile(h)
	}
	plainest := func() int {
		best := len(from) - 1
		for i := best; i > 0; i-- {
			if m.chain.plainness[from[i]] > m.chain.plainness[from[best]] {
				best = i
			}
		}
		return best
	}
	for len(from) > rows {
		i := plainest()
		from = slices.Delete(from, i, i+1)
	}
	i := plainest()
	from = slices.Insert(from, i, slices.Repeat(from[i:i+1], rows-len(from))...)
	slices.Reverse(from)
	return from
}

// plainness returns, for each height in the samples, the share of its commonest
// open tile, in thousandths.
func (m *Model) plainness(ctx context.Context) []int {
	tallest := slices.MaxFunc(m.Samples, func(a, b Example) int { return a.Height - b.Height }).Height
	shares := make([]int, tallest)
	counts := make([]int64, len(m.Names))
	open := make([]bool, len(m.Names))
	for t, name := range m.Names {
		open[t] = m.Legend.Open(name)
	}
	for h := 0; h < tallest && ctx.Err() == nil; h++ {
		clear(counts)
		var cells int64
		for _, e := range m.Samples {
			for x := 0; x < e.Width && h < e.Height; x++ {
				if t := e.At(x, e.Height-1-h); int(t) < len(counts) {
					counts[t]++
					cells++
				}
			}
		}
		for t, n := range counts {
			if open[t] && n > 0 {
				shares[h] = max(shares[h], int(1000*n/cells))
			}
		}
	}
	return shares
}
