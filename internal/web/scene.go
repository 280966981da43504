package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/tilemap"
)

// A scene is one state of a match, as the user's side may see it.
type scene struct {
	Replay  string `json:"replay"`
	Seed    uint64 `json:"seed"`
	States  int    `json:"states"`
	Shown   int    `json:"shown"`
	Turns   int    `json:"turns"`
	Over    bool   `json:"over"`
	ToMove  int    `json:"toMove"` // 0 for the pursuers
	Command string `json:"command"`

	Rows    []string       `json:"rows"` // of the board, in . and #
	Grid    string         `json:"grid"`
	Exits   []tilemap.Cell `json:"exits"`
	Tagged  []tilemap.Cell `json:"tagged"`  // the map's own exits and goals
	Doors   []tilemap.Cell `json:"doors"`   // open on the board and not in the map, or the other way round
	Foreign bool           `json:"foreign"` // the match is on another map

	Pieces   [2][]*tilemap.Cell `json:"pieces"` // nil if gone or unseen
	Left     int                `json:"left"`
	Captured int                `json:"captured"`
	Escaped  int                `json:"escaped"`
	Fog      []tilemap.Cell     `json:"fog"` // where an unseen opponent may be
	Cones    []cone             `json:"cones"`
	Moves    [][]tilemap.Cell   `json:"moves"` // of the user's pieces, if it is their turn

	Survival []int              `json:"survival"`
	Zones    *chase.Explanation `json:"zones"`
	Note     string             `json:"note"`
}

// A cone is the view of a piece that does not see all round.
type cone struct {
	At     tilemap.Cell   `json:"at"`
	Facing int            `json:"facing"`
	Width  int            `json:"width"`
	Cells  []tilemap.Cell `json:"cells"`
}

// show returns the state of a match that a turn asks for.
func show(ctx context.Context, whole *chase.Match, t turn) (*scene, error) {
	out := &scene{Replay: string(whole.Replay()), Seed: t.Seed, States: len(whole.States()), Over: whole.Over()}
	out.Shown = out.States - 1
	m := whole
	if t.Shown >= 0 && t.Shown < out.Shown {
		out.Shown = t.Shown
		m = whole.Earlier(t.Shown)
	}
	out.Turns = m.Turns()
	out.ToMove = int(m.ToMove())
	out.Captured = m.Captured()
	out.Escaped = m.Escaped()
	out.Left = m.Count(chase.Evaders) - out.Captured - out.Escaped

	user, plays := t.user()
	view := m.View(user)
	hide := plays && !whole.Over()
	out.Rows = rowsOf(view.Board().Map())
	out.Grid = string(view.Board().Map().Grid())
	out.Exits = view.Exits()
	out.place(m, view, hide)
	if hide && m == whole && m.ToMove() == user {
		for i := range view.Own() {
			out.Moves = append(out.Moves, orEmpty(view.Moves(i)))
		}
	}
	if m.Over() {
		return out, nil
	}

	hidden := hide && len(out.Fog) > 0
	var err error
	switch {
	case !t.Zones:
	case hidden && m.ToMove() != user:
		out.Note = "The other side's zones would give it away."
	default:
		out.Zones, err = chase.Explain(ctx, m.View(m.ToMove()), chase.ExplainOptions{})
	}
	switch {
	case !t.Heat || err != nil:
	case hidden && user == chase.Evaders:
		out.Note = "The heat map would give the unseen pursuers away."
	default:
		err = out.setHeat(ctx, m)
	}
	return out, cmp.Or(err, ctx.Err())
}

const wall = '#'

// rowsOf returns the cells of a map that a chase takes as open, as ".", and the rest as walls.
func rowsOf(m *tilemap.Map) []string {
	ground := terrain.New(m)
	rows := make([]string, m.Height())
	for y := range rows {
		row := slices.Repeat([]byte{wall}, m.Width())
		for x := range row {
			if ground.Open[ground.Index(tilemap.Cell{X: x, Y: y})] {
				row[x] = '.'
			}
		}
		rows[y] = string(row)
	}
	return rows
}

// compare finds the doors of a match on a map. A board that differs in over a tenth of its cells is foreign.
func (out *scene) compare(m *tilemap.Map) {
	out.Tagged = orEmpty(chase.TaggedExits(m))
	out.Doors = []tilemap.Cell{}
	if out.Grid != string(m.Grid()) || len(out.Rows) != m.Height() || len(out.Rows[0]) != m.Width() {
		out.Foreign = true
		return
	}
	for y, row := range rowsOf(m) {
		for x := range row {
			if row[x] != out.Rows[y][x] {
				out.Doors = append(out.Doors, tilemap.Cell{X: x, Y: y})
			}
		}
	}
	out.Foreign = 10*len(out.Doors) > len(m.Tiles())
}

// setHeat sets how long the first evader that is left would last from each cell, or a note if that cannot be had.
func (out *scene) setHeat(ctx context.Context, m *chase.Match) (err error) {
	view := m.View(chase.Pursuers)
	evader := slices.IndexFunc(m.State().Evaders, func(c tilemap.Cell) bool { return c != chase.Gone })
	pieces := view.Pieces(chase.Evaders)
	differs := func(p chase.Piece) bool { return p.Speed != pieces[evader].Speed || p.Fly != pieces[evader].Fly }
	if slices.ContainsFunc(pieces, differs) {
		out.Note = fmt.Sprintf("The heat map is that of evader %d.", evader+1)
	}
	out.Survival, err = view.Survival(ctx, evader, tableMemory)
	var limit *tilemap.LimitError
	if errors.As(err, &limit) {
		out.Note = "There is no heat map: " + limit.Cause + "."
		return nil
	}
	return err
}

// place sets the pieces, their cones, and the fog of a side's view. If asked, it hides what that side does not know.
func (out *scene) place(m *chase.Match, view *chase.View, hide bool) {
	out.Fog = []tilemap.Cell{}
	out.Cones = []cone{}
	opponents := view.Opponents()
	for side := range chase.Side(2) {
		out.Pieces[side] = make([]*tilemap.Cell, m.Count(side))
		own := side == view.Side()
		for i := range out.Pieces[side] {
			status := m.Status(side, i)
			unknown := !own && len(opponents[i]) > 1
			if unknown {
				out.Fog = append(out.Fog, opponents[i]...)
			}
			if status.At == chase.Gone || unknown && hide {
				continue
			}
			out.Pieces[side][i] = &status.At
			if status.Cone > 0 && (own || status.Seen || !hide) {
				out.Cones = append(out.Cones, cone{status.At, status.Facing, status.Cone, m.AppendSeen(nil, side, i)})
			}
		}
	}
	slices.SortFunc(out.Fog, func(a, b tilemap.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	out.Fog = slices.Compact(out.Fog)
}
