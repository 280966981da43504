package walk

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Field is one map, or the maps of a world, as the player moves on it.
//
// The maps lie one below another in a single terrain, with closed rows between them. So the cells
// of a field of one map are that map's own, and [Field.Locate] translates those of a world.
//
// A spot is where the player can be. Most spots are the index of a cell in the terrain. A teleport
// has a second spot, which is that index plus the size of the terrain. The first is for a player
// who has stepped on it and is about to be moved, and the second for one who has arrived on it.
type Field struct {
	levels  []tilemap.Level
	tops    []int // the first row of each level
	isWorld bool
	grid    tilemap.Grid
	ground  *terrain.Terrain // in which every lock is open

	starts, goals, exits, collectables []*mark
	keys, locks, teleports, arrivals   []*mark

	gates  map[int]*gate // by cell
	across map[side]int  // the cell of another level that lies beyond a side
	busy   []bool        // by cell: its moves depend on more than the terrain; nil if there are none

	deadly [][]bool // by level and its cell, once it is needed
	notes  []string

	leaving []*mark           // the teleports that lead off the field
	broken  []tilemap.Problem // teleports that lead to no open cell
}

// A side is one edge of a cell.
type side struct{ cell, direction int }

// About what the rule takes at its peak, for each cell and for each cell that is a mark or a gate.
const (
	bytesPerCell = 24
	bytesPerMark = 1000
)

// NewField returns the field of one map.
func NewField(ctx context.Context, m *tilemap.Map) (*Field, error) {
	return newField(ctx, []tilemap.Level{{Name: m.Origin().File, Map: m}}, false)
}

// NewWorldField returns the field of a world, which must have a level.
func NewWorldField(ctx context.Context, w *tilemap.World) (*Field, error) {
	return newField(ctx, w.Levels, true)
}

func newField(ctx context.Context, levels []tilemap.Level, isWorld bool) (*Field, error) {
	f := &Field{levels: levels, isWorld: isWorld, grid: levels[0].Map.Grid()}
	if err := f.layOut(); err != nil {
		return nil, err
	}
	if err := f.readTags(ctx); err != nil {
		return nil, err
	}
	f.addLocks()
	if err := f.addTeleports(); err != nil {
		return nil, err
	}
	f.findSpots()
	f.joinEdges()
	f.markBusy()
	return f, nil
}

// layOut paints the levels into one terrain.
func (f *Field) layOut() error {
	width, height := 0, 0
	for _, l := range f.levels {
		if l.Map.Grid() != f.grid {
			return &tilemap.InputError{
				File:  l.Map.Origin().File,
				Cause: fmt.Sprintf("its grid is %s, and that of %s is %s", l.Map.Grid(), f.levels[0].Name, f.grid),
				Mend:  "give every map of a world the same grid",
			}
		}
		if f.isWorld && l.Map.Wrap() != "" {
			return &tilemap.InputError{File: l.Map.Origin().File, Cause: "a map of a world cannot wrap", Mend: "judge it by itself"}
		}
		if height > 0 {
			height += 2 - height%2 // an even row keeps the stagger of a hex map
		}
		f.tops = append(f.tops, height)
		width = max(width, l.Map.Width())
		height += l.Map.Height()
	}
	cells := float64(width) * float64(height)
	what := fmt.Sprintf("a walk on %dx%d cells", width, height)
	const mend = "judge fewer or smaller maps"
	if cells > maxWorldCells {
		return &tilemap.LimitError{Cause: fmt.Sprintf("%s is past the limit of %d", what, maxWorldCells), Mend: mend}
	}
	if err := (headroom.Need{Bytes: cells * bytesPerCell}).Check(what, mend); err != nil {
		return err
	}
	f.ground = terrain.Closed(f.grid, width, height)
	if !f.isWorld {
		f.ground.Wrap = f.levels[0].Map.Wrap()
	}
	for i, l := range f.levels {
		f.ground.Paint(l.Map, f.tops[i])
	}
	return nil
}

// maxWorldCells bounds the width of a world's widest map times the height of all its maps.
const maxWorldCells = 1 << 26

// index returns the index in the terrain of a level's cell.
func (f *Field) index(level int, c tilemap.Cell) int {
	return f.ground.Index(tilemap.Cell{X: c.X, Y: c.Y + f.tops[level]})
}

// indexOf returns the index of a spot's cell.
func (f *Field) indexOf(spot int) int {
	if spot >= len(f.ground.Open) {
		return spot - len(f.ground.Open)
	}
	return spot
}

// cellOf returns the cell of a spot.
func (f *Field) cellOf(spot int) tilemap.Cell { return f.ground.Cell(f.indexOf(spot)) }

func (f *Field) cellsOf(spots []int) []tilemap.Cell {
	cells := make([]tilemap.Cell, len(spots))
	for i, spot := range spots {
		cells[i] = f.cellOf(spot)
	}
	return cells
}

// Locate returns the level that holds a cell of the field, and the cell as that level counts it.
func (f *Field) Locate(c tilemap.Cell) (level int, own tilemap.Cell) {
	level = max(0, sort.SearchInts(f.tops, c.Y+1)-1)
	return level, tilemap.Cell{X: c.X, Y: c.Y - f.tops[level]}
}

// where names a spot for a message, as in "3,4" or "3,4 in cellar".
func (f *Field) where(spot int) string {
	level, c := f.Locate(f.cellOf(spot))
	return c.String() + f.inLevel(level)
}

func (f *Field) inLevel(level int) string {
	if !f.isWorld {
		return ""
	}
	return " in " + f.levels[level].Name
}

// joinEdges joins the placed levels of a world wherever their open cells touch.
func (f *Field) joinEdges() {
	for i, l := range f.levels {
		if !l.Placed {
			continue
		}
		near := f.levelsTouching(i)
		width, height := l.Map.Width(), l.Map.Height()
		for x := range width {
			f.joinCell(i, tilemap.Cell{X: x}, near)
			f.joinCell(i, tilemap.Cell{X: x, Y: height - 1}, near)
		}
		for y := range height {
			f.joinCell(i, tilemap.Cell{Y: y}, near)
			f.joinCell(i, tilemap.Cell{X: width - 1, Y: y}, near)
		}
	}
}

// levelsTouching returns the other placed levels of the same depth that touch or overlap one.
func (f *Field) levelsTouching(level int) []int {
	a := f.levels[level]
	var near []int
	for i, b := range f.levels {
		apart := b.At.X > a.At.X+a.Map.Width() || a.At.X > b.At.X+b.Map.Width() ||
			b.At.Y > a.At.Y+a.Map.Height() || a.At.Y > b.At.Y+b.Map.Height()
		if i != level && b.Placed && b.Depth == a.Depth && !apart {
			near = append(near, i)
		}
	}
	return near
}

// joinCell joins a cell on the rim of a level to the open cells of other levels that lie beyond it.
func (f *Field) joinCell(level int, c tilemap.Cell, near []int) {
	l := f.levels[level]
	from := f.index(level, c)
	if !f.ground.Open[from] {
		return
	}
	for direction, n := range f.grid.Neighbors(c)[:len(f.ground.Edges(from))] {
		if l.Map.Contains(n) {
			continue
		}
		for _, other := range near {
			o := f.levels[other]
			there := tilemap.Cell{X: n.X + l.At.X - o.At.X, Y: n.Y + l.At.Y - o.At.Y}
			if !o.Map.Contains(there) || !f.ground.Open[f.index(other, there)] {
				continue
			}
			if f.across == nil {
				f.across = map[side]int{}
			}
			f.across[side{from, direction}] = f.index(other, there)
			break
		}
	}
}

// note adds a note, once.
func (f *Field) note(text string) {
	if !slices.Contains(f.notes, text) {
		f.notes = append(f.notes, text)
	}
}
