package game

import "slices"

// A Fault is the rule that a joint move breaks.
type Fault int

// The faults.
const (
	Legal       Fault = iota
	OutOfReach        // the piece cannot go so far
	SecondMover       // the pursuers are lazy, and another has moved
	SharesCell        // the piece ends in a friend's cell
	SwapsCells        // the piece changes places with a friend
	Blocked           // every route of the piece leads through another piece
)

// CheckMove returns the first fault in a side's joint move, and the piece that has it.
// It ignores the pieces that have no cell.
//
// Under the exclusive rule, a piece may step into a cell that a friend leaves. One that takes
// several steps needs a route that avoids the opponents, and each friend's cell both before
// and after the move. Only its last step may be onto such a cell. A flier passes over pieces.
func (g *Game) CheckMove(s Side, at Position, to []int32) (fault Fault, piece int) {
	from := at[s]
	moved := false
	for i, c := range from {
		if c < 0 {
			continue
		}
		if !g.Pieces[s][i].Reach.Allows(c, to[i]) {
			return OutOfReach, i
		}
		if moved && to[i] != c && g.lazy(s) {
			return SecondMover, i
		}
		moved = moved || to[i] != c
		if fault := g.collision(from, to, i); fault != Legal {
			return fault, i
		}
	}
	if i := g.firstBlocked(s, at, to); i >= 0 {
		return Blocked, i
	}
	return Legal, 0
}

func (g *Game) lazy(s Side) bool { return g.Lazy && s == Pursuers }

// collision says whether piece i shares or swaps cells with an earlier friend, if that is forbidden.
func (g *Game) collision(from, to []int32, i int) Fault {
	if !g.Exclusive {
		return Legal
	}
	for j, c := range from[:i] {
		switch {
		case c < 0:
		case to[j] == to[i]:
			return SharesCell
		case to[j] == from[i] && to[i] == c:
			return SwapsCells
		}
	}
	return Legal
}

// CanBeBlocked reports whether other pieces can stand in the way of one with this gait.
func (g *Game) CanBeBlocked(gait Gait) bool { return g.Exclusive && gait.Speed > 1 && !gait.Fly }

// firstBlocked returns the first piece that has no clear route, or -1.
func (g *Game) firstBlocked(s Side, at Position, to []int32) int {
	for i, c := range at[s] {
		p := &g.Pieces[s][i]
		if c < 0 || !g.CanBeBlocked(p.Gait) || g.Walk.Allows(c, to[i]) {
			continue
		}
		var room [16]int32
		blockers := append(room[:0], at[s.Other()]...)
		for j, friend := range at[s] {
			if j != i && friend >= 0 {
				blockers = append(blockers, friend, to[j])
			}
		}
		if !g.hasRoute(p, c, to[i], blockers) {
			return i
		}
	}
	return -1
}

// hasRoute reports whether a piece can walk to another cell of its reach without passing through a blocker.
func (g *Game) hasRoute(p *Piece, from, to int32, blockers []int32) bool {
	reach := p.Reach.From(from)[1:]
	var marks [64]bool
	closed := append(marks[:0], make([]bool, len(reach))...)
	inTheWay := false
	for _, c := range blockers {
		if i, found := slices.BinarySearch(reach, c); found && c != to {
			closed[i] = true
			inTheWay = true
		}
	}
	if !inTheWay {
		return true
	}

	var room [64]int32
	queue := append(room[:0], from)
	done := 0
	for range p.Speed {
		for end := len(queue); done < end; done++ {
			for _, next := range g.Walk.From(queue[done])[1:] {
				if next == to {
					return true
				}
				if i, found := slices.BinarySearch(reach, next); found && !closed[i] {
					closed[i] = true
					queue = append(queue, next)
				}
			}
		}
	}
	return false
}

// JointMoves returns the most joint moves that a side can have, up to [Far].
func (g *Game) JointMoves(s Side) int {
	count := int64(1)
	for _, p := range g.Pieces[s] {
		if g.lazy(s) {
			count += int64(p.Reach.Widest() - 1)
		} else {
			count *= int64(p.Reach.Widest())
		}
		count = min(count, int64(Far))
	}
	return int(count)
}

// EachLegalMove calls visit with every joint move that [Game.CheckMove] allows, staying
// put first, until it returns false. It reuses the slice.
func (g *Game) EachLegalMove(s Side, at Position, visit func(to []int32) bool) {
	from := at[s]
	to := slices.Clone(from)
	var fill func(i int, moved bool) bool
	fill = func(i int, moved bool) bool {
		if i == len(from) {
			return g.Exclusive && g.firstBlocked(s, at, to) >= 0 || visit(to)
		}
		if from[i] < 0 {
			return fill(i+1, moved)
		}
		cells := g.Pieces[s][i].Reach.From(from[i])
		if moved && g.lazy(s) {
			cells = cells[:1]
		}
		for _, c := range cells {
			to[i] = c
			if g.collision(from, to, i) == Legal && !fill(i+1, moved || c != from[i]) {
				return false
			}
		}
		return true
	}
	fill(0, false)
}

// EachMove is [Game.EachLegalMove] with no opponent in the way. The two differ only for
// a piece that [Game.CanBeBlocked].
func (g *Game) EachMove(s Side, from []int32, visit func(to []int32) bool) {
	var at Position
	at[s] = from
	g.EachLegalMove(s, at, visit)
}
