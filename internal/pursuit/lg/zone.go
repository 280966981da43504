package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A System is the pieces of a game as the languages see them: the pursuers and then
// the evaders, as in a position of a search.
type System struct {
	*game.Game
	Movers  []Mover
	Horizon int32 // the longest trajectory
	Numbers []int // of the pieces on their sides, from 0, if the game is part of a larger one

	flood *game.Flood
}

// NewSystem returns the system of a game. A horizon of 0 is none.
func NewSystem(g *game.Game, horizon int) *System {
	s := &System{Game: g, Horizon: game.Far - 1, flood: game.NewFlood(len(g.Cells))}
	if horizon > 0 {
		s.Horizon = int32(min(horizon, int(s.Horizon)))
	}
	atlas := game.Atlas{}
	for _, p := range slices.Concat(g.Pieces[:]...) {
		s.Movers = append(s.Movers, Mover{p.Reach, atlas.Of(p.Reach)})
	}
	return s
}

// SideOf returns the side of a piece.
func (s *System) SideOf(piece int) game.Side {
	if piece < len(s.Pieces[game.Pursuers]) {
		return game.Pursuers
	}
	return game.Evaders
}

// length returns how many moves a piece needs to act on a cell. A pursuer need only come within the capture radius.
func (s *System) length(piece int, from, to int32) int32 {
	length := s.Movers[piece].Map.From(to)[from]
	if length < game.Far && s.SideOf(piece) == game.Pursuers {
		return max(0, length-int32(min(s.Radius, len(s.Cells))))
	}
	return length
}

// A Zone is a main trajectory and the trajectories that bear on it in time.
type Zone struct {
	*System
	Piece int
	Main  Trajectory // empty once the zone has vanished
	Links []Link
}

// A Link is the symbol t(piece, trajectory, τ) for all of a piece's trajectories to
// one cell that have degree 2 or less and are no longer than τ.
type Link struct {
	Piece    int
	From, To int32
	Length   int32 // of the shortest
	Time     int32 // τ
	Negation int   // 1 if it is attached to the main trajectory, 2 if to one of those, and so on
	Parent   int   // the link that it is attached to, or -1

	Frozen, Vanished bool
}

// Live reports whether the link can still act in time.
func (l Link) Live() bool { return !l.Frozen && !l.Vanished }

// NewZone returns the zone of a piece's main trajectory in a position, with up to some
// negations. The trajectory may wait on a cell.
func NewZone(s *System, at []int32, piece int, main Trajectory, toMove game.Side, negations int) *Zone {
	z := &Zone{System: s, Piece: piece, Main: main}
	lead := 1
	if toMove == s.SideOf(piece) {
		lead = 0
	}
	for p, from := range at {
		for k := 1; k < len(main); k++ {
			// A cell that the trajectory is on more than once has the latest TIME.
			if !slices.Contains(main[k+1:], main[k]) {
				z.attach(Link{Piece: p, From: from, To: main[k], Time: int32(k + lead), Negation: 1, Parent: -1})
			}
		}
	}
	for negation, first := 2, 0; negation <= negations && first < len(z.Links); negation++ {
		end := len(z.Links)
		for p, from := range at {
			z.negate(p, from, first, end)
		}
		first = end
	}
	return z
}

// attach adds a link, whose length it works out, if that is in time.
func (z *Zone) attach(l Link) {
	if l.Piece == z.Piece || l.From < 0 {
		return
	}
	l.Length = z.length(l.Piece, l.From, l.To)
	if l.Length <= z.allowed(l) {
		z.Links = append(z.Links, l)
	}
}

// negate attaches a piece to the inner cells of the other pieces' links from first up to end. Each
// cell has the largest NEXTTIME that any of them gives it.
func (z *Zone) negate(piece int, from int32, first, end int) {
	for c := range int32(len(z.Cells)) {
		next := Link{Piece: piece, From: from, To: c, Negation: z.Links[first].Negation + 1}
		for i := first; i < end; i++ {
			parent := z.Links[i]
			if time := parent.Time - z.through(parent, c) + 1; parent.Piece != piece && time > next.Time {
				next.Time = time
				next.Parent = i
			}
		}
		if next.Time > 0 && !slices.ContainsFunc(z.Links[:end], func(l Link) bool { return l.Piece == piece && l.To == c }) {
			z.attach(next)
		}
	}
}

// allowed returns the longest that a link's trajectories may be. A friend of the main
// piece attaches only from one move away.
func (z *Zone) allowed(l Link) int32 {
	if z.SideOf(l.Piece) == z.SideOf(z.Piece) {
		return min(l.Time, 1)
	}
	return min(l.Time, z.Horizon)
}

// through returns the length of a link's shortest trajectory that has c as an inner
// cell, or [game.Far] if none does.
func (z *Zone) through(l Link, c int32) int32 {
	m := z.Movers[l.Piece].Map
	if length := m.From(l.From)[c] + m.From(l.To)[c]; c != l.From && c != l.To && length <= z.allowed(l) {
		return length
	}
	return game.Far
}

// Trajectory returns the first of a link's shortest trajectories.
func (z *Zone) Trajectory(l Link) Trajectory {
	return z.Movers[l.Piece].First(l.From, l.To)[:l.Length+1]
}

// Territory returns where a piece's main trajectories lead, nearest first: the cells
// that it reaches before any opponent can capture it there. Lives holds, for each, the
// nearest opponent's distance.
func (s *System) Territory(at []int32, piece int, toMove game.Side) (cells, lives []int32) {
	life := func(c int32) int32 {
		least := game.Far
		for p, from := range at {
			if s.SideOf(p) != s.SideOf(piece) && from >= 0 {
				least = min(least, s.length(p, c, from))
			}
		}
		return least
	}
	lead := int32(1)
	if toMove == s.SideOf(piece) {
		lead = 0
	}
	safe := func(c, dist int32) bool { return dist <= s.Horizon && dist+lead < life(c) }
	cells = slices.Clone(s.flood.RunWhere(s.Movers[piece].Reach, safe, at[piece]))
	lives = make([]int32, len(cells))
	for i, c := range cells {
		lives[i] = life(c)
	}
	return cells, lives
}

// waiting returns a main trajectory that waits on its last cell until it has some moves.
func waiting(main Trajectory, moves int32) Trajectory {
	for int32(len(main)) <= moves {
		main = append(main, main[len(main)-1])
	}
	return main
}
