package walk

import (
	"math"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A pathSearch finds shortest paths, breadth first, through pairs of a spot and a state.
type pathSearch struct {
	*walk

	// step returns the state after a step onto a spot that is a room by itself, and whether that
	// step is allowed. If it is nil, every lock is open.
	step func(s state, spot int) (state, bool)

	queue   []visit
	states  []state
	visited [][]uint64 // by state, a bit for each spot
	layerOf map[state]int32
}

type visit struct{ spot, layer, parent int32 }

// layer returns the number of a state.
func (p *pathSearch) layer(s state) int32 {
	s.room = 0
	layer, found := p.layerOf[s]
	if !found {
		if p.layerOf == nil {
			p.layerOf = map[state]int32{}
		}
		layer = int32(len(p.states))
		p.layerOf[s] = layer
		p.states = append(p.states, s)
		p.visited = append(p.visited, make([]uint64, len(p.ground.Open)/32+1))
	}
	return layer
}

func (p *pathSearch) push(spot int, layer, parent int32) {
	word, bit := &p.visited[layer][spot/64], uint64(1)<<(spot%64)
	if *word&bit == 0 {
		*word |= bit
		p.queue = append(p.queue, visit{int32(spot), layer, parent})
	}
}

// run returns a shortest path from any of some spots to one for which arrived is true, or nil.
func (p *pathSearch) run(from []int, s state, arrived func(spot int) bool) []int {
	for _, v := range p.queue { // of the last run
		p.visited[v.layer][v.spot/64] = 0
	}
	p.queue = p.queue[:0]
	for _, spot := range from {
		p.push(spot, p.layer(s), -1)
	}
	var moves []int
	for i := 0; i < len(p.queue); i++ { //nolint:intrange // the queue grows
		at := p.queue[i]
		if arrived(int(at.spot)) {
			return p.pathTo(i)
		}
		if i%(1<<16) == 0 && i > 0 && p.cancelled() {
			break
		}
		moves = p.moves(moves[:0], int(at.spot))
		for _, spot := range moves {
			if p.step == nil || p.isSingle == nil || !p.isSingle[p.indexOf(spot)] {
				p.push(spot, at.layer, int32(i))
			} else if next, can := p.step(p.states[at.layer], spot); can {
				p.push(spot, p.layer(next), int32(i))
			}
		}
	}
	return nil
}

func (p *pathSearch) pathTo(i int) []int {
	var path []int
	for ; i >= 0; i = int(p.queue[i].parent) {
		path = append(path, int(p.queue[i].spot))
	}
	slices.Reverse(path)
	return path
}

// nearest returns the path, from a search that has failed, to the spot that is nearest a cell. Spots
// of the cell's own level are nearer than any others.
func (p *pathSearch) nearest(cell int) []int {
	to := p.cellOf(cell)
	level, _ := p.Locate(to)
	best, least := 0, math.MaxInt
	for i, v := range p.queue {
		if i%(1<<16) == 0 && p.cancelled() {
			break
		}
		c := p.cellOf(int(v.spot))
		distance := p.grid.Distance(c, to)
		if own, _ := p.Locate(c); own != level {
			distance += maxWorldCells
		}
		if distance < least {
			best = i
			least = distance
		}
	}
	return p.pathTo(best)
}

// arrivedAt returns the test of whether a spot has reached an errand.
func (w *walk) arrivedAt(e errand) func(spot int) bool {
	if e.mark == nil {
		level, _ := w.Locate(w.cellOf(e.cell))
		return func(spot int) bool {
			own, _ := w.Locate(w.cellOf(spot))
			return own == level && slices.Contains(e.rooms, w.at(spot))
		}
	}
	spots := slices.Sorted(slices.Values(e.mark.spots))
	return func(spot int) bool {
		_, found := slices.BinarySearch(spots, spot)
		return found
	}
}

// openPath returns a shortest path to an errand if every lock is open, or else as near as it gets.
func (w *walk) openPath(from origin, to errand) []int {
	p := &pathSearch{walk: w}
	if path := p.run(from.spots, state{}, w.arrivedAt(to)); path != nil {
		return path
	}
	return p.nearest(to.cell)
}

// withEnds returns the cells of a path. If the start or the goal or exit that it leads to is closed,
// the path also steps out of the one and into the other.
func (w *walk) withEnds(from origin, path []int, to errand) []tilemap.Cell {
	if from.mark != nil {
		path = slices.Concat(w.doorBeside(from.mark, path[0]), path)
	}
	last := path[len(path)-1]
	if to.mark != nil && to.mark.Tag != tilemap.Collectable && to.mark != from.mark && slices.Contains(to.mark.spots, last) {
		path = slices.Concat(path, w.doorBeside(to.mark, last))
	}
	return w.cellsOf(path)
}

// doorBeside returns a cell of a mark that shares an edge with a spot, unless the spot is in the mark.
func (w *walk) doorBeside(k *mark, spot int) []int {
	cell := w.indexOf(spot)
	if slices.Contains(k.cells, cell) {
		return nil
	}
	for _, step := range w.ground.Edges(cell) {
		if next := w.ground.Next(cell, step); slices.Contains(k.cells, next) {
			return []int{next}
		}
	}
	return nil
}
