package chase

import (
	"context"
	"iter"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/live"
	"github.com/quarry-maps/quarry/internal/pursuit/player"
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

	// Hiding lists the hiding places. A piece in one is seen only from one step away or less.
	Hiding []tilemap.Cell

	// Sees, if set, is the game's own visibility. It takes the place of obstacles, cones and hiding places.
	Sees Visibility

	// Exits are the ways out. An evader that ends a move on one uncaught has escaped.
	Exits []tilemap.Cell

	// Exclusive forbids friends to share or swap cells, and any piece to pass through another.
	Exclusive bool

	// Lazy lets only one pursuer move in a turn.
	Lazy bool

	// CaptureRadius lets a pursuer capture an evader that is within so many of its own moves.
	CaptureRadius int

	// Costs gives slow ground: the steps, from 1 to 100, that it takes to cross a cell. A piece that
	// ends its move on a cell of cost C then waits there for (C-1)/Speed turns. Pieces that fly pay nothing.
	Costs map[tilemap.Cell]int

	// NoHistory makes the match keep only the present. A history grows by about a byte for each piece in each turn.
	NoHistory bool
}

// A Visibility reports whether a piece of a side, in one cell, sees another cell. It is asked about each open
// cell within the piece's sight, after every move and edit. It must not call the match.
type Visibility func(s Side, piece int, from, to tilemap.Cell) bool

func (v Visibility) inner() func(game.Side, int, tilemap.Cell, tilemap.Cell) bool {
	if v == nil {
		return nil
	}
	return func(s game.Side, piece int, from, to tilemap.Cell) bool { return v(Side(s), piece, from, to) }
}

// Blind is the sight of a piece that sees only its own cell.
const Blind = -1

// A Match is a chase in play, from [NewMatch] or [ParseReplay]. It is for one goroutine at a time.
type Match struct {
	live  *live.Match
	board *Board

	// tables is the board whose tables the players use. Slow ground changes the moves, so
	// a match that has some does not share tables with other users of its board.
	tables *Board
	costs  game.Costs // for which those tables hold

	lent View    // for [Match.Advance]
	seen []int32 // for [Match.AppendSeen]
}

func (m *Match) check() error {
	if m == nil || m.live == nil {
		return valid.Unmade("match", "NewMatch or ParseReplay")
	}
	return nil
}

// NewMatch begins a match.
func NewMatch(b *Board, r Rules) (*Match, error) {
	ground, err := b.ground()
	if err != nil {
		return nil, err
	}
	inner, err := live.New(ground, live.Setup{
		Pieces:        innerPieces(r.Pursuers, r.Evaders),
		Sight:         r.Sight,
		Occlusion:     r.Occlusion,
		Seed:          r.Seed,
		Hiding:        r.Hiding,
		Sees:          r.Sees.inner(),
		Exits:         r.Exits,
		Exclusive:     r.Exclusive,
		Lazy:          r.Lazy,
		CaptureRadius: r.CaptureRadius,
		Costs:         r.Costs,
		NoHistory:     r.NoHistory,
	})
	if err != nil {
		return nil, err
	}
	return wrap(inner, b), nil
}

// wrap returns the public face of a match. It uses the given board if that is the match's.
func wrap(inner *live.Match, b *Board) *Match {
	m := &Match{live: inner, board: b, tables: b}
	m.followBoard()
	return m
}

// followBoard makes the boards fit the match, which may have been edited.
func (m *Match) followBoard() {
	ground, costs := m.live.Ground(), m.live.Now().Costs
	if m.board == nil || m.board.board() != ground.Board {
		m.board = boardOn(ground)
		m.tables = m.board
		m.costs = nil
	}
	if !slices.Equal(costs, m.costs) {
		m.tables = boardOn(ground)
		m.costs = costs
	}
}

// Board returns the board as it now stands. Opening or closing a cell gives the match a new one.
func (m *Match) Board() *Board { return m.board }

// ToMove returns the side whose turn it is.
func (m *Match) ToMove() Side { return Side(m.live.Now().ToMove) }

// Turns returns how many moves the pursuers have made.
func (m *Match) Turns() int { return m.live.Now().Turn }

// Captured returns how many evaders have been captured.
func (m *Match) Captured() int { return m.evadersAt(game.Captured) }

// Escaped returns how many evaders have left by an exit.
func (m *Match) Escaped() int { return m.evadersAt(game.Escaped) }

func (m *Match) evadersAt(end int32) (count int) {
	for _, c := range m.live.Now().At[game.Evaders] {
		if c == end {
			count++
		}
	}
	return count
}

// Over reports whether every evader has been captured or has escaped.
func (m *Match) Over() bool { return m.live.Now().Left == 0 }

// State returns where every piece is, seen or not.
func (m *Match) State() State { return stateOf(m.live.Now().Board, m.live.Now().At) }

// States returns the start of the history, and then the state after each side's move. Each
// includes the edits that were made before the next move.
func (m *Match) States() []State {
	var states []State
	for past := range m.live.Past(false) {
		states = append(states, stateOf(past.Now().Board, past.Shown()))
	}
	return states
}

// View returns what a side now knows.
func (m *Match) View(s Side) *View {
	v := &View{view: m.live.Now().View(s.inner()), memory: &player.Memory{}}
	v.memory.CopyFrom(m.live.Memory(s.inner()))
	m.attach(v)
	return v
}

// attach tells a view which match it is of.
func (m *Match) attach(v *View) {
	v.board = m.board
	v.tables = m.tables
	v.edited = m.live.Edited()
	v.moment = m.live.Moment()
	v.match = nil
	if v.Side() == m.ToMove() {
		v.match = m.live
	}
}

// Views returns what a side knew at each of [Match.States]. A player that is shown one has no memory.
func (m *Match) Views(s Side) iter.Seq2[int, *View] {
	return func(yield func(int, *View) bool) {
		then := Match{board: m.board, tables: m.tables, costs: m.costs}
		i := 0
		for then.live = range m.live.Past(true) {
			then.followBoard()
			v := then.View(s)
			v.match = nil
			if !yield(i, v) {
				return
			}
			i++
		}
	}
}

// Play makes the move of the side whose turn it is: a cell for each of its pieces, in order. That of an
// evader that has left the board is ignored. An illegal move changes nothing.
func (m *Match) Play(move []tilemap.Cell) error {
	if err := m.check(); err != nil {
		return err
	}
	return m.live.Play(move)
}

// checkStep returns why a player cannot be asked for a move.
func (m *Match) checkStep(p Player) error {
	if err := m.check(); err != nil {
		return err
	}
	if err := m.live.CheckNotOver(); err != nil {
		return err
	}
	if p == nil {
		return valid.Unmade("player for the "+m.ToMove().String(), "NewPlayer")
	}
	return nil
}

// Step asks a player for the move of the side whose turn it is, and plays it.
func (m *Match) Step(ctx context.Context, p Player) error {
	if err := m.checkStep(p); err != nil {
		return err
	}
	return m.ask(ctx, p, m.View(m.ToMove()))
}

// Advance is [Match.Step] for a game's inner loop. With a player from [NewPlayer], it allocates
// nothing once that player is warm. The view is only lent: the player must not keep it, nor change the match.
func (m *Match) Advance(ctx context.Context, p Player) error {
	if err := m.checkStep(p); err != nil {
		return err
	}
	v, side := &m.lent, m.live.Now().ToMove
	if v.view == nil {
		v.view = &game.View{}
		v.room = []tilemap.Cell{}
	}
	m.live.Now().Lend(v.view, side)
	v.memory = m.live.Memory(side)
	m.attach(v)
	return m.ask(ctx, p, v)
}

func (m *Match) ask(ctx context.Context, p Player, v *View) error {
	move, err := p(ctx, v)
	if err != nil {
		return err
	}
	return m.live.Play(move)
}

// Run plays on until the match is over, or both sides have had the given turns.
func (m *Match) Run(ctx context.Context, pursuers, evaders Player, turns int) error {
	if err := m.check(); err != nil {
		return err
	}
	players := [2]Player{pursuers, evaders}
	for !m.Over() && (m.Turns() < turns || m.ToMove() == Evaders) {
		if err := m.Step(ctx, players[m.ToMove()]); err != nil {
			return err
		}
	}
	return nil
}
