package game

import (
	"slices"
	"sync"

	"github.com/quarry-maps/quarry/tilemap"
)

// Lines are drawn in a lattice: in axial coordinates among hexagons, and along the axes of the
// cells among squares and diamonds. These are the steps that a line can take there.
var (
	hexLineSteps    = []tilemap.Cell{{X: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: -1}}
	squareLineSteps = tilemap.Square8.Neighbors(tilemap.Cell{})
)

// lattice returns a cell's coordinates in the lattice.
func (b *Board) lattice(c int32) tilemap.Cell { return b.latticeOf(b.Cells[c]) }

func (b *Board) latticeOf(place tilemap.Cell) tilemap.Cell {
	at := b.Grid.Axial(place)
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
	return b.atImage(b.Grid.FromAxial(at))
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

// unobstructed appends the cells within a distance of c that have no obstacle between them and c. It is
// enough that the line is clear when nudged to either side, which makes sight mutual.
func (b *Board) unobstructed(cells []int32, c int32, distance int, f *Flood) []int32 {
	if b.Wrap != "" {
		return b.unobstructedWrapped(cells, c, distance)
	}
	if distance <= stencilRadius {
		return b.byStencil(cells, c, distance)
	}
	for _, to := range b.outward(c, distance, f) {
		place := b.Cells[to]
		if b.Grid.Distance(b.Cells[c], place) <= distance && (b.clear(c, place, 1) || b.clear(c, place, -1)) {
			cells = append(cells, to)
		}
	}
	return cells
}

// clear reports whether the straight line between two cells' middles meets no obstacle.
func (b *Board) clear(from int32, to tilemap.Cell, nudge int64) bool {
	a, z := b.lattice(from), b.latticeOf(to)
	hex := b.Grid.Hex()
	for i := lineLength(a, z, hex) - 1; i > 0; i-- { // from the far end, since a viewer's own surroundings are mostly clear
		if b.atLattice(onLine(a, z, i, nudge, hex)) < 0 {
			return false
		}
	}
	return true
}

// onLine returns the point that is i steps along a line. The line is nudged a little to one side, so
// that it never runs along an edge.
func onLine(a, z tilemap.Cell, i int, nudge int64, hex bool) tilemap.Cell {
	steps := int64(lineLength(a, z, hex))
	done := int64(i)
	x := 16*(int64(a.X)*(steps-done)+int64(z.X)*done) + nudge
	y := 16*(int64(a.Y)*(steps-done)+int64(z.Y)*done) + 2*nudge
	return nearest(x, y, 16*steps, hex)
}

// A stencil holds the lines from the origin to every point near it, the shortest first. Lines have the same
// shape wherever they begin, so short sight needs no arithmetic.
type stencil []stencilLines

// stencilLines are the two nudged lines to one point. Their points are given by [stencilIndex].
type stencilLines struct {
	to     tilemap.Cell
	length int
	inner  [2][]int16
}

const stencilRadius, stencilSide = 16, 2*stencilRadius + 1

func stencilIndex(at tilemap.Cell) int16 {
	return int16((at.Y+stencilRadius)*stencilSide + at.X + stencilRadius)
}

var (
	hexStencil    = sync.OnceValue(func() stencil { return newStencil(true) })
	squareStencil = sync.OnceValue(func() stencil { return newStencil(false) })
)

func newStencil(hex bool) (s stencil) {
	var origin tilemap.Cell
	for i := range stencilSide * stencilSide {
		to := tilemap.Cell{X: i%stencilSide - stencilRadius, Y: i/stencilSide - stencilRadius}
		lines := stencilLines{to: to, length: lineLength(origin, to, hex)}
		if lines.length > stencilRadius {
			continue
		}
		for step := 1; step < lines.length; step++ {
			lines.inner[0] = append(lines.inner[0], stencilIndex(onLine(origin, to, step, 1, hex)))
			lines.inner[1] = append(lines.inner[1], stencilIndex(onLine(origin, to, step, -1, hex)))
		}
		s = append(s, lines)
	}
	slices.SortStableFunc(s, func(a, b stencilLines) int { return a.length - b.length })
	return s
}

// byStencil is [Board.unobstructed] for a distance of up to stencilRadius.
func (b *Board) byStencil(cells []int32, c int32, distance int) []int32 {
	lines := squareStencil()
	if b.Grid.Hex() {
		lines = hexStencil()
	}
	var solid [stencilSide * stencilSide]bool
	isSolid := func(point int16) bool { return solid[point] }
	origin := b.lattice(c)
	for i := 0; i < len(lines) && lines[i].length <= distance; i++ {
		l := &lines[i]
		to := b.atLattice(tilemap.Cell{X: origin.X + l.to.X, Y: origin.Y + l.to.Y})
		solid[stencilIndex(l.to)] = to < 0
		if to < 0 || slices.ContainsFunc(l.inner[0], isSolid) && slices.ContainsFunc(l.inner[1], isSolid) {
			continue
		}
		if b.Grid.Distance(b.Cells[c], b.Cells[to]) <= distance {
			cells = append(cells, to)
		}
	}
	return cells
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
