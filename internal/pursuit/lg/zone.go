package lg

import (
	"maps"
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
}

// NewSystem returns the system of a game. A horizon of 0 is none.
func NewSystem(g *game.Game, horizon int) *System {
	s, atlas := &System{Game: g, Horizon: game.Far - 1}, game.Atlas{}
	if horizon > 0 {
		s.Horizon = int32(min(horizon, int(s.Horizon)))
	}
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

// A timing is a cell's TIME, and the link that gave it, or -1 for the main trajectory.
type timing struct {
	time int32
	link int
}

// NewZone returns the zone of a piece's main trajectory in a position, with up to some
// negations. The trajectory may wait on a cell.
func NewZone(s *System, at []int32, piece int, main Trajectory, toMove game.Side, negations int) *Zone {
	z := &Zone{System: s, Piece: piece, Main: main}
	timed := make([]map[int32]timing, len(at)) // for each piece that might attach
	for p := range timed {
		timed[p] = map[int32]timing{}
		for k, c := range main[1:] {
			if timed[p][c] = (timing{int32(k + 2), -1}); toMove == s.SideOf(piece) {
				timed[p][c] = timing{int32(k + 1), -1}
			}
		}
	}
	attached := map[[2]int32]bool{}
	for negation, first := 1, 0; negation <= negations && (negation == 1 || first < len(z.Links)); negation++ {
		if negation > 1 {
			timed = z.nextTimes(first, len(at))
		}
		first = len(z.Links)
		for p, from := range at {
			for _, y := range slices.Sorted(maps.Keys(timed[p])) {
				if p == piece || from == game.Captured || attached[[2]int32{int32(p), y}] {
					continue
				}
				l := Link{Piece: p, From: from, To: y, Length: s.Movers[p].Map.From(from)[y], Time: timed[p][y].time, Negation: negation, Parent: timed[p][y].link}
				if l.Length <= z.allowed(l) {
					z.Links, attached[[2]int32{int32(p), y}] = append(z.Links, l), true
				}
			}
		}
	}
	return z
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

// nextTimes returns NEXTTIME for the inner cells of the links from first on. A piece
// does not attach to its own trajectories.
func (z *Zone) nextTimes(first, pieces int) []map[int32]timing {
	timed := make([]map[int32]timing, pieces)
	for p := range timed {
		timed[p] = map[int32]timing{}
	}
	for i := first; i < len(z.Links); i++ {
		for c := range int32(len(z.Cells)) {
			time := z.Links[i].Time - z.through(z.Links[i], c) + 1
			for p := 0; p < pieces && time > 0; p++ {
				if p != z.Links[i].Piece && time > timed[p][c].time {
					timed[p][c] = timing{time, i}
				}
			}
		}
	}
	return timed
}

// Bundle returns a link's shortest trajectories.
func (z *Zone) Bundle(l Link) Bundle { return z.Movers[l.Piece].Shortest(l.From, l.To, z.Horizon) }

// Territory returns where a piece's main trajectories lead, nearest first: the cells
// that it reaches before any opponent can capture it there. Lives holds, for each, the
// nearest opponent's distance.
func (s *System) Territory(at []int32, piece int, toMove game.Side) (cells, lives []int32) {
	threat := slices.Repeat([]int32{game.Far}, len(s.Cells))
	for p, from := range at {
		if s.SideOf(p) != s.SideOf(piece) && from != game.Captured {
			for c, d := range s.Movers[p].Map.From(from) {
				threat[c] = min(threat[c], d)
			}
		}
	}
	lead := int32(1)
	if toMove == s.SideOf(piece) {
		lead = 0
	}
	safe := func(c, dist int32) bool { return dist <= s.Horizon && dist+lead < threat[c] }
	cells = game.NewFlood(len(s.Cells)).RunWhere(s.Movers[piece].Reach, safe, at[piece])
	for _, c := range cells {
		lives = append(lives, threat[c])
	}
	return cells, lives
}
