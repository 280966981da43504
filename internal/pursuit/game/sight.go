package game

import "github.com/quarry-maps/quarry/tilemap"

// SeesAll reports whether nothing is ever hidden.
func (g *Game) SeesAll() bool { return g.Sight == Unlimited && (!g.Occlusion || g.IsGraph()) }

// Visible appends the cells that a piece at c sees. The flood is scratch space.
func (g *Game) Visible(cells []int32, c int32, flood *Flood) []int32 {
	radius := g.Sight
	if radius == Unlimited {
		radius = max(g.Width+g.Height, len(g.Cells))
	}
	if g.IsGraph() {
		return append(cells, flood.Run(g.Walk, int32(min(radius, len(g.Cells))), c)...)
	}
	if radius = min(radius, g.Width+g.Height); !g.Occlusion {
		return g.within(cells, c, radius)
	}
	for _, to := range g.outward(c, radius, flood) {
		if g.Grid.Distance(g.Cells[c], g.Cells[to]) <= radius && (g.clear(c, to, 1) || g.clear(c, to, -1)) {
			cells = append(cells, to)
		}
	}
	return cells
}

// lineGrid returns the grid whose steps a straight line takes.
func (b *Board) lineGrid() tilemap.Grid {
	if b.Grid.Hex() {
		return b.Grid
	}
	return tilemap.Square8
}

// outward returns the cells reached from c by up to some steps of a line, each onto an
// open cell that is further from c. Every clear line is such a way, so where there are
// walls this rules out most of the board.
func (b *Board) outward(c int32, steps int, f *Flood) []int32 {
	grid := b.lineGrid()
	directions := grid.Neighbors(tilemap.Cell{})
	for i, d := range directions {
		directions[i] = grid.Axial(d)
	}
	f.Run(b.Walk, 0, c)
	for i := 0; i < len(f.reached) && int(f.Dist[f.reached[i]]) < steps; i++ {
		from, next := grid.Axial(b.Cells[f.reached[i]]), f.Dist[f.reached[i]]+1
		for _, d := range directions {
			at := grid.FromAxial(tilemap.Cell{X: from.X + d.X, Y: from.Y + d.Y})
			if to := b.At(at); to >= 0 && f.Dist[to] == Far && grid.Distance(b.Cells[c], at) == int(next) {
				f.Dist[to], f.reached = next, append(f.reached, to)
			}
		}
	}
	return f.reached
}

// clear reports whether the straight line between two cells' middles meets no
// obstacle. It is nudged a hair to one side, so that it never runs along an edge;
// a cell is seen if the line on either side is clear, which makes sight mutual.
func (b *Board) clear(from, to int32, nudge int64) bool {
	a, z := b.Grid.Axial(b.Cells[from]), b.Grid.Axial(b.Cells[to])
	steps, hex := int64(b.lineGrid().Distance(b.Cells[from], b.Cells[to])), b.Grid.Hex()
	unit := 16 * steps
	for i := steps - 1; i > 0; i-- { // a viewer's own surroundings are mostly clear
		x := 16*(int64(a.X)*(steps-i)+int64(z.X)*i) + nudge
		y := 16*(int64(a.Y)*(steps-i)+int64(z.Y)*i) + 2*nudge
		if at := b.Grid.FromAxial(nearest(x, y, unit, hex)); b.At(at) < 0 {
			return false
		}
	}
	return true
}

// nearest returns the cell that holds the axial point x/unit, y/unit.
func nearest(x, y, unit int64, hex bool) tilemap.Cell {
	round := func(v int64) (whole, off int64) {
		if whole = (2*v + unit) / (2 * unit); (2*v+unit)%(2*unit) < 0 {
			whole--
		}
		return whole, max(v-whole*unit, whole*unit-v)
	}
	q, dq := round(x)
	r, dr := round(y)
	if s, ds := round(-x - y); hex && dq > dr && dq > ds {
		q = -r - s
	} else if hex && dr > ds {
		r = -q - s
	}
	return tilemap.Cell{X: int(q), Y: int(r)}
}
