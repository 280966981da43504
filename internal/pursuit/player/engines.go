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
	tree := search.NewTree(g)
	step, best := make([]int32, 1), make([]int32, 1)
	return func(_ context.Context, _ game.Side, d Duel) ([]int32, error) {
		pursuers, evader := d.split()
		mostLeast, mostSum := -1, 0
		for _, step[0] = range g.Pieces[game.Evaders][0].Reach.From(evader) {
			least, sum := g.Gaps(atlas, pursuers, step[0])
			if cmp.Or(cmp.Compare(least, mostLeast), cmp.Compare(sum, mostSum)) > 0 && tree.Legal(game.Evaders, d.At, step) {
				mostLeast, mostSum = least, sum
				best[0] = step[0]
			}
		}
		return best, nil
	}
}

// TrailMax makes the evader of Moldenhauer and Sturtevant. Of the cells that it can reach ahead
// of every pursuer, it runs to the nearest exit, or else to the one where it would be caught last.
func TrailMax(g *game.Game) Engine {
	reach := g.Pieces[game.Evaders][0].Reach
	flood := game.NewFlood(len(g.Cells))
	tree := search.NewTree(g)
	threat := make([]int32, len(g.Cells))
	to := make([]int32, 1)
	return func(_ context.Context, _ game.Side, d Duel) ([]int32, error) {
		pursuers, evader := d.split()
		g.Threat(threat, pursuers, flood)
		ahead := flood.RunWhere(reach, func(c, dist int32) bool {
			to[0] = c
			return dist+int32(g.Radius) < threat[c] && (dist > 1 || tree.Legal(game.Evaders, d.At, to))
		}, evader)
		goal := slices.MaxFunc(ahead, func(a, b int32) int { return cmp.Compare(threat[a], threat[b]) })
		if exit := slices.IndexFunc(ahead, g.IsExit); exit >= 0 {
			goal = ahead[exit]
		}
		for to[0] = goal; flood.Dist[goal] > 1; to[0] = goal {
			goal = safestBefore(reach.From(goal), flood.Dist, threat)
		}
		if !tree.Legal(game.Evaders, d.At, to) { // It reached a blocked cell the long way round.
			to[0] = evader
		}
		return to, nil
	}
}

// safestBefore returns the least threatened of a cell's neighbours that are a move nearer the start
// of a flood. The cell comes first in the list.
func safestBefore(near, dist, threat []int32) int32 {
	safest := int32(-1)
	for _, c := range near[1:] {
		if dist[c] == dist[near[0]]-1 && (safest < 0 || threat[c] > threat[safest]) {
			safest = c
		}
	}
	return safest
}

// Exact makes engines that play perfectly, from the tables on a shelf.
func Exact(shelf *retrograde.Shelf, memory int64, jobs int) Maker {
	return func(g *game.Game) Engine {
		var table *retrograde.Table
		atlas := game.Atlas{}
		return func(ctx context.Context, s game.Side, d Duel) (to []int32, err error) {
			if table == nil {
				table, err = shelf.Table(ctx, g, memory, jobs)
			}
			if err != nil {
				return nil, err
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

// mostPlayed is how many of their latest positions searching pursuers remember, so as not to circle.
const mostPlayed = 256

// Searching makes engines that play by minimax or, with cuts, by alpha-beta.
func Searching(cuts bool, clock Clock, counts *search.Counts) Maker {
	return func(g *game.Game) Engine {
		tree := search.NewTree(g)
		planner := &search.Planner{Tree: tree, Counts: counts, Lines: search.NewPlain(tree, counts), Cuts: cuts}
		return func(ctx context.Context, s game.Side, d Duel) ([]int32, error) {
			if max(g.JointMoves(s), g.JointMoves(s.Other())) > search.MaxJointMoves {
				return nil, search.ErrTooWide
			}
			pursuers, evader := d.split()
			if g.Caught(pursuers, evader) || !tree.Legal(game.Pursuers, d.At, pursuers) && s == game.Pursuers {
				return tree.Part(s, d.At), nil // In fog, a guess may put the pieces where they cannot be.
			}
			timed, stop, budget := clock(ctx)
			defer stop()
			played := slices.Grow(*d.Memory, max(0, mostPlayed-len(*d.Memory)))
			planner.Played = slices.Delete(played, 0, max(0, len(played)+1-mostPlayed))
			next := planner.Choose(timed, s, d.At, budget).Next
			if s == game.Pursuers {
				planner.Played = append(planner.Played, search.Hash(next))
				*d.Memory = planner.Played
			}
			return tree.Move(s, d.At, next), ctx.Err()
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
			q := lg.Question{Side: s, At: d.At, Budget: budget, Memory: d.Memory, Changing: d.Changing}
			var decision lg.Decision
			var err error
			if explain == nil {
				decision, err = p.Choose(timed, q)
			} else {
				account := lg.NewAccount(p, d.Numbers)
				explain(account)
				decision, err = account.Choose(timed, q)
			}
			if err != nil {
				return nil, err
			}
			if d.Paths != nil {
				p.Paths(d.Paths, s, d.At)
			}
			return p.Move(s, d.At, decision.Choices[0].Next), ctx.Err()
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
