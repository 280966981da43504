package physics

import "github.com/quarry-maps/quarry/tilemap"

// Jumps reports whether a link needs the jump button.
func (l *Level) Jumps(k Link) bool {
	return k.manoeuvre >= 0 && l.moves.manoeuvres[k.manoeuvre].Hold > 0
}

// Play runs a link through the physics and calls show with the body at the
// start and after each frame, until show returns false or the body has stopped
// on the ledge that the link leads to. It reports whether the link was true to
// its word; one to [Finish] is, if show stops it.
func (l *Level) Play(k Link, show func(Body) bool) bool {
	t, y, world := l.moves.Tuning, l.Ledges[k.From].Y, World(l.At)
	b, next := Stand(int(k.X), y), func(Body) Input { return Input{} }
	switch k.manoeuvre {
	case byClimbing:
		next = func(Body) Input { return Input{Climb: int(k.way)} }
	case byWalking, byDropping:
	default:
		var pilot Pilot
		b, pilot = t.Pilot(l.moves.manoeuvres[k.manoeuvre], int(k.X), y, int(k.way))
		next = pilot.Next
	}
	holdFirst := func(atX, atY int) bool { return atX == int(k.X) && atY == y }
	holdLast := func(atX, atY int) bool { return atX == int(k.ToX) && atY == l.Ledges[k.To].Y }
	left, arrived := false, false
	for frame := 0; show(b); frame++ {
		if arrived && b.VX == 0 {
			first, last := b.Columns()
			return b.Resting && first <= int(k.ToX) && int(k.ToX) <= last
		}
		if frame > 200+8*l.Height {
			return false
		}
		in := Input{Run: t.brake(b.VX)}
		if !arrived {
			in = next(b)
		}
		if !left && k.manoeuvre != byDropping {
			in.Grab = holdFirst
		} else if k.To != Finish {
			in.Grab = holdLast
		}
		b = t.Step(b, in, world)
		left = left || !b.Resting || k.manoeuvre == byClimbing
		arrived = left && b.Resting && k.To != Finish && b.Y == (l.Ledges[k.To].Y+1)*Tile
	}
	return k.To == Finish
}

// GoalBetween returns the first goal cell that the body touches in going from
// one frame to the next.
func (l *Level) GoalBetween(from, to Body) (goal tilemap.Cell, entered bool) {
	for b := from; ; {
		left, right := b.Columns()
		top, bottom := b.Rows()
		for _, c := range []tilemap.Cell{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: left, Y: top}, {X: right, Y: top}} {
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
