package format

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// Stacks builds a map's cells a layer at a time, in the memory of one layer. The stacks form a
// tree, in which each is one part on top of another stack.
type Stacks struct {
	cells []int32 // indices into nodes
	nodes []stackNode
	index map[stackNode]int32
	cache [1 << 12]cachedNode // spares most cells a look into the index

	parts       []stack.Part
	partNumbers map[stack.Part]PartNumber
}

// A PartNumber stands for a part, and is quicker to put in many cells.
type PartNumber int32

// A stackNode is a part on top of another stack. The first node is the empty stack.
type stackNode struct {
	under int32
	part  PartNumber
}

type cachedNode struct {
	stackNode
	id int32
}

// Begin gives the map its size, and empty cells. It fails if they would not fit in memory, together
// with some bytes for each cell that the reader needs for itself.
func (r *Reading) Begin(line, width, height, bytesPerCell int) error {
	if err := CheckSize(r.File, line, width, height); err != nil {
		return err
	}
	const ownBytes = 4 + 2 // a stack and a tile
	need := headroom.Need{Bytes: float64(width*height) * float64(ownBytes+bytesPerCell)}
	if err := need.Check(fmt.Sprintf("%s: a map of %dx%d", r.File, width, height), "use a smaller map"); err != nil {
		return err
	}
	r.Spec.Width = width
	r.Spec.Height = height
	r.Stacks = &Stacks{
		cells:       make([]int32, width*height),
		nodes:       make([]stackNode, 1),
		index:       map[stackNode]int32{},
		partNumbers: map[stack.Part]PartNumber{},
	}
	return nil
}

// Number returns the number of a part.
func (s *Stacks) Number(p stack.Part) PartNumber {
	n, known := s.partNumbers[p]
	if !known {
		n = PartNumber(len(s.parts))
		s.parts = append(s.parts, p)
		s.partNumbers[p] = n
	}
	return n
}

// Put adds a part to a cell, unless it is a role that its layer already has there.
func (s *Stacks) Put(cell int, p stack.Part) {
	n := s.Number(p)
	for at := s.cells[cell]; p.Role != "" && at > 0 && s.parts[s.nodes[at].part].Layer == p.Layer; at = s.nodes[at].under {
		if s.nodes[at].part == n {
			return
		}
	}
	s.PutNumber(cell, n)
}

// PutNumber adds a part to a cell. Once there are far more stacks than a map may have it adds no
// more, and finishing the map fails.
func (s *Stacks) PutNumber(cell int, part PartNumber) {
	node := stackNode{s.cells[cell], part}
	slot := &s.cache[(uint32(node.under)*0x9e3779b1+uint32(part))%uint32(len(s.cache))]
	if slot.id == 0 || slot.stackNode != node {
		*slot = cachedNode{node, s.idOf(node)}
	}
	s.cells[cell] = slot.id
}

func (s *Stacks) idOf(node stackNode) int32 {
	id, known := s.index[node]
	if !known && !s.Full() {
		id = int32(len(s.nodes))
		s.nodes = append(s.nodes, node)
		s.index[node] = id
	}
	return id
}

// Full reports whether there are too many stacks for a map, so that reading may as well stop.
func (s *Stacks) Full() bool { return len(s.nodes) > 64*tilemap.MaxTiles }

func (s *Stacks) name(id int32) string {
	var parts []stack.Part
	for at := id; at > 0; at = s.nodes[at].under {
		parts = append(parts, s.parts[s.nodes[at].part])
	}
	slices.Reverse(parts)
	return stack.Name(parts)
}

// nameCells sets a map's names and tiles.
func (s *Stacks) nameCells(ctx context.Context, file string, spec *tilemap.Spec) error {
	if s.Full() {
		return TooManyTiles(file)
	}
	var palette Palette
	tiles := make([]int32, len(s.nodes)) // one more than each stack's tile
	spec.Tiles = make([]tilemap.Tile, len(s.cells))
	for i, id := range s.cells {
		if tiles[id] == 0 {
			t, err := palette.Tile(file, s.name(id))
			if err != nil {
				return err
			}
			if err := ctx.Err(); err != nil {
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
	parts := make([][]stack.Part, len(m.Names()))
	isStack := make([]bool, len(m.Names()))
	for t, name := range m.Names() {
		parts[t], isStack[t] = stack.Parse(name)
	}
	for _, t := range m.Tiles() {
		if !isStack[t] {
			const mend = "merge it into a whole stack's name, or write another format"
			return nil, Fail(m.Origin().File, 0, mend, "%s has no tile %q", editor, m.Names()[t])
		}
	}
	return parts, nil
}
