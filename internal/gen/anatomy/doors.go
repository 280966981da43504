package anatomy

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
)

// withJambs returns the box of a thin object that fills an opening, as a door does, with the walls at both its ends.
func (p *Plane) withJambs(s *graft.Sheet, box canvas.Rect) canvas.Rect {
	closed := func(x, y int) bool { return s.At(x, y) != canvas.Outside && !p.Open[s.At(x, y)] }
	switch {
	case closed(box.X0, box.Y0):
	case box.Height() == 1 && closed(box.X0-1, box.Y0) && closed(box.X1, box.Y0):
		box.X0--
		box.X1++
	case box.Width() == 1 && closed(box.X0, box.Y0-1) && closed(box.X0, box.Y1):
		box.Y0--
		box.Y1++
	}
	return box
}

// findDoors keeps as doors those of a sample's objects in an opening that part two rooms.
func (p *Plane) findDoors(s *graft.Sheet, objects []Object) {
	var doors []*Object
	var boxes []canvas.Rect
	for i := range objects {
		if objects[i].Door {
			doors = append(doors, &objects[i])
			boxes = append(boxes, objects[i].box)
		}
	}
	for i, parts := range p.PartRooms(s.Canvas, boxes) {
		doors[i].Door = parts
	}
}

// PartRooms reports, for each of some rectangles, whether it lies between two rooms when all of them are shut.
func (p *Plane) PartRooms(c *canvas.Canvas, doors []canvas.Rect) (parts []bool) {
	const leastRoom = 4 // cells
	if len(doors) == 0 {
		return nil
	}
	shut := *c
	shut.Cells = slices.Clone(c.Cells)
	for _, door := range doors {
		shut.Fill(door.Clip(c.Bounds()), canvas.Blank)
	}
	var regions canvas.Regions
	regions.Find(&shut, p.Model.Grid, c.Bounds(), p.Open)
	for _, door := range doors {
		var rooms []int
		for x, y := range door.Grow(1).Rim() {
			if room := regions.At(x, y); room >= 0 && regions.List[room].Size >= leastRoom && !slices.Contains(rooms, room) {
				rooms = append(rooms, room)
			}
		}
		parts = append(parts, len(rooms) >= 2)
	}
	return parts
}
