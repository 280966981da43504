package search

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Plain guides a search by distances alone, as an expert would who had no zones.
// Pursuers try first the moves that close in, and evaders those that get away.
// It ranks each piece's steps apart, so ordering scores no position.
type Plain struct {
	*Tree
	*Counts
	distances []*game.Distances // each pursuer's
	order     Order
	to        []int32
}

// NewPlain returns the plain guide of a game.
func NewPlain(t *Tree, c *Counts) *Plain {
	p, atlas := &Plain{Tree: t, Counts: c, to: make([]int32, t.Size)}, game.Atlas{}
	for _, piece := range t.Pieces[game.Pursuers] {
		p.distances = append(p.distances, atlas.Of(piece.Reach))
	}
	return p
}

// farthest caps distances, so that their sums and products stay in range.
const farthest = 1 << 12

// gaps returns the least of the pursuers' distances from a cell, and their sum.
func (p *Plain) gaps(at []int32, cell int32) (least, sum int32) {
	least = game.Far
	for i, d := range p.distances {
		gap := d.From(cell)[at[i]]
		least, sum = min(least, gap), sum+min(gap, farthest)
	}
	return least, sum
}

// Within gives the moves of a proof. It drops a position, or a move that leads to
// one, in which an evader is further from every pursuer than the turns left; and a
// lone evader's step to where it is captured at once.
func (p *Plain) Within(list []int32, s game.Side, at []int32, turns int) ([]int32, error) {
	if s == game.Evaders && p.Size > p.K+1 {
		return p.Moves(list, s, at), nil
	} else if s == game.Evaders {
		return p.flights(list, at, 2), nil
	}
	if p.outOfReach(at, turns) {
		return list, nil
	}
	return p.pursuits(list, at, turns-1), nil
}

func (p *Plain) outOfReach(at []int32, turns int) bool {
	for _, e := range at[p.K:] {
		if e != game.Captured {
			if least, _ := p.gaps(at, e); int(least) > turns {
				return true
			}
		}
	}
	return false
}

// Moves gives every move, best first, but for an evader's step onto a pursuer.
func (p *Plain) Moves(list []int32, s game.Side, at []int32) []int32 {
	if s == game.Pursuers {
		return p.pursuits(list, at, int(game.Far))
	}
	if p.Size == p.K+1 {
		return p.flights(list, at, 1)
	}
	p.EachMove(s, at[p.K:], func(to []int32) bool {
		sum := int32(0)
		for _, e := range to {
			if e == game.Captured {
				continue
			}
			gap, rank := p.flight(at, e)
			if sum += rank; gap == 0 {
				return true
			}
		}
		p.order.Note(sum)
		list = p.Add(list, s, at, to)
		return true
	})
	return p.order.Sort(list, p.Size)
}

// flights gives a lone evader's steps that keep some distance from the pursuers.
func (p *Plain) flights(list, at []int32, keep int32) []int32 {
	for _, p.to[0] = range p.Pieces[game.Evaders][0].Reach.From(at[p.K]) {
		if gap, rank := p.flight(at, p.to[0]); gap >= keep {
			p.order.Note(rank)
			list = p.Add(list, game.Evaders, at, p.to[:1])
		}
	}
	return p.order.Sort(list, p.Size)
}

// flight returns the distance from the pursuers of an evader's step, and its rank.
func (p *Plain) flight(at []int32, to int32) (gap, rank int32) {
	least, sum := p.gaps(at, to)
	return least, -64*min(least, farthest) - 8*sum - int32(len(p.Walk.From(to)))
}

// pursuits gives the moves that leave some pursuer within reach of the first evader.
func (p *Plain) pursuits(list, at []int32, reach int) []int32 {
	target := at[p.K+slices.IndexFunc(at[p.K:], func(e int32) bool { return e != game.Captured })]
	var fill func(i int, least, sum int32)
	fill = func(i int, least, sum int32) {
		row := p.distances[i].From(target)
		for _, to := range p.Pieces[game.Pursuers][i].Reach.From(at[i]) {
			p.to[i] = to
			if least, sum := min(least, row[to]), sum+min(row[to], farthest); i+1 < p.K {
				fill(i+1, least, sum)
			} else if int(least) <= reach {
				p.order.Note(min(least, 2)<<20 + sum)
				list = p.Add(list, game.Pursuers, at, p.to[:p.K])
			}
		}
	}
	fill(0, game.Far, 0)
	return p.order.Sort(list, p.Size)
}

// Score guesses how well the lone evader stands: by how far the pursuers are, and
// by how many of its steps they do not yet threaten.
func (p *Plain) Score(_ game.Side, at []int32) int32 {
	least, sum := p.gaps(at, at[p.K])
	score := Turn*min(least, farthest)/2 + Turn*sum/int32(2*p.K)
	for _, to := range p.Pieces[game.Evaders][0].Reach.From(at[p.K]) {
		if gap, _ := p.gaps(at, to); gap > 1 {
			score += Turn / 2
		}
	}
	return score
}
