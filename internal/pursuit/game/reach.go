package game

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// maxMoves bounds the size of one gait's reach.
const maxMoves = 1 << 27

// New returns a game with unlimited sight, and gives each piece its reach.
func New(b *Board, pursuers, evaders []Piece) (*Game, error) {
	g := &Game{Board: b, Pieces: [2][]Piece{slices.Clone(pursuers), slices.Clone(evaders)}, Sight: Unlimited}
	reaches := map[Gait]*Reach{Walker: b.Walk}
	for _, pieces := range g.Pieces {
		for i, p := range pieces {
			if reaches[p.Gait] == nil {
				reaches[p.Gait] = b.reachOf(p.Gait)
			}
			if pieces[i].Reach = reaches[p.Gait]; pieces[i].Reach == nil {
				return nil, &tilemap.LimitError{
					Cause: fmt.Sprintf("a piece of speed %d has more than %d moves on this board", p.Speed, maxMoves), Mend: "make it slower",
				}
			}
		}
	}
	return g, nil
}

func (b *Board) reachOf(g Gait) *Reach {
	r, flood := &Reach{start: []int32{0}}, NewFlood(len(b.Cells))
	var near []int32
	for c := range int32(len(b.Cells)) {
		if near = near[:0]; g.Fly && !b.IsGraph() {
			near = b.within(near, c, g.Speed)
		} else {
			near = append(near, flood.Run(b.Walk, int32(g.Speed), c)...)
		}
		if r.add(near); len(r.to) > maxMoves {
			return nil
		}
	}
	return r
}

// within appends the cells of a map up to a distance from c, obstacles aside.
func (b *Board) within(cells []int32, c int32, distance int) []int32 {
	from := b.Cells[c]
	for y := max(0, from.Y-distance); y <= min(b.Height-1, from.Y+distance); y++ {
		for x := max(0, from.X-distance); x <= min(b.Width-1, from.X+distance); x++ {
			if to := (tilemap.Cell{X: x, Y: y}); b.Grid.Distance(from, to) <= distance && b.At(to) >= 0 {
				cells = append(cells, b.At(to))
			}
		}
	}
	return cells
}
