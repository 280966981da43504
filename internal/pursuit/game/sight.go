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
	if g.Occlusion && !g.IsGraph() {
		cells = g.unobstructed(cells, c, g.radius(s), flood)
	} else {
		cells = g.Around(cells, c, g.radius(s), flood)
	}
	seen := cells[:first]
	for _, to := range cells[first:] {
		if (!hiding.Has(to) || g.Walk.Allows(c, to)) && g.inCone(c, to, s) {
			seen = append(seen, to)
		}
	}
	return seen
}

// radius returns a piece's sight, with a distance that covers the board in place of a longer one.
func (g *Game) radius(s Stance) int {
	if sight := g.SightOf(s); sight != Unlimited {
		return min(sight, g.span())
	}
	return g.span()
}

// span returns a distance that no two cells exceed. A step along a row of diamonds counts as two.
func (b *Board) span() int {
	if b.IsGraph() {
		return len(b.Cells)
	}
	return 2*max(b.Width, b.Height) + min(b.Width, b.Height)
}

// Around appends the cells up to a distance from c: on a map obstacles aside, and on a graph in steps.
func (b *Board) Around(cells []int32, c int32, distance int, flood *Flood) []int32 {
	if b.IsGraph() {
		return append(cells, flood.Run(b.Walk, int32(min(distance, b.span())), c)...)
	}
	return b.within(cells, c, min(distance, b.span()))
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
	a, z := b.Grid.Axial(b.Cells[from]), b.Grid.Axial(b.Nearest(from, to))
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
