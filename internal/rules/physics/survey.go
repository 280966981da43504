package physics

import (
	"context"
	"slices"
)

// A Survey finds which ledges of a level the body can reach, and from which of those it can finish.
// A ledge from which it can finish is safe. Reuse a Survey to save its memory.
//
// It tries the plain moves first. It tries all moves only from ledges where they could change the
// answer, so the answer is the same as if it had tried all moves from every ledge.
type Survey struct {
	Reached []int // ledges, in the order found

	level     *Level
	cancelled func() bool
	ledges    []surveyed
	links     []Link
	earlier   []int32 // for each link, the one before it to the same ledge, or -1
	deepest   []int   // for each column, a row below which every ledge is reached
	goalIn    []bool  // for each column
	finish    int     // the link that first entered the goal, or -1
	pending   []int32
}

type surveyed struct {
	reached, safe bool
	effort        uint8 // the moves that have been tried from it
	by            int32 // the link that first reached it, or -1
	lastIn        int32 // the latest link to it, or -1
	first, end    int32 // its own links
}

// The efforts.
const (
	plainMoves = 1
	allMoves   = 2
)

// Reset begins a survey of l. Once the context is cancelled, the survey stops and its answers mean nothing.
func (s *Survey) Reset(ctx context.Context, l *Level) {
	s.level = l
	s.cancelled = func() bool { return ctx.Err() != nil }
	s.Reached = s.Reached[:0]
	s.links = s.links[:0]
	s.earlier = s.earlier[:0]
	s.deepest = s.deepest[:0]
	s.goalIn = s.goalIn[:0]
	s.ledges = resized(s.ledges, len(l.Ledges))
	for i := range s.ledges {
		s.ledges[i] = surveyed{by: -1, lastIn: -1}
	}
}

// Explore adds to Reached what can be reached from a ledge that is not yet in
// it, and reports whether the goal was entered on the way. If the goal was, and
// every ledge of the level is safe, then Reached may be left short.
func (s *Survey) Explore(start int) bool {
	s.finish = -1
	next := len(s.Reached)
	s.reach(start, -1)
	for plain, full := next, next; full < len(s.Reached) && !s.cancelled(); full++ {
		for ; plain < len(s.Reached); plain++ {
			s.follow(s.Reached[plain], plainMoves)
		}
		if full == next && s.finish >= 0 && s.allSafe() {
			break
		}
		if i := s.Reached[full]; s.promising(s.level.Ledges[i]) {
			s.follow(i, allMoves)
		}
	}
	return s.finish >= 0
}

func (s *Survey) reach(i int, by int32) {
	s.ledges[i].reached = true
	s.ledges[i].by = by
	s.Reached = append(s.Reached, i)
}

func (s *Survey) follow(i int, effort uint8) {
	s.expand(i, effort)
	for k := s.ledges[i].first; k < s.ledges[i].end; k++ {
		if to := s.links[k].To; to == Finish && s.finish < 0 {
			s.finish = int(k)
		} else if to != Finish && !s.ledges[to].reached {
			s.reach(int(to), k)
		}
	}
}

// expand finds the links from a ledge, and keeps safety up to date.
func (s *Survey) expand(i int, effort uint8) {
	at := &s.ledges[i]
	if at.effort >= effort || s.cancelled() {
		return
	}
	t := s.level.moves.plain
	if effort == allMoves {
		t = s.level.moves.all
	}
	at.effort = effort
	at.first = int32(len(s.links))
	s.links = s.level.linksBy(t, s.links, i)
	at.end = int32(len(s.links))
	safe := false
	for k := at.first; k < at.end; k++ {
		s.earlier = append(s.earlier, -1)
		if to := s.links[k].To; to == Finish || s.ledges[to].safe {
			safe = true
		} else {
			s.earlier[k] = s.ledges[to].lastIn
			s.ledges[to].lastIn = k
		}
	}
	if safe {
		s.MarkSafe(i)
	}
}

// MarkSafe counts a ledge, and all that lead to it, as able to finish.
func (s *Survey) MarkSafe(i int) {
	for s.pending = append(s.pending[:0], int32(i)); len(s.pending) > 0; {
		last := len(s.pending) - 1
		at := &s.ledges[s.pending[last]]
		s.pending = s.pending[:last]
		if at.safe {
			continue
		}
		at.safe = true
		for k := at.lastIn; k >= 0; k = s.earlier[k] {
			s.pending = append(s.pending, s.links[k].From)
		}
	}
}

func (s *Survey) allSafe() bool {
	for i := range s.ledges {
		if !s.ledges[i].safe {
			s.expand(i, plainMoves)
		}
	}
	return !slices.ContainsFunc(s.ledges, func(at surveyed) bool { return !at.safe })
}

// promising reports whether something new lies within the range of any move.
func (s *Survey) promising(from Ledge) bool {
	l := s.level
	if len(s.deepest) == 0 {
		s.scanColumns()
	}
	for x := max(0, from.Left-l.moves.reach); x <= min(l.Width-1, from.Right+l.moves.reach); x++ {
		if s.goalIn[x] && s.finish < 0 {
			return true
		}
		across := max(0, from.Left-x, x-from.Right)
		top := max(-1, from.Y+l.moves.highest[across])
		for ; s.deepest[x] >= top; s.deepest[x]-- {
			if i := l.LedgeAt(x, s.deepest[x]); i >= 0 && !s.ledges[i].reached {
				return true
			}
		}
	}
	return false
}

func (s *Survey) scanColumns() {
	l := s.level
	s.deepest = resized(s.deepest, l.Width)
	s.goalIn = resized(s.goalIn, l.Width)
	for x := range l.Width {
		s.deepest[x] = -2
		s.goalIn[x] = false
	}
	for i, ledge := range l.Ledges {
		for x := ledge.Left; x <= ledge.Right && !s.ledges[i].reached; x++ {
			s.deepest[x] = ledge.Y
		}
	}
	for row := range slices.Chunk(l.cells, l.Width) {
		for x, f := range row {
			if f&Goal != 0 {
				s.goalIn[x] = true
			}
		}
	}
}

// IsReached reports whether ledge i is in Reached.
func (s *Survey) IsReached(i int) bool { return s.ledges[i].reached }

// Traps returns the reached ledges from which the body can never finish.
func (s *Survey) Traps() []int {
	for _, i := range slices.Backward(s.Reached) {
		if !s.ledges[i].safe {
			s.expand(i, allMoves)
		}
	}
	var traps []int
	for _, i := range s.Reached {
		if !s.ledges[i].safe {
			traps = append(traps, i)
		}
	}
	return traps
}

// Route returns the links that lead to a reached ledge from the start that
// reached it or, given [Finish], to the goal from the latest start.
func (s *Survey) Route(to int) []Link {
	var route []Link
	k := int32(s.finish)
	if to != Finish {
		k = s.ledges[to].by
	}
	for ; k >= 0; k = s.ledges[s.links[k].From].by {
		route = append(route, s.links[k])
	}
	slices.Reverse(route)
	return route
}
