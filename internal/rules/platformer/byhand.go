package platformer

import (
	"context"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/hand"
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// ByHand returns a level for a person to play, with the model of movement, the starts and the errands
// that [Judge] gives it. It has no start if the player can begin nowhere. Collectables can be taken
// even if they need not be.
func ByHand(ctx context.Context, m *tilemap.Map, o Options) (*hand.Level, error) {
	c, err := readCourse(ctx, m, o)
	defer courses.Put(c)
	if err != nil {
		return nil, err
	}
	simple := c.simple()
	if !c.Collect {
		for _, mark := range marks.Find(m, tilemap.Collectable) {
			c.targets = append(c.targets, target{cells: mark.Cells})
		}
	}
	l := &hand.Level{Things: c.things(), Collect: c.Collect, Keys: c.countedKeys, Locks: c.countedLocks}
	switch legend := m.Legend(); {
	case legend.Movement() != nil:
		l.World, err = c.world()
	case legend.CanJump():
		l.Tiles = c.tiles(simple)
	default:
		l.Board = c.board()
	}
	if err != nil {
		return nil, err
	}
	if l.World == nil {
		c.addTouches(l)
	}
	c.addStarts(l)
	return l, ctx.Err()
}

func (c *course) things() []hand.Thing {
	var things []hand.Thing
	for id, t := range c.targets {
		thing := hand.Thing{Kind: hand.Collectable, Cells: t.cells}
		if id < c.ends {
			thing = hand.Thing{Kind: hand.End, Name: t.name, Cells: t.cells, Final: t.final}
		}
		things = append(things, thing)
	}
	for _, t := range slices.Concat(c.pickups, c.locks) {
		kind := map[string]string{tilemap.Key: hand.Key, tilemap.Lock: hand.Lock, "grant": hand.Ability}[t.mark.Tag]
		things = append(things, hand.Thing{Kind: kind, Name: t.mark.Value, Cells: t.mark.Cells, Bit: t.bit})
	}
	return things
}

// tiles returns the level for a jump in tiles. Unless it is simple, its goals are touched as its other targets are.
func (c *course) tiles(simple bool) *hand.Tiles {
	t := &hand.Tiles{Width: c.m.Width(), Edges: c.edges, Cells: slices.Clone(c.cells)}
	t.Jump = tilemap.Jump{Height: c.moves.Height, Gap: c.moves.Gap}
	for i := 0; i < len(t.Cells) && !simple; i++ {
		t.Cells[i] &^= physics.Goal
	}
	return t
}

func (c *course) addTouches(l *hand.Level) {
	touches := c.newCellGraph(entry{}).touches
	for _, at := range sortedCells(slices.Collect(maps.Keys(touches))) {
		t := touches[at]
		l.Touches = append(l.Touches, hand.Touch{At: at, Targets: t.targets, Gives: t.gives, Locks: t.locks})
	}
	l.Doors = map[motion.Inventory][]int{}
	for _, lock := range c.locks {
		if l.Doors[lock.bit] == nil {
			c.openLocks(lock.bit, func(i int) { l.Doors[lock.bit] = append(l.Doors[lock.bit], i) })
		}
	}
}

// addStarts adds a start for each entry at which a body can begin.
func (c *course) addStarts(l *hand.Level) {
	for _, from := range c.entries() {
		start := hand.Start{At: from.at, Entrance: from.exit}
		var problem *tilemap.Problem
		if l.World != nil {
			start.Body, problem = (&moving{course: c, w: l.World}).startBody(from)
		}
		if problem == nil {
			l.Starts = append(l.Starts, start)
		}
	}
}
