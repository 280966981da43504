package game

import (
	"fmt"
	"slices"
)

// A Side is the pursuers or the evaders.
type Side int

// The sides. The pursuers move first.
const (
	Pursuers Side = iota
	Evaders
)

// Other returns the opposing side.
func (s Side) Other() Side { return 1 - s }

func (s Side) String() string { return [...]string{"pursuer", "evader"}[s] }

// What stands for a piece that has no known cell.
const (
	Captured int32 = -1
	Hidden   int32 = -2
	Escaped  int32 = -3
)

// Gone reports whether a piece has left the board, captured or escaped.
func Gone(c int32) bool { return c == Captured || c == Escaped }

// A Gait is how a piece moves.
type Gait struct {
	Speed int  // steps in a move, from 1
	Fly   bool // the steps may be over obstacles, but the last is to an open cell
}

// Walker is the usual gait.
var Walker = Gait{Speed: 1}

// A Piece is a pursuer or an evader.
type Piece struct {
	Gait
	Value int
	Reach *Reach // shared by the pieces with the same gait

	// Catch holds the cells within a pursuer's capture radius. It is nil if the radius is 0.
	Catch *Reach
}

// Unlimited is the sight that has no end.
const Unlimited = -1

// A Game is a board, its pieces, the rules and what the pieces can see: all that both sides know.
// It does not change.
type Game struct {
	*Board
	Rules
	Pieces    [2][]Piece
	Sight     int
	Occlusion bool
	Costs     Costs

	reaches map[Gait]*Reach // of these pieces, and of a few that the game had before
}

// With returns the game of just some pursuers and one evader, in full view and by the same rules.
func (g *Game) With(pursuers []int, evader int) *Game {
	duel := &Game{Board: g.Board, Rules: g.Rules, Sight: Unlimited, Costs: g.Costs}
	for _, i := range pursuers {
		duel.Pieces[Pursuers] = append(duel.Pieces[Pursuers], g.Pieces[Pursuers][i])
	}
	duel.Pieces[Evaders] = g.Pieces[Evaders][evader : evader+1]
	return duel
}

// Alike reports whether all the pieces of a side move in the same way.
func (g *Game) Alike(s Side) bool {
	return !slices.ContainsFunc(g.Pieces[s], func(p Piece) bool { return p.Gait != g.Pieces[s][0].Gait })
}

// Gaits returns a text that is the same for games whose pieces move in the same ways, by the same rules.
func (g *Game) Gaits() string {
	var text []byte
	for _, pieces := range g.Pieces {
		for _, p := range pieces {
			text = fmt.Append(text, p.Gait)
		}
		text = append(text, '/')
	}
	return string(fmt.Append(text, g.Rules))
}
