package game

import (
	"math"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Stance is how a piece looks about it, and what may hold it up.
type Stance struct {
	Sight  int // how far it sees; 0 for the game's sight, or [OwnCellOnly]
	Cone   int // the width of its view in degrees; 0 for all round
	Facing int // in degrees clockwise from the right, from 0 to 359
	Wait   int // the turns for which slow ground keeps it where it is
}

// OwnCellOnly is the sight, in a [Stance], of a piece that is blind.
const OwnCellOnly = -1

// SeesAll reports whether the game's own sight hides nothing.
func (g *Game) SeesAll() bool { return g.seesAll(Stance{}) }

func (g *Game) seesAll(s Stance) bool {
	return g.SightOf(s) == Unlimited && s.Cone == 0 && (!g.Occlusion || g.IsGraph())
}

// SightOf returns how far a piece sees, which may be [Unlimited].
func (g *Game) SightOf(s Stance) int {
	if s.Sight == 0 {
		return g.Sight
	}
	return max(0, s.Sight)
}

// Visible appends the cells that a piece at c sees by the game's own sight. The flood is scratch space.
func (g *Game) Visible(cells []int32, c int32, flood *Flood) []int32 {
	return g.Look(cells, c, Stance{}, nil, flood)
}

// Look appends the cells that a piece at c sees. A hiding place is seen only from one step away or
// less. The flood is scratch space.
func (g *Game) Look(cells []int32, c int32, s Stance, hiding Set, flood *Flood) []int32 {
	first := len(cells)
	occluded := g.Occlusion && !g.IsGraph()
	if occluded {
		cells = append(cells, g.outward(c, g.radius(s), flood)...)
	} else {
		cells = g.Around(cells, c, g.radius(s), flood)
	}
	seen := cells[:first]
	for _, to := range cells[first:] {
		hidden := hiding.Has(to) && !g.Walk.Allows(c, to) || !g.inCone(c, to, s) || occluded && !g.inLine(c, to, g.radius(s))
		if !hidden {
			seen = append(seen, to)
		}
	}
	return seen
}

// radius returns a piece's sight, with a distance that covers the board in place of a longer one.
func (g *Game) radius(s Stance) int {
	whole := g.Width + g.Height
	if g.IsGraph() {
		whole = len(g.Cells)
	}
	if sight := g.SightOf(s); sight != Unlimited {
		return min(sight, whole)
	}
	return whole
}

// Around appends the cells up to a distance from c: on a map obstacles aside, and on a graph in steps.
func (b *Board) Around(cells []int32, c int32, distance int, flood *Flood) []int32 {
	if b.IsGraph() {
		return append(cells, flood.Run(b.Walk, int32(min(distance, len(b.Cells))), c)...)
	}
	return b.within(cells, c, min(distance, b.Width+b.Height))
}

func (b *Board) inCone(from, to int32, s Stance) bool {
	if s.Cone == 0 || from == to {
		return true
	}
	off := (b.Bearing(from, to) - s.Facing + 360) % 360
	return 2*min(off, 360-off) <= s.Cone
}

// Bearing returns the direction from one cell to another, in whole degrees clockwise from the right,
// as it is on a map of regular cells. On a graph it is 0.
//
// No two cells lie within the error of Atan2 of a half degree, so it rounds alike on every CPU.
func (b *Board) Bearing(from, to int32) int {
	if b.IsGraph() {
		return 0
	}
	a, z := b.Grid.Axial(b.Cells[from]), b.Grid.Axial(b.Cells[to])
	x, y := float64(z.X-a.X), float64(z.Y-a.Y)
	spacing := 0.5 // of the staggered lines, in cells
	if b.Grid.Hex() {
		spacing = math.Sqrt(3) / 2
	}
	switch b.Grid.Layout() {
	case tilemap.HexOddR, tilemap.HexEvenR:
		x += y / 2
		y *= spacing
	case tilemap.HexOddQ, tilemap.HexEvenQ:
		y += x / 2
		x *= spacing
	}
	return (int(math.Round(math.Atan2(y, x)*180/math.Pi)) + 360) % 360
}

// Lines are drawn in a lattice: in axial coordinates among hexagons, and along the axes of the
// cells among squares and diamonds. These are the steps that a line can take there.
var (
	hexLineSteps    = []tilemap.Cell{{X: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: -1}}
	squareLineSteps = tilemap.Square8.Neighbors(tilemap.Cell{})
)

// lattice returns a cell's coordinates in the lattice.
func (b *Board) lattice(c int32) tilemap.Cell {
	at := b.Grid.Axial(b.Cells[c])
	switch b.Grid {
	case tilemap.DiamondOddR, tilemap.DiamondEvenR:
		at.Y += at.X
	case tilemap.DiamondOddQ, tilemap.DiamondEvenQ:
		at.X += at.Y
	}
	return at
}

// atLattice returns the cell at a point of the lattice, or -1 if there is no open cell there.
func (b *Board) atLattice(at tilemap.Cell) int32 {
	switch b.Grid {
	case tilemap.DiamondOddR, tilemap.DiamondEvenR:
		at.Y -= at.X
	case tilemap.DiamondOddQ, tilemap.DiamondEvenQ:
		at.X -= at.Y
	}
	return b.At(b.Grid.FromAxial(at))
}

// lineLength returns the number of steps in a line between two points of the lattice.
func lineLength(a, z tilemap.Cell, hex bool) int {
	dx, dy := z.X-a.X, z.Y-a.Y
	if hex {
		return max(dx, -dx, dy, -dy, dx+dy, -dx-dy)
	}
	return max(dx, -dx, dy, -dy)
}

// outward returns the cells reached from c by up to some steps of a line, each onto an
// open cell that is further from c. Every clear line is such a way, so where there are
// walls this rules out most of the board.
func (b *Board) outward(c int32, steps int, f *Flood) []int32 {
	hex := b.Grid.Hex()
	directions := squareLineSteps
	if hex {
		directions = hexLineSteps
	}
	origin := b.lattice(c)
	f.reset()
	f.arrive(c, 0, Enter)
	for i := 0; i < len(f.reached) && int(f.Dist[f.reached[i]]) < steps; i++ {
		from := b.lattice(f.reached[i])
		next := f.Dist[f.reached[i]] + 1
		for _, d := range directions {
			at := tilemap.Cell{X: from.X + d.X, Y: from.Y + d.Y}
			if lineLength(origin, at, hex) != int(next) {
				continue
			}
			if to := b.atLattice(at); to >= 0 && f.Dist[to] == Far {
				f.arrive(to, next, Enter)
			}
		}
	}
	return f.reached
}

// inLine reports whether two cells are within a distance, with no obstacle between them. It is
// enough that the line is clear when nudged to either side, which makes sight mutual.
func (b *Board) inLine(from, to int32, distance int) bool {
	return b.Grid.Distance(b.Cells[from], b.Cells[to]) <= distance && (b.clear(from, to, 1) || b.clear(from, to, -1))
}

// clear reports whether the straight line between two cells' middles meets no obstacle. The line
// is nudged a little to one side, so that it never runs along an edge.
func (b *Board) clear(from, to int32, nudge int64) bool {
	a, z := b.lattice(from), b.lattice(to)
	hex := b.Grid.Hex()
	steps := int64(lineLength(a, z, hex))
	unit := 16 * steps
	for i := steps - 1; i > 0; i-- { // from the far end, since a viewer's own surroundings are mostly clear
		x := 16*(int64(a.X)*(steps-i)+int64(z.X)*i) + nudge
		y := 16*(int64(a.Y)*(steps-i)+int64(z.Y)*i) + 2*nudge
		if b.atLattice(nearest(x, y, unit, hex)) < 0 {
			return false
		}
	}
	return true
}

// nearest returns the point of the lattice whose cell holds x/unit, y/unit.
func nearest(x, y, unit int64, hex bool) tilemap.Cell {
	q, offQ := round(x, unit)
	r, offR := round(y, unit)
	if hex {
		s, offS := round(-x-y, unit)
		if offQ > offR && offQ > offS {
			q = -r - s
		} else if offR > offS {
			r = -q - s
		}
	}
	return tilemap.Cell{X: int(q), Y: int(r)}
}

// round returns the whole number nearest to v/unit, and how far that is from v.
func round(v, unit int64) (whole, off int64) {
	whole = (2*v + unit) / (2 * unit)
	if (2*v+unit)%(2*unit) < 0 {
		whole--
	}
	return whole, max(v-whole*unit, whole*unit-v)
}
