package retrograde

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// placings says which row of a table belongs to each placing of the pursuers.
//
// The rows that are solved come first, in a block for each leader. After them come the
// images: rows that a move leads to, and that are turned copies of solved ones.
type placings struct {
	*tuples
	*numbering
	solved int
	starts []int   // the first row of each leader's block, and then the end of the last
	rows   []int32 // for each rank, or -1 if it has no row; nil without symmetry
	images []image
}

// An image is a row that a symmetry takes to a solved one.
type image struct {
	source   int32
	symmetry uint8
}

// checkEvery is how many cheap steps a loop takes between looks at its context.
const checkEvery = 1 << 12

func newPlacings(ctx context.Context, g *game.Game, o *numbering) (*placings, error) {
	p := &placings{tuples: newTuples(len(g.Cells), len(o.moves), g.Alike(game.Pursuers)), numbering: o}
	for _, c := range o.leaders {
		p.starts = append(p.starts, p.solved)
		p.solved += p.below[p.k][c+1] - p.below[p.k][c]
	}
	p.starts = append(p.starts, p.solved)
	if !o.symmetric() {
		return p, nil
	}

	p.rows = make([]int32, p.count())
	for c := 0; c < p.n && ctx.Err() == nil; c++ {
		block := p.rows[p.below[p.k][c]:p.below[p.k][c+1]]
		i, leads := slices.BinarySearch(o.leaders, int32(c))
		for r := range block {
			block[r] = -1
			if leads {
				block[r] = int32(p.starts[i] + r)
			}
		}
	}
	p.addImages(ctx)
	return p, ctx.Err()
}

// addImages gives a row to each placing that is one turn from a solved one. Whole blocks
// come first, so that their rows lie together.
func (p *placings) addImages(ctx context.Context) {
	_, count := p.countRows(p.k, p.sorted)
	p.images = make([]image, 0, int(count))
	cells := make([]int32, p.k)
	add := func(rank int) bool {
		if p.rows[rank] < 0 {
			p.cellsAt(cells, rank)
			source, symmetry := p.find(cells)
			p.rows[rank] = int32(p.solved + len(p.images))
			p.images = append(p.images, image{int32(source), uint8(symmetry)})
		}
		return len(p.images)%checkEvery != 0 || ctx.Err() == nil
	}

	needs := p.needs(p.sorted)
	for c, need := range needs {
		for rank := p.below[p.k][c]; need > 0 && rank < p.below[p.k][c+1]; rank++ {
			if !add(rank) {
				return
			}
		}
	}
	var ranks []int32
	for c, need := range needs {
		if !p.sorted || p.k == 1 || need <= c+1 {
			continue
		}
		ranks = p.with(ranks[:0], p.k-1, c+1, need, c, 0)
		for _, rank := range ranks {
			if !add(int(rank)) {
				return
			}
		}
	}
}

// size returns the number of rows.
func (p *placings) size() int { return p.solved + len(p.images) }

// rowOf returns the row of a rank.
func (p *placings) rowOf(rank int) int {
	if p.rows == nil {
		return rank
	}
	return int(p.rows[rank])
}

// cellsAt fills cells with the placing of a rank.
func (p *placings) cellsAt(cells []int32, rank int) {
	p.unrank(cells, rank)
	for i, number := range cells {
		cells[i] = p.cellOf[number]
	}
}

// cellsIn returns the placing of a solved row.
func (p *placings) cellsIn(row int) []int32 {
	next, _ := slices.BinarySearch(p.starts, row+1)
	cells := make([]int32, p.k)
	p.cellsAt(cells, p.below[p.k][p.leaders[next-1]]+row-p.starts[next-1])
	return cells
}

// turning returns the symmetry that takes a placing to a solved one.
func (p *placings) turning(cells []int32) int {
	last := p.numberOf[cells[p.k-1]]
	for i := 0; p.sorted && i < p.k; i++ {
		last = max(last, p.numberOf[cells[i]])
	}
	return int(p.toLeader[last])
}

// turnedRow returns the row of a placing's image under a symmetry.
func (p *placings) turnedRow(cells []int32, symmetry int) int {
	var room [8]int32
	numbers := room[:0]
	for _, c := range cells {
		numbers = append(numbers, p.numberOf[p.group[symmetry][c]])
	}
	return p.rowOf(p.rank(numbers))
}

// find returns the solved row that stands for a placing, and the symmetry that leads there.
func (p *placings) find(cells []int32) (row, symmetry int) {
	symmetry = p.turning(cells)
	return p.turnedRow(cells, symmetry), symmetry
}

// alike returns the placings that a solved row stands for, as the ranks of their cells.
func (p *placings) alike(row int) []int {
	if !p.symmetric() {
		return []int{row}
	}
	cells := p.cellsIn(row)
	turned := make([]int32, p.k)
	var ranks []int
	for _, s := range p.group {
		for i, c := range cells {
			turned[i] = s[c]
		}
		found, _ := p.find(turned)
		if rank := p.rank(turned); found == row && !slices.Contains(ranks, rank) {
			ranks = append(ranks, rank)
		}
	}
	return ranks
}
