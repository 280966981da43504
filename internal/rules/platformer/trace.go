package platformer

import (
	"cmp"
	"fmt"

	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// trace extends a path along a route, by playing each link in the physics. The path follows the
// body's middle, and each of its steps crosses one edge. It is an error if a link does not replay.
func (c *course) trace(path []tilemap.Cell, route []physics.Link) ([]tilemap.Cell, error) {
	for _, link := range route {
		from := tilemap.Cell{X: int(link.X), Y: c.level.Ledges[link.From].Y}
		path = walkTo(path, from)
		replayed := c.level.Replay(link, func(at tilemap.Cell) { path = walkTo(path, at) })
		if !replayed {
			return path, replayError(from)
		}
	}
	for i, at := range path { // A route may brush the goal before its last link.
		if c.is(at, physics.Goal) {
			return path[:i+1], nil
		}
	}
	return path, nil
}

func replayError(at tilemap.Cell) error {
	return &tilemap.LimitError{
		Cause: fmt.Sprintf("the proof does not replay: its move from %v ends in the wrong place", at),
		Mend:  "this is a fault in Quarry; please report it, with the map and the legend",
	}
}

// walkTo extends a path to a cell. It goes sideways first, as the body does.
func walkTo(path []tilemap.Cell, to tilemap.Cell) []tilemap.Cell {
	at := path[len(path)-1]
	for at != to {
		if at.X != to.X {
			at.X += cmp.Compare(to.X, at.X)
		} else {
			at.Y += cmp.Compare(to.Y, at.Y)
		}
		n := len(path)
		if n > 1 && path[n-2] == at && path[n-1].Y == at.Y {
			path = path[:n-1] // A step sideways and back again is left out.
		} else {
			path = append(path, at)
		}
	}
	return path
}
