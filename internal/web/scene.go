package web

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/draw/film"
	"github.com/quarry-maps/quarry/tilemap"
)

// A scene is one state of a match, as the user's side may see it.
type scene struct {
	Replay  string   `json:"replay"`
	Seed    uint64   `json:"seed"`
	Rows    []string `json:"rows"` // of the board, in . and #
	Grid    string   `json:"grid"`
	States  int      `json:"states"`
	Shown   int      `json:"shown"`
	Turns   int      `json:"turns"`
	Over    bool     `json:"over"`
	Command string   `json:"command"`

	Pieces [2][]*tilemap.Cell `json:"pieces"` // nil if captured or unseen
	Left   int                `json:"left"`
	Fog    []tilemap.Cell     `json:"fog"`   // where an unseen opponent may be
	Moves  [][]tilemap.Cell   `json:"moves"` // of the user's pieces, if it is their turn

	Survival []int              `json:"survival"`
	Zones    *chase.Explanation `json:"zones"`
	Note     string             `json:"note"`
}

// show returns the state of a match that a turn asks for.
func show(ctx context.Context, m *chase.Match, t turn) (*scene, error) {
	states := m.States()
	last := len(states) - 1
	out := &scene{Replay: string(m.Replay()), Seed: t.Seed, States: len(states), Shown: last, Over: m.Over(), Fog: []tilemap.Cell{}}
	if t.Shown >= 0 {
		out.Shown = min(t.Shown, last)
	}
	moves := film.MovesPlayed(m) - (last - out.Shown) // of both sides, up to the state that is shown
	out.Turns = (moves + 1) / 2

	user := slices.Index(t.Players[:], you) // the user's side, or -1
	view := viewAt(m, chase.Side(max(0, user)), out.Shown)
	out.setBoard(view.Board().Map())
	hidden := out.place(states[out.Shown], view, user >= 0 && !m.Over())
	if t.Players[m.ToMove()] == you && !m.Over() && out.Shown == last {
		out.setMoves(m.View(m.ToMove()))
	}

	mover := chase.Side(moves % 2)
	givesAway := user >= 0 && chase.Side(user) != mover && len(out.Fog) > 0
	if t.Zones && out.Left > 0 && !givesAway {
		zones, err := chase.Explain(ctx, viewAt(m, mover, out.Shown), chase.ExplainOptions{})
		if err != nil {
			return nil, err
		}
		out.Zones = zones
	}
	if t.Heat && hidden && user == int(chase.Evaders) {
		out.Note = "The heat map would give the unseen pursuers away."
	} else if t.Heat {
		if err := out.setHeat(ctx, view.Board(), states[out.Shown].Pursuers); err != nil {
			return nil, err
		}
	}
	return out, ctx.Err()
}

// viewAt returns what a side knew at one of a match's states.
func viewAt(m *chase.Match, side chase.Side, state int) (view *chase.View) {
	for i, v := range m.Views(side) {
		view = v
		if i == state {
			break
		}
	}
	return view
}

func (out *scene) setBoard(board *tilemap.Map) {
	out.Grid = string(board.Grid())
	for y := range board.Height() {
		row := slices.Repeat([]byte{'#'}, board.Width())
		for x := range row {
			if board.Legend().Open(board.At(tilemap.Cell{X: x, Y: y})) {
				row[x] = '.'
			}
		}
		out.Rows = append(out.Rows, string(row))
	}
}

func (out *scene) setMoves(view *chase.View) {
	for i := range view.Own() {
		out.Moves = append(out.Moves, append([]tilemap.Cell{}, view.Moves(i)...))
	}
}

// setHeat sets how long an evader survives from each cell, or a note if that is too much work.
func (out *scene) setHeat(ctx context.Context, b *chase.Board, pursuers []tilemap.Cell) (err error) {
	out.Survival, err = survival(ctx, b, pursuers)
	var limit *tilemap.LimitError
	if errors.As(err, &limit) {
		out.Note = "There is no heat map: " + limit.Cause + ". Try fewer pursuers, or a smaller map."
		return nil
	}
	return err
}

// survival returns [chase.Table.Survival] against walkers on some cells. The board
// keeps the table for the next turn.
func survival(ctx context.Context, b *chase.Board, pursuers []tilemap.Cell) ([]int, error) {
	table, err := chase.NewTable(ctx, b, chase.SolveOptions{Pursuers: make([]chase.Piece, len(pursuers)), Memory: tableMemory})
	if err != nil {
		return nil, err
	}
	return table.Survival(pursuers)
}

// place sets the pieces and the fog of a side's view, and reports whether it hides any piece.
func (out *scene) place(state chase.State, view *chase.View, hide bool) (hidden bool) {
	opponents := view.Opponents()
	for side, cells := range [][]tilemap.Cell{state.Pursuers, state.Evaders} {
		for i, c := range cells {
			unseen := chase.Side(side) != view.Side() && len(opponents[i]) > 1
			shown := &c
			if c == chase.Gone || unseen && hide {
				shown = nil
			}
			out.Pieces[side] = append(out.Pieces[side], shown)
			if unseen {
				out.Fog = append(out.Fog, opponents[i]...)
				hidden = hide
			}
			if side == int(chase.Evaders) && c != chase.Gone {
				out.Left++
			}
		}
	}
	slices.SortFunc(out.Fog, func(a, b tilemap.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	out.Fog = slices.Compact(out.Fog)
	return hidden
}
