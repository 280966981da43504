package playable

import (
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// trace extends a path along a route, by playing each link in the physics. The
// path follows the body's middle, and each of its steps crosses one edge.
func (c *course) trace(path []tilemap.Cell, route []physics.Link) []tilemap.Cell {
	for _, link := range route {
		from := c.level.Ledges[link.From]
		path = walkTo(path, tilemap.Cell{X: int(link.X), Y: from.Y})
		last := physics.Stand(int(link.X), from.Y)
		c.level.Play(link, func(b physics.Body) bool {
			if link.To == physics.Finish {
				if goal, entered := c.level.GoalBetween(last, b); entered {
					path = walkTo(path, goal)
					return false
				}
			}
			x, y := b.Cell()
			path, last = walkTo(path, tilemap.Cell{X: x, Y: y}), b
			return true
		})
	}
	for i, at := range path { // a route may brush the goal before its last link
		if c.level.At(at.X, at.Y)&physics.Goal != 0 {
			return path[:i+1]
		}
	}
	return path
}

// walkTo extends a path to a cell, sideways first, as the body moves.
func walkTo(path []tilemap.Cell, to tilemap.Cell) []tilemap.Cell {
	at := path[len(path)-1]
	for at != to {
		if at.X != to.X {
			at.X += max(-1, min(1, to.X-at.X))
		} else {
			at.Y += max(-1, min(1, to.Y-at.Y))
		}
		if n := len(path); n > 1 && path[n-2] == at && path[n-1].Y == at.Y {
			path = path[:n-1] // a step there and back says nothing
		} else {
			path = append(path, at)
		}
	}
	return path
}
