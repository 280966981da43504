package walk

import (
	"fmt"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Stroll is where a player has got to who walks a field by hand, by the rules that a proof is replayed by.
type Stroll struct {
	Moves  []tilemap.Cell // where the next step may lead
	Shut   []tilemap.Cell // where it would lead, with the right key
	Moving bool           // the player has stepped on a teleport, and the moves are where that leads
	Done   []bool         // for each of [Field.Things], whether it is reached, taken or open
	Spare  int            // counted keys in hand
}

func (f *Field) things() []*mark {
	return slices.Concat(f.goals, f.exits, f.collectables, f.keys, f.locks)
}

// A Thing is a goal, an exit, a collectable, a key or a lock.
type Thing struct {
	Tag, Value string
	Words      string // as in `exit "north" at 4,0 in hall`
	Cells      []tilemap.Cell
}

// Things returns those of the field.
func (f *Field) Things() (things []Thing) {
	for _, k := range f.things() {
		things = append(things, Thing{k.Tag, k.Value, f.name(k), f.cellsOf(k.cells)})
	}
	return things
}

// Tops returns the field's row at which each level begins.
func (f *Field) Tops() []int { return f.tops }

// Standing returns those of some cells on which a player can stand. A verdict's path may begin and
// end in a door that is part of a wall.
func (f *Field) Standing(cells []tilemap.Cell) []tilemap.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c tilemap.Cell) bool { return !f.isOpenAt(c) })
}

func (f *Field) isOpenAt(c tilemap.Cell) bool {
	level, own := f.Locate(c)
	return f.levels[level].Map.Contains(own) && f.ground.Open[f.ground.Index(c)]
}

// Entrance returns where a player may begin in a level: at its first start or way in, or else in its first open cell.
func (f *Field) Entrance(level int) (at tilemap.Cell, found bool) {
	for _, k := range slices.Concat(f.starts, f.exits, f.teleports) {
		if spots := f.firstSpots(k); k.level == level && len(spots) > 0 {
			return f.cellOf(spots[0]), true
		}
	}
	m := f.levels[level].Map
	for i := range m.Tiles() {
		cell := f.index(level, tilemap.Cell{X: i % m.Width(), Y: i / m.Width()})
		if f.ground.Open[cell] && !f.isLocked(cell) {
			return f.cellOf(cell), true
		}
	}
	return at, false
}

// OneWays returns each step that cannot be taken back, from one cell to another, and each leap of a teleport.
func (f *Field) OneWays() (steps, leaps [][2]tilemap.Cell) {
	for _, cell := range slices.Sorted(maps.Keys(f.gates)) {
		for _, target := range f.gates[cell].targets {
			leaps = append(leaps, [2]tilemap.Cell{f.cellOf(cell), f.cellOf(target)})
		}
		for _, edge := range f.ground.Edges(cell) {
			next := cell + edge
			if !f.ground.Open[next] || f.gates[next] != nil && next < cell { // That pair has been seen.
				continue
			}
			out := slices.Contains(f.moves(nil, f.standingIn(cell)), next)
			in := slices.Contains(f.moves(nil, f.standingIn(next)), cell)
			if out && !in {
				steps = append(steps, [2]tilemap.Cell{f.cellOf(cell), f.cellOf(next)})
			} else if in && !out {
				steps = append(steps, [2]tilemap.Cell{f.cellOf(next), f.cellOf(cell)})
			}
		}
	}
	return steps, leaps
}

// standingIn returns the spot of a player who is in a cell and is not about to be teleported.
func (f *Field) standingIn(cell int) int {
	if g := f.gates[cell]; g != nil && g.targets != nil {
		return cell + len(f.ground.Open)
	}
	return cell
}

// Stroll walks a path from its first cell, which may be any that is open. It does not change the field.
func (f *Field) Stroll(path []tilemap.Cell) (*Stroll, error) {
	if len(path) == 0 || !f.isOpenAt(path[0]) {
		return nil, &tilemap.InputError{Cause: "a walk must begin in an open cell", Mend: "choose another"}
	}
	spots := []int{f.standingIn(f.ground.Index(path[0]))}
	var moves []int
	for i, to := range path[1:] {
		moves = f.moves(moves[:0], spots[i])
		if i == 0 { // A player who comes in on a teleport may also use it.
			moves = f.moves(moves, f.indexOf(spots[0]))
		}
		next := slices.IndexFunc(moves, func(spot int) bool { return f.cellOf(spot) == to })
		if next < 0 {
			return nil, &tilemap.InputError{Cause: fmt.Sprintf("there is no step from %v to %v", path[i], to)}
		}
		spots = append(spots, moves[next])
	}
	p, err := f.play(spots)
	if err != nil {
		return nil, &tilemap.InputError{Cause: err.Error()}
	}

	here := spots[len(spots)-1]
	s := &Stroll{Spare: p.spare, Moving: here != f.standingIn(f.indexOf(here))}
	for _, next := range f.moves(nil, here) {
		if g := f.gates[f.indexOf(next)]; g == nil || p.mayOpen(g.locks) {
			s.Moves = append(s.Moves, f.cellOf(next))
		} else {
			s.Shut = append(s.Shut, f.cellOf(next))
		}
	}
	visited := map[int]bool{}
	for _, spot := range spots {
		visited[f.indexOf(spot)] = true
	}
	for _, k := range f.things() {
		reached := slices.ContainsFunc(k.spots, func(spot int) bool { return visited[f.indexOf(spot)] })
		s.Done = append(s.Done, p.done[k] || reached)
	}
	return s, nil
}

// mayOpen reports whether the player could open some locks, and changes nothing.
func (p *player) mayOpen(locks []*mark) bool {
	trial := player{names: p.names, done: maps.Clone(p.done), spare: p.spare}
	return trial.open(locks, Event{})
}
