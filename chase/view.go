package chase

import (
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A View is all that one side knows at one moment. Two matches that differ only in
// what the side has not seen give the same view. It does not change. Only a [Match] makes one.
type View struct {
	board *Board
	view  *game.View
}

func (v *View) check() error {
	if v == nil || v.view == nil {
		return valid.Unmade("view", "Match.View")
	}
	return nil
}

// Board returns the board.
func (v *View) Board() *Board { return v.board }

// Side returns whose view it is.
func (v *View) Side() Side { return Side(v.view.Side) }

// Turns returns how many moves the pursuers have made.
func (v *View) Turns() int { return v.view.Turn }

// Own returns the cells of the side's pieces, with [Gone] for a captured one.
func (v *View) Own() []tilemap.Cell { return cellsOf(v.view.Board, v.view.Own()) }

// Moves returns where the side's piece i can go: first its own cell, then the rest.
// It returns nil for a captured piece.
func (v *View) Moves(i int) []tilemap.Cell {
	if own := v.view.Own(); i >= 0 && i < len(own) && own[i] != game.Captured {
		return cellsOf(v.view.Board, v.view.Pieces[v.view.Side][i].Reach.From(own[i]))
	}
	return nil
}

// Opponents returns, for each opponent, the cells where it may be: one if it is
// seen, and none if it is captured.
func (v *View) Opponents() [][]tilemap.Cell {
	cells := make([][]tilemap.Cell, len(v.view.Maybe))
	for i, maybe := range v.view.Maybe {
		cells[i] = cellsOf(v.view.Board, maybe)
	}
	return cells
}

// Pieces returns the speed, flight and value of each piece of a side, without its start.
func (v *View) Pieces(s Side) []Piece {
	side := v.view.Pieces[s.inner()]
	pieces := make([]Piece, len(side))
	for i, p := range side {
		pieces[i] = Piece{Speed: p.Speed, Fly: p.Fly, Value: p.Value}
	}
	return pieces
}
