package physics

import "math/bits"

// Finish is where a link leads that enters the goal.
const Finish = -1

// A Link is one way from a ledge to another, or to the goal.
type Link struct {
	From, To  int32 // ledges
	X         int32 // the column in which it starts
	ToX       int32 // and ends, unless it finishes
	manoeuvre int16 // or one of the three below
	way       int8  // to the right or left; for a climb, down or up
}

const (
	byWalking  = -1
	byClimbing = -2
	byDropping = -3 // straight down
)

// Links appends one link to each ledge that can be reached from ledge i in a
// single move, and one to [Finish] if the goal can.
func (l *Level) Links(links []Link, i int) []Link { return l.linksBy(l.moves.all, links, i) }

// Steps is like [Level.Links], for the moves with no jump.
func (l *Level) Steps(links []Link, i int) []Link { return l.linksBy(l.moves.steps, links, i) }

// EveryLink appends a link for every move from some cells of a ledge, even to the same ledge. With
// finishing it takes only those that enter a goal, and otherwise only the others.
func (l *Level) EveryLink(links []Link, from Ledge, finishing bool) []Link {
	s := linker{Level: l, links: links, from: int32(l.LedgeAt(from.Left, from.Y)), ledge: from, every: true, finishing: finishing}
	if s.from < 0 || finishing && (from.Left-l.moves.reach > l.goalRight || from.Right+l.moves.reach < l.goalLeft) {
		return links
	}
	s.searchBothWays(l.moves.all)
	return s.links
}

func (l *Level) linksBy(t tree, links []Link, i int) []Link {
	l.clock++
	l.stamp[i] = l.clock
	s := linker{Level: l, links: links, from: int32(i), ledge: l.Ledges[i]}
	s.searchBothWays(t)
	return s.links
}

func (s *linker) searchBothWays(t tree) {
	s.walkAndClimb()
	for _, way := range []int{1, -1} {
		for x := s.ledge.Left; x <= s.ledge.Right; x += span {
			s.search(t, x, 1<<min(span, s.ledge.Right-x+1)-1, way)
		}
	}
}

// A linker collects the links from one ledge.
type linker struct {
	*Level
	links    []Link
	from     int32
	ledge    Ledge
	finished bool

	every, finishing bool // as in [Level.EveryLink]

	// If way is set, the search ends at the first link that goes comfortably that way.
	way, usualGap int
	onward        bool
}

func (s *linker) add(to, x, toX, manoeuvre, way int) {
	switch {
	case s.every:
		if s.finishing != (to == Finish) {
			return
		}
	case to == Finish && s.finished, to != Finish && s.stamp[to] == s.clock:
		return
	case to == Finish:
		s.finished = true
	default:
		s.stamp[to] = s.clock
	}
	if s.way != 0 {
		if to == Finish || manoeuvre == byClimbing || s.comfortable(s.Ledges[s.from], s.Ledges[to], s.way) {
			s.onward = true
		}
		return
	}
	s.links = append(s.links, Link{s.from, int32(to), int32(x), int32(toX), int16(manoeuvre), int8(way)})
}

func (s *linker) walkAndClimb() {
	y := s.ledge.Y
	for x := s.ledge.Left; x <= s.ledge.Right; x++ {
		here := s.At(x, y)
		if (here|s.At(x, y+1))&(Goal|Ladder) == 0 {
			continue
		}
		if here&Goal != 0 {
			s.add(Finish, x, x, byWalking, 0)
		}
		for _, dy := range []int{-1, 1} {
			if canClimb(here, s.At(x, y+dy), dy) {
				s.add(s.LedgeAt(x, y+dy), x, x, byClimbing, dy)
			}
		}
		if below := s.At(x, y+1); here&Ladder != 0 && below&^Goal == 0 && y+1 < s.Height {
			s.fall(x, y+1, 1, 0, byDropping, 1)
			s.forgetFalls()
		}
	}
}

// search runs the tree for many starting cells at once: bit i of starts stands
// for column left+i, and is cleared where a probe fails.
func (s *linker) search(t tree, left int, starts uint64, way int) {
	alive := &s.alive
	alive[0] = starts
	defer s.forgetFalls()
	base := s.bit(left, s.ledge.Y, 0)
	rowBits := planeCount * s.stride
	nearGoal := left-s.moves.reach <= s.goalRight && left+bits.Len64(starts)+s.moves.reach > s.goalLeft
	for i := 0; i < len(t) && !s.onward; {
		n := &t[i]
		dx := way * int(n.dx)
		cell := base + int(n.dy)*rowBits + dx
		m := alive[n.depth]
		if n.test == drop {
			s.fall(left, s.ledge.Y+int(n.dy), m, dx, int(n.manoeuvre), way)
			i++
			continue
		}
		m &= s.load(cell + int(n.test)*s.stride)
		if m == 0 {
			i = int(n.skip)
			continue
		}
		if n.test == land {
			s.landAt(left, s.ledge.Y+int(n.dy), m, dx, int(n.manoeuvre), way)
		} else if nearGoal && !n.first {
			goal := cell + goalPlane*s.stride
			if won := m & (s.load(goal) | s.load(goal+int(n.backY)*rowBits+way*int(n.backX))); won != 0 {
				s.add(Finish, left+bits.TrailingZeros64(won), 0, int(n.manoeuvre), way)
			}
		}
		alive[n.depth+1] = m
		i++
	}
}

// fall follows bodies straight down from row y, each dx from where it started.
func (s *linker) fall(left, y int, m uint64, dx, manoeuvre, way int) {
	for ; m != 0; y++ {
		if dy := y - s.ledge.Y; dy <= maxDepth { // many moves end in the same fall
			i := (dy+s.moves.rise)*(2*s.moves.reach+1) + dx + s.moves.reach
			m &^= s.fallen[i]
			if m == 0 {
				return
			}
			s.fallen[i] |= m
			s.falls = append(s.falls, i)
		}
		cell := s.bit(left+dx, y, 0)
		if won := m & s.load(cell+goalPlane*s.stride); won != 0 {
			s.add(Finish, left+bits.TrailingZeros64(won), 0, manoeuvre, way)
		}
		s.landAt(left, y, m&s.load(cell+restPlane*s.stride), dx, manoeuvre, way)
		m &= s.load(cell + (planeCount+sinkPlane)*s.stride)
	}
}

func (l *Level) forgetFalls() {
	for _, i := range l.falls {
		l.fallen[i] = 0
	}
	l.falls = l.falls[:0]
}

func (s *linker) landAt(left, y int, m uint64, dx, manoeuvre, way int) {
	for m != 0 {
		x := left + bits.TrailingZeros64(m)
		to := int(s.ledgeAt[(y+1)*s.Width+x+dx])
		s.add(to, x, x+dx, manoeuvre, way)
		m &= ^uint64(0) << min(63, s.Ledges[to].Right+1-dx-left) // the rest of that ledge adds nothing
	}
}
