package chase

import (
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/live"
	"github.com/quarry-maps/quarry/internal/pursuit/player"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A View is all that one side knows at one moment. Two matches that differ only in
// what the side has not seen give the same view. It does not change. Only a [Match] makes one.
type View struct {
	board *Board
	view  *game.View

	// These are for the players of [NewPlayer], whose memory the match keeps.
	tables *Board
	edited bool
	memory *player.Memory
	match  *live.Match // nil unless it was the side's turn
	moment live.Moment
	room   []tilemap.Cell // for the move, if the view is lent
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

// Own returns the cells of the side's pieces, with [Gone] for one that has left the board.
func (v *View) Own() []tilemap.Cell { return cellsOf(v.view.Board, v.view.Own()) }

// Moves returns where the side's piece i can go, other pieces aside: first its own cell, then the rest.
// It returns nil for a piece that has left the board.
func (v *View) Moves(i int) []tilemap.Cell {
	own := v.view.Own()
	if i < 0 || i >= len(own) || own[i] < 0 {
		return nil
	}
	return cellsOf(v.view.Board, v.view.Moves(i))
}

// Opponents returns, for each opponent, the cells where it may be: one if it is
// seen, and none if it has left the board.
func (v *View) Opponents() [][]tilemap.Cell {
	cells := make([][]tilemap.Cell, len(v.view.Beliefs))
	for i := range cells {
		cells[i] = cellsOf(v.view.Board, v.view.Beliefs[i].AppendTo(nil))
	}
	return cells
}

// Pieces returns the pieces of a side, without their starts. An opponent that is not seen has the facing 0.
func (v *View) Pieces(s Side) []Piece {
	side := v.view.Pieces[s.inner()]
	pieces := make([]Piece, len(side))
	for i, p := range side {
		pieces[i] = Piece(live.PieceOf(p, v.view.Stances[s.inner()][i]))
	}
	return pieces
}

// Exits returns the exits that are open.
func (v *View) Exits() []tilemap.Cell { return cellsOf(v.view.Board, v.view.Exits) }

// Noises returns where the side has heard a noise since it last moved.
func (v *View) Noises() []tilemap.Cell {
	cells := make([]tilemap.Cell, len(v.view.Noises))
	for i, noise := range v.view.Noises {
		cells[i] = v.view.Cells[noise.At]
	}
	return cells
}
