package chase

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// Rules set up a match.
type Rules struct {
	_ [0]func() // so that fields of any type can be added

	Pursuers, Evaders []Piece

	// Sight is how far a piece sees, in grid distance, or in steps on a graph. What
	// one piece sees, its side knows. 0 means no limit; see also [Blind].
	Sight int

	// Occlusion makes obstacles block sight.
	Occlusion bool

	// Seed places the pieces that have no start: at random, on cells of their own, in
	// the part of the board that the first placed piece is in, or else in the largest.
	Seed uint64
}

// Blind is the sight of a piece that sees only its own cell.
const Blind = -1

// A Match is a chase in play, from [NewMatch] or [ParseReplay]. It is for one goroutine at a time.
type Match struct {
	board *Board
	match *game.Match
	start game.Position
	moves [][]int32
}

func (m *Match) check() error {
	if m == nil || m.match == nil {
		return valid.Unmade("match", "NewMatch or ParseReplay")
	}
	return nil
}

// NewMatch begins a match.
func NewMatch(b *Board, r Rules) (*Match, error) {
	g, start, err := b.newGame(r.Pursuers, r.Evaders)
	if err != nil {
		return nil, err
	}
	if r.Sight < Blind {
		return nil, badInput("give a distance, or 0 for no limit", "the sight cannot be %d", r.Sight)
	}
	if g.Occlusion = r.Occlusion; r.Sight != 0 {
		g.Sight = max(0, r.Sight)
	}
	if err := place(g, start, rng.New(r.Seed, "starts", 0)); err != nil {
		return nil, err
	}
	return &Match{board: b, match: game.NewMatch(g, start), start: start}, nil
}

func place(g *game.Game, start game.Position, r *rng.Stream) error {
	all := slices.Concat(start[:]...)
	taken := slices.DeleteFunc(slices.Clone(all), func(c int32) bool { return c == game.Hidden })
	if len(taken) == len(all) {
		return nil
	}
	parts := game.Components(g.Walk)
	free := slices.MaxFunc(parts, func(a, b []int32) int { return len(a) - len(b) })
	if len(taken) > 0 {
		free = parts[slices.IndexFunc(parts, func(part []int32) bool { return slices.Contains(part, taken[0]) })]
	}
	if free = slices.DeleteFunc(free, func(c int32) bool { return slices.Contains(taken, c) }); len(free) < len(all)-len(taken) {
		return badInput("use fewer pieces, or give their starts", "%d pieces have no start, and there is room for only %d", len(all)-len(taken), len(free))
	}
	for _, cells := range start {
		for i := range cells {
			if cells[i] == game.Hidden {
				j := r.Intn(len(free))
				cells[i], free[j], free = free[j], free[len(free)-1], free[:len(free)-1]
			}
		}
	}
	return nil
}

// Board returns the board.
func (m *Match) Board() *Board { return m.board }

// ToMove returns the side whose turn it is.
func (m *Match) ToMove() Side { return Side(m.match.ToMove) }

// Turns returns how many moves the pursuers have made.
func (m *Match) Turns() int { return m.match.Turn }

// Captured returns how many evaders have been captured.
func (m *Match) Captured() int { return len(m.match.At[game.Evaders]) - m.match.Left }

// Over reports whether every evader has been captured.
func (m *Match) Over() bool { return m.match.Left == 0 }

// State returns where every piece is, seen or not.
func (m *Match) State() State { return stateOf(m.match.Board, m.match.At) }

// States returns the start, and then the state after each side's move.
func (m *Match) States() []State {
	at := m.start.Clone()
	states := []State{stateOf(m.match.Board, at)}
	game.Capture(at[game.Pursuers], at[game.Evaders])
	for i, move := range m.moves {
		copy(at[i%2], move)
		game.Capture(at[game.Pursuers], at[game.Evaders])
		states = append(states, stateOf(m.match.Board, at))
	}
	return states
}

// View returns what a side now knows.
func (m *Match) View(s Side) *View {
	return &View{m.board, m.match.View(s.inner())}
}

// Views returns what a side knew at each of [Match.States].
func (m *Match) Views(s Side) iter.Seq2[int, *View] {
	return func(yield func(int, *View) bool) {
		again := game.NewMatch(m.match.Game, m.start)
		for i := 0; yield(i, &View{m.board, again.View(s.inner())}) && i < len(m.moves); i++ {
			again.Play(m.moves[i])
		}
	}
}

// Play makes the move of the side whose turn it is: a cell for each of its pieces,
// in order. That of a captured evader is ignored. An illegal move changes nothing.
func (m *Match) Play(move []tilemap.Cell) error {
	if err := m.check(); err != nil {
		return err
	}
	s := m.match.ToMove
	to := slices.Clone(m.match.At[s])
	if m.Over() {
		return badInput("begin another", "the match is over")
	}
	if len(move) != len(to) {
		return badInput("give a cell for each, even one that stays", "the move has %d cells, and there are %d %v", len(move), len(to), m.ToMove())
	}
	for i, from := range to {
		if from == game.Captured {
			continue
		}
		if to[i] = m.match.Board.At(move[i]); to[i] < 0 {
			_, err := m.board.find(move[i], fmt.Sprintf("%v %d moves to", s, i+1))
			return err
		}
		if !m.match.Pieces[s][i].Reach.Allows(from, to[i]) {
			return badInput("choose a cell within its reach", "%v %d cannot go from %s to %s in one move", s, i+1, m.board.name(m.match.Cells[from]), m.board.name(move[i]))
		}
	}
	m.match.Play(to)
	m.moves = append(m.moves, to)
	return nil
}

// Step asks a player for the move of the side whose turn it is, and plays it.
func (m *Match) Step(ctx context.Context, p Player) error {
	if err := m.check(); err != nil {
		return err
	}
	if m.Over() {
		return m.Play(nil)
	}
	if p == nil {
		return valid.Unmade("player for the "+m.ToMove().String(), "NewPlayer")
	}
	move, err := p(ctx, m.View(m.ToMove()))
	if err != nil {
		return err
	}
	return m.Play(move)
}

// Run plays on until every evader is captured, or both sides have had the given turns.
func (m *Match) Run(ctx context.Context, pursuers, evaders Player, turns int) error {
	if err := m.check(); err != nil {
		return err
	}
	for !m.Over() && (m.Turns() < turns || m.ToMove() == Evaders) {
		if err := m.Step(ctx, []Player{pursuers, evaders}[m.ToMove()]); err != nil {
			return err
		}
	}
	return nil
}
