package chase_test

import (
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

func board(t testing.TB, m *tilemap.Map) *chase.Board { return testkit.Must(chase.NewBoard(m))(t) }

func text(t testing.TB, rows string) *chase.Board { return board(t, testkit.Text(t, "", rows)) }

func open(t testing.TB, g tilemap.Grid, width, height int) *chase.Board {
	return board(t, testkit.Open(t, g, width, height))
}

func walkers(n int) []chase.Piece { return make([]chase.Piece, n) }

func solve(t testing.TB, b *chase.Board, o chase.SolveOptions) chase.Solution {
	t.Helper()
	return testkit.Must(chase.Solve(t.Context(), b, o))(t)
}

func player(t testing.TB, ai chase.AI) chase.Player {
	return testkit.Must(chase.NewPlayer(ai, chase.PlayerOptions{Seed: 1}))(t)
}

func play(t testing.TB, b *chase.Board, r chase.Rules, pursuers, evaders chase.AI, turns int) *chase.Match {
	t.Helper()
	m := testkit.Must(chase.NewMatch(b, r))(t)
	if err := m.Run(t.Context(), player(t, pursuers), player(t, evaders), turns); err != nil {
		t.Fatal(err)
	}
	return m
}

// randomBoard returns a small board on any grid, connected or not.
func randomBoard(t testing.TB, r *rng.Stream, side int) *chase.Board {
	for {
		if b, err := chase.NewBoard(testkit.Random(t, r, testkit.Grids[r.Intn(6)], 2+r.Intn(side-1), 2+r.Intn(side-1), "....#")); err == nil {
			return b
		}
	}
}

// randomPieces returns placed pieces, of which a few are fast or fly.
func randomPieces(r *rng.Stream, b *chase.Board, n int) []chase.Piece {
	pieces, cells := walkers(n), b.Cells()
	for i := range pieces {
		if pieces[i].Start = &cells[r.Intn(len(cells))]; r.Intn(6) == 0 {
			pieces[i].Speed, pieces[i].Fly = 1+r.Intn(2), r.Intn(2) == 0
		}
	}
	return pieces
}

func startingAt(pieces []chase.Piece, cells []tilemap.Cell) []chase.Piece {
	placed := append([]chase.Piece(nil), pieces...)
	for i := range placed {
		if placed[i].Start = nil; cells != nil {
			placed[i].Start = &cells[i]
		}
	}
	return placed
}
