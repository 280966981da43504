package chase

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/live"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Edit is a change to a match between moves; see [Match.Edit]. Pieces are numbered from 0 within their side.
//
// It can be sent as JSON, such as {"edit":"close","cells":[[3,4]]}. The manual lists the forms.
type Edit struct{ edit live.Edit }

// Edit changes the match, on either side's turn. Both sides keep what they know. The edits are made in
// order. If one fails, it changes nothing, and those after it are not made.
func (m *Match) Edit(edits ...Edit) error {
	if err := m.check(); err != nil {
		return err
	}
	defer m.followBoard()
	for _, e := range edits {
		if err := m.live.Edit(e.edit); err != nil {
			return err
		}
	}
	return nil
}

// SetVisibility replaces [Rules.Sees], and has both sides look again. So it is also the way to tell
// the match that the light has changed.
func (m *Match) SetVisibility(sees Visibility) { m.live.SetSees(sees.inner()) }

// OpenCells makes cells open, as when a door opens. On a graph they are vertices that have been closed.
func OpenCells(cells ...tilemap.Cell) Edit {
	return Edit{live.Edit{Kind: live.Open, Cells: slices.Clone(cells)}}
}

// CloseCells makes cells obstacles. No piece may be on one. A cell that is an exit, a hiding place or
// slow ground is so again when it is opened.
func CloseCells(cells ...tilemap.Cell) Edit {
	return Edit{live.Edit{Kind: live.Close, Cells: slices.Clone(cells)}}
}

// SetCost gives cells a cost; see [Rules.Costs]. Ordinary ground costs 1.
func SetCost(cost int, cells ...tilemap.Cell) Edit {
	return Edit{live.Edit{Kind: live.Cost, Cost: cost, Cells: slices.Clone(cells)}}
}

// SetHiding makes cells hiding places, or ordinary cells again.
func SetHiding(on bool, cells ...tilemap.Cell) Edit {
	return Edit{live.Edit{Kind: live.Hiding, Off: !on, Cells: slices.Clone(cells)}}
}

// SetExit makes cells exits, or ordinary cells again.
func SetExit(on bool, cells ...tilemap.Cell) Edit {
	return Edit{live.Edit{Kind: live.Exit, Off: !on, Cells: slices.Clone(cells)}}
}

// AddPiece gives a side one more piece, which comes after its others. The piece must have a start.
func AddPiece(s Side, p Piece) Edit {
	return Edit{live.Edit{Kind: live.Add, Side: s.String(), As: live.Piece(p)}}
}

// RemovePiece takes a piece out of the match. The numbers of the side's later pieces go down by one.
func RemovePiece(s Side, piece int) Edit {
	return Edit{live.Edit{Kind: live.Remove, Side: s.String(), Piece: piece}}
}

// MovePiece puts a piece on any open cell, and brings back an evader that has left the board. If the other
// side does not see the piece there, it goes on searching where it last knew it to be.
func MovePiece(s Side, piece int, to tilemap.Cell) Edit {
	return Edit{live.Edit{Kind: live.Move, Side: s.String(), Piece: piece, At: &to}}
}

// TurnPiece sets a piece's [Piece.Facing].
func TurnPiece(s Side, piece, facing int) Edit {
	return Edit{live.Edit{Kind: live.Turn, Side: s.String(), Piece: piece, Facing: facing}}
}

// ChangePiece gives a piece the speed, flight, value, sight and cone of another. [Match.Status] has its present ones.
func ChangePiece(s Side, piece int, as Piece) Edit {
	return Edit{live.Edit{Kind: live.Change, Side: s.String(), Piece: piece, As: live.Piece(as)}}
}

// Noise makes a sound, which a side hears if it has a piece within some steps. The nearest pursuer that
// hears it, and neither guards an exit nor chases an evader in sight, goes to look. A noise may mislead.
func Noise(hearers Side, at tilemap.Cell, steps int) Edit {
	return Edit{live.Edit{Kind: live.Noise, Side: hearers.String(), At: &at, Distance: steps}}
}

// Tip tells the other side that a piece of side s is within a distance of a cell, as sight is measured. It must be true.
func Tip(s Side, piece int, near tilemap.Cell, distance int) Edit {
	return Edit{live.Edit{Kind: live.Tip, Side: s.String(), Piece: piece, At: &near, Distance: distance}}
}

// Reveal shows a side some cells for this moment, as a camera would. The side learns who is there and who is not.
func Reveal(to Side, cells ...tilemap.Cell) Edit {
	return Edit{live.Edit{Kind: live.Reveal, Side: to.String(), Cells: slices.Clone(cells)}}
}

// MarshalJSON returns the edit as a JSON object.
func (e Edit) MarshalJSON() ([]byte, error) { return json.Marshal(e.edit) }

// UnmarshalJSON reads an edit. It refuses a key that no edit has.
func (e *Edit) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	*e = Edit{}
	return decoder.Decode(&e.edit)
}
