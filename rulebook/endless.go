package rulebook

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// OrderWorld returns the request r with the book's rules added, as quarry generate --chunk does.
//
// Under walk the whole world is joined. Under platformer it is a strip towards the rule's goal, and each
// chunk can be crossed and has no traps. A number of jumps or a slack is tried for in each chunk, and
// not promised. The other rules and options speak of a whole map, and give an error.
func (b *Book) OrderWorld(r generate.WorldRequest) (generate.WorldRequest, error) {
	if what := b.finiteOnly(); what != "" {
		return r, &tilemap.InputError{
			Cause: what + " needs a map that has an end, and an endless world has none",
			Mend:  "leave it out",
		}
	}
	r.Joined = r.Joined || b.Walk != nil
	if b.Platformer == nil {
		return r, nil
	}
	goal := cmp.Or(b.Platformer.Goal, playable.Right)
	r.Strip = string(goal)
	r.Crossing = platformerPolicy{playable.PlatformerOptions{Goal: goal}}.strict()
	if b.Platformer.Jumps != nil || b.Platformer.Slack != nil {
		r.Wishes = append([]tilemap.Rule{platformerPolicy{*b.Platformer}.strict()}, r.Wishes...)
	}
	return r, nil
}

// finiteOnly names a part of the book that an endless world cannot keep to, or returns "".
func (b *Book) finiteOnly() string {
	switch {
	case b.Chase != nil:
		return "the rule chase"
	case b.Own != nil:
		return "a judge"
	case b.Walk != nil && b.Walk.Steps != nil:
		return "the length of a walk"
	case b.Walk != nil && b.Walk.LocksMatter:
		return "asking that locks matter"
	case b.Platformer != nil && b.Platformer.Collect:
		return "collecting everything"
	}
	return ""
}

// Cross finds the buttons that take the player through a chunk of a strip, whose legend must have a movement.
//
// The run begins at a footing or, if that is nil, at the chunk's first. Pass each run's end to the next
// chunk, and all the buttons together are one run.
func Cross(ctx context.Context, w *generate.World, x, y int32, from *playable.Footing) (*playable.Crossing, error) {
	if err := w.CheckChunk(x, y); err != nil {
		return nil, err
	}
	goal := playable.Edge(w.Strip())
	width, height := w.Size()
	left, top := int64(x)*int64(width), int64(y)*int64(height)
	switch goal {
	case playable.Left, playable.Right:
		left -= int64(width)
		width *= 3
	case playable.Top, playable.Bottom:
		top -= int64(height)
		height *= 3
	default:
		return nil, &tilemap.InputError{Cause: "the world is not a strip, so it has no run", Mend: "make it with the rule platformer"}
	}
	if from != nil && math.IsNaN(from.X+from.Y+from.Speed) {
		return nil, &tilemap.InputError{Cause: "the footing is not a number", Mend: "give the end of the run through the chunk before"}
	}
	chunks, err := w.Area(ctx, left, top, width, height)
	if err != nil {
		return nil, err
	}
	if chunks.Legend().Movement() == nil {
		return nil, &tilemap.InputError{Cause: "buttons need the game's own movement, and the legend has none", Mend: `give it a "movement"`}
	}
	found, err := platformer.Cross(ctx, chunks, string(goal), (*platformer.Footing)(from))
	if err != nil {
		return nil, fmt.Errorf("chunk %d,%d: %w", x, y, err)
	}
	crossing := &playable.Crossing{Start: playable.Footing(found.Start), End: playable.Footing(found.End)}
	for _, in := range found.Inputs {
		crossing.Inputs = append(crossing.Inputs, playable.Input{Frames: in.Frames, Buttons: in.Buttons.String()})
	}
	return crossing, nil
}
