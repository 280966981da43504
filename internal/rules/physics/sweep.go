package physics

import "slices"

// A test is one thing that a manoeuvre asks of a cell.
type test uint8

// The first three go on only where the cell passes. The last two end a move.
const (
	isOpen   test = iota // the body enters the cell from below or from the side
	isSolid              // the body bumps its head on the cell
	sinkable             // the body falls into the cell
	land                 // the body comes to rest in the cell, if it can
	drop                 // the body falls straight down from the cell
)

// A probe is a test of a cell, relative to where the move starts.
type probe struct {
	test   test
	dx, dy int

	// The body enters a cell only if it can enter the other that it meets at the
	// same moment. So a goal counts at the second probe of such a pair, for both.
	first        bool
	backX, backY int // from the second to the first
}

// A ceiling is the row at which a manoeuvre bumps its head, counted upwards
// from its start, or 0 for none.
type ceiling int

// maxDepth is how many rows down a manoeuvre is followed while it still steers.
const maxDepth = 14

// sweep plays a manoeuvre in a world that holds only the floor at its start
// and perhaps a ceiling, and returns what it would ask of a real level, in order.
// A bump may be on either of two columns, so bumpRight says which to ask for.
func (t Tuning) sweep(m Manoeuvre, c ceiling, bumpRight bool) (probes []probe, bumped bool) {
	b, pilot := t.Pilot(m, 0, 0, 1)
	s := sweeper{target: m.Target, probes: []probe{{test: isOpen}}}
	world := func(x, y int) Flags {
		if b.Resting && x == 0 && y == 1 || c > 0 && !bumped && y == -int(c) {
			return Solid
		}
		return 0
	}
	for range 200 {
		_, row := b.Rows()
		if row > maxDepth {
			break
		}
		if !b.Resting && b.VY > 0 && pilot.settled(b) {
			s.add(probe{test: drop, dx: m.Target, dy: row})
			break
		}
		next := t.Step(b, pilot.Next(b), world)
		s.sideways(b, next.X)
		b.X = next.X
		if next.Y < b.Y {
			s.upwards(b, next.Y)
		} else if !next.Resting {
			s.downwards(b, next.Y, t.canStopOn(next, m.Target))
		}
		if c > 0 && !bumped && next.Y == (1-int(c))*Tile+height && next.push == 0 && next.VY == t.gravity {
			left, right := next.Columns()
			bumped = true
			if bumpRight {
				left = right
			}
			s.add(probe{test: isSolid, dx: left, dy: -int(c)})
		}
		b = next
	}
	return s.probes[1:], bumped
}

// canStopOn reports whether a body that touched down now, and braked, would stay
// on a floor in the column and enter no new cell.
func (t Tuning) canStopOn(b Body, column int) bool {
	left, right := b.Columns()
	b.X = t.stop(b.X, b.VX)
	stopLeft, stopRight := b.Columns()
	return left <= stopLeft && stopLeft <= column && column <= stopRight && stopRight <= right
}

// A sweeper collects the probes of one manoeuvre.
type sweeper struct {
	target int
	probes []probe
}

func (s *sweeper) has(p probe) bool {
	return slices.ContainsFunc(s.probes, func(q probe) bool {
		return q.dx == p.dx && q.dy == p.dy && (q.test == p.test || q.test == sinkable && p.test == isOpen)
	})
}

func (s *sweeper) add(p probe) {
	if !s.has(p) {
		s.probes = append(s.probes, p)
	}
}

// enter adds the probes of two cells, or the same one twice, that the body meets at once.
func (s *sweeper) enter(t test, x0, y0, x1, y1 int) {
	a := probe{test: t, dx: x0, dy: y0}
	b := probe{test: t, dx: x1, dy: y1}
	if a != b && !s.has(a) && !s.has(b) {
		a.first = true
		b.backX = x0 - x1
		b.backY = y0 - y1
	}
	s.add(a)
	s.add(b)
}

func (s *sweeper) sideways(b Body, toX int) {
	top, bottom := b.Rows()
	left, right := b.Columns()
	b.X = toX
	newLeft, newRight := b.Columns()
	for x := right + 1; x <= newRight; x++ {
		s.enter(isOpen, x, bottom, x, top)
	}
	for x := left - 1; x >= newLeft; x-- {
		s.enter(isOpen, x, bottom, x, top)
	}
}

func (s *sweeper) upwards(b Body, toY int) {
	left, right := b.Columns()
	top, _ := b.Rows()
	for y := top - 1; y >= cellOf(toY-height); y-- {
		s.enter(isOpen, left, y, right, y)
	}
}

// downwards offers, if mayLand, a landing at each floor that the feet reach.
func (s *sweeper) downwards(b Body, toY int, mayLand bool) {
	left, right := b.Columns()
	_, bottom := b.Rows()
	for y := bottom; (y+1)*Tile <= toY; y++ {
		if mayLand {
			s.add(probe{test: land, dx: s.target, dy: y})
		}
		s.enter(sinkable, left, y+1, right, y+1)
	}
}
