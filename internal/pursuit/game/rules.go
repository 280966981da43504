package game

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// Rules are the variants of the chase. The zero value is the classic game.
type Rules struct {
	// Exits are in rising order. An evader that ends a move on one uncaught has escaped.
	// Staying is a move, but starting there is not. Pursuers may stand on an exit.
	Exits []int32

	// Exclusive forbids friends to share a cell or to swap cells, and any piece to pass
	// through another. See [Game.CheckMove].
	Exclusive bool

	// Lazy lets at most one pursuer move in a turn.
	Lazy bool

	// Radius lets a pursuer capture an evader that is at most so many of the pursuer's own
	// moves away. It is tested at the start and after either side's move.
	Radius int
}

// Classic reports whether no variant is in force.
func (r *Rules) Classic() bool { return len(r.Exits) == 0 && !r.Exclusive && !r.Lazy && r.Radius == 0 }

// IsExit reports whether a cell is an exit.
func (r *Rules) IsExit(c int32) bool {
	_, found := slices.BinarySearch(r.Exits, c)
	return found
}

// WithRules returns a copy of the game that is played by the given rules, whose exits may be in any order.
func (g *Game) WithRules(r Rules) (*Game, error) {
	changed := *g
	changed.Rules = r
	changed.Exits = slices.Compact(slices.Sorted(slices.Values(r.Exits)))
	pursuers := slices.Clone(g.Pieces[Pursuers])
	changed.Pieces[Pursuers] = pursuers

	catches := map[*Reach]*Reach{}
	for i, p := range pursuers {
		if r.Radius > 0 && catches[p.Reach] == nil {
			catch, err := repeated(p.Reach, r.Radius)
			if err != nil {
				return nil, err
			}
			catches[p.Reach] = catch
		}
		pursuers[i].Catch = catches[p.Reach]
	}
	return &changed, nil
}

// maxCatches bounds the cells in the capture radii of all the cells of a board together.
const maxCatches = 1 << 24

// repeated returns the reach of several moves in a row.
func repeated(r *Reach, moves int) (*Reach, error) {
	if moves == 1 {
		return r, nil
	}
	far := &Reach{}
	flood := NewFlood(r.Size())
	var near []int32
	for c := range int32(r.Size()) {
		near = append(near[:0], flood.Run(r, int32(min(moves, r.Size())), c)...)
		far.add(near)
		if far.Moves() > maxCatches {
			return nil, &tilemap.LimitError{
				Cause: fmt.Sprintf("a capture radius of %d covers more than %d pairs of cells on this board", moves, maxCatches),
				Mend:  "use a smaller radius or board",
			}
		}
	}
	return far, nil
}

// Catches reports whether a pursuer in one cell captures an evader in the other.
func (p *Piece) Catches(at, evader int32) bool {
	return at == evader || p.Catch != nil && p.Catch.Allows(at, evader)
}

// Caught reports whether any of the pursuers captures an evader in the given cell.
func (g *Game) Caught(pursuers []int32, evader int32) bool {
	for i, c := range pursuers {
		if c >= 0 && g.Pieces[Pursuers][i].Catches(c, evader) {
			return true
		}
	}
	return false
}

// Resolve marks the evaders that are [Captured] after a side's move and then, if that
// move was theirs, those that have [Escaped]. It returns how many are left on the board.
// For the start of a game, give [Pursuers] as the side.
func (g *Game) Resolve(moved Side, pursuers, evaders []int32) (left int) {
	for i, e := range evaders {
		switch {
		case Gone(e):
		case g.Caught(pursuers, e):
			evaders[i] = Captured
		case moved == Evaders && g.IsExit(e):
			evaders[i] = Escaped
		default:
			left++
		}
	}
	return left
}
