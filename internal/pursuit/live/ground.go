package live

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Ground is a board, with what it takes to open and close its cells. It does not change.
//
// A place is a cell of the map, or a vertex of the graph, whether it is open or not. Places keep
// their numbers through every edit, which the cells of a [game.Board] do not.
type Ground struct {
	Board *game.Board
	Map   *tilemap.Map // nil for a graph
	whole *game.Board  // a graph with every vertex open; nil if that is Board
}

func badInput(mend, cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

// Name returns a cell as users write it.
func (g Ground) Name(c tilemap.Cell) string {
	if g.Map == nil && c.Y == 0 {
		return fmt.Sprint(c.X)
	}
	return c.String()
}

// Find returns the open cell at a place. Its error begins with what, as in "pursuer 1 starts at".
func (g Ground) Find(c tilemap.Cell, what string) (int32, error) {
	b := g.Board
	if at := b.At(c); at >= 0 {
		return at, nil
	}
	if _, err := g.placeOf(c, what); err != nil {
		return 0, err
	}
	if b.IsGraph() {
		return 0, badInput("use a vertex that is open", "%s %s, which is closed", what, g.Name(c))
	}
	open := slices.MinFunc(b.Cells, func(x, y tilemap.Cell) int { return b.Grid.Distance(x, c) - b.Grid.Distance(y, c) })
	return 0, badInput(fmt.Sprintf("use an open cell, such as %v", open), "%s %v, which is an obstacle", what, c)
}

// graph returns the graph with every vertex open.
func (g Ground) graph() *game.Board {
	if g.whole != nil {
		return g.whole
	}
	return g.Board
}

// places returns the number of places.
func (g Ground) places() int {
	if g.Map == nil {
		return len(g.graph().Cells)
	}
	return g.Board.Width * g.Board.Height
}

// place returns the number of a place, or -1 if there is no such place.
func (g Ground) place(c tilemap.Cell) int32 {
	switch {
	case g.Map == nil:
		return g.graph().At(c)
	case g.Board.Contains(c):
		return int32(c.Y*g.Board.Width + c.X)
	}
	return -1
}

// cellAt undoes [Ground.place].
func (g Ground) cellAt(place int32) tilemap.Cell {
	if g.Map == nil {
		return g.graph().Cells[place]
	}
	return tilemap.Cell{X: int(place) % g.Board.Width, Y: int(place) / g.Board.Width}
}

// placeOf is place, with an error that begins with what.
func (g Ground) placeOf(c tilemap.Cell, what string) (int32, error) {
	if place := g.place(c); place >= 0 {
		return place, nil
	}
	if g.Map == nil {
		vertices := g.graph().Cells
		mend := fmt.Sprintf("give a vertex number; the least is %d and the greatest %d", vertices[0].X, vertices[len(vertices)-1].X)
		return 0, badInput(mend, "%s %s, which is not a vertex", what, g.Name(c))
	}
	mend := fmt.Sprintf("give x from 0 to %d and y from 0 to %d", g.Board.Width-1, g.Board.Height-1)
	return 0, badInput(mend, "%s %v, which is off the board", what, c)
}

// open returns the places that are open.
func (g Ground) open() game.Set {
	open := game.NewSet(g.places())
	for _, c := range g.Board.Cells {
		open.Add(g.place(c))
	}
	return open
}

// withOpen returns the ground on which just the given places are open.
func (g Ground) withOpen(open game.Set) (Ground, error) {
	if open.First() < 0 {
		return g, badInput("leave one open", "the board has no open cell")
	}
	if g.Map == nil {
		return Ground{Board: g.graph().Part(slices.Collect(open.All())), whole: g.graph()}, nil
	}
	return plainGround(g.Board.Grid, g.Board.Wrap, g.Board.Width, g.Board.Height, open)
}

// The tiles of a plain map.
const plainOpen, plainSolid = '.', '#'

// plainGround returns the ground of a map that has only an open and a solid tile.
func plainGround(grid tilemap.Grid, wrap tilemap.Wrap, width, height int, open game.Set) (Ground, error) {
	s := tilemap.Spec{Width: width, Height: height, Grid: grid, Wrap: wrap, Names: []string{string(plainOpen), string(plainSolid)}}
	s.Legend = tilemap.NewLegend(map[string][]string{s.Names[0]: {"floor"}, s.Names[1]: {tilemap.Solid}})
	s.Tiles = slices.Repeat([]tilemap.Tile{1}, width*height)
	for place := range open.All() {
		s.Tiles[place] = 0
	}
	m, err := tilemap.New(s)
	if err != nil {
		return Ground{}, err
	}
	return Ground{Board: game.FromMap(m), Map: m}, nil
}

// features are what places have besides being open or closed. A place keeps them while it is closed.
// Each is nil while no place has it, and a change makes a new one.
type features struct {
	exits  game.Set
	hiding game.Set
	costs  game.Costs
}

// marked returns a set of places with some cells put in it, or taken out. It is nil if it is empty.
func (g Ground) marked(old game.Set, cells []tilemap.Cell, on bool, what string) (game.Set, error) {
	if len(cells) == 0 {
		return old, nil
	}
	places := game.NewSet(g.places())
	copy(places, old)
	for _, c := range cells {
		place, err := g.placeOf(c, what)
		if err != nil {
			return nil, err
		}
		if on {
			places.Add(place)
		} else {
			places.Remove(place)
		}
	}
	if places.First() < 0 {
		places = nil
	}
	return places, nil
}

// costed returns the costs of the places, with those of some cells changed.
func (g Ground) costed(old game.Costs, cells []tilemap.Cell, cost func(tilemap.Cell) int) (game.Costs, error) {
	if len(cells) == 0 {
		return old, nil
	}
	costs := game.Costs(slices.Repeat([]uint8{1}, g.places()))
	copy(costs, old)
	for _, c := range cells {
		place, err := g.placeOf(c, "a cost is given to")
		if err != nil {
			return nil, err
		}
		if cost(c) < 1 || cost(c) > game.MaxCost {
			return nil, badInput(fmt.Sprintf("give from 1 to %d", game.MaxCost), "%s cannot have the cost %d", g.Name(c), cost(c))
		}
		costs[place] = uint8(cost(c))
	}
	if slices.Max(costs) == 1 {
		costs = nil
	}
	return costs, nil
}

// cellsOf returns the open cells among a set of places, or nil for a nil set.
func (g Ground) cellsOf(places game.Set) game.Set {
	if places == nil {
		return nil
	}
	cells := game.NewSet(len(g.Board.Cells))
	for place := range places.All() {
		if c := g.Board.At(g.cellAt(place)); c >= 0 {
			cells.Add(c)
		}
	}
	return cells
}

// costsOf returns the costs of the open cells, or nil if they are all 1.
func (g Ground) costsOf(places game.Costs) game.Costs {
	if places == nil {
		return nil
	}
	costs := make(game.Costs, len(g.Board.Cells))
	for c, cell := range g.Board.Cells {
		costs[c] = places[g.place(cell)]
	}
	if slices.Max(costs) == 1 {
		return nil
	}
	return costs
}
