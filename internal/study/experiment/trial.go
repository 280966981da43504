// Package experiment repeats the papers' comparisons.
package experiment

import (
	"context"
	"errors"
	"fmt"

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

// Solve proves a trial's value by a method, within a budget of positions.
func (t Trial) Solve(ctx context.Context, method chase.AI, budget int64) (chase.Solution, error) {
	o := chase.SolveOptions{Pursuers: t.Rules.Pursuers, Evaders: t.Rules.Evaders, Method: method, Budget: budget}
	return chase.Solve(ctx, t.Board, o)
}

func (s Setting) drawBoard(r *rng.Stream) (*chase.Board, error) {
	const floor, wall = 0, 1
	tiles := make([]tilemap.Tile, s.Side*s.Side)
	walls := (len(tiles)*s.Obstacles + 50) / 100
	for i := range tiles { // This shuffles the tiles as it adds them.
		j := r.Intn(i + 1)
		tiles[i] = tiles[j]
		tiles[j] = floor
		if i < walls {
			tiles[j] = wall
		}
	}
	m, err := tilemap.New(tilemap.Spec{
		Width:  s.Side,
		Height: s.Side,
		Grid:   s.Grid,
		Names:  []string{".", "#"},
		Tiles:  tiles,
		Legend: tilemap.NewLegend(map[string][]string{".": {"floor"}, "#": {tilemap.Solid}}),
	})
	if err != nil {
		return nil, err
	}
	return chase.NewBoard(m)
}

func (s Setting) draw(r *rng.Stream) (Trial, error) {
	board, err := s.drawBoard(r)
	if err != nil {
		return Trial{}, err
	}
	rules := chase.Rules{
		Pursuers: make([]chase.Piece, s.Pursuers),
		Evaders:  make([]chase.Piece, s.Evaders),
		Seed:     uint64(r.Intn(1 << 30)),
	}
	match, err := chase.NewMatch(board, rules)
	if err != nil {
		return Trial{}, err
	}
	for i, c := range match.State().Pursuers {
		rules.Pursuers[i].Start = &c
	}
	for i, c := range match.State().Evaders {
		rules.Evaders[i].Start = &c
	}
	return Trial{Board: board, Rules: rules}, nil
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
		o := chase.SolveOptions{Pursuers: t.Rules.Pursuers, Evaders: t.Rules.Evaders[:1], Memory: tableMemory}
		solution, err := chase.Solve(ctx, t.Board, o)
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
		Cause: fmt.Sprintf("the pursuers can win none of %d starts on %dx%[2]d", mostDraws, s.Side),
		Mend:  "use more pursuers or fewer obstacles",
	}
}
