package platformer

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// notes returns what a verdict guesses or leaves out, besides things that move.
func (c *course) notes(r *Report) []string {
	notes := []string{c.noteOnDigging(), c.noteOnWalkersTags()}
	if len(r.Problems) == 0 && len(r.Path) > 0 {
		notes = append(notes, c.noteOnGuessedStart(r.Path[0]), c.noteOnSealedItems(r.Path[0]), c.noteOnTallPlayer(r.Path))
		notes = append(notes, c.noteOnPiercedFloor(r.Path))
	}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

func (c *course) noteOnDigging() string {
	legend := c.m.Legend()
	diggable := slices.ContainsFunc(c.m.Names(), func(name string) bool { return hasWord(marks.TileTags(legend, name), "diggable") })
	switch {
	case !diggable:
		return ""
	case legend.Movement() == nil && !legend.CanJump():
		return "a hole is taken to stay open while the player is in its row or the row above"
	}
	return `this player does not dig; one digs if the legend has "jump": {"height": 0} and no "movement"`
}

func (c *course) noteOnWalkersTags() string {
	if c.m.Legend().Version() < 2 {
		return ""
	}
	var found []string
	for _, tag := range []string{"teleport", "oneway", "enter", "leave"} {
		if marks.Find(c.m, tag) != nil {
			found = append(found, tag)
		}
	}
	if found == nil {
		return ""
	}
	return "the rule platformer does not follow the tags " + words.Some(found, len(found), ", ")
}

func (c *course) noteOnPiercedFloor(path []tilemap.Cell) string {
	for _, at := range physics.Pierced(c.m) {
		if slices.Contains(path, at) {
			return fmt.Sprintf("the ladder at %v is taken to lead through the floor that it covers", at)
		}
	}
	return ""
}

// noteOnGuessedStart warns if the player was put under the open sky, and a room near the same edge
// has no way to the goal.
func (c *course) noteOnGuessedStart(start tilemap.Cell) string {
	if len(c.starts) > 0 || c.ends == 0 || c.targets[0].exit || c.roofed(start) {
		return ""
	}
	_, end := c.startLines()
	for _, place := range c.entrances(end) {
		if r := c.roomAround(place, physics.Solid); !r.hasGoal && r.size >= tinyPocket {
			return fmt.Sprintf("the level has no start, so %v is a guess; a player who starts at %v is walled in", start, place)
		}
	}
	return ""
}

// noteOnSealedItems names the collectables that walls cut off from the start, if they were not asked for.
func (c *course) noteOnSealedItems(start tilemap.Cell) string {
	items := marks.Find(c.m, tilemap.Collectable)
	if c.Collect || items == nil || c.unrolling != nil {
		return ""
	}
	width := c.m.Width()
	walls := make([]bool, width*(c.m.Height()+1)) // with a row of sky
	for i, f := range c.cells {
		at := tilemap.Cell{X: i % width, Y: i / width}
		walls[i+width] = f&physics.Solid != 0 && c.isBlock(at)
	}
	c.openLocks(^c.nextBit, func(i int) { walls[i+width] = false })
	near := make([]bool, len(walls)) // the cells that the flood enters or lies against
	for queue := []tilemap.Cell{{X: start.X, Y: max(start.Y, -1)}}; len(queue) > 0; queue = queue[1:] {
		for _, step := range [5][2]int{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			at := tilemap.Cell{X: queue[0].X + step[0], Y: queue[0].Y + step[1]}
			i := (at.Y+1)*width + at.X
			if at.X < 0 || at.X >= width || at.Y < -1 || i >= len(near) || near[i] {
				continue
			}
			near[i] = true
			if !walls[i] {
				queue = append(queue, at)
			}
		}
	}
	var sealed []tilemap.Cell
	for _, item := range items {
		if !slices.ContainsFunc(item.Cells, func(at tilemap.Cell) bool { return near[(at.Y+1)*width+at.X] }) {
			sealed = append(sealed, item.Cells[0])
		}
	}
	if sealed == nil {
		return ""
	}
	return fmt.Sprintf("walls cut off %s, at %s; --collect asks for every one",
		words.Count(len(sealed), "collectable"), words.Some(sealed, 4, " "))
}

// noteOnTallPlayer warns if the start is an object that is taller than the lowest passage on the path,
// since a body whose jump is given in tiles fits in one cell.
func (c *course) noteOnTallPlayer(path []tilemap.Cell) string {
	if c.m.Legend().Movement() != nil {
		return ""
	}
	tall := c.startHeight()
	for _, at := range path {
		room := 0
		for dy := 1 - tall; dy < tall && room < tall; dy++ {
			room++
			if c.is(tilemap.Cell{X: at.X, Y: at.Y + dy}, physics.Solid) {
				room = 0
			}
		}
		if room < tall {
			return fmt.Sprintf("the start is %s tall and does not fit at %v, but this proof is for a body of one tile; "+
				`give the legend a "movement" with the player's "body"`, words.Count(tall, "tile"), at)
		}
	}
	return ""
}

// startHeight returns the rows that the tallest start object covers.
func (c *course) startHeight() (rows int) {
	for _, o := range inventory.Of(c.m).Objects {
		if len(o.Cells) > 0 && (o.Role == tilemap.Start || slices.Contains(o.Tags, tilemap.Start)) {
			rows = max(rows, o.Cells[len(o.Cells)-1].Y-o.Cells[0].Y+1)
		}
	}
	return rows
}
