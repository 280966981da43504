package testkit

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// Open returns a map with no obstacle.
func Open(t testing.TB, g tilemap.Grid, width, height int) *tilemap.Map {
	t.Helper()
	return Must(mapfile.Options{Grid: g}.Parse("open.txt", []byte(strings.Repeat(strings.Repeat(".", width)+"\n", height))))(t)
}

// Game returns the game of some walking pursuers and one walking evader.
func Game(t testing.TB, b *game.Board, pursuers int) *game.Game {
	t.Helper()
	pieces := make([]game.Piece, pursuers)
	for i := range pieces {
		pieces[i].Gait = game.Walker
	}
	return Must(game.New(b, pieces, []game.Piece{{Gait: game.Walker}}))(t)
}

// RandomGame returns a small game on any grid or on a graph, connected or not,
// sometimes with pieces that are fast or fly.
func RandomGame(t testing.TB, r *rng.Stream, pursuers, side int) *game.Game {
	t.Helper()
	var b *game.Board
	for b == nil || len(b.Cells) == 0 {
		b = game.FromMap(Random(t, r, Grids[r.Intn(6)], 1+r.Intn(side), 1+r.Intn(side), "....#"))
	}
	if n := len(b.Cells); r.Intn(4) == 0 {
		edges := make([][2]int32, n+r.Intn(n))
		for i := range edges {
			edges[i] = [2]int32{int32(i % n), int32(r.Intn(1 + r.Intn(n)))}
		}
		b = game.FromGraph(n, nil, edges)
	}
	pieces := make([]game.Piece, pursuers+1)
	mixed := r.Intn(3) == 0
	for i := range pieces {
		pieces[i].Gait = game.Walker
		if mixed {
			pieces[i].Gait = game.Gait{Speed: 1 + r.Intn(2), Fly: r.Intn(3) == 0}
		}
	}
	return Must(game.New(b, pieces[1:], pieces[:1]))(t)
}

// RandomCells returns n cells of a game, which may repeat.
func RandomCells(r *rng.Stream, g *game.Game, n int) []int32 {
	cells := make([]int32, n)
	for i := range cells {
		cells[i] = int32(r.Intn(len(g.Cells)))
	}
	return cells
}
