package chase

import (
	"fmt"
	"slices"
	"sync"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/live"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Board is the open cells of a map, or the vertices of a graph. It does not
// change, so goroutines may share it. It keeps the tables that exact players build.
type Board struct {
	source *tilemap.Map

	// A small graph is held as masks, and made in full only if that is needed.
	small [retrograde.MaxSmall]uint16
	size  int
	once  sync.Once
	full  *game.Board

	shelf retrograde.Shelf
}

// NewBoard returns the board of a map as it now stands. Solid and deadly tiles are obstacles.
func NewBoard(m *tilemap.Map) (*Board, error) {
	if m == nil {
		return nil, badInput("give one", "there is no map")
	}
	spec := m.Spec()
	spec.Tiles = slices.Clone(spec.Tiles)
	m, err := tilemap.New(spec)
	if err != nil {
		return nil, err
	}
	b := &Board{source: m, full: game.FromMap(m)}
	b.size = len(b.full.Cells)
	if b.size == 0 {
		const mend = "check which tiles the legend makes solid"
		return nil, &tilemap.InputError{File: spec.Origin.File, Cause: "the map has no open cell", Mend: mend}
	}
	return b, nil
}

func (b *Board) board() *game.Board {
	b.once.Do(func() {
		if b.full != nil {
			return
		}
		var edges [][2]int32
		for u := range int32(b.size) {
			for v := range u {
				if b.small[u]>>v&1 != 0 {
					edges = append(edges, [2]int32{u, v})
				}
			}
		}
		b.full = game.FromGraph(b.size, nil, edges)
	})
	return b.full
}

// Map returns the board's map, which must not be changed, or nil for a graph. The board of a match that
// has been loaded, or has had cells opened or closed, has a plain map of the tiles . and #.
func (b *Board) Map() *tilemap.Map { return b.source }

// Cells returns the open cells, row by row.
func (b *Board) Cells() []tilemap.Cell { return slices.Clone(b.board().Cells) }

// Neighbors returns the open cells that are one step from c.
func (b *Board) Neighbors(c tilemap.Cell) []tilemap.Cell {
	if at := b.board().At(c); at >= 0 {
		return cellsOf(b.board(), b.board().Walk.From(at)[1:])
	}
	return nil
}

func cellsOf(b *game.Board, at []int32) []tilemap.Cell {
	return appendCells(make([]tilemap.Cell, 0, len(at)), b, at)
}

func appendCells(cells []tilemap.Cell, b *game.Board, at []int32) []tilemap.Cell {
	for _, c := range at {
		cells = append(cells, cellOf(b, c))
	}
	return cells
}

func cellOf(b *game.Board, c int32) tilemap.Cell {
	if c < 0 {
		return Gone
	}
	return b.Cells[c]
}

// ground returns the board as a match takes it, or an error if no function of this package made the board.
func (b *Board) ground() (live.Ground, error) {
	if b == nil || b.size == 0 {
		return live.Ground{}, badInput("make one with NewBoard, NewGraph or ParseGraph", "there is no board")
	}
	return live.Ground{Board: b.board(), Map: b.source}, nil
}

// boardOn returns a new Board, which has no tables yet, for the ground of a match.
func boardOn(g live.Ground) *Board {
	return &Board{source: g.Map, full: g.Board, size: len(g.Board.Cells)}
}

// find returns the open cell at a place, or an error that begins with what is there.
func (b *Board) find(c tilemap.Cell, what string) (int32, error) {
	return live.Ground{Board: b.board(), Map: b.source}.Find(c, what)
}

func badInput(mend, cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: mend}
}
