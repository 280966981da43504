package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// A turn asks for a match to begin, to go on, or just to be shown.
type turn struct {
	question
	Replay string // empty to begin

	Pursuers, Evaders, Sight int
	Seed                     uint64
	Players                  [2]chase.AI // of each side; "you" for the user
	Move                     []tilemap.Cell
	Steps                    int // the most moves that the AIs are to make

	Shown       int // the state to draw, or -1 for the last
	Heat, Zones bool
}

// A table is a match in play, with its players, who remember it.
type table struct {
	match   *chase.Match
	players [2]chase.Player
}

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

const you chase.AI = "you"

func (s *Server) chase(ctx context.Context, t turn) (*scene, error) {
	b, m, err := s.ask(t.question)
	if err != nil {
		return nil, err
	}
	tb, kept := s.tables.take(keyOf(t.Replay, t.Players))
	if !kept {
		tb, err = newTable(m, t)
	}
	for try := 0; err == nil && t.Replay == "" && try < 8 && cramped(m.Grid(), tb.match.State()); try++ {
		t.Seed++
		tb, err = newTable(m, t)
	}
	if err == nil && t.Move != nil {
		err = tb.match.Play(t.Move)
	}
	for step := 0; err == nil && step < min(t.Steps, 2) && !tb.match.Over() && t.Players[tb.match.ToMove()] != you; step++ {
		err = tb.match.Step(ctx, tb.players[tb.match.ToMove()])
	}
	if err != nil {
		return nil, err
	}
	out, err := show(ctx, tb.match, t)
	if err != nil {
		return nil, err
	}
	if out.Command = command("chase", "replay.json"); !slices.Contains(t.Players[:], you) && t.Seed != 0 {
		words := []string{"--pursuers", fmt.Sprint(t.Pursuers), "--evaders", fmt.Sprint(t.Evaders), "--pursuer-ai", string(t.Players[0]), "--evader-ai", string(t.Players[1]), "--seed", fmt.Sprint(t.Seed)}
		if t.Sight > 0 {
			words = append(words, "--sight", fmt.Sprint(t.Sight))
		}
		out.Command = command(slices.Concat([]string{"chase"}, b.onMap(t.Map.Name), words)...)
	}
	s.tables.put(keyOf(out.Replay, t.Players), tb)
	return out, nil
}

// cramped reports whether an evader starts so near a pursuer that there would be no chase.
func cramped(g tilemap.Grid, s chase.State) bool {
	return slices.ContainsFunc(s.Evaders, func(e tilemap.Cell) bool {
		return slices.ContainsFunc(s.Pursuers, func(p tilemap.Cell) bool { return g.Distance(p, e) < 4 })
	})
}

func newTable(m *tilemap.Map, t turn) (tb *table, err error) {
	const mostPieces = 16
	tb = &table{}
	for side, ai := range t.Players {
		if ai != you && err == nil {
			tb.players[side], err = chase.NewPlayer(ai, chase.PlayerOptions{Seed: t.Seed, Memory: 256 << 20})
		}
	}
	switch {
	case err != nil:
	case t.Replay != "":
		if tb.match, err = chase.ParseReplay("the replay", []byte(t.Replay)); err == nil && tb.match.Board().Map() == nil {
			err = bad("use quarry chase --gif", "the workshop cannot draw a chase on a graph")
		}
	case min(t.Pursuers, t.Evaders) < 1 || max(t.Pursuers, t.Evaders) > mostPieces:
		err = bad(fmt.Sprint("give from 1 to ", mostPieces), "a side cannot have so many pieces here")
	default:
		var b *chase.Board
		if b, err = chase.NewBoard(m); err == nil {
			tb.match, err = chase.NewMatch(b, chase.Rules{Pursuers: pieces(m, tilemap.Pursuer, t.Pursuers), Evaders: pieces(m, tilemap.Evader, t.Evaders), Sight: t.Sight, Seed: t.Seed})
		}
	}
	return tb, err
}

// pieces returns some pieces, of which the first start where the map says.
func pieces(m *tilemap.Map, tag string, count int) []chase.Piece {
	list, starts := make([]chase.Piece, count), m.Find(tag)
	for i := range min(count, len(starts)) {
		list[i].Start = &starts[i]
	}
	return list
}

func show(ctx context.Context, m *chase.Match, t turn) (*scene, error) {
	states, board := m.States(), m.Board().Map()
	out := &scene{Replay: string(m.Replay()), Seed: t.Seed, Grid: string(board.Grid()), States: len(states), Shown: len(states) - 1, Over: m.Over(), Fog: []tilemap.Cell{}}
	if t.Shown >= 0 {
		out.Shown = min(t.Shown, out.Shown)
	}
	for y := range board.Height() {
		row := make([]byte, board.Width())
		for x := range row {
			row[x] = map[bool]byte{true: '.', false: '#'}[board.Legend().Open(board.At(tilemap.Cell{X: x, Y: y}))]
		}
		out.Rows = append(out.Rows, string(row))
	}
	viewAt := func(side chase.Side) (view *chase.View) {
		for i, v := range m.Views(side) {
			if view = v; i == out.Shown {
				break
			}
		}
		return view
	}
	state, user := states[out.Shown], slices.Index(t.Players[:], you)
	hidden := out.place(state, viewAt(chase.Side(max(0, user))), user >= 0 && !m.Over())
	if view := m.View(m.ToMove()); t.Players[m.ToMove()] == you && !m.Over() && out.Shown == len(states)-1 {
		for i := range view.Own() {
			out.Moves = append(out.Moves, append([]tilemap.Cell{}, view.Moves(i)...))
		}
	}
	var err error
	if out.Turns = (out.Shown + 1) / 2; t.Zones && out.Left > 0 && (user < 0 || user == out.Shown%2 || len(out.Fog) == 0) {
		out.Zones, err = chase.Explain(ctx, viewAt(chase.Side(out.Shown%2)), chase.ExplainOptions{})
	}
	if t.Heat && hidden && user == int(chase.Evaders) {
		out.Note = "The heat map would give the unseen pursuers away."
	} else if t.Heat && err == nil {
		var limit *tilemap.LimitError
		if out.Survival, err = survival(ctx, m.Board(), state.Pursuers); errors.As(err, &limit) {
			out.Note, err = "There is no heat map: "+limit.Cause+". Try fewer pursuers, or a smaller map.", nil
		}
	}
	return out, cmp.Or(err, ctx.Err())
}

// survival returns [playable.ChaseReport.Survival] against walkers on some cells. The board
// keeps the table for the next turn.
func survival(ctx context.Context, b *chase.Board, pursuers []tilemap.Cell) ([]int, error) {
	table, err := chase.NewTable(ctx, b, chase.SolveOptions{Pursuers: make([]chase.Piece, len(pursuers)), Memory: tableMemory})
	if err != nil {
		return nil, err
	}
	lasts := make([]int, len(b.Map().Tiles()))
	for _, c := range b.Cells() {
		turns, capture, _ := table.Value(pursuers, c) // all are on the board
		if lasts[c.Y*b.Map().Width()+c.X] = turns; !capture {
			lasts[c.Y*b.Map().Width()+c.X] = playable.Forever
		}
	}
	return lasts, nil
}

// place sets the pieces and the fog of a side's view, and reports whether it hides any piece.
func (out *scene) place(state chase.State, view *chase.View, hide bool) (hidden bool) {
	opponents := view.Opponents()
	for side, cells := range [][]tilemap.Cell{state.Pursuers, state.Evaders} {
		for i, c := range cells {
			unseen := chase.Side(side) != view.Side() && len(opponents[i]) > 1
			if out.Pieces[side] = append(out.Pieces[side], &c); c == chase.Gone || unseen && hide {
				out.Pieces[side][i] = nil
			}
			if unseen {
				out.Fog, hidden = append(out.Fog, opponents[i]...), hide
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
