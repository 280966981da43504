// Package fit finds the weights of the player fitted, by least squares against exact tables.
//
// It follows lines of perfect play on random boards. Each position gives one equation for its
// value. Each other move from it gives one for how much worse that move is, since a search needs
// the differences between moves more than their values. All sums are integers and the equations
// are solved in fractions, so the weights are the same on every CPU.
package fit

//go:generate go run ../../../dev/fitweights ../weights.go

import (
	"context"
	"math/big"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/lg"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A class is a kind of board to learn from.
type class struct {
	grid           tilemap.Grid
	side, pursuers int
	boards         int
}

var classes = []class{
	{grid: tilemap.HexOddR, side: 18, pursuers: 2, boards: 12},
	{grid: tilemap.Square4, side: 16, pursuers: 2, boards: 12},
	{grid: tilemap.HexOddR, side: 10, pursuers: 3, boards: 3},
	{grid: tilemap.Square4, side: 10, pursuers: 3, boards: 3},
}

const linesPerBoard = 12

// Weights returns the weights that fit best.
func Weights(ctx context.Context) (lg.Weights, error) {
	var sums equations
	for i, c := range classes {
		for board := range c.boards {
			r := rng.New(uint64(i), "fit", board)
			g, err := c.game(r, board%6*5)
			if err != nil {
				return lg.Weights{}, err
			}
			if err := sums.learn(ctx, g, r); err != nil {
				return lg.Weights{}, err
			}
		}
	}
	return sums.solve(), nil
}

// game returns a game on the largest part of a board with some percent of obstacles.
func (c class) game(r *rng.Stream, obstacles int) (*game.Game, error) {
	tiles := make([]tilemap.Tile, c.side*c.side)
	for i := range len(tiles) * obstacles / 100 {
		tiles[i] = 1
	}
	rng.Shuffle(r, tiles)
	legend := tilemap.NewLegend(map[string][]string{".": {"floor"}, "#": {tilemap.Solid}})
	names := []string{".", "#"}
	m, err := tilemap.New(tilemap.Spec{Width: c.side, Height: c.side, Grid: c.grid, Names: names, Tiles: tiles, Legend: legend})
	if err != nil {
		return nil, err
	}
	board := game.FromMap(m)
	largest := slices.MaxFunc(game.Components(board.Walk), func(a, b []int32) int { return len(a) - len(b) })
	walkers := slices.Repeat([]game.Piece{{Gait: game.Walker}}, c.pursuers)
	return game.New(board.Part(largest), walkers, walkers[:1])
}

// A sample is a position with its features and its value in turns.
type sample struct {
	at       []int32
	features lg.Features
	turns    int
}

// A teacher knows the features and values of one game.
type teacher struct {
	*lg.Player
	table *retrograde.Table
}

func (t teacher) sample(s game.Side, at []int32) sample {
	value := t.table.Value
	if s == game.Evaders {
		value = t.table.After
	}
	return sample{at: at, features: t.Features(s, at), turns: value(at[:t.K], at[t.K])}
}

// moves returns the positions after a side's moves, but for captures, and for those that let the evader go for good.
func (t teacher) moves(s game.Side, at []int32) (samples []sample) {
	for next := range slices.Chunk(t.Every(nil, s, at), t.Size) {
		if t.Over(next) {
			continue
		}
		if after := t.sample(s.Other(), next); after.turns < retrograde.Never && (s == game.Pursuers || after.turns > 1) {
			samples = append(samples, after)
		}
	}
	return samples
}

// learn adds the equations of some lines of perfect play in a game.
func (e *equations) learn(ctx context.Context, g *game.Game, r *rng.Stream) error {
	table, err := retrograde.Build(ctx, g, retrograde.Options{Values: true, Jobs: 1})
	if err != nil {
		return err
	}
	maker := lg.Maker{Counts: &search.Counts{}}
	t := teacher{maker.Player(g), table}
	for range linesPerBoard {
		at := make([]int32, t.Size)
		for i := range at {
			at[i] = int32(r.Intn(len(g.Cells)))
		}
		for s := game.Pursuers; at != nil; s = s.Other() {
			if turns := table.Value(at[:t.K], at[t.K]); turns < 2 || turns >= retrograde.Never {
				break
			}
			at = e.addMoves(s, t.moves(s, at), r)
		}
	}
	return nil
}

// addMoves adds the equations of a side's moves, and returns the position after one of the best.
func (e *equations) addMoves(s game.Side, moves []sample, r *rng.Stream) []int32 {
	const compared = 8 // other moves
	if len(moves) == 0 {
		return nil
	}
	rng.Shuffle(r, moves)
	best := slices.MinFunc(moves, func(a, b sample) int { return (a.turns - b.turns) * int(1-2*s) })
	e.add(best.features, best.turns)
	for _, other := range moves[:min(len(moves), compared)] {
		for i := range other.features {
			other.features[i] -= best.features[i]
		}
		e.add(other.features, other.turns-best.turns)
	}
	return best.at
}

const size = len(lg.Features{})

// equations are the normal equations of least squares. The last column is their right side.
type equations [size][size + 1]int64

// add counts a sample.
func (e *equations) add(f lg.Features, turns int) {
	for i := range size {
		for j := range size {
			e[i][j] += int64(f[i]) * int64(f[j])
		}
		e[i][size] += int64(f[i]) * int64(turns) * search.Turn * lg.FeatureUnit
	}
}

// solve returns the solution, rounded, by Gauss-Jordan elimination.
func (e *equations) solve() (weights lg.Weights) {
	var rows [size][size + 1]*big.Rat
	for i := range rows {
		for j := range rows[i] {
			rows[i][j] = big.NewRat(e[i][j], 1)
		}
		// This makes the matrix positive definite, so no pivot is 0. It is too small to matter otherwise.
		rows[i][i].Add(rows[i][i], big.NewRat(1, 1))
	}
	for pivot := range rows {
		for i := range rows {
			if i == pivot {
				continue
			}
			factor := new(big.Rat).Quo(rows[i][pivot], rows[pivot][pivot])
			for j := range rows[i] {
				rows[i][j].Sub(rows[i][j], new(big.Rat).Mul(factor, rows[pivot][j]))
			}
		}
	}
	for i := range weights {
		weight := new(big.Rat).Quo(rows[i][size], rows[i][i])
		weight.Add(weight, big.NewRat(1, 2))
		weights[i] = int32(new(big.Int).Div(weight.Num(), weight.Denom()).Int64())
	}
	return weights
}
