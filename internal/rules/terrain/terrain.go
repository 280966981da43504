// Package terrain sees a map from above, as open and closed cells, and finds which are joined.
package terrain

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Terrain is a map with a closed border round it, so that a step to a
// neighbour is one addition. Its cells are indices into Open.
type Terrain struct {
	Open          []bool
	Width, Height int // of the map
	Wrap          tilemap.Wrap

	grid   tilemap.Grid
	layout tilemap.Grid
	stride int
	steps  [2][]int // to the neighbours, from a cell in an even and in an odd row or column
	edges  int      // how many of the steps are across an edge
}

// New returns the terrain of m.
func New(m *tilemap.Map) *Terrain {
	t := Closed(m.Grid(), m.Width(), m.Height())
	t.Wrap = m.Wrap()
	t.Paint(m, 0)
	return t
}

// Closed returns a terrain with no open cell.
func Closed(grid tilemap.Grid, width, height int) *Terrain {
	t := &Terrain{Width: width, Height: height, grid: grid, layout: grid.Layout(), stride: width + 2}
	t.Open = make([]bool, t.stride*(height+2))
	for parity := range 2 {
		from := tilemap.Cell{X: parity, Y: parity}
		for _, to := range grid.Neighbors(from) {
			t.steps[parity] = append(t.steps[parity], t.Index(to)-t.Index(from))
		}
	}
	t.edges = len(t.steps[0])
	if grid == tilemap.Square8 {
		t.edges = 4
	}
	return t
}

// Paint copies a map into the terrain, with its first row at top. A cell is open unless its tile
// or an object on it is solid or deadly.
func (t *Terrain) Paint(m *tilemap.Map, top int) {
	open := make([]bool, len(m.Names()))
	for tile, name := range m.Names() {
		open[tile] = m.Legend().Open(name)
	}
	for y := range m.Height() {
		row := t.Open[t.Index(tilemap.Cell{Y: top + y}):]
		for x, tile := range m.Tiles()[y*m.Width():][:m.Width()] {
			row[x] = open[tile]
		}
	}
	for _, o := range m.Objects() {
		if !slices.Contains(o.Tags, tilemap.Solid) && !Kills(o.Tags) {
			continue
		}
		for _, c := range o.Cells {
			t.Open[t.Index(tilemap.Cell{X: c.X, Y: top + c.Y})] = false
		}
	}
}

// Kills reports whether a tile or an object with these tags kills on touch.
func Kills(tags []string) bool {
	if slices.Contains(tags, tilemap.Deadly) {
		return true
	}
	harmless := slices.Contains(tags, tilemap.Solid) || slices.Contains(tags, tilemap.Moving)
	return slices.Contains(tags, tilemap.Hazard) && !harmless
}

// Clone returns a copy whose cells can be changed.
func (t *Terrain) Clone() *Terrain {
	clone := *t
	clone.Open = slices.Clone(t.Open)
	return &clone
}

// Index returns the index of a cell.
func (t *Terrain) Index(c tilemap.Cell) int { return (c.Y+1)*t.stride + c.X + 1 }

// Cell returns the cell at an index.
func (t *Terrain) Cell(i int) tilemap.Cell { return tilemap.Cell{X: i%t.stride - 1, Y: i/t.stride - 1} }

// Inside reports whether i is on the map and not on the border round it.
func (t *Terrain) Inside(i int) bool {
	c := t.Cell(i)
	return c.X >= 0 && c.Y >= 0 && c.X < t.Width && c.Y < t.Height
}

// Steps returns what to add to i for each of its neighbours, in the order of [tilemap.Grid.Neighbors].
func (t *Terrain) Steps(i int) []int {
	switch t.layout {
	case tilemap.HexOddR, tilemap.HexEvenR:
		return t.steps[(i/t.stride+1)&1]
	case tilemap.HexOddQ, tilemap.HexEvenQ:
		return t.steps[(i%t.stride+1)&1]
	default:
		return t.steps[0]
	}
}

// Edges returns those of the [Terrain.Steps] that cross an edge. A position in the result means
// the same direction for every cell.
func (t *Terrain) Edges(i int) []int { return t.Steps(i)[:t.edges] }

// Moves appends the open cells that are one step from i. A diagonal step needs
// both cells beside it open.
func (t *Terrain) Moves(to []int, i int) []int {
	if t.Wrap != "" {
		return t.wrappedMoves(to, i)
	}
	steps := t.Steps(i)
	for k, step := range steps {
		if t.Open[i+step] && (k < t.edges || t.Open[i+steps[k-4]] && t.Open[i+steps[(k-3)%4]]) {
			to = append(to, i+step)
		}
	}
	return to
}
