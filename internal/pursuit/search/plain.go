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

	// Cut adds the cut that zones give, worked out from plain distances: a proof drops each
	// pursuers' move that leaves an evader a cell where it can wait until the time is up.
	Cut bool

	distances []*game.Distances // each pursuer's
	main      *game.Distances   // of the moves by which the cut lets an evader run
	order     Order
	to        []int32
	ends      []int32   // the cells that the cut has to look at
	rows      [][]int32 // each pursuer's distances after the move that is being tested
}

// NewPlain returns the plain guide of a game.
func NewPlain(t *Tree, c *Counts) *Plain {
	atlas := game.Atlas{}
	p := &Plain{Tree: t, Counts: c, main: atlas.Of(t.MainReach()), to: make([]int32, t.Size), rows: make([][]int32, t.K)}
	for _, piece := range t.Pieces[game.Pursuers] {
		p.distances = append(p.distances, atlas.Of(piece.Reach))
	}
	return p
}

// MainReach returns the moves by which a proof may assume that an evader runs. A pursuer must
// be able to follow them, or a cell could be safe though the way there is not. So they are
// the evaders' own moves if every pursuer has them too, and otherwise walking.
func (t *Tree) MainReach() *game.Reach {
	evader := t.Pieces[game.Evaders][0]
	outrun := func(p game.Piece) bool { return p.Speed < evader.Speed || evader.Fly && !p.Fly }
	if !t.Alike(game.Evaders) || slices.ContainsFunc(t.Pieces[game.Pursuers], outrun) || t.CanBeBlocked(evader.Gait) {
		return t.Walk
	}
	return evader.Reach
}

// farthest caps distances, so that their sums and products stay in range.
const farthest = 1 << 12

// gaps returns the least of the pursuers' distances from a cell, and their sum.
func (p *Plain) gaps(at []int32, cell int32) (least, sum int32) {
	least = game.Far
	for i, d := range p.distances {
		gap := d.From(cell)[at[i]]
		least = min(least, gap)
		sum += min(gap, farthest)
	}
	return least, sum
}

// Within gives the moves of a proof. It drops a position, or a move that leads to one, in
// which an evader is too far from every pursuer for the turns that are left. It also drops a
// lone evader's step to where it is captured at once.
func (p *Plain) Within(list []int32, s game.Side, at []int32, turns int) ([]int32, error) {
	switch {
	case s == game.Evaders && (p.Size > p.K+1 || p.Blockable()):
		return p.Moves(list, s, at), nil
	case s == game.Evaders:
		return p.flights(list, at, 2), nil
	case p.outOfReach(at, turns+p.Radius):
		return list, nil
	}
	p.ends = p.ends[:0]
	if p.Cut {
		p.findEnds(at, turns)
	}
	return p.pursuits(list, at, int32(turns-1+p.Radius)), nil
}

func (p *Plain) outOfReach(at []int32, moves int) bool {
	for _, e := range at[p.K:] {
		if e < 0 {
			continue
		}
		if least, _ := p.gaps(at, e); int(least) > moves {
			return true
		}
	}
	return false
}

// findEnds lists the cells that an evader can run to in the turns that are left, but for
// those that some pursuer reaches in time whatever its next step.
func (p *Plain) findEnds(at []int32, turns int) {
	for i, d := range p.distances {
		p.rows[i] = d.From(at[i])
	}
	for _, e := range at[p.K:] {
		if e < 0 {
			continue
		}
		for c, run := range p.main.From(e) {
			if int(run) < turns && !p.reached(int32(c), int32(turns-2+p.Radius)) {
				p.ends = append(p.ends, int32(c))
			}
		}
	}
}

// reached reports whether some pursuer is within so many moves of a cell, by p.rows.
func (p *Plain) reached(cell, moves int32) bool {
	for _, row := range p.rows {
		if row[cell] <= moves {
			return true
		}
	}
	return false
}

// coversEnds reports whether, after the move in p.to, each of p.ends is within so many moves of a pursuer.
func (p *Plain) coversEnds(moves int32) bool {
	if len(p.ends) == 0 {
		return true
	}
	for i, d := range p.distances {
		p.rows[i] = d.From(p.to[i])
	}
	for _, c := range p.ends {
		if !p.reached(c, moves) {
			return false
		}
	}
	return true
}

// Moves gives every move, best first, but for an evader's step into a capture.
func (p *Plain) Moves(list []int32, s game.Side, at []int32) []int32 {
	if s == game.Pursuers {
		p.ends = p.ends[:0]
		return p.pursuits(list, at, game.Far)
	}
	if p.Size == p.K+1 {
		return p.flights(list, at, 1)
	}
	p.EachLegalMove(s, game.Position{at[:p.K], at[p.K:]}, func(to []int32) bool {
		sum := int32(0)
		for _, e := range to {
			if e < 0 {
				continue
			}
			gap, rank := p.flight(at, e)
			if gap <= 0 {
				return true
			}
			sum += rank
		}
		p.order.Note(sum)
		list = p.Add(list, s, at, to)
		return true
	})
	return p.order.Sort(list, p.Size)
}

// flights gives a lone evader's steps that leave the pursuers at least so many moves from a capture.
func (p *Plain) flights(list, at []int32, keep int32) []int32 {
	to := p.to[:1]
	for _, to[0] = range p.Pieces[game.Evaders][0].Reach.From(at[p.K]) {
		gap, rank := p.flight(at, to[0])
		escapes := gap > 0 && p.IsExit(to[0])
		if (gap >= keep || escapes) && p.Legal(game.Evaders, at, to) {
			p.order.Note(rank)
			list = p.Add(list, game.Evaders, at, to)
		}
	}
	return p.order.Sort(list, p.Size)
}

// flight returns how many moves the pursuers need to capture an evader that steps to a cell
// and stays there. It also returns the rank of that step.
func (p *Plain) flight(at []int32, to int32) (gap, rank int32) {
	least, sum := p.gaps(at, to)
	return least - int32(p.Radius), -64*min(least, farthest) - 8*sum - int32(len(p.Walk.From(to)))
}

// pursuits gives the moves that leave some pursuer within reach of the first evader.
func (p *Plain) pursuits(list, at []int32, reach int32) []int32 {
	target := at[p.K+slices.IndexFunc(at[p.K:], func(e int32) bool { return e >= 0 })]
	var fill func(i int, least, sum int32)
	fill = func(i int, least, sum int32) {
		if i == p.K {
			if least <= reach && p.coversEnds(reach) && p.Legal(game.Pursuers, at, p.to[:p.K]) {
				p.order.Note(min(max(0, least-int32(p.Radius)), 2)<<20 + sum)
				list = p.Add(list, game.Pursuers, at, p.to[:p.K])
			}
			return
		}
		row := p.distances[i].From(target)
		for _, to := range p.Steps(i, at, p.to) {
			p.to[i] = to
			fill(i+1, min(least, row[to]), sum+min(row[to], farthest))
		}
	}
	fill(0, game.Far, 0)
	return p.order.Sort(list, p.Size)
}

// Score guesses how well the lone evader stands: by how far the pursuers are, by how many of
// its steps they do not yet threaten, and by its race to the exits.
func (p *Plain) Score(_ game.Side, at []int32) int32 {
	least, sum := p.gaps(at, at[p.K])
	score := Turn*min(least, farthest)/2 + Turn*sum/int32(2*p.K)
	for _, to := range p.Pieces[game.Evaders][0].Reach.From(at[p.K]) {
		if gap, _ := p.flight(at, to); gap > 1 {
			score += Turn / 2
		}
	}
	return score + p.nearestEscape(at)
}

// nearestEscape scores the evader's best race to an exit. It rises as the pursuers' lead shrinks,
// and steeply once they are behind.
func (p *Plain) nearestEscape(at []int32) (score int32) {
	for _, exit := range p.Exits {
		run := p.main.From(exit)[at[p.K]]
		if run == game.Far {
			continue
		}
		gap, _ := p.gaps(at, exit)
		lead := run - gap + int32(p.Radius)
		if lead < 0 {
			score = max(score, Endless/2-2*Turn*min(run, farthest))
		} else {
			score = max(score, 16*Turn/(lead+1))
		}
	}
	return score
}
