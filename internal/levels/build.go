package levels

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file makes the levels of one plan, and proves them as a world.

// build returns the world of a plan. Levels that each pass may fail together, as when a pit of one leads into a well of the
// one below. A level near the fault is then made again, between the doors that it has.
func (mk *maker) build(ctx context.Context, rooms []*room, random *rng.Stream) (*tilemap.World, error) {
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
	for left := 2 * len(rooms); ; left-- {
		world := assemble(rooms)
		report, err := mk.prove(ctx, world)
		if err != nil {
			return nil, err
		}
		if report.Playable {
			return world, nil
		}
		blamed := suspects(rooms, report)
		if left == 0 || len(blamed) == 0 || !mk.sideView {
			return nil, &tilemap.LimitError{
				Cause: "no world was found that can be played as one; in the last, " + report.Problems[0].Cause,
				Mend:  "try another seed or size, or check what the legend says of the exits",
			}
		}
		if err := mk.try(ctx, blamed[random.Intn(len(blamed))], demands[0]); err != nil && !failed(err) {
			return nil, err
		}
	}
}

// assemble points the warps, and returns the levels row by row.
func assemble(rooms []*room) *tilemap.World {
	for _, r := range rooms {
		pointWarps(r)
	}
	byPlace := func(a, b *room) int { return cmp.Or(a.place.Y-b.place.Y, a.place.X-b.place.X) }
	world := new(tilemap.World)
	for _, r := range slices.SortedFunc(slices.Values(rooms), byPlace) {
		level := r.level
		if r.flaws != nil {
			warn(&level, tilemap.Warning{File: level.Name, Cause: strings.Join(r.flaws, ", and "), Mend: warningMend})
		}
		world.Levels = append(world.Levels, level)
	}
	return world
}

func (mk *maker) prove(ctx context.Context, world *tilemap.World) (*playable.WorldReport, error) {
	if mk.sideView {
		return playable.PlatformerWorld(ctx, world, playable.PlatformerOptions{NoTraps: true})
	}
	return playable.WalkWorld(ctx, world, playable.WalkOptions{NoTraps: true, Budget: mk.Walk.Budget})
}

// suspects returns the first two rooms that a report's problems name. Unless those are traps, it adds their parents.
func suspects(rooms []*room, report *playable.WorldReport) (found []*room) {
	named := map[string]bool{}
	for _, p := range report.Problems {
		for _, place := range p.Places {
			named[place.Level] = true
		}
	}
	found = slices.DeleteFunc(slices.Clone(rooms), func(r *room) bool { return !named[r.level.Name] })
	found = found[:min(len(found), 2)]
	for _, r := range found {
		if r.parent != nil && report.Traps == nil {
			found = append(found, r.parent)
		}
	}
	return found
}

// needlessLock says why the player need not open every lock of a world, or returns "".
func (mk *maker) needlessLock(ctx context.Context, world *tilemap.World, rooms []*room) string {
	if mk.sideView {
		return needlessSideLock(ctx, world, rooms)
	}
	if len(mk.kinds) == 0 {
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
