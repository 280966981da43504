package player

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/lg"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// StepAway makes an evader that steps to the cell furthest from the nearest
// pursuer; among equals, from all of them.
func StepAway(g *game.Game) Engine {
	atlas := game.Atlas{}
	return func(_ context.Context, _ game.Side, d Duel) ([]int32, error) {
		pursuers, evader := d.split()
		return []int32{slices.MaxFunc(g.Pieces[game.Evaders][0].Reach.From(evader), func(a, b int32) int {
			leastA, sumA := g.Gaps(atlas, pursuers, a)
			leastB, sumB := g.Gaps(atlas, pursuers, b)
			return cmp.Or(cmp.Compare(leastA, leastB), cmp.Compare(sumA, sumB))
		})}, nil
	}
}

// TrailMax makes the evader of Moldenhauer and Sturtevant. Of the cells that it can
// reach ahead of every pursuer, it runs to the one where it would be caught last.
func TrailMax(g *game.Game) Engine {
	reach, flood := g.Pieces[game.Evaders][0].Reach, game.NewFlood(len(g.Cells))
	threat := make([]int32, len(g.Cells))
	return func(_ context.Context, _ game.Side, d Duel) ([]int32, error) {
		pursuers, evader := d.split()
		g.Threat(threat, pursuers, flood)
		safer := func(a, b int32) int { return cmp.Compare(threat[a], threat[b]) }
		goal := slices.MaxFunc(flood.RunWhere(reach, func(c, dist int32) bool { return dist < threat[c] }, evader), safer)
		for flood.Dist[goal] > 1 {
			before := slices.DeleteFunc(slices.Clone(reach.From(goal)), func(c int32) bool { return flood.Dist[c] != flood.Dist[goal]-1 })
			goal = slices.MaxFunc(before, safer)
		}
		return []int32{goal}, nil
	}
}

// Exact makes engines that play perfectly, from the tables on a shelf.
func Exact(shelf *retrograde.Shelf, memory int64, jobs int) Maker {
	return func(g *game.Game) Engine {
		var table *retrograde.Table
		atlas := game.Atlas{}
		return func(ctx context.Context, s game.Side, d Duel) (to []int32, err error) {
			if table == nil {
				if table, err = shelf.Table(ctx, g, memory, jobs); err != nil {
					return nil, err
				}
			}
			pursuers, evader := d.split()
			if s == game.Pursuers {
				return table.Pursue(atlas, pursuers, evader), nil
			}
			return []int32{table.Evade(atlas, pursuers, evader)}, nil
		}
	}
}

// A Clock gives one search its share of a move's time, as a context that ends when
// that is up, and its share of the positions to score.
type Clock func(ctx context.Context) (timed context.Context, stop func(), budget int64)

// Searching makes engines that play by minimax or, with cuts, by alpha-beta.
func Searching(cuts bool, clock Clock, counts *search.Counts) Maker {
	return func(g *game.Game) Engine {
		tree := search.NewTree(g)
		planner := &search.Planner{Tree: tree, Counts: counts, Lines: search.NewPlain(tree, counts), Cuts: cuts}
		return func(ctx context.Context, s game.Side, d Duel) ([]int32, error) {
			if max(g.JointMoves(s), g.JointMoves(s.Other())) > search.MaxJointMoves {
				return nil, search.ErrTooWide
			}
			timed, stop, budget := clock(ctx)
			defer stop()
			return tree.Part(s, planner.Choose(timed, s, d.At, budget).Next), ctx.Err()
		}
	}
}

// Searchable returns how many pursuers a search of every move takes at once.
func Searchable(g *game.Game) int {
	const mostJointMoves = 4096
	widest := 2
	for _, p := range g.Pieces[game.Pursuers] {
		widest = max(widest, p.Reach.Widest())
	}
	k := 1
	for width := widest; width <= mostJointMoves/widest; width *= widest {
		k++
	}
	return k
}

// Geometric makes engines that play by Linguistic Geometry. If explain is set, it
// is given an account of each decision.
func Geometric(m *lg.Maker, clock Clock, explain func(*lg.Account)) Maker {
	return func(g *game.Game) Engine {
		p := m.Player(g)
		return func(ctx context.Context, s game.Side, d Duel) ([]int32, error) {
			timed, stop, budget := clock(ctx)
			defer stop()
			choose := p.Choose
			if explain != nil {
				account := lg.NewAccount(p, d.Numbers)
				choose = account.Choose
				explain(account)
			}
			decision, err := choose(timed, s, d.At, budget)
			if err != nil {
				return nil, err
			}
			return p.Part(s, decision.Choices[0].Next), ctx.Err()
		}
	}
}

// Few is the team size of [Geometric]. More would add little but time.
func Few(*game.Game) int { return 4 }

// Either makes the first kind of engine where a duel's table fits in some memory, and
// otherwise the second. It also returns their team size.
func Either(table, other Maker, memory int64) (Maker, func(*game.Game) int) {
	fits := func(duel *game.Game) bool {
		return retrograde.Fit(duel, &retrograde.Options{Values: true, Jobs: 1, Memory: memory}) == nil
	}
	maker := func(duel *game.Game) Engine {
		if fits(duel) {
			return table(duel)
		}
		return other(duel)
	}
	return maker, func(g *game.Game) int {
		if k := Everyone(g); k > Few(g) && fits(g.With(upTo(k), 0)) {
			return k
		}
		return Few(g)
	}
}
