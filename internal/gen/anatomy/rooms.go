package anatomy

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// Walls say what lies between rooms of one size. A door is any other tile in a wall.
type Walls struct {
	Thickness int // on each side of a room; 0 if the examples have no such walls
	tile      tilemap.Tile
	period    tilemap.Cell
}

// findWalls takes the commonest tile round the rooms for the wall, and each ring that is mostly of it.
func (p *Plane) findWalls(context.Context) {
	if min(p.Period.X, p.Period.Y) <= 2 {
		return
	}
	w := Walls{period: p.Period}
	for ring := 0; 4*ring < min(w.period.X, w.period.Y); ring++ {
		counts := make([]int, len(p.Names))
		cells := 0
		for _, s := range p.Samples {
			for _, room := range w.rooms(s.Canvas, s.Bounds()) {
				for x, y := range room.Grow(-ring).Rim() {
					counts[min(int(s.At(x, y)), len(counts)-1)]++
					cells++
				}
			}
		}
		if ring == 0 {
			w.tile = tilemap.Tile(slices.Index(counts, slices.Max(counts)))
		}
		if 3*counts[w.tile] <= 2*cells {
			break
		}
		w.Thickness++
	}
	p.Walls = w
}

// rooms returns the whole rooms in a rectangle that begins at a room's corner. One that has the same tile in its
// corner as in its middle, and all down its diagonal, is empty space.
func (w Walls) rooms(c *canvas.Canvas, r canvas.Rect) (rooms []canvas.Rect) {
	for y := r.Y0; y+w.period.Y <= r.Y1; y += w.period.Y {
		for x := r.X0; x+w.period.X <= r.X1; x += w.period.X {
			for i := range min(w.period.X, w.period.Y) {
				if c.At(x+i, y+i) != c.At(x, y) {
					rooms = append(rooms, canvas.Rect{X0: x, Y0: y, X1: x + w.period.X, Y1: y + w.period.Y})
					break
				}
			}
		}
	}
	return rooms
}

// Survey returns into how many groups doors join the rooms near a rectangle, and how many of their doors face no other.
func (w Walls) Survey(c *canvas.Canvas, near canvas.Rect) (groups, loose int) {
	const around = 6 // rooms
	corner := tilemap.Cell{X: (near.X0/w.period.X - around) * w.period.X, Y: (near.Y0/w.period.Y - around) * w.period.Y}
	within := near.With(corner).With(tilemap.Cell{X: near.X1 + around*w.period.X, Y: near.Y1 + around*w.period.Y}).Clip(c.Bounds())
	rooms := w.rooms(c, within)
	joined := newUnion(len(rooms))
	for i, room := range rooms {
		for _, way := range canvas.Edges(tilemap.Square4)[0] {
			if !w.hasDoor(c, room, way) {
				continue
			}
			next := room.Shift(tilemap.Cell{X: way.X * w.period.X, Y: way.Y * w.period.Y})
			if j := slices.Index(rooms, next); j >= 0 && w.hasDoor(c, next, tilemap.Cell{X: -way.X, Y: -way.Y}) {
				joined.join(i, j)
			} else {
				loose++
			}
		}
	}
	for i := range rooms {
		if joined.find(i) == i {
			groups++
		}
	}
	return groups, loose
}

// hasDoor reports whether the innermost ring of a room's wall has a door on one side.
func (w Walls) hasDoor(c *canvas.Canvas, room canvas.Rect, way tilemap.Cell) bool {
	inside := room.Grow(-w.Thickness)
	for x, y := range inside.Shift(way).Rim() {
		if !inside.Has(x, y) && c.At(x, y) != w.tile {
			return true
		}
	}
	return false
}
