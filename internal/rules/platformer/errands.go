package platformer

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/internal/rules/prover"
	"github.com/quarry-maps/quarry/internal/rules/route"
	"github.com/quarry-maps/quarry/tilemap"
)

// A target is a goal, an exit or a collectable that the player must touch.
type target struct {
	name  string // as in `the exit "north" at 4,0`
	cells []tilemap.Cell
	final bool   // touching it ends the run
	exit  bool   // the player may also come in by it
	edge  string // the side of the map in which it is an opening, if it is one
}

// A token is a key, a lock or an ability, and its bit in the player's inventory.
type token struct {
	mark marks.Mark
	bit  motion.Inventory
}

// errands are all that the player has to do in a level, in any model of movement.
type errands struct {
	targets []target // the ends, and then the collectables
	ends    int

	pickups, locks            []token
	countedKeys, countedLocks motion.Inventory
	granted                   motion.Inventory // the abilities that a pickup gives
	nextBit                   motion.Inventory
}

var abilityBits = map[string]motion.Inventory{
	"jump": motion.CanJump, "air_jump": motion.CanAirJump, "wall_jump": motion.CanWallJump,
	"dash": motion.CanDash, "climb": motion.CanClimb, "swim": motion.CanSwim,
}

// simple reports whether the player need only get to the goal.
func (e *errands) simple() bool { return len(e.targets) == 1 && e.targets[0].final && e.locks == nil }

// findErrands reads the level's exits, goals, collectables, keys and locks.
func (c *course) findErrands(exits []target) error {
	c.errands = errands{targets: exits, nextBit: motion.FirstKey}
	c.addGoals()
	c.ends = len(c.targets)
	if c.Collect {
		for _, mark := range marks.Find(c.m, tilemap.Collectable) {
			c.targets = append(c.targets, target{name: "the " + mark.String(), cells: mark.Cells})
		}
	}
	if len(c.targets) > route.MaxItems {
		return &tilemap.LimitError{
			Cause: fmt.Sprintf("the level has %d exits and collectables, and the limit is %d", len(c.targets), route.MaxItems),
			Mend:  "check it in parts, or without --collect",
		}
	}
	if c.m.Legend().Version() < 2 && len(c.m.Objects()) == 0 {
		return nil
	}
	if err := c.addGrants(); err != nil {
		return err
	}
	return c.addKeysAndLocks()
}

// addGoals adds the goal. Any goal tile will do, unless the level has exits: then each must be reached.
func (c *course) addGoals() {
	switch {
	case len(c.targets) > 0 && c.stage != nil:
	case len(c.targets) > 0:
		for _, mark := range joined(marks.Find(c.m, tilemap.Goal), true) {
			c.targets = append(c.targets, target{name: "the " + mark.String(), cells: mark.Cells, final: c.Collect})
		}
	case len(c.goals) > 0:
		c.targets = []target{{name: fmt.Sprintf("the goal at %v", c.goals[0]), cells: c.goals, final: true}}
	case c.endsWithLastItem:
	default:
		open := slices.DeleteFunc(physics.EdgeCells(c.m, c.Goal), func(at tilemap.Cell) bool { return c.isBlock(at) })
		c.targets = []target{{name: fmt.Sprintf("the %s edge", c.Goal), cells: open, final: true, edge: c.Goal}}
	}
}

// isBlock reports whether a cell is deadly, or solid all over.
func (c *course) isBlock(at tilemap.Cell) bool {
	return c.is(at, closed) && (c.shaped == nil || !c.m.Contains(at) || !c.shaped[c.m.Tiles()[at.Y*c.m.Width()+at.X]])
}

// shapedTiles tells for each tile whether a movement sees only part of it. Without one it returns nil.
func shapedTiles(m *tilemap.Map) []bool {
	if m.Legend().Movement() == nil {
		return nil
	}
	shaped := make([]bool, len(m.Names()))
	for t, name := range m.Names() {
		tags := marks.TileTags(m.Legend(), name)
		shaped[t] = marks.Values(tags, "shape") != nil || marks.Values(tags, "slope") != nil
	}
	return shaped
}

// findExits returns the exits that are tagged, and the openings in the edges that the legend calls exits.
func (c *course) findExits() []target {
	var exits []target
	if c.stage != nil && c.stage.finishing || c.stage == nil && c.m.Legend().Version() < 2 && len(c.m.Objects()) == 0 {
		return nil
	}
	for _, mark := range joined(marks.Find(c.m, tilemap.Exit), true) {
		mark.Value = ""
		exits = append(exits, target{name: "the " + mark.String(), cells: mark.Cells, exit: true})
	}
	if c.stage != nil {
		return append(exits, c.stage.levels...)
	}
	var openings []marks.Mark
	sideOf := map[tilemap.Cell]string{}
	for _, side := range []string{Left, Right, Top, Bottom} {
		for _, at := range physics.EdgeCells(c.m, side) {
			if c.m.Legend().Edge(side) == "exit" && !wrapsAt(c.m, side) && !c.isBlock(at) && sideOf[at] == "" {
				sideOf[at] = side
				openings = append(openings, marks.Mark{Cells: []tilemap.Cell{at}})
			}
		}
	}
	for _, opening := range joined(openings, true) { // One opening may go round a corner.
		first := opening.Cells[0]
		name := fmt.Sprintf("the opening in the %s edge at %v", sideOf[first], first)
		exits = append(exits, target{name: name, cells: opening.Cells, exit: true, edge: sideOf[first]})
	}
	return exits
}

// joined merges the marks of tiles with the same value that lie above each other, or also side by side.
func joined(found []marks.Mark, sideways bool) []marks.Mark {
	type key struct {
		at    tilemap.Cell
		value string
	}
	waiting := map[key]bool{}
	for _, mark := range found {
		if mark.Object == nil {
			waiting[key{mark.Cells[0], mark.Value}] = true
		}
	}
	var groups []marks.Mark
	for _, mark := range found {
		if mark.Object != nil {
			groups = append(groups, mark)
			continue
		}
		queue := []tilemap.Cell{mark.Cells[0]}
		mark.Cells = nil
		for ; len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			if !waiting[key{at, mark.Value}] {
				continue
			}
			waiting[key{at, mark.Value}] = false
			mark.Cells = append(mark.Cells, at)
			for _, near := range tilemap.Square4.Neighbors(at) {
				if sideways || near.X == at.X {
					queue = append(queue, near)
				}
			}
		}
		if mark.Cells != nil {
			groups = append(groups, mark)
		}
	}
	return groups
}

func (c *course) addGrants() error {
	if c.m.Legend().Movement() == nil {
		return nil
	}
	for _, mark := range marks.Find(c.m, "grant") {
		bit, known := abilityBits[strings.ToLower(mark.Value)]
		if !known {
			return c.inputError(fmt.Sprintf("there is no ability %q to grant", mark.Value),
				"use grant:jump, grant:air_jump, grant:wall_jump, grant:dash, grant:climb or grant:swim")
		}
		c.granted |= bit
		c.pickups = append(c.pickups, token{mark, bit})
	}
	return nil
}

func (c *course) inputError(cause, mend string) error {
	return &tilemap.InputError{File: c.m.Origin().File, Cause: cause, Mend: mend}
}

// addKeysAndLocks gives a bit to each name of a lock, and to each counted key and lock. Lock tiles
// above each other are one door. A key that opens nothing is left out.
func (c *course) addKeysAndLocks() error {
	named := map[string]motion.Inventory{}
	newBit := func() motion.Inventory {
		bit := c.nextBit
		c.nextBit = min(bit<<1, prover.FirstToken<<1)
		return bit
	}
	for _, mark := range joined(marks.Find(c.m, tilemap.Lock), false) {
		bit := named[mark.Value]
		if mark.Value == "" {
			bit = newBit()
			c.countedLocks |= bit
		} else if bit == 0 {
			bit = newBit()
			named[mark.Value] = bit
		}
		c.locks = append(c.locks, token{mark, bit})
	}
	for _, mark := range marks.Find(c.m, tilemap.Key) {
		bit := named[mark.Value]
		if mark.Value == "" && c.countedLocks != 0 {
			bit = newBit()
			c.countedKeys |= bit
		}
		if bit != 0 {
			c.pickups = append(c.pickups, token{mark, bit})
		}
	}
	if c.nextBit > prover.FirstToken {
		most := bits.TrailingZeros64(uint64(prover.FirstToken / motion.FirstKey))
		return &tilemap.LimitError{
			Cause: fmt.Sprintf("the level has more than %d keys and locks", most),
			Mend:  "give them names, as in key:red and lock:red, since each name counts once",
		}
	}
	return nil
}

// reachedFrom returns the cells in which something is touched: its open cells or, if it has none,
// all of them, from beside.
func (c *course) reachedFrom(cells []tilemap.Cell) (_ []tilemap.Cell, beside bool) {
	open := slices.DeleteFunc(slices.Clone(cells), c.isBlock)
	if len(open) == 0 {
		return cells, true
	}
	return open, false
}
