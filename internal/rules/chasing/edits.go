package chasing

import (
	"context"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/tilemap"
)

// A WallEdit is what playable.WallEdit gives.
type WallEdit struct {
	Cell    tilemap.Cell
	Close   bool
	Capture bool
	Turns   int
	Escape  bool
}

// editCount returns how many edits to try. Unless a number is given, the tables of them all hold
// about as many positions as take a few seconds.
func (a *arena) editCount() int {
	if a.Edits >= 0 {
		return a.Edits
	}
	positions := 2e9
	if a.inFog() {
		positions /= 200 // That is about how much slower a solve is there.
	} else if a.Rules.Lazy || a.hasExits() {
		positions /= 4
	}
	return int(positions / math.Pow(float64(len(a.board.Cells)), float64(a.Pursuers+1)))
}

// tryEdits opens or closes one cell at a time, and reports those that change the verdict under the options that were asked for.
func (a *arena) tryEdits(ctx context.Context, r *Report, asked Options) error {
	count := a.editCount()
	if count == 0 {
		return nil
	}
	walls, err := a.wallsOnly()
	if err != nil {
		return err
	}
	cells := a.editable(asked, r.Path)
	for _, c := range cells[:min(len(cells), count)] {
		tile := &walls.Tiles()[c.Y*walls.Width()+c.X]
		*tile ^= 1
		edited := &arena{Options: asked, m: walls, board: game.FromMap(walls)}
		v, err := edited.judge(ctx)
		*tile ^= 1
		if isLimit(err) {
			continue
		}
		if err != nil {
			return err
		}
		r.Tried++
		if v.Playable != r.Playable {
			r.Edits = append(r.Edits, WallEdit{c, a.board.At(c) >= 0, edited.capture, v.Figure, edited.escape})
		}
	}
	return nil
}

// wallsOnly returns the map with just two tiles: 0 for an open cell, and 1 for an obstacle.
func (a *arena) wallsOnly() (*tilemap.Map, error) {
	spec := tilemap.Spec{
		Width:  a.m.Width(),
		Height: a.m.Height(),
		Grid:   a.m.Grid(),
		Wrap:   a.m.Wrap(),
		Names:  []string{".", "#"},
		Legend: tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}}),
		Tiles:  slices.Repeat([]tilemap.Tile{1}, len(a.m.Tiles())),
	}
	for _, c := range a.board.Cells {
		spec.Tiles[c.Y*spec.Width+c.X] = 0
	}
	return tilemap.New(spec)
}

// editable returns the cells that touch an open one and are neither starts nor exits, those nearest to a path first.
func (a *arena) editable(asked Options, path []tilemap.Cell) (cells []tilemap.Cell) {
	grid := a.m.Grid()
	fixed := slices.Concat(asked.Starts.Pursuers, asked.Starts.Evaders, asked.Rules.Exits)
	isOpen := func(c tilemap.Cell) bool { return a.board.At(a.m.Wrap().Fold(c, a.m.Width(), a.m.Height())) >= 0 }
	gaps := map[tilemap.Cell]int{}
	for i := range a.m.Tiles() {
		c := tilemap.Cell{X: i % a.m.Width(), Y: i / a.m.Width()}
		if slices.Contains(fixed, c) || !slices.ContainsFunc(grid.Neighbors(c), isOpen) {
			continue
		}
		cells = append(cells, c)
		gaps[c] = math.MaxInt32
		for _, at := range path {
			gaps[c] = min(gaps[c], grid.Distance(at, c))
		}
	}
	slices.SortStableFunc(cells, func(a, b tilemap.Cell) int { return gaps[a] - gaps[b] })
	return cells
}
