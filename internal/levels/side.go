package levels

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file holds what is particular to a side view. Any player can fall, but few examples show a way to climb a whole
// level. So the rows of the world are floors: the player goes both ways along each, and drops from it into the next.

// floors returns the rooms of a side view, each after its parent. The last is at the bottom right.
func floors(r *rng.Stream, columns, rows int) (rooms []*room, last *room) {
	first := new(room) // by which the player comes into a row
	for y := range rows {
		row := make([]*room, columns)
		row[first.place.X] = first
		rooms = append(rooms, first)
		for _, s := range []side{right, left} {
			for from := first; from.place.X+s.step().X >= 0 && from.place.X+s.step().X < columns; from = rooms[len(rooms)-1] {
				rooms = append(rooms, from.extend(s))
				row[from.place.X+s.step().X] = rooms[len(rooms)-1]
			}
		}
		last = row[columns-1]
		if y+1 < rows {
			first = row[(first.place.X+1+r.Intn(max(1, columns-1)))%columns].extend(bottom)
		}
	}
	return rooms, last
}

// leaveOutExitObjects learns from the examples without their exit objects, if the legend says that levels are left by their edges.
// Such objects lead somewhere else, and a level needs none.
func (mk *maker) leaveOutExitObjects(ctx context.Context) (err error) {
	hasExits := func(m *tilemap.Map) bool { return exitObjects(m) != nil }
	if !mk.sideView || mk.Model.Legend().Edge("right") != "exit" || !slices.ContainsFunc(mk.examples, hasExits) {
		return nil
	}
	for i, m := range mk.examples {
		spec := m.Spec()
		spec.Objects = slices.Clone(spec.Objects)
		for _, exit := range slices.Backward(exitObjects(m)) {
			spec.Objects = slices.Delete(spec.Objects, exit, exit+1)
		}
		mk.examples[i], _ = tilemap.New(spec) // it was a map before
	}
	mk.Model, err = generate.Learn(ctx, mk.examples, generate.LearnOptions{})
	return err
}

// canDrop reports whether a side view's levels can be left downwards. If they are left by objects, some example must have one there.
func (mk *maker) canDrop() bool {
	return !slices.ContainsFunc(mk.examples, func(m *tilemap.Map) bool { return exitObjects(m) != nil }) ||
		slices.ContainsFunc(mk.examples, func(m *tilemap.Map) bool { return warpsOn(m, bottom) != nil })
}

// isDroppedInto reports whether the player first comes into a room from above.
func (r *room) isDroppedInto() bool { return r.parent != nil && r.parent.place.Y < r.place.Y }

// markFloors marks the rooms that may have no pits, and those that the player must be able to cross both ways. In one row
// those are the ones up to the last lock, whose key it may have passed. With more it may fall into any.
func markFloors(rooms []*room, rows int) {
	returns := rows > 1
	for _, r := range slices.Backward(rooms) {
		returns = returns || r.lock != ""
		r.returns = returns
		r.noPits = slices.ContainsFunc(rooms, func(below *room) bool {
			return below.place == plus(r.place, bottom.step()) && leadsRoundLock(r, below)
		})
	}
}

// endsAtEdge reports whether the world is finished by leaving a level on the right.
func (v *visit) endsAtEdge(m *tilemap.Map) bool {
	return v.isLast && m.Find(tilemap.Goal) == nil && !marks.IsPlayedByExits(m)
}

// sideMarks returns the objects that a side view is judged with besides its doors, and the cells in which the player begins.
func (v *visit) sideMarks(m *tilemap.Map, entrance []tilemap.Cell) (objects []tilemap.Object, start []tilemap.Cell) {
	var far []tilemap.Cell // the end of a room that leads to no other
	if v.isLast && m.Find(tilemap.Goal) == nil {
		far = v.findDoor(m, right)
	} else if v.parent != nil && len(v.links) == 1 && v.links[0].side == right {
		far = v.findDoor(m, left)
	}
	if far != nil {
		objects = append(objects, mark(tilemap.Exit, far))
	}
	switch {
	case v.isDroppedInto() && m.Legend().Edge("top") == "exit": // which the player would have to climb back to
		for _, c := range entrance {
			start = append(start, plus(c, bottom.step()))
		}
		return append(objects, mark(tilemap.Solid, entrance)), start
	case entrance == nil && m.Find(tilemap.Start) == nil:
		return objects, v.findDoor(m, left)
	}
	return objects, entrance
}

// hasNoPits is the rule that a level's bottom is closed but for its door.
func (v *visit) hasNoPits(_ context.Context, m *tilemap.Map) (verdict tilemap.Verdict, _ error) {
	ground := terrain.New(m)
	door := v.doorsOf(m)[bottom]
	for _, c := range edge(m, bottom) {
		if cells := []tilemap.Cell{c}; ground.Open[ground.Index(c)] && !slices.Contains(door, c) {
			closed := []tilemap.Edit{{Cells: cells, Close: true}}
			verdict.Problems = append(verdict.Problems, tilemap.Problem{Cause: "there was a pit at " + c.String(), Cells: cells, Edits: closed})
		}
	}
	verdict.Shortfall = len(verdict.Problems)
	verdict.Playable = verdict.Problems == nil
	return verdict, nil
}

// lockGuards returns the rule that a player without the key does not get through a room.
func (v *visit) lockGuards() tilemap.Rule {
	keyless := v.marked(playable.Platformer(playable.PlatformerOptions{Quick: true}),
		func(_ *tilemap.Map, entrance []tilemap.Cell, _ [][]tilemap.Cell) []tilemap.Object {
			return []tilemap.Object{mark(tilemap.Start, entrance)}
		})
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		verdict, err := keyless(ctx, m)
		if err != nil || !verdict.Playable {
			return tilemap.Verdict{Playable: true}, err
		}
		problem := tilemap.Problem{Cause: "there was a way round the lock"}
		for _, k := range marks.Find(m, tilemap.Lock) {
			problem.Cells = append(problem.Cells, k.Cells...)
		}
		return tilemap.Verdict{Problems: []tilemap.Problem{problem}, Shortfall: 1}, nil
	}
}

// needlessSideLock names a kind of lock without whose key all of a world can be played, or returns "".
func needlessSideLock(ctx context.Context, world *tilemap.World, rooms []*room) string {
	for _, r := range rooms {
		if r.key == "" {
			continue
		}
		keyless := tilemap.World{Levels: slices.Clone(world.Levels)}
		i := slices.IndexFunc(world.Levels, func(l tilemap.Level) bool { return l.Name == r.level.Name })
		keyless.Levels[i].Map = withoutTag(r.level.Map, r.key)
		report, err := playable.PlatformerWorld(ctx, &keyless, playable.PlatformerOptions{Quick: true})
		if err == nil && report.Playable {
			return fmt.Sprintf("the world can be played without the key in %s", r.level.Name)
		}
	}
	return ""
}

// withoutTag returns a map without the objects that have a tag, and with a tile that means nothing for each that has it.
func withoutTag(m *tilemap.Map, tag string) *tilemap.Map {
	isTag := func(own string) bool { return strings.EqualFold(own, tag) }
	spec := m.Spec()
	spec.Objects = slices.DeleteFunc(retagged(m), func(o tilemap.Object) bool { return slices.ContainsFunc(o.Tags, isTag) })
	spec.Names = slices.Clone(spec.Names)
	for t, name := range spec.Names {
		if slices.ContainsFunc(marks.TileTags(m.Legend(), name), isTag) {
			spec.Names[t] = fmt.Sprint("nothing ", t)
		}
	}
	without, _ := tilemap.New(spec) // it was a map before
	return without
}
