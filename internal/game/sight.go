package game

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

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
	first := len(cells)
	if cells = g.within(cells, c, min(radius, g.Width+g.Height)); g.Occlusion {
		seen := slices.DeleteFunc(cells[first:], func(to int32) bool { return !g.clear(c, to, 1) && !g.clear(c, to, -1) })
		cells = cells[:first+len(seen)]
	}
	return cells
}

// clear reports whether the straight line between two cells' middles meets no
// obstacle. It is nudged a hair to one side, so that it never runs along an edge;
// a cell is seen if the line on either side is clear, which makes sight mutual.
func (b *Board) clear(from, to int32, nudge int64) bool {
	a, z := b.Grid.Axial(b.Cells[from]), b.Grid.Axial(b.Cells[to])
	steps := int64(b.Grid.Distance(b.Cells[from], b.Cells[to]))
	if !b.Grid.Hex() {
		steps = int64(tilemap.Square8.Distance(a, z))
	}
	unit := 16 * steps
	for i := int64(1); i < steps; i++ {
		x := 16*(int64(a.X)*(steps-i)+int64(z.X)*i) + nudge
		y := 16*(int64(a.Y)*(steps-i)+int64(z.Y)*i) + 2*nudge
		if at := b.Grid.FromAxial(nearest(x, y, unit, b.Grid.Hex())); b.At(at) < 0 {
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
