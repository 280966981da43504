package playable

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// ChaseOptions adjust the [Chase] rule.
type ChaseOptions struct {
	_ [0]func() // so that fields of any type can be added

	// Pursuers is how many there are; 0 means as many as have starts, or else 2.
	Pursuers int

	// Starts are the pursuers' cells, and perhaps the evader's. A side without them has those of
	// the tiles so tagged. Without those, the pursuers choose theirs and then the evader.
	Starts chase.State

	// PlaceStarts lets the rule choose every start, so that the turns are in range.
	PlaceStarts bool

	Turns  *Range // that the capture takes with perfect play
	Needed bool   // one pursuer fewer must lose from any start

	Memory int64 // bytes for a table; 0 means 1 GB

	// Edits is how many single wall edits [ExamineChase] tries. If it is negative, that is as
	// many as take a few seconds at most.
	Edits int
}

// Chase returns the rule that some pursuers force the capture of an evader, with both
// sides seeing everything. The verdict's figure is the turns. A map whose table would
// not fit gives a [*tilemap.LimitError]. A start on an obstacle fails the map, so that a
// generator opens the cell. [ExamineChase] says more, and takes longer.
func Chase(o ChaseOptions) tilemap.Rule {
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		a, err := newArena(m, o)
		if err != nil || partial(m) {
			return tilemap.Verdict{}, err
		}
		if blocked := a.blockedStarts(); blocked != nil {
			return tilemap.Verdict{Shortfall: 2*broken + len(blocked), Problems: blocked}, nil
		}
		return a.judge(ctx)
	}
}

// An arena is one map while its chase is judged.
type arena struct {
	ChaseOptions
	m     *tilemap.Map
	board *game.Board
	wins  bool             // the pursuers do, in any number of turns
	fewer *tilemap.Verdict // on whether one pursuer fewer loses, once that is solved
}

func newArena(m *tilemap.Map, o ChaseOptions) (*arena, error) {
	if err := valid.Maps(m); err != nil {
		return nil, err
	}
	if err := cmp.Or(needSolid(m, tilemap.Solid), o.Turns.check()); err != nil {
		return nil, err
	}
	if len(o.Starts.Pursuers) == 0 && !o.PlaceStarts {
		o.Starts.Pursuers = m.Find(tilemap.Pursuer)
	}
	if len(o.Starts.Evaders) == 0 && o.Starts.Pursuers != nil && !o.PlaceStarts {
		o.Starts.Evaders = m.Find(tilemap.Evader)
	}
	o.Pursuers, o.Memory = cmp.Or(o.Pursuers, len(o.Starts.Pursuers), 2), cmp.Or(o.Memory, 1<<30)
	bad, given := &tilemap.InputError{File: m.Origin().File}, len(o.Starts.Pursuers)
	switch {
	case o.Pursuers < 1 || o.Pursuers > 1024 || o.Memory < 0:
		bad.Cause, bad.Mend = fmt.Sprintf("there cannot be %d pursuers in %d bytes", o.Pursuers, o.Memory), "give from 1 to 1024"
	case partial(m):
	case o.PlaceStarts && given+len(o.Starts.Evaders) > 0:
		bad.Cause, bad.Mend = "starts are both given and to be placed", "ask for one or the other"
	case given == 0 && len(o.Starts.Evaders) > 0:
		bad.Cause, bad.Mend = "an evader has a start but the pursuers, who choose first, have none", "give their starts too, or none at all"
	case given > 0 && given != o.Pursuers:
		bad.Cause, bad.Mend = fmt.Sprintf("there are starts for %s, and the chase is to have %d", words.Count(given, "pursuer"), o.Pursuers), "give a start for each, or none"
	}
	if bad.Cause != "" {
		return nil, bad
	}
	return &arena{ChaseOptions: o, m: m, board: game.FromMap(m)}, nil
}

// blockedStarts returns a problem for each start that is on an obstacle.
func (a *arena) blockedStarts() (problems []tilemap.Problem) {
	for _, c := range slices.Concat(a.Starts.Pursuers, a.Starts.Evaders) {
		if cells := []tilemap.Cell{c}; a.m.Contains(c) && a.board.At(c) < 0 {
			problems = append(problems, tilemap.Problem{Cause: fmt.Sprintf("the start %v is an obstacle", c), Cells: cells, Edits: []tilemap.Edit{{Cells: cells}}})
		}
	}
	return problems
}

// notes returns what a verdict leaves out of account.
func (a *arena) notes() []string {
	if !a.PlaceStarts && a.Starts.Pursuers == nil && a.m.Find(tilemap.Evader) != nil {
		return append(notesOn(a.m), "the evader's tile is not taken as its start, since the pursuers have none and choose first")
	}
	return notesOn(a.m)
}

// table builds the table of some walkers, until a function says to stop.
func (a *arena) table(ctx context.Context, pursuers int, values bool, until func(*retrograde.Table) bool) (*retrograde.Table, error) {
	pieces := make([]game.Piece, pursuers+1)
	for i := range pieces {
		pieces[i].Gait = game.Walker
	}
	o := retrograde.Options{Values: values, Jobs: 1, Memory: a.Memory, Until: until}
	g, err := game.New(a.board, pieces[1:], pieces[:1])
	if err == nil {
		err = retrograde.Fit(g, &o)
	}
	if err != nil {
		return nil, err
	}
	return retrograde.Build(ctx, g, o)
}

// steer fails a verdict, by some shortfall.
func steer(v *tilemap.Verdict, shortfall int, cause string, args ...any) {
	v.Playable, v.Shortfall, v.Problems = false, shortfall, []tilemap.Problem{{Cause: fmt.Sprintf(cause, args...), Steer: true}}
}

// judge gives the verdict, and sets the starts that it is for if there are any.
func (a *arena) judge(ctx context.Context) (v tilemap.Verdict, err error) {
	if len(a.board.Cells) == 0 {
		return tilemap.Verdict{Shortfall: 2 * broken, Problems: []tilemap.Problem{{Cause: "the map has no open cell"}}}, nil
	}
	v = tilemap.Verdict{Playable: true, Notes: a.notes()}
	if a.Needed && a.Pursuers > 1 {
		if err := a.judgeFewer(ctx, &v); err != nil {
			return v, err
		}
	}
	fewer := v
	a.fewer = &fewer
	switch {
	case a.PlaceStarts:
		err = a.place(ctx, &v)
	case a.Starts.Pursuers != nil:
		err = a.judgeStarts(ctx, &v)
	default:
		err = a.judgeBest(ctx, &v)
	}
	if !fewer.Playable {
		v.Playable, v.Shortfall, v.Problems = false, fewer.Shortfall, fewer.Problems
	}
	return v, err
}

// judgeFewer fails a map on which one pursuer fewer wins. The longer they take, and the
// fewer starts they have for it, the nearer the map is.
func (a *arena) judgeFewer(ctx context.Context, v *tilemap.Verdict) error {
	t, err := a.table(ctx, a.Pursuers-1, false, func(t *retrograde.Table) bool { return t.Best != nil })
	if err == nil && t.Best != nil {
		won, _ := t.Tally()
		steer(v, broken-min(t.Turns, 1<<10)<<12+min(won, 1<<12-1), "%s can capture in %s, so %d are not needed", words.Count(a.Pursuers-1, "pursuer"), words.Count(t.Turns, "turn"), a.Pursuers)
	}
	return err
}

// judgeBest judges by the pursuers' best start. Capture time moves in whole turns, too
// coarsely to steer by, so the shortfall counts the starts that win too soon, or the
// cells that the evader still has when it should have none.
func (a *arena) judgeBest(ctx context.Context, v *tilemap.Verdict) error {
	var early, late int
	t, err := a.table(ctx, a.Pursuers, false, func(t *retrograde.Table) bool {
		if a.Turns != nil && t.Rounds == a.Turns.Min-1 {
			early, _ = t.Tally()
		} else if a.Turns != nil && t.Rounds == a.Turns.Max {
			_, late = t.Tally()
		}
		return t.Best != nil && (a.Turns == nil || t.Rounds >= a.Turns.Min-1)
	})
	if err != nil {
		return err
	}
	won, least := t.Tally()
	if a.wins, v.Figure = t.Best != nil, t.Turns; !a.wins {
		steer(v, cmp.Or(late, least)<<8, "the evader escapes %s, wherever they start", words.Count(a.Pursuers, "pursuer"))
		return nil
	}
	a.Starts.Pursuers = a.cells(t.Best)
	if miss := a.Turns.miss(t.Turns); miss < 0 {
		a.mistimed(v, -miss<<8+min(cmp.Or(early, won), 1<<20))
	} else if miss > 0 {
		a.mistimed(v, late<<8)
	}
	return nil
}

func (a *arena) mistimed(v *tilemap.Verdict, shortfall int) {
	steer(v, shortfall, "the capture takes %s, and %s is asked for", words.Count(v.Figure, "turn"), a.Turns.words())
}

func (a *arena) cells(at []int32) (cells []tilemap.Cell) {
	for _, c := range at {
		cells = append(cells, a.board.Cells[c])
	}
	return cells
}

// options returns the arena's pieces, as chase takes them.
func (a *arena) options() chase.SolveOptions {
	o := chase.SolveOptions{Pursuers: make([]chase.Piece, a.Pursuers), Evaders: make([]chase.Piece, max(1, len(a.Starts.Evaders))), Memory: a.Memory, Jobs: 1}
	for i := range a.Starts.Pursuers {
		o.Pursuers[i].Start = &a.Starts.Pursuers[i]
	}
	for i := range a.Starts.Evaders {
		o.Evaders[i].Start = &a.Starts.Evaders[i]
	}
	if len(o.Evaders) > 1 {
		o.Method, o.Budget = chase.LG, 20_000_000
	}
	return o
}

func (a *arena) solve(ctx context.Context, o chase.SolveOptions) (chase.Solution, error) {
	b, err := chase.NewBoard(a.m)
	if err != nil {
		return chase.Solution{}, err
	}
	return chase.Solve(ctx, b, o)
}

func (a *arena) judgeStarts(ctx context.Context, v *tilemap.Verdict) error {
	s, err := a.solve(ctx, a.options())
	if a.wins, v.Figure = s.Capture, s.Turns; !s.Capture {
		steer(v, broken/2, "the evader escapes %s from these starts", words.Count(a.Pursuers, "pursuer"))
	} else if miss := a.Turns.miss(s.Turns); miss != 0 {
		a.mistimed(v, max(miss, -miss))
	}
	return err
}

// place finds starts whose capture takes turns in range, or else is nearest to it. It first
// tries the pursuers on cells that are spread by a fixed stride, and the evader on every
// cell, for as many turns as it can. If those all miss, it searches the whole table.
func (a *arena) place(ctx context.Context, v *tilemap.Verdict) error {
	t, err := a.table(ctx, a.Pursuers, true, nil)
	if err != nil {
		return err
	}
	at, n, least := make([]int32, a.Pursuers), uint64(len(a.board.Cells)), broken
	consider := func(pursuers []int32, evader int32) {
		turns := t.Value(pursuers, evader)
		if miss := max(a.Turns.miss(turns), -a.Turns.miss(turns)); turns != retrograde.Escapes && turns > 0 && (miss < least || miss == least && turns > v.Figure) {
			least, v.Figure, a.wins, a.Starts = miss, turns, true, chase.State{Pursuers: a.cells(pursuers), Evaders: a.cells([]int32{evader})}
		}
	}
	for try := uint64(0); try < 64 && (least > 0 || try < 4) && ctx.Err() == nil; try++ {
		for i := range at {
			at[i] = int32((try*uint64(len(at)) + uint64(i)) * 0x9e3779b97f4a7c15 >> 40 % n)
		}
		for evader := range int32(n) {
			consider(at, evader)
		}
	}
	// Perfect play passes through every number of turns below the greatest.
	for turns := min(max(1, cmp.Or(a.Turns, &Range{}).Min), t.Rounds+1); least > 0 && turns > 0 && ctx.Err() == nil; turns-- {
		if pursuers, evader := t.Lasting(ctx, turns); pursuers != nil {
			consider(pursuers, evader)
			break
		}
	}
	if !a.wins {
		steer(v, broken/2, "no two open cells are neighbours, so there is no chase")
	} else if least > 0 {
		steer(v, least, "no starts give the turns: the nearest give %d, and %s is asked for", v.Figure, a.Turns.words())
	}
	return ctx.Err()
}
