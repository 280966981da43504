package levels

import (
	"context"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/tilemap"
)

// A visit is a room while its level is generated. It shows the rules each draft as the player will come to it.
type visit struct {
	*room
	sideView bool
	inland   bool              // see inland.go
	fixed    [4][]tilemap.Cell // for each side, the cells that face the door of a finished neighbour
}

// widestDoor is the most cells of a door that are all asked for on its other side. A wider one is an open edge.
const widestDoor = 6

// exits returns the exits that a level of some size needs: anywhere along a side, or facing a finished neighbour's.
func (v *visit) exits(size tilemap.Cell, wholeDoors bool) (exits []generate.Exit) {
	for _, l := range v.links {
		theirs := l.to.doors[l.side.opposite()]
		if l.to.level.Map == nil {
			exits = append(exits, generate.Exit{Side: l.side.String()})
			continue
		}
		if !wholeDoors || len(theirs) > widestDoor {
			theirs = []tilemap.Cell{middle(theirs)}
		}
		for _, c := range theirs {
			v.fixed[l.side] = append(v.fixed[l.side], across(c, l.side.opposite(), size))
		}
		first, last := v.fixed[l.side][0], v.fixed[l.side][len(theirs)-1]
		exits = append(exits, generate.Exit{At: first, Size: tilemap.Cell{X: last.X - first.X + 1, Y: last.Y - first.Y + 1}})
	}
	return exits
}

// across returns the cell of the next level that faces one on some side of a level.
func across(c tilemap.Cell, s side, size tilemap.Cell) tilemap.Cell {
	return tilemap.WrapXY.Fold(plus(c, s.step()), size.X, size.Y)
}

// seamless returns the rule that the tiles on the two sides of each door lie so in an example. So a road that leaves one
// level goes on in the next and, in a side view, so does the floor. That is not asked along an axis that is not usual.
func (v *visit) seamless(seen map[pair]bool, usual [2]bool) tilemap.Rule {
	return func(_ context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		for _, l := range v.links {
			cells := v.fixed[l.side]
			if v.sideView && (l.side == top || l.side == bottom) {
				continue
			}
			if v.sideView && cells != nil {
				cells = []tilemap.Cell{plus(cells[0], bottom.step())}
			}
			for _, c := range cells {
				theirs := l.to.level.Map.At(across(c, l.side, tilemap.Cell{X: m.Width(), Y: m.Height()}))
				if v.sideView && !isFloor(m, c) {
					closed := []tilemap.Edit{{Cells: cells, Close: true}}
					problem := tilemap.Problem{Cause: "the floor did not go on at " + c.String(), Cells: cells, Edits: closed}
					return tilemap.Verdict{Problems: []tilemap.Problem{problem}, Shortfall: 1}, nil
				}
				if !v.sideView && usual[l.side%2] && !seen[pair{m.At(c), theirs, l.side}] {
					return tilemap.Verdict{}, nil // only a new draft can help
				}
			}
		}
		return tilemap.Verdict{Playable: true}, nil
	}
}

// A pair is a tile, and the one on some side of it.
type pair struct {
	own, other string
	side       side
}

// pairsIn returns the pairs that some maps have.
func pairsIn(maps []*tilemap.Map) map[pair]bool {
	seen := map[pair]bool{}
	for _, m := range maps {
		for i := range m.Tiles() {
			c := tilemap.Cell{X: i % m.Width(), Y: i / m.Width()}
			for s := range top + 1 {
				seen[pair{m.At(c), m.At(plus(c, s.step())), s}] = true
			}
		}
	}
	return seen
}

func isFloor(m *tilemap.Map, c tilemap.Cell) bool {
	return m.Legend().Has(m.At(c), tilemap.Solid) || m.Legend().Has(m.At(c), tilemap.SolidTop)
}

func middle(cells []tilemap.Cell) tilemap.Cell { return cells[len(cells)/2] }

// doorsOf returns the cells by which each link is crossed.
func (v *visit) doorsOf(m *tilemap.Map) [4][]tilemap.Cell {
	doors := v.fixed
	warps := v.warpsOf(m)
	for _, l := range v.links {
		if v.inland && warps[l.side] != nil {
			doors[l.side] = m.Objects()[warps[l.side][0]].Cells
		} else if !v.inland && doors[l.side] == nil {
			doors[l.side] = v.findDoor(m, l.side)
		}
	}
	return doors
}

// edge returns the cells along one side of a map.
func edge(m *tilemap.Map, s side) (cells []tilemap.Cell) {
	at, along := tilemap.Cell{}, bottom.step()
	switch s {
	case right:
		at.X = m.Width() - 1
	case bottom:
		at.Y = m.Height() - 1
		along = right.step()
	case top:
		along = right.step()
	case left:
	}
	for ; m.Contains(at); at = plus(at, along) {
		cells = append(cells, at)
	}
	return cells
}

// findDoor returns the longest run of cells, along a side, that are in an exit and in the open region of the start or
// the other doors. If there is no such exit, any cells of that region will do, and then an exit in the wall. In a side
// view, those at the left and the right are cells to stand in.
func (v *visit) findDoor(m *tilemap.Map, s side) []tilemap.Cell {
	ground := terrain.New(m)
	regions := ground.Regions()
	if len(regions.Sizes) == 0 {
		return nil
	}
	played := slices.Index(regions.Sizes, slices.Max(regions.Sizes))
	for _, c := range slices.Concat(m.Find(tilemap.Start), slices.Concat(v.fixed[:]...)) {
		if region := regions.At(ground.Index(c)); region >= 0 {
			played = region
		}
	}
	exits := marks.Mask(m, tilemap.Exit)
	isExit := func(c tilemap.Cell) bool { return exits[c.Y*m.Width()+c.X] }
	isOpen := func(c tilemap.Cell) bool { return regions.At(ground.Index(c)) == played }
	tests := []func(tilemap.Cell) bool{func(c tilemap.Cell) bool { return isOpen(c) && isExit(c) }, isOpen, isExit}
	needsFloor := v.sideView && (s == left || s == right)
	for _, test := range tests {
		inDoor := func(c tilemap.Cell) bool { return test(c) && (!needsFloor || isFloor(m, plus(c, bottom.step()))) }
		if run := longestRun(edge(m, s), inDoor); run != nil {
			return run
		}
	}
	return nil
}

// longestRun returns the longest run of cells that pass a test, and the last of several.
func longestRun(cells []tilemap.Cell, pass func(tilemap.Cell) bool) (longest []tilemap.Cell) {
	first := 0
	for i, c := range cells {
		if !pass(c) {
			first = i + 1
		} else if i+1-first >= len(longest) {
			longest = cells[first : i+1]
		}
	}
	return longest
}

// entered returns rules that judge a level as the player first comes into it. Its other doors and its key must be reached.
func (v *visit) entered(rules ...tilemap.Rule) (entered []tilemap.Rule) {
	for _, rule := range rules {
		entered = append(entered, v.marked(rule, func(m *tilemap.Map, entrance []tilemap.Cell, _ [][]tilemap.Cell) []tilemap.Object {
			objects := v.arrival(entrance)
			for _, cells := range v.keyCells(m) {
				objects = append(objects, mark(tilemap.Exit, cells))
			}
			return objects
		}))
	}
	return entered
}

// leftAgain returns a rule that judges a level from its key and from each door that the player may come back by, so that
// no ledge strands it.
func (v *visit) leftAgain(rule tilemap.Rule) tilemap.Rule {
	return v.marked(rule, func(m *tilemap.Map, entrance []tilemap.Cell, returns [][]tilemap.Cell) []tilemap.Object {
		objects := v.arrival(entrance)
		for _, cells := range slices.Concat(returns, v.keyCells(m)) {
			objects = append(objects, v.arrival(cells)...)
		}
		for _, cells := range v.keyCells(m) {
			if v.returns {
				objects = append(objects, mark(tilemap.Exit, cells))
			}
		}
		return objects
	})
}

// isTwoWay reports whether the player crosses a link in both directions.
func (v *visit) isTwoWay(l link) bool {
	return !v.sideView || v.returns && l.to.returns && (l.side == left || l.side == right)
}

// marked returns a rule that judges a level with its doors as exits, and with some more objects. Those are made from
// the door that the player comes in by, and those that it may come back by.
func (v *visit) marked(rule tilemap.Rule, more func(*tilemap.Map, []tilemap.Cell, [][]tilemap.Cell) []tilemap.Object) tilemap.Rule {
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		spec := m.Spec()
		spec.Objects = retagged(m)
		doors := v.doorsOf(m)
		var entrance []tilemap.Cell
		var returns [][]tilemap.Cell
		for _, l := range v.links {
			door := doors[l.side]
			if door == nil {
				return noWayOut(m, l.side), nil
			}
			if l.to == v.parent {
				entrance = door
			} else if v.isTwoWay(l) {
				returns = append(returns, door)
			}
			if l.to != v.parent || v.isTwoWay(l) {
				spec.Objects = append(spec.Objects, mark(tilemap.Exit, door))
			}
		}
		if v.sideView {
			var added []tilemap.Object
			if added, entrance = v.sideMarks(m, entrance); added == nil && v.endsAtEdge(m) {
				return noWayOut(m, right), nil
			}
			spec.Objects = append(spec.Objects, added...)
		}
		spec.Objects = append(spec.Objects, more(m, entrance, returns)...)
		marked, err := tilemap.New(spec)
		if err != nil {
			return tilemap.Verdict{}, err
		}
		return rule(ctx, marked)
	}
}

func noWayOut(m *tilemap.Map, s side) tilemap.Verdict {
	problem := tilemap.Problem{Cause: "there was no way out on the " + s.String(), Cells: edge(m, s)}
	return tilemap.Verdict{Problems: []tilemap.Problem{problem}, Shortfall: 1 << 30}
}

// arrival returns a start in some cells, if there are any, with the key that the player brings for the room's lock.
func (v *visit) arrival(cells []tilemap.Cell) []tilemap.Object {
	if cells == nil {
		return nil
	}
	objects := []tilemap.Object{mark(tilemap.Start, cells)}
	if v.lock != "" {
		objects = append(objects, mark(tilemap.Key+strings.TrimPrefix(v.lock, tilemap.Lock), cells))
	}
	return objects
}

// keyCells returns the cells of the key that the plan puts in the room.
func (v *visit) keyCells(m *tilemap.Map) (keys [][]tilemap.Cell) {
	for _, k := range marks.Find(m, tilemap.Key) {
		if strings.EqualFold(strings.TrimSuffix(k.Tag+":"+k.Value, ":"), v.key) {
			keys = append(keys, k.Cells)
		}
	}
	return keys
}

func mark(tag string, cells []tilemap.Cell) tilemap.Object {
	return tilemap.Object{Name: "door", At: middle(cells), Cells: cells, Tags: []string{tag}}
}

// retagged returns a map's objects with the tags that the legend gives them now. Those may quote an ID or a
// property, which a copy has another of than its example.
func retagged(m *tilemap.Map) []tilemap.Object {
	objects := slices.Clone(m.Objects())
	for i, o := range objects {
		if tags, listed := m.Legend().ObjectTags(o); listed {
			objects[i].Tags = tags
		}
	}
	return objects
}
