package chase

import (
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/live"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Side is the pursuers or the evaders.
type Side int

// The sides.
const (
	Pursuers Side = iota
	Evaders
)

// String returns "pursuers" or "evaders".
func (s Side) String() string {
	if s == Pursuers {
		return "pursuers"
	}
	return "evaders"
}

func (s Side) inner() game.Side {
	if s == Pursuers {
		return game.Pursuers
	}
	return game.Evaders
}

// A Piece is a pursuer or an evader. The zero Piece walks, and has no start.
type Piece struct {
	Start *tilemap.Cell
	Speed int  // the most steps in a move; 0 means 1
	Fly   bool // its steps may cross obstacles, though it lands on an open cell
	Value int  // pursuers go for the evader with the greatest first

	// These matter in a [Match], and not to [Solve].
	Sight  int // how far it sees; 0 means [Rules.Sight]; see also [Blind]
	Cone   int // the width of its view, in degrees; 0 means all round
	Facing int // in degrees clockwise from the right, so 90 is down; it turns the way that it moves
}

// At returns a piece that walks and starts at x,y.
func At(x, y int) Piece { return Piece{Start: &tilemap.Cell{X: x, Y: y}} }

// Gone stands for the cell of an evader that has been captured or has escaped.
var Gone = tilemap.Cell{X: -1, Y: -1}

// A State is where the pieces are.
type State struct{ Pursuers, Evaders []tilemap.Cell }

func stateOf(b *game.Board, at game.Position) State {
	return State{cellsOf(b, at[game.Pursuers]), cellsOf(b, at[game.Evaders])}
}

func innerPieces(pursuers, evaders []Piece) (sides [2][]live.Piece) {
	for s, side := range [][]Piece{pursuers, evaders} {
		for _, p := range side {
			sides[s] = append(sides[s], live.Piece(p))
		}
	}
	return sides
}

// newGame returns the game of some pieces and their starts, with [game.Hidden] for none.
func (b *Board) newGame(pursuers, evaders []Piece) (*game.Game, game.Position, error) {
	ground, err := b.ground()
	if err != nil {
		return nil, game.Position{}, err
	}
	return ground.NewGame(innerPieces(pursuers, evaders))
}

// withRules returns a game that is played by the given variants of the rules.
func (b *Board) withRules(g *game.Game, exits []tilemap.Cell, exclusive, lazy bool, radius int) (*game.Game, error) {
	rules, err := live.Ground{Board: b.board(), Map: b.source}.Rules(exits, exclusive, lazy, radius)
	if err != nil {
		return nil, err
	}
	return g.WithRules(rules)
}
