package format

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// Stacks builds a map's cells a layer at a time, in memory for just one.
type Stacks struct {
	cells []int32 // places in nodes
	nodes []stackNode
	index map[stackNode]int32
}

// A stackNode is a part on top of another stack. The first is the empty one.
type stackNode struct {
	under int32
	part  stack.Part
}

// NewStacks returns some empty cells.
func NewStacks(cells int) *Stacks {
	return &Stacks{cells: make([]int32, cells), nodes: make([]stackNode, 1), index: map[stackNode]int32{}}
}

// Put adds a part to a cell, unless it is a role that its layer already has there. Once
// there are far more stacks than a map may have it stops, and Finish fails.
func (s *Stacks) Put(cell int, p stack.Part) {
	for at := s.cells[cell]; p.Role != "" && at > 0 && s.nodes[at].part.Layer == p.Layer; at = s.nodes[at].under {
		if s.nodes[at].part == p {
			return
		}
	}
	node := stackNode{s.cells[cell], p}
	id, known := s.index[node]
	if !known && !s.full() {
		id, s.nodes = int32(len(s.nodes)), append(s.nodes, node)
		s.index[node] = id
	}
	s.cells[cell] = id
}

func (s *Stacks) full() bool { return len(s.nodes) > 64*tilemap.MaxTiles }

// Finish sets a map's names and tiles.
func (s *Stacks) Finish(file string, spec *tilemap.Spec) error {
	var palette Palette
	if s.full() {
		return tooManyTiles(file)
	}
	tiles := make([]int32, len(s.nodes)) // one more than each stack's tile
	spec.Tiles = make([]tilemap.Tile, len(s.cells))
	for i, id := range s.cells {
		if tiles[id] == 0 {
			var parts []stack.Part
			for at := id; at > 0; at = s.nodes[at].under {
				parts = append(parts, s.nodes[at].part)
			}
			slices.Reverse(parts)
			t, err := palette.Tile(file, stack.Name(parts))
			if err != nil {
				return err
			}
			tiles[id] = int32(t) + 1
		}
		spec.Tiles[i] = tilemap.Tile(tiles[id] - 1)
	}
	spec.Names = palette.Names
	return nil
}

// PartsOf returns the parts of each of a map's tiles, or an error if one that it uses is no stack.
func PartsOf(m *tilemap.Map, editor string) ([][]stack.Part, error) {
	parts, fine := make([][]stack.Part, len(m.Names())), make([]bool, len(m.Names()))
	for t, name := range m.Names() {
		parts[t], fine[t] = stack.Parse(name)
	}
	for _, t := range m.Tiles() {
		if !fine[t] {
			return nil, Fail(m.Origin().File, 0, "merge it into a whole stack's name, or write another format", "%s has no tile %q", editor, m.Names()[t])
		}
	}
	return parts, nil
}
