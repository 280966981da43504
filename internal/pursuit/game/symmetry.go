package game

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Symmetry gives the image of each cell under a turn or a reflection of the board.
type Symmetry []int32

// Identity returns the symmetry that moves none of n cells.
func Identity(n int) Symmetry {
	identity := make(Symmetry, n)
	for c := range identity {
		identity[c] = int32(c)
	}
	return identity
}

// Symmetries returns the turns and reflections of a map that keep its walls, its exits and
// every piece's moves, the identity first. They form a group. A graph, and a map that wraps,
// have only the identity. Sight is not considered.
func (g *Game) Symmetries() []Symmetry {
	group := []Symmetry{Identity(len(g.Cells))}
	if g.IsGraph() || g.Wrap != "" || len(g.Cells) == 0 {
		return group
	}
	for _, m := range motions(g.Grid)[1:] {
		s := g.imageUnder(m)
		known := slices.ContainsFunc(group, func(other Symmetry) bool { return slices.Equal(s, other) })
		if s != nil && !known && g.keeps(s) {
			group = append(group, s)
		}
	}
	return group
}

// A motion is a linear map of axial coordinates. It holds the images of the two axes.
type motion [2]tilemap.Cell

func (m motion) of(c tilemap.Cell) tilemap.Cell {
	return tilemap.Cell{X: c.X*m[0].X + c.Y*m[1].X, Y: c.X*m[0].Y + c.Y*m[1].Y}
}

// motions returns the symmetries of a grid, the identity first: the maps that take its directions
// to its directions. Squares have 8, and hexagons 12.
func motions(grid tilemap.Grid) []motion {
	directions := grid.Neighbors(tilemap.Cell{})
	for i, d := range directions {
		directions[i] = grid.Axial(d)
	}
	var short []tilemap.Cell // No axis is taken further than these.
	for i := range 25 {
		short = append(short, tilemap.Cell{X: i%5 - 2, Y: i/5 - 2})
	}

	all := []motion{{{X: 1}, {Y: 1}}}
	for _, x := range short {
		for _, y := range short {
			m := motion{x, y}
			leaves := func(d tilemap.Cell) bool { return !slices.Contains(directions, m.of(d)) }
			if area := x.X*y.Y - x.Y*y.X; area*area == 1 && m != all[0] && !slices.ContainsFunc(directions, leaves) {
				all = append(all, m)
			}
		}
	}
	return all
}

// imageUnder moves the board, and slides it back so that the sum of its cells is what it was.
// It returns nil unless every cell then lies on a cell.
func (b *Board) imageUnder(m motion) Symmetry {
	var dx, dy int64
	for _, at := range b.Cells {
		before := b.Grid.Axial(at)
		after := m.of(before)
		dx += int64(before.X - after.X)
		dy += int64(before.Y - after.Y)
	}
	n := int64(len(b.Cells))
	if dx%n != 0 || dy%n != 0 {
		return nil
	}
	var image Symmetry
	for _, at := range b.Cells {
		to := m.of(b.Grid.Axial(at))
		c := b.At(b.Grid.FromAxial(tilemap.Cell{X: to.X + int(dx/n), Y: to.Y + int(dy/n)}))
		if c < 0 {
			return nil
		}
		image = append(image, c)
	}
	return image
}

// keeps reports whether a one-to-one map of the cells takes exits to exits and moves to moves.
func (g *Game) keeps(s Symmetry) bool {
	for _, exit := range g.Exits {
		if !g.IsExit(s[exit]) {
			return false
		}
	}
	// Unless some ground is slow, every reach follows from the steps or from the grid.
	reaches := []*Reach{g.Walk}
	for _, p := range slices.Concat(g.Pieces[:]...) {
		if g.Costs != nil && !slices.Contains(reaches, p.Reach) {
			reaches = append(reaches, p.Reach)
		}
	}
	for _, r := range reaches {
		for c, image := range s {
			for _, to := range r.From(int32(c))[1:] {
				if _, found := slices.BinarySearch(r.From(image)[1:], s[to]); !found {
					return false
				}
			}
		}
	}
	return true
}
