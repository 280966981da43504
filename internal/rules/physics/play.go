package physics

import "github.com/quarry-maps/quarry/tilemap"

// Jumps reports whether a link needs the jump button.
func (l *Level) Jumps(k Link) bool {
	return k.manoeuvre >= 0 && l.moves.manoeuvres[k.manoeuvre].Hold > 0
}

// Replay plays a link in the physics, and calls visit with the cell of the body's middle in each
// frame, and last with the goal if it enters one. It reports whether the body stays alive and gets
// where the link says.
func (l *Level) Replay(k Link, visit func(tilemap.Cell)) bool {
	last := Stand(int(k.X), l.Ledges[k.From].Y)
	won := false
	died := false
	stopped := l.play(k, func(b Body) bool {
		if k.To == Finish {
			if goal, entered := l.goalBetween(last, b); entered {
				visit(goal)
				won = true
				return false
			}
		}
		died = !l.overlapped(b).open() || b.Y > l.Height*Tile
		x, y := b.Cell()
		visit(tilemap.Cell{X: x, Y: y})
		last = b
		return !died
	})
	return won || stopped && k.To != Finish
}

// overlapped returns the flags of all the cells that a body is in.
func (l *Level) overlapped(b Body) Flags {
	left, right := b.Columns()
	top, bottom := b.Rows()
	return l.At(left, top) | l.At(right, top) | l.At(left, bottom) | l.At(right, bottom)
}

// controls returns the body that begins a link, and a function that gives its buttons in each frame.
func (l *Level) controls(k Link) (Body, func(Body) Input) {
	y := l.Ledges[k.From].Y
	switch k.manoeuvre {
	case byClimbing:
		return Stand(int(k.X), y), func(Body) Input { return Input{Climb: int(k.way)} }
	case byWalking, byDropping:
		return Stand(int(k.X), y), func(Body) Input { return Input{} }
	}
	b, pilot := l.moves.Tuning.Pilot(l.moves.manoeuvres[k.manoeuvre], int(k.X), y, int(k.way))
	return b, pilot.Next
}

// play runs a link through the physics. It calls show with the body at the start and after each
// frame, until show returns false. It reports whether the body stopped where the link says.
func (l *Level) play(k Link, show func(Body) bool) bool {
	t := l.moves.Tuning
	b, buttons := l.controls(k)
	grabFirst := func(x, y int) bool { return x == int(k.X) && y == l.Ledges[k.From].Y }
	grabLast := func(x, y int) bool { return x == int(k.ToX) && y == l.Ledges[k.To].Y }
	departed := false
	arrived := false
	for frame := 0; frame <= 200+8*l.Height && show(b); frame++ {
		if arrived && b.VX == 0 {
			first, last := b.Columns()
			return b.Resting && first <= int(k.ToX) && int(k.ToX) <= last
		}
		in := Input{Run: t.brake(b.VX)}
		if !arrived {
			in = buttons(b)
		}
		if !departed && k.manoeuvre != byDropping {
			in.Grab = grabFirst
		} else if k.To != Finish {
			in.Grab = grabLast
		}
		b = t.Step(b, in, l.At)
		departed = departed || !b.Resting || k.manoeuvre == byClimbing
		arrived = departed && b.Resting && k.To != Finish && b.Y == (l.Ledges[k.To].Y+1)*Tile
	}
	return false
}

// goalBetween returns the first goal cell that the body touches in going from one frame to the next.
func (l *Level) goalBetween(from, to Body) (goal tilemap.Cell, entered bool) {
	for b := from; ; {
		for _, c := range b.corners() {
			if l.At(c.X, c.Y)&(Goal|Solid|Deadly) == Goal {
				return c, true
			}
		}
		switch {
		case b.X != to.X:
			b.X += max(-halfWidth, min(halfWidth, to.X-b.X))
		case b.Y != to.Y:
			b.Y += max(-halfWidth, min(halfWidth, to.Y-b.Y))
		default:
			return goal, false
		}
	}
}

// corners returns the cells that hold the body's four corners.
func (b Body) corners() [4]tilemap.Cell {
	left, right := b.Columns()
	top, bottom := b.Rows()
	return [4]tilemap.Cell{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: left, Y: top}, {X: right, Y: top}}
}
