package markov

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// Unit is the factor that leaves a tile's odds as they were counted.
const Unit = 1 << 12

// Stream returns the random stream of a map.
func Stream(seed uint64, index int) *rng.Stream { return rng.New(seed, "map", index) }

// DefaultTries returns how many tries a map of some cells may take.
func DefaultTries(cells int) int { return min(max(5000*(1<<16)/cells, 200), 5000) }

// A Sampler draws tiles for the cells of one canvas. It is for one goroutine.
type Sampler struct {
	// Factors multiplies the odds of each tile, out of Unit.
	Factors []uint64

	chain   *chain
	canvas  *canvas.Canvas
	order   canvas.Order
	steps   [2][]int // to each feature's cell, or one of placeSteps
	heights []tilemap.Tile
	tiles   []tilemap.Tile
	weights []uint64
}

// A feature that is a place has, in place of a step, a number that is too large to be one.
const endsStep = 1 << 30

var placeSteps = map[Place]int{Ends: endsStep, Height: endsStep + 1}

// Sampler returns a sampler for c, with every factor at [Unit].
func (m *Model) Sampler(c *canvas.Canvas) *Sampler {
	s := &Sampler{
		Factors: slices.Repeat([]uint64{Unit}, len(m.Names)),
		chain:   &m.chain,
		canvas:  c,
		order:   canvas.OrderOf(m.Grid),
	}
	for _, f := range m.Context {
		for p, step := range f.Steps {
			s.steps[p] = append(s.steps[p], step.Y*c.Stride+step.X+placeSteps[f.Place])
		}
		if f.Place == Height {
			s.heights = m.heights(c.Height)
		}
	}
	return s
}

// widest returns the widest context of a cell that the examples have.
func (s *Sampler) widest(x, y int) int32 {
	nodes := s.chain.nodes
	cells := s.canvas.Cells
	i := s.canvas.Index(x, y)
	own := s.canvas.Fold(tilemap.Cell{X: x, Y: y})
	var at int32
	for _, step := range s.steps[s.order.Parity(x, y)] {
		if nodes[at].leaf {
			break
		}
		var value tilemap.Tile
		switch {
		case step < endsStep:
			value = cells[i+step]
		case step == endsStep:
			value = endOf(own.X, s.canvas.Width)
		default:
			value = s.heights[own.Y]
		}
		child := at + 1
		for nodes[child].value != value {
			child = nodes[child].sibling
			if child == 0 {
				return at
			}
		}
		at = child
	}
	return at
}

// Choices returns the tiles that a cell may get, in tile order, with their
// weights. They come from its widest context that offers a tile whose factor is
// not 0 and whose bit is set in allowed; a nil allowed has every bit set. The
// slices are valid until the next call.
func (s *Sampler) Choices(x, y int, allowed []uint64) (tiles []tilemap.Tile, weights []uint64) {
	tiles, weights = s.tiles[:0], s.weights[:0]
	for at := s.widest(x, y); at >= 0 && len(tiles) == 0; at = s.chain.nodes[at].parent {
		for _, o := range s.chain.oddsOf(at) {
			if f := s.Factors[o.Tile]; f > 0 && (allowed == nil || allowed[o.Tile/64]>>(o.Tile%64)&1 != 0) {
				tiles = append(tiles, o.Tile)
				weights = append(weights, uint64(o.Weight)*f)
			}
		}
	}
	if cap(tiles) > cap(s.tiles) {
		s.tiles, s.weights = tiles, weights
	}
	return tiles, weights
}

// Draw picks one of a cell's [Sampler.Choices], if it has any.
func (s *Sampler) Draw(x, y int, allowed []uint64, r *rng.Stream) (t tilemap.Tile, ok bool) {
	tiles, weights := s.Choices(x, y, allowed)
	if len(tiles) == 0 {
		return 0, false
	}
	return tiles[r.Pick(weights)], true
}

// Fill runs the bare chain over the canvas, with one draw for each cell that has
// a choice. Cells that pins, if not nil, does not leave blank keep its tiles.
// Some factor must not be 0.
func (s *Sampler) Fill(pins *canvas.Canvas, r *rng.Stream) {
	s.FillUntil(context.Background(), pins, r)
}

// FillUntil is [Sampler.Fill], but stops early once ctx has ended.
func (s *Sampler) FillUntil(ctx context.Context, pins *canvas.Canvas, r *rng.Stream) {
	all := s.canvas.Bounds()
	for x, y := s.order.First(all); all.Has(x, y); x, y = s.order.Next(all, x, y) {
		if (x+y)%1024 == 0 && ctx.Err() != nil {
			return
		}
		t := canvas.Blank
		if pins != nil {
			t = pins.At(x, y)
		}
		if t == canvas.Blank {
			t, _ = s.Draw(x, y, nil, r)
		}
		s.canvas.Set(x, y, t)
	}
}
