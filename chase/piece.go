package chase

import (
	"fmt"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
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
}

// At returns a piece that walks and starts at x,y.
func At(x, y int) Piece { return Piece{Start: &tilemap.Cell{X: x, Y: y}} }

// Gone stands for the cell of a captured evader.
var Gone = tilemap.Cell{X: -1, Y: -1}

// A State is where the pieces are.
type State struct{ Pursuers, Evaders []tilemap.Cell }

func stateOf(b *game.Board, at game.Position) State {
	return State{cellsOf(b, at[game.Pursuers]), cellsOf(b, at[game.Evaders])}
}

// The limits of the pieces.
const (
	maxPieces = 1024 // on a side
	maxSpeed  = 1024
)

// newGame returns the game of some pieces and their starts, with [game.Hidden] for none.
func (b *Board) newGame(pursuers, evaders []Piece) (g *game.Game, start game.Position, err error) {
	if b == nil || b.size == 0 {
		return nil, start, badInput("make one with NewBoard, NewGraph or ParseGraph", "there is no board")
	}
	var pieces [2][]game.Piece
	for s, side := range [][]Piece{pursuers, evaders} {
		if len(side) < 1 || len(side) > maxPieces {
			return nil, start, badInput(fmt.Sprintf("give from 1 to %d", maxPieces), "there are %d %v", len(side), Side(s))
		}
		for i, p := range side {
			at, who := game.Hidden, fmt.Sprintf("%v %d", game.Side(s), i+1)
			if p.Speed < 0 || p.Speed > maxSpeed {
				return nil, start, badInput(fmt.Sprintf("give from 1 to %d", maxSpeed), "%s has the speed %d", who, p.Speed)
			}
			if p.Fly && b.source == nil {
				return nil, start, badInput("give it a speed instead", "%s flies, but a graph has no obstacles to fly over", who)
			}
			if p.Start != nil {
				if at, err = b.find(*p.Start, who+" starts at"); err != nil {
					return nil, start, err
				}
			}
			start[s] = append(start[s], at)
			pieces[s] = append(pieces[s], game.Piece{Gait: game.Gait{Speed: max(1, p.Speed), Fly: p.Fly}, Value: p.Value})
		}
	}
	g, err = game.New(b.board(), pieces[game.Pursuers], pieces[game.Evaders])
	return g, start, err
}

// withRules returns a game that is played by the given variants of the rules.
func (b *Board) withRules(g *game.Game, exits []tilemap.Cell, exclusive, lazy bool, radius int) (*game.Game, error) {
	if radius < 0 {
		return nil, badInput("give a number of moves from 0", "the capture radius cannot be %d", radius)
	}
	rules := game.Rules{Exclusive: exclusive, Lazy: lazy, Radius: radius}
	for _, exit := range exits {
		c, err := b.find(exit, "an exit is at")
		if err != nil {
			return nil, err
		}
		rules.Exits = append(rules.Exits, c)
	}
	return g.WithRules(rules)
}
