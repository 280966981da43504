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

	// Walk proves the whole world. It is nil for a side view, which is one row that is played from left to right.
	Walk *playable.WalkOptions

	Progress func(done, total int) // may be nil
}

// Most is the most levels of a world.
const Most = 1024

// A maker makes one world.
type maker struct {
	Order
	examples []*tilemap.Map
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
	mk := &maker{Order: o, examples: o.Model.Examples()}
	mk.kinds = lockKinds(mk.examples)
	mk.pairs = pairsIn(mk.examples)
	mk.closed = o.Walk != nil && slices.ContainsFunc(mk.examples, hasClosedBorder)
	for _, m := range mk.examples {
		mk.plainest = max(mk.plainest, plainShare(m))
	}
	mk.inland = o.Walk != nil && hasInlandWarps(mk.examples)
	mk.usual = usualAxes(mk.examples)
	mk.setSize()
	if err := mk.check(); err != nil {
		return nil, err
	}
	var spare *tilemap.World // can be played, but has a way round a lock
	for attempt := 1; ; attempt++ {
		random := rng.New(o.Request.Seed, "world", attempt)
		world, err := mk.build(ctx, mk.newPlan(random))
		if err == nil {
			cause := mk.needlessLock(ctx, world)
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
	case mk.Walk == nil && mk.Rows > 1:
		return bad(fmt.Sprintf("ask for %dx1 levels", mk.Columns*mk.Rows), "a platformer's world is one row, played from left to right")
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

// build makes the levels of a plan, and proves their world.
func (mk *maker) build(ctx context.Context, rooms []*room) (*tilemap.World, error) {
	for i, r := range rooms {
		r.level.Name = fmt.Sprintf("%s_%d_%d", mk.Name, r.place.X, r.place.Y)
		r.level.Placed = true
		r.level.At = tilemap.Cell{X: r.place.X * mk.Request.Width, Y: r.place.Y * mk.Request.Height}
		if err := mk.makeLevel(ctx, r); err != nil {
			return nil, fmt.Errorf("%s: %w", r.level.Name, err)
		}
		if mk.Progress != nil {
			mk.Progress(i+1, len(rooms))
		}
	}
	for _, r := range rooms {
		pointWarps(r)
	}
	slices.SortFunc(rooms, func(a, b *room) int { return cmp.Or(a.place.Y-b.place.Y, a.place.X-b.place.X) })
	world := new(tilemap.World)
	for _, r := range rooms {
		if r.flaws != nil {
			warn(&r.level, tilemap.Warning{File: r.level.Name, Cause: strings.Join(r.flaws, ", and "), Mend: warningMend})
		}
		world.Levels = append(world.Levels, r.level)
	}
	if err := mk.prove(ctx, world); err != nil {
		return nil, err
	}
	return world, nil
}

// needlessLock says why the player need not open every lock of a world, or returns "".
func (mk *maker) needlessLock(ctx context.Context, world *tilemap.World) string {
	if mk.Walk == nil || len(mk.kinds) == 0 {
		return ""
	}
	report, err := playable.WalkWorld(ctx, world, playable.WalkOptions{LocksMatter: true, Budget: mk.Walk.Budget})
	switch {
	case err != nil:
		return "it is not known whether every lock must be opened: " + err.Error()
	case !report.Playable:
		return report.Problems[0].Cause
	}
	return ""
}

// prove judges a world as one. A side view's proof is those of its levels, one after another.
func (mk *maker) prove(ctx context.Context, world *tilemap.World) error {
	if mk.Walk == nil {
		return nil
	}
	report, err := playable.WalkWorld(ctx, world, playable.WalkOptions{NoTraps: true, Budget: mk.Walk.Budget})
	if err != nil || report.Playable {
		return err
	}
	return &tilemap.LimitError{
		Cause: "no world was found that can be played as one; in the last, " + report.Problems[0].Cause,
		Mend:  "try another seed or size, or check what the legend says of the exits",
	}
}
