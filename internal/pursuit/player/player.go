// Package player turns ways of playing one duel into players of a whole side,
// who face several opponents and may not see them.
package player

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
)

// A Player chooses a cell for each piece of the side to move. It plays one side of one match.
type Player func(ctx context.Context, v *game.View) ([]int32, error)

// engines keeps an engine for each kind of duel that has come up.
type engines struct {
	maker Maker
	made  map[string]Engine
	notes map[string]*[]int32
}

func (e *engines) memory(team []int, evader int) *[]int32 {
	key := fmt.Sprint(team, evader)
	if e.notes == nil {
		e.notes = map[string]*[]int32{}
	}
	if e.notes[key] == nil {
		e.notes[key] = new([]int32)
	}
	return e.notes[key]
}

// move asks for a side's move in the duel of some pursuers and one evader.
func (e *engines) move(ctx context.Context, v *game.View, at game.Position, team []int, evader int) ([]int32, error) {
	duel := v.With(team, evader)
	kind := duel.Gaits()
	if e.made == nil {
		e.made = map[string]Engine{}
	}
	if e.made[kind] == nil {
		e.made[kind] = e.maker(duel)
	}
	var cells []int32
	for _, i := range team {
		cells = append(cells, at[game.Pursuers][i])
	}
	return e.made[kind](ctx, v.Side, Duel{At: append(cells, at[game.Evaders][evader]), Numbers: append(slices.Clip(team), evader), Memory: e.memory(team, evader)})
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// Random returns a player each of whose pieces takes any of its moves.
func Random(r *rng.Stream) Player {
	return func(_ context.Context, v *game.View) ([]int32, error) {
		to := slices.Clone(v.Own())
		for i, c := range to {
			if c != game.Captured {
				moves := v.Pieces[v.Side][i].Reach.From(c)
				to[i] = moves[r.Intn(len(moves))]
			}
		}
		return to, nil
	}
}

// Evaders returns a player whose evaders each play their own duel, against the
// nearest pursuers, of whom the engine takes up to most. An unseen pursuer is
// feared to be at the nearest cell where it may be.
func Evaders(maker Maker, most func(*game.Game) int) Player {
	all, atlas := engines{maker: maker}, game.Atlas{}
	return func(ctx context.Context, v *game.View) ([]int32, error) {
		to := slices.Clone(v.Own())
		for e, c := range to {
			if c == game.Captured {
				continue
			}
			at := v.At.Clone()
			for i, cell := range at[game.Pursuers] {
				if cell == game.Hidden {
					at[game.Pursuers][i] = nearest(v.Maybe[i], atlas.Of(v.Pieces[game.Pursuers][i].Reach).From(c))
				}
			}
			team := closest(v.Game, atlas, upTo(len(at[game.Pursuers])), at[game.Pursuers], c, most(v.Game))
			move, err := all.move(ctx, v, at, team, e)
			if err != nil {
				return nil, err
			}
			to[e] = move[0]
		}
		return to, nil
	}
}

// Everyone is the team size of an engine that takes any number of pursuers.
func Everyone(g *game.Game) int { return len(g.Pieces[game.Pursuers]) }

// nearest returns the first of some cells with the least distance in row.
func nearest(cells, row []int32) int32 {
	return slices.MinFunc(cells, func(a, b int32) int { return cmp.Compare(row[a], row[b]) })
}

// closest returns, in rising order, up to n of some pursuers: those nearest a cell.
func closest(g *game.Game, atlas game.Atlas, among []int, at []int32, cell int32, n int) []int {
	if len(among) <= n {
		return among
	}
	gap := func(i int) int32 { return atlas.Of(g.Pieces[game.Pursuers][i].Reach).From(cell)[at[i]] }
	team := slices.SortedStableFunc(slices.Values(among), func(a, b int) int { return cmp.Compare(gap(a), gap(b)) })[:n]
	slices.Sort(team)
	return team
}

// Shortest returns pursuers who each take a shortest path to the most valuable
// evader that they can reach, the nearest among equals. If it is unseen they make
// for the nearest cell where it may be.
func Shortest() Player {
	atlas := game.Atlas{}
	return func(_ context.Context, v *game.View) ([]int32, error) {
		to := slices.Clone(v.Own())
		for i, c := range to {
			reach := v.Pieces[game.Pursuers][i].Reach
			target, best := c, [2]int{}
			for e, cells := range v.Maybe {
				if len(cells) == 0 {
					continue
				}
				cell := cells[0]
				if len(cells) > 1 {
					cell = nearest(cells, atlas.Of(reach).From(c))
				}
				gap := atlas.Of(reach).From(cell)[c]
				if rank := [2]int{v.Pieces[game.Evaders][e].Value, -int(gap)}; gap < game.Far && (target == c || slices.Compare(rank[:], best[:]) > 0) {
					target, best = cell, rank
				}
			}
			if target != c {
				to[i] = game.Nearer(reach, c, atlas.Of(reach).From(target))
			}
		}
		return to, nil
	}
}
