package physics

// GoesOn reports whether a comfortable move from the last few cells of ledge i, as
// it is walked one way, leads to the goal, along a ladder, or to a ledge that ends
// further on. If usualGap is not 0, the move must also be no harder than a level gap of that width.
func (l *Level) GoesOn(i, way, usualGap int) bool {
	const runUp = 3
	l.clock++
	from := l.Ledges[i]
	s := linker{Level: l, way: way, usualGap: usualGap, from: int32(i), ledge: from}
	if way > 0 {
		s.ledge.Left = max(from.Left, from.Right+1-runUp)
	} else {
		s.ledge.Right = min(from.Right, from.Left+runUp-1)
	}
	s.walkAndClimb()
	s.search(l.moves.plain, s.ledge.Left, 1<<(s.ledge.Right-s.ledge.Left+1)-1, way)
	return s.onward
}

// comfortable reports whether a ledge ends further on than another, and is well
// within a jump of it. A jump of the full height is comfortable only up a wall,
// where a miss costs nothing.
func (s *linker) comfortable(from, to Ledge, way int) bool {
	end := from.Right
	gain := to.Right - from.Right
	gap := to.Left - from.Right - 1
	if way < 0 {
		end = from.Left
		gain = from.Left - to.Left
		gap = from.Left - to.Right - 1
	}
	rise := max(0, from.Y-to.Y)
	upWall := s.At(end+way, from.Y)&Solid != 0
	if rise >= max(s.moves.Height, 2) {
		return gain > 0 && upWall
	}
	if s.usualGap > 0 && !upWall && max(gap, 0)+2*rise > s.usualGap { // a tile of rise costs about two of reach
		return false
	}
	return gain > 0 && gap+rise < max(s.moves.Gap, 3)
}
