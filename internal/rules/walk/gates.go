package walk

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/quarry-maps/quarry/tilemap"
)

// A gate is an open cell that the player cannot simply walk through.
type gate struct {
	limits
	locks []*mark

	targets   []int // the spots that it teleports to, of which the player chooses one
	arrivedOn bool  // it is a teleport on which the player can arrive or start
}

// limits say through which sides a cell cannot be entered or left. Bit d is for direction d.
type limits struct{ noEnter, noLeave uint8 }

func (f *Field) gateAt(cell int) *gate {
	if f.gates == nil {
		f.gates = map[int]*gate{}
	}
	if f.gates[cell] == nil {
		f.gates[cell] = new(gate)
	}
	return f.gates[cell]
}

// sideNames returns the name of each direction of a grid, in the order of [tilemap.Grid.Neighbors].
func sideNames(grid tilemap.Grid) []string {
	switch {
	case grid == tilemap.HexOddR || grid == tilemap.HexEvenR:
		return []string{"right", "down-right", "down-left", "left", "up-left", "up-right"}
	case grid.Hex():
		return []string{"down-right", "down", "down-left", "up-left", "up", "up-right"}
	case grid.Layout().Hex():
		return []string{"down-right", "down-left", "up-left", "up-right"}
	}
	return []string{"right", "down", "left", "up"}
}

var sideSynonyms = strings.NewReplacer(
	"top", "up", "north", "up", "bottom", "down", "south", "down", "west", "left", "east", "right", "_", "", "-", "")

// sidesOf returns the directions that a word names. On a grid with no side of just that name, a
// word such as "up" stands for both "up-left" and "up-right".
func sidesOf(grid tilemap.Grid, word string) uint8 {
	word = sideSynonyms.Replace(word)
	var sides uint8
	for direction, name := range sideNames(grid) {
		if strings.ReplaceAll(name, "-", "") == word {
			return 1 << direction
		}
		if slices.Contains(strings.Split(name, "-"), word) {
			sides |= 1 << direction
		}
	}
	return sides
}

// add narrows the limits by a tag such as "enter:up,left".
func (l *limits) add(grid tilemap.Grid, tag string) error {
	names := sideNames(grid)
	name, list, hasList := strings.Cut(strings.ToLower(tag), ":")
	if !hasList || name == tagOneWay && list == "" {
		return fmt.Errorf(`the tag %q names no side; write it as "%s:%s", or use "solidtop" for a platform`, tag, name, names[1])
	}
	var sides uint8
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		named := sidesOf(grid, word)
		if named == 0 && word != "none" {
			return fmt.Errorf("the tag %q has the unknown side %q; use %s", tag, word, strings.Join(names, ", "))
		}
		sides |= named
	}
	all := uint8(1)<<len(names) - 1
	switch name {
	case tagEnter:
		l.noEnter |= all &^ sides
	case tagLeave:
		l.noLeave |= all &^ sides
	default:
		half := len(names) / 2
		l.noLeave |= all &^ sides
		l.noEnter |= all &^ (sides<<half | sides>>half)
	}
	return nil
}

// limit adds limits to a cell. One that cannot be entered at all is closed.
func (f *Field) limit(cell int, l limits) {
	if l == (limits{}) || !f.ground.Open[cell] {
		return
	}
	g := f.gateAt(cell)
	g.noEnter |= l.noEnter
	g.noLeave |= l.noLeave
	if g.noEnter == 1<<len(f.ground.Edges(cell))-1 {
		f.ground.Open[cell] = false
		delete(f.gates, cell)
	}
}

// doorway returns the cells through which the player passes a lock or a teleport. One that has no
// open cell is a door in a wall, so its cells are opened, unless they are deadly.
func (f *Field) doorway(k *mark) []int {
	if open := f.openCells(k.cells); open != nil {
		return open
	}
	for _, i := range k.cells {
		f.ground.Open[i] = !f.isDeadly(k.level, i)
	}
	return f.openCells(k.cells)
}

func (f *Field) addLocks() {
	for _, k := range f.locks {
		k.spots = f.doorway(k)
		for _, i := range k.spots {
			g := f.gateAt(i)
			g.locks = append(g.locks, k)
		}
	}
}

// markBusy marks the cells whose moves a gate or the edge of a level has a say in.
func (f *Field) markBusy() {
	if len(f.gates)+len(f.across) == 0 {
		return
	}
	f.busy = make([]bool, len(f.ground.Open))
	for cell := range f.gates {
		f.markAround(f.busy, cell)
	}
	for s := range f.across {
		f.busy[s.cell] = true
	}
}

// markAround marks a cell and its neighbours.
func (f *Field) markAround(marked []bool, cell int) {
	marked[cell] = true
	for _, step := range f.ground.Steps(cell) {
		marked[f.ground.Next(cell, step)] = true
	}
}

// moves appends the spots that are one step from a spot, if every lock is open.
func (f *Field) moves(to []int, spot int) []int {
	cell := f.indexOf(spot)
	if f.busy == nil || !f.busy[cell] {
		return f.ground.Moves(to, cell)
	}
	here := f.gates[cell]
	if here != nil && here.targets != nil && spot == cell {
		return append(to, here.targets...)
	}
	edges := f.ground.Edges(cell)
	for direction, step := range edges {
		next := f.ground.Next(cell, step)
		if !f.ground.Open[next] {
			next = f.across[side{cell, direction}] // or else 0, which is on the closed border
		}
		there := f.gates[next]
		opposite := (direction + len(edges)/2) % len(edges)
		barred := here != nil && here.noLeave>>direction&1 != 0 || there != nil && there.noEnter>>opposite&1 != 0
		if f.ground.Open[next] && !barred {
			to = append(to, next)
		}
	}
	if f.grid == tilemap.Square8 && here == nil {
		to = f.diagonalMoves(to, cell)
	}
	return to
}

// diagonalMoves appends the diagonal steps from a cell that touch no closed cell and no gate.
func (f *Field) diagonalMoves(to []int, cell int) []int {
	free := func(i int) bool { return f.ground.Open[i] && f.gates[i] == nil }
	edges := f.ground.Edges(cell)
	for direction, a := range edges {
		b := edges[(direction+1)%4]
		corner := f.ground.Next(cell, a+b)
		if free(f.ground.Next(cell, a)) && free(f.ground.Next(cell, b)) && free(corner) {
			to = append(to, corner)
		}
	}
	return to
}
