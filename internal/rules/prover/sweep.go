package prover

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
)

// blockers adds to dst the positions, near some, at which a body overlaps a piece with one of some
// flags at every height of its feet from high to low.
func (b *bound) blockers(dst spans, near span, high, low int64, has motion.Inventory, mask motion.Flags) spans {
	w := b.w
	head := low - w.Height + lenient
	feet := high - lenient
	area := motion.Box{Left: near.from, Top: min(head, feet), Right: near.to + w.Width, Bottom: max(head, feet) + 1}
	b.spend(1 + (area.Right-area.Left)/(2*tile))
	w.Each(area, mask, has, func(p motion.Piece) {
		if p.Flags&mask != 0 && max(p.TopLeft, p.TopRight) < feet && p.Bottom > head {
			dst = dst.add(b.over(p.Box()).grown(-lenient))
		}
	})
	return dst
}

// removeBlocked takes out of b.across the positions at which a flight is in a wall, dead or finished.
func (b *bound) removeBlocked(f flight) {
	b.blocked = b.blocked[:0]
	for _, s := range b.across {
		b.blocked = b.blockers(b.blocked, s, f.high, f.low, f.has, motion.Solid|motion.Deadly)
	}
	b.scratch = b.across.minus(b.scratch[:0], b.blocked)
	b.across, b.scratch = b.scratch, b.across
}

// sweep moves b.across through one frame, and follows up all that the body may meet in it.
func (b *bound) sweep(f, next flight) {
	w := b.w
	speed := w.Run
	if f.dashing > 0 {
		speed = w.Dash
	}
	// A corner can push the body along one axis by as much as it moves along the other.
	push := max(speed, motion.Abs(next.vy)) + lenient
	high := min(f.high, next.high) - speed
	low := max(f.low, next.low) + speed

	b.blocked = b.blocked[:0]
	b.walls = b.walls[:0]
	b.scratch = b.scratch[:0]
	for _, s := range b.across {
		b.scratch = b.scratch.add(s.grown(speed + lenient).within(b.inside()))
		b.blocked = b.blockers(b.blocked, s.grown(speed), high, low, f.has, motion.Solid)
	}
	b.moved = b.scratch.minus(b.moved[:0], b.blocked)
	for _, s := range b.moved {
		b.findPlaces(s, f, next, push)
		if next.vy < lenient && f.dashing == 0 {
			b.findCeilings(s, next, push)
		}
		if w.Any&(motion.Marked|motion.Spring|motion.Locked) != 0 {
			b.findMarks(s, f, motion.Box{Left: s.from, Top: high - w.Height, Right: s.to + w.Width, Bottom: low})
		}
	}
	b.findWalls(next, push)
	b.blocked = b.blocked[:0]
	for _, s := range b.moved {
		b.blocked = b.blockers(b.blocked, s, next.high, next.low, f.has, motion.Solid|motion.Deadly|motion.Final)
		if w.Any&motion.Platform != 0 && next.vy > 0 {
			b.findPlatforms(s, f, next)
		}
		if w.Any&motion.Water != 0 && next.vy >= 0 && f.has&motion.CanSwim != 0 {
			b.findWater(s, next)
		}
	}
	b.across = b.moved.minus(b.across[:0], b.blocked)
	if w.WallJumpY > 0 && f.has&motion.CanWallJump != 0 {
		b.branch(b.jumpOf(next, w.WallJumpY), b.walls)
	}
	b.markCells(f, next)
}

// findWalls adds to b.moved, and keeps in b.walls, the positions against walls to which the body may be pushed.
func (b *bound) findWalls(next flight, push int64) {
	w := b.w
	if w.WallJumpY == 0 && push <= w.Run+lenient {
		return // Without a corner's push, these positions are in b.moved already.
	}
	for _, s := range b.across {
		near := s.grown(push).within(b.inside())
		b.scratch = b.blockers(b.scratch[:0], near, next.high, next.low, next.has, motion.Solid)
		if next.high != next.low { // A wall may be beside only some of the heights.
			b.scratch = b.blockers(b.scratch, near, next.low, next.high, next.has, motion.Solid)
		}
		for _, wall := range b.scratch {
			for _, x := range [2]int64{wall.from - 1, wall.to + 1} {
				if near.holds(x) {
					b.walls = b.walls.add(span{x, x})
					b.moved = b.moved.add(span{x, x})
				}
			}
		}
	}
}

// findPlaces visits the places on which a flight may come to rest in one frame.
func (b *bound) findPlaces(s span, f, next flight, push int64) {
	step := push
	if b.w.Any&motion.Sloped != 0 {
		step += b.w.SlopeStep(push)
	}
	high, low := min(f.high, next.high), max(f.low, next.low)
	b.each(motion.Box{Left: s.from, Top: high - step, Right: s.to, Bottom: low + step}, func(id int32, p *place) {
		switch {
		case p.isFloor() && (next.vy < -lenient || p.Top < next.high-push || p.Top > next.low+lenient):
		case p.isFloor() && p.Top < f.high-lenient && !b.hasCorner(p):
		case p.isFloor() && push <= tile && b.glancesOff(p, s, next.high-p.Top):
		case p.isFloor() && b.w.Any&motion.Locked != 0 && !b.w.Fits(&motion.Body{X: p.rest.X, Y: p.rest.Y, Has: f.has}):
		case p.stance == motion.Climbing && f.has&motion.CanClimb == 0:
		case p.stance == motion.Swimming && f.has&motion.CanSwim == 0:
		case p.stance >= motion.Climbing && (p.Top > low || p.Bottom < high):
		default:
			b.visit(spot{id, f.has})
		}
	})
}

// glancesOff reports whether every body in a span misses a floor, with its feet some depth below it.
// One that comes from the side is lifted on to a corner only if it overlaps it by at least that depth.
func (b *bound) glancesOff(p *place, s span, depth int64) bool {
	landing := p.across()
	if p.corners[0] {
		landing.from += depth - lenient
	}
	if p.corners[1] {
		landing.to -= depth - lenient
	}
	if depth <= 0 || s.to >= landing.from && s.from <= landing.to {
		return false
	}
	// A body that was over the floor in the last frame lands however little it overlaps.
	i, _ := slices.BinarySearchFunc(b.across, p.Left, func(before span, x int64) int { return cmp.Compare(before.to, x) })
	return i == len(b.across) || b.across[i].from > p.Right
}

// hasCorner reports whether something solid holds up part of a floor. Only that can lift a body
// whose feet are already below it.
func (b *bound) hasCorner(p *place) (found bool) {
	under := motion.Box{Left: p.Left, Top: p.Top, Right: p.Right + b.w.Width, Bottom: p.Top + 1}
	b.w.Each(under, motion.Solid, 0, func(motion.Piece) { found = true })
	return found
}

// findCeilings launches a fall from under each ceiling that a rising flight may hit.
func (b *bound) findCeilings(s span, next flight, push int64) {
	w := b.w
	top := next.high - w.Height - lenient
	bottom := next.low - w.Height + push
	w.Each(motion.Box{Left: s.from, Top: top - 1, Right: s.to + w.Width, Bottom: bottom}, motion.Solid, next.has, func(p motion.Piece) {
		if p.Flags&motion.Solid != 0 && p.Bottom >= top && p.Bottom <= bottom {
			fall := next
			fall.high, fall.low = p.Bottom+w.Height, p.Bottom+w.Height
			fall.vy = 0
			fall.jumping = false
			fall.grace = 0
			b.launch(fall, b.over(p.Box()).grown(lenient).within(s))
		}
	})
}

// findPlatforms adds to b.blocked the positions at which a one-way platform stops the whole of a flight.
func (b *bound) findPlatforms(s span, f, next flight) {
	w := b.w
	area := motion.Box{Left: s.from, Top: f.high - lenient, Right: s.to + w.Width, Bottom: next.high}
	w.Each(area, motion.Platform, f.has, func(p motion.Piece) {
		passable := p.Flags&motion.Ladder != 0 || w.DropThrough && p.Flags&motion.NoDrop == 0
		allAbove := f.low <= p.TopLeft+motion.Epsilon
		if !passable && !p.Sloped() && allAbove && next.high > p.TopLeft+lenient {
			b.blocked = b.blocked.add(b.over(p.Box()).grown(-lenient))
		}
	})
}

// findWater adds to b.blocked the positions at which the whole of a falling flight has begun to swim.
func (b *bound) findWater(s span, f flight) {
	w := b.w
	half := w.Width / 2
	for x := motion.CellOf(s.from + half); x <= motion.CellOf(s.to+half); x++ {
		left := motion.Units(x) - half
		if w.InWater(left, f.high) && w.InWater(left, f.low) {
			b.blocked = b.blocked.add(span{left, left + tile - 1})
		}
	}
}

// findMarks follows up the targets, keys, locks and springs in the area that the body sweeps.
func (b *bound) findMarks(s span, f flight, swept motion.Box) {
	w := b.w
	const marks = motion.Marked | motion.Spring | motion.Locked
	w.Each(swept.Grown(lenient, lenient), marks, f.has, func(p motion.Piece) {
		// Where the body only lies against a wall, it does not touch what is open behind it.
		if p.Flags&motion.Solid == 0 && !swept.Grown(-2*lenient, 0).Overlaps(p.Box()) && b.hidden(p, swept) {
			return
		}
		near := b.over(p.Box()).grown(max(w.Run, w.Dash) + lenient).within(s)
		gained := f
		gained.has = w.Gain(f.has, p)
		for _, target := range p.Detail.Targets {
			gained.has |= b.tokens[target]
			if target >= b.Ends || f.has&b.required == b.required {
				b.targets[target] = true
			}
		}
		if gained.has != f.has {
			b.relaunch(gained, spans{near})
		}
		if p.Flags&motion.Spring != 0 && f.vy+w.Gravity >= -lenient {
			sprung := flight{high: swept.Top + w.Height, low: swept.Bottom, vy: -p.Detail.Spring, has: f.has}
			b.branch(sprung, spans{near})
		}
	})
}

// hidden reports whether a piece that only just meets the side of a swept area is in a column that a
// wall keeps the body out of.
func (b *bound) hidden(p motion.Piece, swept motion.Box) (found bool) {
	b.w.Each(motion.Box{Left: p.Left, Top: swept.Top, Right: p.Right, Bottom: swept.Bottom}, motion.Solid, 0, func(motion.Piece) {
		found = true
	})
	return found
}

// markCells notes the cells that the body's middle may be in during one frame.
func (b *bound) markCells(f, next flight) {
	w := b.w
	top := max(0, motion.CellOf(min(f.high, next.high)-w.Height/2))
	bottom := min(w.Rows-1, motion.CellOf(max(f.low, next.low)-w.Height/2))
	for y := top; y <= bottom && b.cells != nil; y++ {
		for _, s := range b.moved {
			for x := motion.CellOf(s.from + w.Width/2); x <= motion.CellOf(s.to+w.Width/2); x++ {
				if w.At(x, y)&(motion.Solid|motion.Shaped|motion.Locked) != motion.Solid {
					b.cells[y*w.Columns+x] = true
				}
			}
		}
	}
}
