package playable

import (
	"cmp"
	"context"
	"math"

	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Footing is the state of a platformer's body that stands on flat ground, with no button down.
type Footing struct {
	X     float64 `json:"x"`               // the middle of the feet, in pixels from the left of a chunk
	Y     float64 `json:"y"`               // and from its top
	Speed float64 `json:"speed,omitempty"` // to the right, in pixels a second; mostly 0
}

// A Crossing is a run through one chunk of an endless strip.
type Crossing struct {
	_ [0]func() // so that fields of any type can be added

	Start  Footing
	Inputs []Input
	End    Footing // in the next chunk, and counted from its corner
}

// Cross finds the buttons that take a body through a chunk of a strip, towards an edge. The map holds
// three chunks of one length, with that one in the middle, and its legend must have a movement.
//
// The run begins at a footing or, if that is nil, at the chunk's first. Pass each run's end to the next
// chunk, and all the buttons together are one run.
func Cross(ctx context.Context, chunks *tilemap.Map, goal Edge, from *Footing) (*Crossing, error) {
	if err := cmp.Or(valid.Maps(chunks), goal.check()); err != nil {
		return nil, err
	}
	if err := (PlatformerOptions{}).check(chunks); err != nil {
		return nil, err
	}
	length := chunks.Width()
	if goal == Top || goal == Bottom {
		length = chunks.Height()
	}
	switch {
	case chunks.Legend().Movement() == nil:
		return nil, &tilemap.InputError{
			Cause: "buttons need the game's own movement, and the legend has none",
			Mend:  `give it a "movement"`,
		}
	case length%3 != 0:
		return nil, &tilemap.InputError{
			Cause: "the map is not three chunks long",
			Mend:  "give a chunk with the one before it and the one after",
		}
	case from != nil && math.IsNaN(from.X+from.Y+from.Speed):
		return nil, &tilemap.InputError{Cause: "the footing is not a number", Mend: "give the end of the run through the chunk before"}
	}
	found, err := platformer.Cross(ctx, chunks, string(goal), (*platformer.Footing)(from))
	if err != nil {
		return nil, err
	}
	c := &Crossing{Start: Footing(found.Start), End: Footing(found.End)}
	for _, in := range found.Inputs {
		c.Inputs = append(c.Inputs, Input{in.Frames, in.Buttons.String()})
	}
	return c, nil
}
