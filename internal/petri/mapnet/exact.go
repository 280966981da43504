package mapnet

import (
	"context"
	"slices"
)

// exactWork bounds the transitions and tiles that are looked at for exact odds.
const exactWork, exactStates = 200_000_000, 500_000

// A frontier is the markings at one cell, told apart only by the tiles that are yet to be
// read, with their chances. A key holds two bytes for each of those cells.
type frontier struct {
	cells   []int
	keys    []string
	chances []float64
	index   map[string]int
}

func (f *frontier) add(tiles []int, chance float64) {
	key := make([]byte, 0, 64)
	for _, cell := range f.cells {
		key = append(key, byte(tiles[cell]), byte(tiles[cell]>>8))
	}
	i, known := f.index[string(key)]
	if !known {
		i = len(f.keys)
		f.keys = append(f.keys, string(key))
		f.chances = append(f.chances, 0)
		f.index[f.keys[i]] = i
	}
	f.chances[i] += chance
}

// Exact returns, for each cell of a sound net in the order of drawing, the chance of each
// tile. It returns nil if there are too many markings to follow.
func (s *Structure) Exact(ctx context.Context) ([][]float64, error) {
	lastRead := make([]int, len(s.Cells))
	tiles := make([]int, len(s.Cells))
	work := 0
	for cell, steps := range s.steps {
		for _, step := range steps {
			for _, r := range step.reads {
				lastRead[r.cell] = cell
			}
		}
	}
	odds := make([][]float64, len(s.Cells))
	now := &frontier{keys: []string{""}, chances: []float64{1}}
	for cell, steps := range s.steps {
		next := &frontier{index: map[string]int{}, cells: append(slices.Clone(now.cells), cell)}
		next.cells = slices.DeleteFunc(next.cells, func(c int) bool { return lastRead[c] <= cell })
		odds[cell] = make([]float64, len(s.Spec.Names))
		for i, key := range now.keys {
			work += len(steps) + 4*len(key)
			if work > exactWork || len(next.keys) > exactStates || ctx.Err() != nil {
				return nil, ctx.Err()
			}
			for j, c := range now.cells {
				tiles[c] = int(key[2*j]) | int(key[2*j+1])<<8
			}
			enabled, total := s.enabled(steps, tiles)
			for _, step := range enabled {
				chance := now.chances[i] * float64(s.Transitions[step.transition].Weight) / total
				odds[cell][step.tile] += chance
				tiles[cell] = step.tile
				next.add(tiles, chance)
			}
		}
		now = next
	}
	return odds, nil
}

func (s *Structure) enabled(steps []step, tiles []int) (enabled []step, weight float64) {
	for _, step := range steps {
		if !slices.ContainsFunc(step.reads, func(r read) bool { return tiles[r.cell] != r.tile }) {
			enabled = append(enabled, step)
			weight += float64(s.Transitions[step.transition].Weight)
		}
	}
	return enabled, weight
}
