package chasing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// These are shortfalls.
const (
	// noChase is that of a map on which the chase cannot begin.
	noChase = 2 * verdict.Unplayable

	// lost is that of a map on which the pursuers lose, where nothing says by how much.
	lost = verdict.Unplayable / 2

	// perStep is that of one turn too few, or of one cell that the evader should not have.
	perStep = 1 << 8
)

// Judge gives the verdict of the rule on a map.
func Judge(ctx context.Context, m *tilemap.Map, o Options) (tilemap.Verdict, error) {
	a, err := newArena(m, o)
	if err != nil || verdict.Partial(m) {
		return tilemap.Verdict{}, err
	}
	if a.TaggedExits && !a.hasExits() && !verdict.MayHave(m, tilemap.Exit) && !verdict.MayHave(m, tilemap.Goal) {
		return tilemap.Verdict{}, a.noExitError()
	}
	if blocked := slices.Concat(a.blocked("start", a.Starts.Pursuers, a.Starts.Evaders), a.blocked("exit", a.Rules.Exits)); blocked != nil {
		return tilemap.Verdict{Shortfall: noChase + len(blocked), Problems: blocked}, nil
	}
	if a.hasExits() && a.unfit() == "" && !a.inFog() && !a.PlaceStarts {
		if v, err := a.screen(ctx); err != nil || !v.Playable {
			return v, err
		}
	}
	return a.judge(ctx)
}

// screen asks only whether the exits can be held. That takes a fraction of the time that looking
// for captures does, and is enough to fail most of a generator's drafts.
func (a *arena) screen(ctx context.Context) (tilemap.Verdict, error) {
	v := tilemap.Verdict{Playable: true, Notes: a.notes}
	if a.Needed && a.Pursuers > 1 {
		t, err := a.table(ctx, a.Pursuers-1, retrograde.Options{OnlyEscapes: true})
		if err != nil {
			return v, err
		}
		if t.Guard.Value <= retrograde.Never {
			a.fewerHold(&v, t.Guard.Holding)
			return v, nil
		}
	}
	if a.Starts.Pursuers != nil {
		return v, nil
	}
	t, err := a.table(ctx, a.Pursuers, retrograde.Options{OnlyEscapes: true})
	if err == nil && t.Guard.Value > retrograde.Never {
		a.judgeGuard(&v, t.Guard, 0)
	}
	return v, err
}

func (a *arena) noExitError() error {
	return a.badInput("tag one in the legend, or give the exits' cells", "no open cell is tagged exit or goal")
}

// blocked returns a problem for each of some cells that is an obstacle.
func (a *arena) blocked(what string, cells ...[]tilemap.Cell) (problems []tilemap.Problem) {
	for _, c := range slices.Concat(cells...) {
		if a.m.Contains(c) && a.board.At(c) < 0 {
			problems = append(problems, tilemap.Problem{
				Cause: fmt.Sprintf("the %s %v is an obstacle", what, c),
				Cells: []tilemap.Cell{c},
				Edits: []tilemap.Edit{{Cells: []tilemap.Cell{c}}},
			})
		}
	}
	return problems
}

// fail fails a verdict, by a shortfall that a generator can steer by.
func fail(v *tilemap.Verdict, shortfall int, cause string, args ...any) {
	v.Playable = false
	v.Shortfall = shortfall
	v.Problems = []tilemap.Problem{{Cause: fmt.Sprintf(cause, args...), Steer: true}}
}

// failAs gives a verdict the failure of another, if that has failed.
func failAs(v *tilemap.Verdict, other tilemap.Verdict) {
	if !other.Playable {
		v.Playable = false
		v.Shortfall = other.Shortfall
		v.Problems = other.Problems
	}
}

// unfit returns why the chase cannot begin on the map, or "".
func (a *arena) unfit() string {
	switch {
	case len(a.board.Cells) == 0:
		return "the map has no open cell"
	case a.TaggedExits && !a.hasExits():
		return "the map has no open exit"
	case a.Rules.Exclusive && a.Pursuers > len(a.board.Cells):
		return fmt.Sprintf("the map has no room for %d pursuers", a.Pursuers)
	}
	return ""
}

// judge gives the verdict. It sets the outcome, and the starts that it is for if there are any.
func (a *arena) judge(ctx context.Context) (v tilemap.Verdict, err error) {
	if cause := a.unfit(); cause != "" {
		return tilemap.Verdict{Shortfall: noChase, Problems: []tilemap.Problem{{Cause: cause}}}, nil
	}
	v = tilemap.Verdict{Playable: true, Notes: a.notes}
	fewer := v
	if a.Needed && a.Pursuers > 1 {
		if err := a.judgeFewer(ctx, &fewer); err != nil {
			return v, err
		}
	}
	a.fewer = &fewer

	switch {
	case a.PlaceStarts:
		err = a.place(ctx, &v)
	case a.Starts.Pursuers != nil || a.inFog():
		err = a.judgeSolution(ctx, &v)
	default:
		err = a.judgeBest(ctx, &v)
	}
	if err == nil && v.Playable && a.EachNeeded && a.Pursuers > 1 && a.Starts.Evaders != nil {
		err = a.judgeEach(ctx, &v)
	}
	failAs(&v, fewer)
	return v, err
}

// judgeFewer fails a map on which one pursuer fewer wins. The longer they take, and the fewer
// starts they have for it, the nearer the map is to passing.
func (a *arena) judgeFewer(ctx context.Context, v *tilemap.Verdict) error {
	s, starts, err := a.solveFewer(ctx)
	if err != nil {
		return err
	}
	const mostTurns, mostStarts = 1 << 10, 1 << 12
	switch {
	case s.Capture:
		shortfall := verdict.Unplayable - min(s.Turns, mostTurns)*mostStarts + min(starts, mostStarts-1)
		who := words.Count(a.Pursuers-1, "pursuer")
		fail(v, shortfall, "%s can capture in %s, so %d are not needed", who, words.Count(s.Turns, "turn"), a.Pursuers)
	case a.hasExits() && !s.Escape:
		a.fewerHold(v, starts)
	}
	return nil
}

// fewerHold fails a map on which one pursuer fewer holds the exits, from some number of starts.
func (a *arena) fewerHold(v *tilemap.Verdict, starts int) {
	who := words.Count(a.Pursuers-1, "pursuer")
	fail(v, verdict.Unplayable+min(starts, 1<<20), "%s can hold the exits, so %d are not needed", who, a.Pursuers)
	a.blameExits(v)
}

// blameExits points a generator at the cells round the exits, since those decide how many guards they need.
func (a *arena) blameExits(v *tilemap.Verdict) {
	var cells []tilemap.Cell
	for _, exit := range a.Rules.Exits {
		for _, c := range a.m.Grid().Neighbors(exit) {
			c = a.m.Wrap().Fold(c, a.m.Width(), a.m.Height())
			if a.m.Contains(c) && !slices.Contains(cells, c) {
				cells = append(cells, c)
			}
		}
	}
	v.Problems[0].Cells = cells
}

// judgeEach fails a map on which the others win from their starts without one of the pursuers.
func (a *arena) judgeEach(ctx context.Context, v *tilemap.Verdict) error {
	var spare []tilemap.Cell
	for i, c := range a.Starts.Pursuers {
		others := chase.State{Pursuers: slices.Delete(slices.Clone(a.Starts.Pursuers), i, i+1), Evaders: a.Starts.Evaders}
		s, err := a.solve(ctx, a.solveOptions(a.Pursuers-1, others))
		if err != nil {
			return err
		}
		if s.Capture || a.hasExits() && !s.Escape {
			spare = append(spare, c)
		}
	}
	if spare != nil {
		fail(v, len(spare), "the others win without the pursuer at %v", spare[0])
		v.Problems[0].Cells = spare
	}
	return nil
}

// solveFewer solves the chase of one pursuer fewer, and counts their starts that win as well as any.
func (a *arena) solveFewer(ctx context.Context) (s chase.Solution, starts int, err error) {
	if a.inFog() {
		s, err = a.solve(ctx, a.solveOptions(a.Pursuers-1, chase.State{}))
		return s, 1, err
	}
	t, err := a.table(ctx, a.Pursuers-1, retrograde.Options{UntilWon: true})
	if err != nil {
		return s, 0, err
	}
	if t.Best == nil {
		return chase.Solution{Escape: t.Guard.Value > retrograde.Never}, t.Guard.Holding, nil
	}
	starts, _ = t.Tally()
	return chase.Solution{Capture: true, Turns: t.Turns}, starts, nil
}

// judgeBest judges by the pursuers' best start. Capture time moves in whole turns, too coarsely to
// steer by. So the shortfall counts the starts that win too soon, or the cells that the evader still
// has when it should have none.
func (a *arena) judgeBest(ctx context.Context, v *tilemap.Verdict) error {
	var earlyStarts, lateCells int
	until := func(t *retrograde.Table) bool {
		switch {
		case a.Turns == nil:
			return t.Best != nil
		case t.Rounds == a.Turns.Min-1:
			earlyStarts, _ = t.Tally()
		case t.Rounds == a.Turns.Max:
			_, lateCells = t.Tally()
		}
		return t.Best != nil && t.Rounds >= a.Turns.Min-1
	}
	t, err := a.table(ctx, a.Pursuers, retrograde.Options{Until: until})
	if err != nil {
		return err
	}
	starts, cells := t.Tally()
	if t.Best == nil {
		a.judgeGuard(v, t.Guard, cmp.Or(lateCells, cells))
		return nil
	}

	a.capture = true
	a.Starts.Pursuers = a.cells(t.Best)
	v.Figure = t.Turns
	if miss := a.Turns.Miss(t.Turns); miss < 0 {
		a.mistimed(v, -miss*perStep+min(cmp.Or(earlyStarts, starts), 1<<20))
	} else if miss > 0 {
		a.mistimed(v, lateCells*perStep)
	}
	return nil
}

// judgeGuard judges a map on which no start captures, since the evader always has some safe cells.
func (a *arena) judgeGuard(v *tilemap.Verdict, guard retrograde.Guard, safeCells int) {
	who := words.Count(a.Pursuers, "pursuer")
	a.Starts.Pursuers = a.cells(guard.Placing)
	switch {
	case !a.hasExits():
		fail(v, safeCells*perStep, "the evader escapes %s, wherever they start", who)
	case guard.Value > retrograde.Never:
		a.escape = true
		a.escapeTurns = retrograde.EscapeTurns(guard.Value)
		fail(v, lost+guard.Leaks, "the evader gets out past %s, wherever they start", who)
		a.blameExits(v)
	case a.Turns != nil:
		a.neverCaptured(v, safeCells*perStep)
	}
}

// judgeSolution judges by one solution: from the given starts, or in fog from the best.
func (a *arena) judgeSolution(ctx context.Context, v *tilemap.Verdict) error {
	s, err := a.solve(ctx, a.solveOptions(a.Pursuers, a.Starts))
	if err != nil {
		return err
	}
	who := words.Count(a.Pursuers, "pursuer") + " from these starts"
	if a.Starts.Pursuers == nil {
		who = words.Count(a.Pursuers, "pursuer") + ", wherever they start"
	}
	a.outcome = outcome{s.Capture, s.Escape, s.EscapeTurns}
	a.Starts.Pursuers = s.Starts
	v.Figure = s.Turns

	miss := a.Turns.Miss(s.Turns)
	switch {
	case s.Escape:
		const mostTurns = 1 << 10 // The later the evader gets out, the nearer the exits are to being held.
		fail(v, lost+mostTurns-min(s.EscapeTurns, mostTurns-1), "the evader gets out past %s", who)
	case !s.Capture && !a.hasExits():
		fail(v, lost, "the evader escapes %s", who)
	case !s.Capture && a.Turns != nil:
		a.neverCaptured(v, lost)
	case miss != 0:
		a.mistimed(v, max(miss, -miss))
	}
	return nil
}

func (a *arena) mistimed(v *tilemap.Verdict, shortfall int) {
	fail(v, shortfall, "the capture takes %s, and %s is asked for", words.Count(v.Figure, "turn"), a.Turns.Words())
}

func (a *arena) neverCaptured(v *tilemap.Verdict, shortfall int) {
	fail(v, shortfall, "the pursuers hold the exits but never capture, and a capture in %s turns is asked for", a.Turns.Words())
}
