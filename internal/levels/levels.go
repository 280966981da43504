// Package levels makes a finite world: a grid of levels whose exits match.
//
// A plan says which levels are linked, and where the keys and the locks are. The levels are then generated one by one,
// each with its exits where its finished neighbours have theirs. Its rules see it as the player will: entered from the
// level before, and with the key that lies elsewhere. At the end the warps are pointed at each other, and the whole is proven.
package levels

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Order says what world to make.
type Order struct {
	Model         *generate.Model
	Request       generate.Request // of each level, with its rules and wishes
	Columns, Rows int
	Name          string // the levels are NAME_COLUMN_ROW

	// Walk proves the whole world. It is nil for a side view, which the rule platformer proves.
	Walk *playable.WalkOptions

	Progress func(done, total int) // may be nil
}

// Most is the most levels of a world.
const Most = 1024

// A maker makes one world.
type maker struct {
	Order
	examples []*tilemap.Map
	sideView bool
	kinds    []string      // of lock
	pairs    map[pair]bool // that the examples have
	inland   bool          // the levels are linked by warps that are not on their borders
	usual    [2]bool       // see usualAxes
	closed   bool          // some example has a closed border
	plainest int           // the greatest [plainShare] of an example
	drawn    int           // how many maps have been asked for; each has its own index
}

// Make returns a world, or a [*tilemap.LimitError] if a few plans all fail. What was tried for and given up
// is among the warnings of the levels' origins.
func Make(ctx context.Context, o Order) (*tilemap.World, error) {
	const plans = 4
	mk := &maker{Order: o, examples: o.Model.Examples(), sideView: o.Walk == nil}
	mk.kinds = lockKinds(mk.examples)
	mk.pairs = pairsIn(mk.examples)
	if err := cmp.Or(mk.leaveOutExitObjects(ctx), mk.leaveOutOutside(ctx)); err != nil {
		return nil, err
	}
	mk.closed = slices.ContainsFunc(mk.examples, hasClosedBorder) && (!mk.sideView || marks.IsPlayedByExits(mk.examples...))
	for _, m := range mk.examples {
		mk.plainest = max(mk.plainest, plainShare(m))
	}
	mk.inland = !mk.sideView && hasInlandWarps(mk.examples)
	mk.setSize()
	if err := mk.check(); err != nil {
		return nil, err
	}
	var spare *tilemap.World // can be played, but has a way round a lock
	for attempt := 1; ; attempt++ {
		random := rng.New(o.Request.Seed, "world", attempt)
		rooms := mk.newPlan(random)
		world, err := mk.build(ctx, rooms, random)
		if err == nil {
			cause := mk.needlessLock(ctx, world, rooms)
			if cause == "" {
				return world, nil
			}
			warn(&world.Levels[0], tilemap.Warning{Cause: cause, Mend: warningMend})
		}
		spare = cmp.Or(spare, world)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case attempt == plans && spare != nil:
			return spare, nil
		case attempt == plans || err != nil && !errors.As(err, new(*tilemap.LimitError)):
			return nil, err
		}
	}
}

const warningMend = "try another seed or a larger size, or mend it in the editor"

// warn adds a warning to the origin of a level's map.
func warn(l *tilemap.Level, w tilemap.Warning) {
	spec := l.Map.Spec()
	spec.Origin.Warnings = append(slices.Clip(spec.Origin.Warnings), w)
	l.Map, _ = tilemap.New(spec) // it was a map before
}

// setSize gives the levels the first example's size by default, with an even number of staggered lines.
func (mk *maker) setSize() {
	r, first := &mk.Request, mk.examples[0]
	width, height := first.Width(), first.Height()
	if tilemap.WrapX.Check(first.Grid(), width, 2) != nil {
		width++
	}
	if tilemap.WrapY.Check(first.Grid(), 2, height) != nil {
		height++
	}
	r.Width = cmp.Or(r.Width, width)
	r.Height = cmp.Or(r.Height, height)
}

func (mk *maker) check() error {
	r, grid := mk.Request, mk.Model.Grid()
	bad := func(mend, cause string, args ...any) error {
		return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: mend}
	}
	switch {
	case mk.Columns < 1 || mk.Rows < 1 || mk.Columns > Most || mk.Rows > Most || mk.Columns*mk.Rows > Most || mk.Columns*mk.Rows < 2:
		return bad(fmt.Sprintf("ask for from 2 to %d in all", Most), "a world cannot have %dx%d levels", mk.Columns, mk.Rows)
	case r.Pins != nil || r.Mask != nil || r.Wrap != "" || r.Grow != nil || len(r.Exits) > 0:
		return bad("leave those out", "the levels of a world take no pins, mask, wrap or exits")
	case mk.sideView && mk.Rows > 1 && !mk.canDrop():
		const cause = "the examples are left by exit objects, and none of those is at the bottom, so no level could lead to one below it"
		return bad(fmt.Sprintf("ask for %dx1 levels", mk.Columns*mk.Rows), cause)
	case grid != grid.Layout():
		return bad("use examples on a square or hex grid", "the levels of %s do not meet side to side", grid)
	case mk.Columns > 1 && tilemap.WrapX.Check(grid, r.Width, 2) != nil:
		return bad(fmt.Sprintf("use an even width, such as %d", r.Width+1), "levels of %d columns would break the stagger of %s", r.Width, grid)
	case mk.Rows > 1 && tilemap.WrapY.Check(grid, 2, r.Height) != nil:
		return bad(fmt.Sprintf("use an even height, such as %d", r.Height+1), "levels of %d rows would break the stagger of %s", r.Height, grid)
	case strings.ContainsAny(mk.Name, `/\:,#@`):
		return bad("leave out slashes, colons, commas, # and @", "levels cannot be named after %q", mk.Name)
	}
	return nil
}
