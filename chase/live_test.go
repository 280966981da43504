package chase_test

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

func someCells(r *rng.Stream, b *chase.Board, most int) (cells []tilemap.Cell) {
	open := b.Cells()
	for range r.Intn(most + 1) {
		cells = append(cells, open[r.Intn(len(open))])
	}
	return cells
}

func randomPiece(r *rng.Stream, b *chase.Board) chase.Piece {
	p := chase.Piece{Value: r.Intn(2)}
	if r.Intn(4) == 0 {
		p.Speed = 2 + r.Intn(2)
		p.Fly = b.Map() != nil && r.Intn(3) == 0
	}
	if r.Intn(4) == 0 {
		p.Sight = r.Intn(4) - 1
	}
	if r.Intn(3) == 0 && b.Map() != nil {
		p.Cone = 60 * (1 + r.Intn(3))
	}
	return p
}

// randomRules returns rules of every kind, with pieces that have no starts.
func randomRules(r *rng.Stream, b *chase.Board) chase.Rules {
	rules := chase.Rules{Sight: r.Intn(4) - 1, Occlusion: r.Intn(2) == 0, Seed: r.Uint64(), Costs: map[tilemap.Cell]int{}}
	for range 1 + r.Intn(3) {
		rules.Pursuers = append(rules.Pursuers, randomPiece(r, b))
	}
	for range 1 + r.Intn(3) {
		rules.Evaders = append(rules.Evaders, randomPiece(r, b))
	}
	rules.Exclusive = r.Intn(2) == 0
	rules.Lazy = r.Intn(6) == 0
	rules.CaptureRadius = r.Intn(6) / 5
	rules.Exits = someCells(r, b, 2*r.Intn(2))
	rules.Hiding = someCells(r, b, 4*r.Intn(2))
	for _, c := range someCells(r, b, 8*r.Intn(2)) {
		rules.Costs[c] = 1 + r.Intn(4)
	}
	return rules
}

// randomEdit returns an edit of any kind, which the match may refuse. The board is the one that it began on.
func randomEdit(r *rng.Stream, b *chase.Board) chase.Edit {
	cell := b.Cells()[r.Intn(len(b.Cells()))]
	if b.Map() != nil {
		cell = tilemap.Cell{X: r.Intn(b.Map().Width()), Y: r.Intn(b.Map().Height())}
	}
	side, i, on := chase.Side(r.Intn(2)), r.Intn(3), r.Intn(2) == 0
	piece := randomPiece(r, b)
	piece.Start = &cell
	edits := []chase.Edit{
		chase.OpenCells(cell), chase.OpenCells(someCells(r, b, 9)...), chase.CloseCells(cell), chase.CloseCells(someCells(r, b, 2)...),
		chase.SetCost(1+r.Intn(3), cell), chase.SetHiding(on, cell), chase.SetExit(on, cell),
		chase.AddPiece(side, piece), chase.RemovePiece(side, i), chase.MovePiece(side, i, cell),
		chase.TurnPiece(side, i, r.Intn(720)-360), chase.ChangePiece(side, i, piece),
		chase.Noise(side, cell, r.Intn(9)), chase.Tip(side, i, cell, r.Intn(6)), chase.Reveal(side, someCells(r, b, 9)...),
	}
	return edits[r.Intn(len(edits))]
}

// A liveCase is a random match, with the means to make its players and its edits again.
type liveCase struct {
	seed    uint64
	board   *chase.Board
	rules   chase.Rules
	ais     [2]chase.AI
	options chase.PlayerOptions
}

func newLiveCase(t testing.TB, seed uint64) liveCase {
	r := rng.New(seed, "live", 0)
	for {
		c := liveCase{seed: seed, board: board(t, testkit.Random(t, r, testkit.Grids[r.Intn(6)], 5+r.Intn(4), 4+r.Intn(3), ".....#"))}
		if r.Intn(8) == 0 {
			c.board = testkit.Must(chase.ParseGraph("", "ShCHGD@?K?_@?@?C_GGG@??cG?G?GK_?C"))(t) // the dodecahedron
		}
		c.rules = randomRules(r, c.board)
		c.ais = [2]chase.AI{liveAIs[r.Intn(len(liveAIs)-1)], liveAIs[r.Intn(len(liveAIs))]}
		c.options = chase.PlayerOptions{Seed: seed, Budget: 1 + int64(r.Intn(200)), Memory: 1 << 18, Jobs: 1}
		c.options.Difficulty = r.Intn(6)
		c.options.Paper = r.Intn(8) == 0
		if _, err := chase.NewMatch(c.board, c.rules); err == nil {
			return c
		}
	}
}

var liveAIs = []chase.AI{chase.Auto, chase.LG, chase.Fitted, chase.AlphaBeta, chase.Greedy, chase.Random, chase.TrailMax}

func (c liveCase) begin(t testing.TB) *chase.Match {
	return testkit.Must(chase.NewMatch(c.board, c.rules))(t)
}

func (c liveCase) players(t testing.TB) (players [2]chase.Player) {
	for side, ai := range c.ais {
		players[side] = testkit.Must(chase.NewPlayer(ai, c.options))(t)
	}
	return players
}

// edit makes the edits that come before a move. One that is refused must change nothing.
func (c liveCase) edit(t testing.TB, m *chase.Match, move int) {
	r := rng.New(c.seed, "edits", move)
	for r.Intn(3) == 0 {
		before := m.Replay()
		err := m.Edit(randomEdit(r, c.board))
		if err != nil && (!errors.As(err, new(*tilemap.InputError)) || !bytes.Equal(before, m.Replay())) {
			t.Fatalf("seed %d: an edit fails with %v, or changes the match as it does", c.seed, err)
		}
	}
}

const liveMoves = 24

func checkBeliefs(t *testing.T, seed uint64, m *chase.Match) {
	t.Helper()
	for side := range chase.Side(2) {
		for i, maybe := range m.View(1 - side).Opponents() {
			at := m.Status(side, i).At
			if slices.Contains(maybe, at) == (at == chase.Gone) {
				t.Fatalf("seed %d: piece %d of the %v is at %v, and is believed to be at %v", seed, i, side, at, maybe)
			}
		}
	}
}

// Step refuses an illegal move, so this also shows that every player obeys every rule.
func TestALiveMatchKeepsTheTruthInViewAndInItsHistory(t *testing.T) {
	for seed := range uint64(testkit.Sweep(120, 3000)) {
		c := newLiveCase(t, seed)
		m, players := c.begin(t), c.players(t)
		var states []chase.State
		var beliefs [][][]tilemap.Cell
		for move := 0; ; move++ {
			c.edit(t, m, move)
			checkBeliefs(t, seed, m)
			states = append(states, m.State())
			beliefs = append(beliefs, m.View(chase.Pursuers).Opponents())
			if move == liveMoves || m.Over() {
				break
			}
			if err := m.Step(t.Context(), players[m.ToMove()]); err != nil {
				t.Fatalf("seed %d, %v: %v", seed, c.ais, err)
			}
		}
		again := testkit.Must(chase.ParseReplay("r.json", m.Replay()))(t)
		if !bytes.Equal(again.Replay(), m.Replay()) || !reflect.DeepEqual(again.States()[1:], states[1:]) {
			t.Fatalf("seed %d: the replay opens as another match", seed)
		}
		for i, v := range again.Views(chase.Pursuers) {
			if !reflect.DeepEqual(v.Opponents(), beliefs[i]) {
				t.Fatalf("seed %d: the replay has other beliefs at state %d", seed, i)
			}
		}
	}
}

// One match is played straight through. The other is saved before every move, and goes on with new
// players, by each of the three ways of asking for a move.
func TestALoadedMatchGoesOnMoveForMove(t *testing.T) {
	for seed := range uint64(testkit.Sweep(50, 1000)) {
		c := newLiveCase(t, seed)
		m, players, loaded := c.begin(t), c.players(t), c.begin(t)
		for move := range liveMoves {
			c.edit(t, m, move)
			c.edit(t, loaded, move)
			if m.Over() {
				break
			}
			loaded = testkit.Must(chase.ParseReplay("saved.json", loaded.Save()))(t)
			fresh := c.players(t)[m.ToMove()]
			err := errors.Join(m.Advance(t.Context(), players[m.ToMove()]), ways[move%len(ways)](t, loaded, fresh))
			if err != nil || !bytes.Equal(m.Save(), loaded.Save()) {
				t.Fatalf("seed %d, %v: the matches part at move %d (error: %v)\n%s%s", seed, c.ais, move, err, m.Save(), loaded.Save())
			}
		}
	}
}

var ways = []func(t *testing.T, m *chase.Match, p chase.Player) error{
	func(t *testing.T, m *chase.Match, p chase.Player) error { return m.Step(t.Context(), p) },
	func(t *testing.T, m *chase.Match, p chase.Player) error { return m.Advance(t.Context(), p) },
	func(t *testing.T, m *chase.Match, p chase.Player) error {
		thought := m.Think(t.Context(), p)
		for {
			if done, err := thought.Continue(20 * time.Microsecond); done {
				return err
			}
		}
	},
}

// An impatient context ends when it has been asked some number of times.
type impatient struct {
	context.Context
	left int
}

func (c *impatient) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAMoveThatIsCutShortLeavesNoTrace(t *testing.T) {
	for seed := range uint64(testkit.Sweep(30, 600)) {
		c := newLiveCase(t, seed)
		m, players := c.begin(t), c.players(t)
		cut, cutPlayers := c.begin(t), c.players(t)
		r := rng.New(seed, "cut", 0)
		for move := 0; move < liveMoves && !m.Over(); move++ {
			side := m.ToMove()
			err := cut.Advance(&impatient{t.Context(), r.Intn(12)}, cutPlayers[side])
			if errors.Is(err, context.Canceled) {
				err = cut.Advance(t.Context(), cutPlayers[side])
			}
			err = errors.Join(err, m.Advance(t.Context(), players[side]))
			if err != nil || !bytes.Equal(m.Save(), cut.Save()) {
				t.Fatalf("seed %d, %v: the matches part at move %d (error: %v)", seed, c.ais, move, err)
			}
		}
	}
}
