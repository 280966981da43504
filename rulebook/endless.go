package rulebook

import (
	"cmp"
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/generate"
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

// Cross finds the buttons that take the player through a chunk of a strip. See [playable.Cross].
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
	chunks, err := w.Area(ctx, left, top, width, height)
	if err != nil {
		return nil, err
	}
	crossing, err := playable.Cross(ctx, chunks, goal, from)
	if err != nil {
		return nil, fmt.Errorf("chunk %d,%d: %w", x, y, err)
	}
	return crossing, nil
}
