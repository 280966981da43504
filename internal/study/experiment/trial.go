// Package experiment repeats the papers' comparisons.
package experiment

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Setting says what kind of board and start to draw.
type Setting struct {
	Grid              tilemap.Grid
	Side              int
	Obstacles         int // percent of the cells
	Pursuers, Evaders int
	Seed              uint64
}

// A Trial is a board with a start.
type Trial struct {
	Board *chase.Board
	Rules chase.Rules
	Turns int // that perfect play takes, or 0 if that is not known
}

// Trial returns trial i: a board with its obstacles at random, and the pieces at random
// in its largest part.
func (s Setting) Trial(i int) (Trial, error) { return s.draw(s.stream(i)) }

func (s Setting) stream(i int) *rng.Stream {
	return rng.New(s.Seed, fmt.Sprint("trial ", s.Side, " ", s.Obstacles), i)
}

func (s Setting) draw(r *rng.Stream) (t Trial, err error) {
	tiles := make([]tilemap.Tile, s.Side*s.Side)
	for i := range tiles {
		j := r.Intn(i + 1)
		if tiles[i], tiles[j] = tiles[j], 0; i < (len(tiles)*s.Obstacles+50)/100 {
			tiles[j] = 1
		}
	}
	legend := tilemap.NewLegend(map[string][]string{".": {"floor"}, "#": {tilemap.Solid}})
	m, err := tilemap.New(tilemap.Spec{Width: s.Side, Height: s.Side, Grid: s.Grid, Names: []string{".", "#"}, Tiles: tiles, Legend: legend})
	if err != nil {
		return t, err
	}
	if t.Board, err = chase.NewBoard(m); err != nil {
		return t, err
	}
	t.Rules = chase.Rules{Pursuers: make([]chase.Piece, s.Pursuers), Evaders: make([]chase.Piece, s.Evaders), Seed: uint64(r.Intn(1 << 30))}
	match, err := chase.NewMatch(t.Board, t.Rules)
	if err != nil {
		return t, err
	}
	for i, c := range slices.Concat(match.State().Pursuers, match.State().Evaders) {
		if i < s.Pursuers {
			t.Rules.Pursuers[i].Start = &c
		} else {
			t.Rules.Evaders[i-s.Pursuers].Start = &c
		}
	}
	return t, nil
}

const (
	mostDraws   = 100
	tableMemory = 512 << 20
)

// Winnable is Trial, drawn again until the table says that the pursuers can capture the
// first evader. Where there is no room for a table, it takes the first draw.
func (s Setting) Winnable(ctx context.Context, i int) (Trial, error) {
	r := s.stream(i)
	for range mostDraws {
		t, err := s.draw(r)
		if err != nil {
			return t, err
		}
		solution, err := chase.Solve(ctx, t.Board, chase.SolveOptions{Pursuers: t.Rules.Pursuers, Evaders: t.Rules.Evaders[:1], Memory: tableMemory})
		if errors.As(err, new(*tilemap.LimitError)) {
			return t, nil
		}
		if s.Evaders == 1 {
			t.Turns = solution.Turns
		}
		if err != nil || solution.Capture {
			return t, err
		}
	}
	return Trial{}, &tilemap.LimitError{
		Cause: fmt.Sprintf("the pursuers can win none of %d starts on %dx%[2]d", mostDraws, s.Side), Mend: "use more pursuers or fewer obstacles",
	}
}
