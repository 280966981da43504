// Package hand lets a person play a side-view level, by the very physics that its proof uses.
//
// Package platformer makes a [Level]. That is plain data, so it can go as JSON to the workshop's page,
// where a [Player] runs as WebAssembly. Positions are those of the middle of the feet, in cells.
package hand

import (
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/internal/rules/runner"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Level is all that a player needs. It has one of World, Tiles and Board, by its model of movement.
type Level struct {
	World *motion.World
	Tiles *Tiles
	Board *runner.Board

	Starts  []Start
	Things  []Thing // the ends, the collectables, and then the rest; a target's number is its place here
	Collect bool    // an end counts only once every collectable is taken

	Keys, Locks motion.Inventory // the bits of those that are counted

	// These are for the models without a World, which holds its own.
	Touches []Touch
	Doors   map[motion.Inventory][]int // the cells that each bit opens
}

// Tiles is a level for the body whose jump is given in tiles. A cell with the flag Goal is the first end.
type Tiles struct {
	Width, Edges int
	Cells        []physics.Flags
	Jump         tilemap.Jump
}

// A Start is a place where the player may begin.
type Start struct {
	At       tilemap.Cell
	Body     motion.Body // in a World
	Entrance int         // the end by which the player comes in, or -1
}

// The kinds of thing.
const (
	End         = "end"
	Collectable = "collectable"
	Key         = "key"
	Ability     = "ability"
	Lock        = "lock"
)

// A Thing is something to reach, take or open.
type Thing struct {
	Kind  string
	Name  string // of an end, in words; of any other, what follows the colon of its tag
	Cells []tilemap.Cell
	Bit   motion.Inventory // that a key or an ability gives, or that opens a lock
	Final bool             // touching it ends the run
}

// A Touch is what the player gets by being in a cell.
type Touch struct {
	At      tilemap.Cell
	Targets []int32
	Gives   motion.Inventory
	Locks   []motion.Inventory // the counted ones that it can open from there
}
