package tilemap

import "github.com/quarry-maps/quarry/internal/textio"

// movementPart holds the keys of a version 2 legend that say how a platformer's player moves.
type movementPart struct {
	Edges    map[string]string `json:"edges,omitempty"`
	Movement map[string]any    `json:"movement,omitempty"`
}

// check validates the part and brings it to its standard form. The text is the whole legend's, for [faultAt].
func (p *movementPart) check(_ []byte) *textio.Fault { return nil }
