// Package chasing is the engine of the rule chase. It judges whether some pursuers win on a map,
// and says how far a map that fails is from passing, so that a generator can steer by it.
package chasing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// Options are those of playable.ChaseOptions.
type Options struct {
	Pursuers    int
	Starts      chase.State
	PlaceStarts bool
	Turns       *verdict.Range
	Needed      bool
	EachNeeded  bool
	Edits       int
	TaggedExits bool
	Rules       chase.SolveOptions // its variants of the rules, and its memory
}

const (
	defaultPursuers = 2
	defaultMemory   = 1 << 30
	maxPursuers     = 1024

	// searchBudget is the positions that a search may score for one map.
	searchBudget = 20_000_000

	// cellBytes is about the memory that the boards of a chase take for each cell of a map.
	cellBytes = 240
)

// An arena is one map while its chase is judged. Its options have the map's starts and exits filled in.
type arena struct {
	Options
	m     *tilemap.Map
	board *game.Board
	notes []string
	fewer *tilemap.Verdict // on whether one pursuer fewer loses, once that is solved
	outcome
}

// An outcome is how the chase ends with perfect play.
type outcome struct {
	capture     bool
	escape      bool
	escapeTurns int
}

// newArena checks the options, and fills in what they leave to the map.
func newArena(m *tilemap.Map, o Options) (*arena, error) {
	if err := valid.Maps(m); err != nil {
		return nil, err
	}
	if err := cmp.Or(verdict.NeedSolid(m), o.Turns.Check()); err != nil {
		return nil, err
	}
	a := &arena{Options: o, m: m, notes: append(verdict.Notes(m), ignoredTags(m)...)}
	if !o.PlaceStarts {
		a.takeStarts()
	}
	if o.TaggedExits {
		a.Rules.Exits = slices.Concat(o.Rules.Exits, chase.TaggedExits(m))
		slices.SortFunc(a.Rules.Exits, func(a, b tilemap.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
		a.Rules.Exits = slices.Compact(a.Rules.Exits)
	}
	a.Pursuers = cmp.Or(o.Pursuers, len(a.Starts.Pursuers), defaultPursuers)
	a.Rules.Memory = cmp.Or(o.Rules.Memory, defaultMemory)
	if err := cmp.Or(a.checkNumbers(), a.checkStarts(), a.checkExits(), a.checkSize()); err != nil {
		return nil, err
	}
	a.board = game.FromMap(m)
	return a, nil
}

// ignoredTags returns a note if the map has any of the ways of moving that only a walk obeys.
func ignoredTags(m *tilemap.Map) []string {
	var found []string
	for _, tag := range []string{tilemap.Lock, "teleport", "oneway", "enter", "leave"} {
		if marks.Find(m, tag) != nil {
			found = append(found, tag)
		}
	}
	if found == nil {
		return nil
	}
	return []string{"a chase knows only open cells and obstacles, so it ignores these tags: " + strings.Join(found, ", ")}
}

func (a *arena) takeStarts() {
	o := chase.SolveOptions{Pursuers: walkersAt(a.Starts.Pursuers), Evaders: walkersAt(a.Starts.Evaders)}
	if note := o.TakeStarts(a.m); note != "" {
		a.notes = append(a.notes, note)
	}
	a.Starts = chase.State{Pursuers: startsOf(o.Pursuers), Evaders: startsOf(o.Evaders)}
}

func walkersAt(cells []tilemap.Cell) (pieces []chase.Piece) {
	for _, c := range cells {
		pieces = append(pieces, chase.At(c.X, c.Y))
	}
	return pieces
}

func startsOf(pieces []chase.Piece) (cells []tilemap.Cell) {
	for _, p := range pieces {
		cells = append(cells, *p.Start)
	}
	return cells
}

func (a *arena) badInput(mend, cause string, args ...any) error {
	return &tilemap.InputError{File: a.m.Origin().File, Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

func (a *arena) checkNumbers() error {
	switch {
	case a.Pursuers < 1 || a.Pursuers > maxPursuers:
		return a.badInput(fmt.Sprintf("give from 1 to %d", maxPursuers), "there cannot be %d pursuers", a.Pursuers)
	case a.Rules.Memory < 0:
		return a.badInput("give 0 for the default", "the memory cannot be negative")
	case a.Rules.CaptureRadius < 0:
		return a.badInput("give a number of moves from 0", "the capture radius cannot be %d", a.Rules.CaptureRadius)
	}
	return nil
}

func (a *arena) checkStarts() error {
	given := len(a.Starts.Pursuers)
	switch {
	case verdict.Partial(a.m):
	case a.PlaceStarts && given+len(a.Starts.Evaders) > 0:
		return a.badInput("ask for one or the other", "starts are both given and to be placed")
	case a.PlaceStarts && a.inFog():
		return a.badInput("give the starts, or let the pursuers choose theirs", "starts cannot be placed when sight is limited")
	case a.EachNeeded && !a.PlaceStarts && len(a.Starts.Evaders) == 0:
		return a.badInput("give the starts of both sides", "whether each pursuer is needed depends on where the pieces start")
	case given == 0 && len(a.Starts.Evaders) > 0:
		return a.badInput("give their starts too, or none at all", "an evader has a start but the pursuers, who choose first, have none")
	case given > 0 && given != a.Pursuers:
		return a.badInput("give a start for each, or none",
			"there are starts for %s, and the chase is to have %d", words.Count(given, "pursuer"), a.Pursuers)
	}
	return nil
}

func (a *arena) checkExits() error {
	for _, c := range a.Rules.Exits {
		if !a.m.Contains(c) {
			mend := fmt.Sprintf("give x from 0 to %d and y from 0 to %d", a.m.Width()-1, a.m.Height()-1)
			return a.badInput(mend, "an exit is at %v, which is off the board", c)
		}
	}
	return nil
}

// checkSize refuses a map that can be neither solved nor played on, before its board is made.
func (a *arena) checkSize() error {
	need := headroom.Need{Bytes: cellBytes * float64(len(a.m.Tiles()))}
	if a.Starts.Pursuers == nil && len(a.m.Tiles()) > 1<<20 { // Given starts may be in a small part of the map.
		need.Steps = matchSteps(countOpen(a.m))
	}
	return need.Check(fmt.Sprintf("a chase on %d×%d cells", a.m.Width(), a.m.Height()), "judge a part of the map")
}

func countOpen(m *tilemap.Map) (count int) {
	var open []bool
	for _, name := range m.Names() {
		open = append(open, m.Legend().Open(name))
	}
	for _, tile := range m.Tiles() {
		if open[tile] {
			count++
		}
	}
	return count
}

func (a *arena) inFog() bool    { return a.Rules.Sight != 0 || a.Rules.Occlusion }
func (a *arena) hasExits() bool { return len(a.Rules.Exits) > 0 }

// table builds the table of some walkers.
func (a *arena) table(ctx context.Context, pursuers int, o retrograde.Options) (*retrograde.Table, error) {
	walker := game.Piece{Gait: game.Walker}
	g, err := game.New(a.board, slices.Repeat([]game.Piece{walker}, pursuers), []game.Piece{walker})
	if err != nil {
		return nil, err
	}
	rules := game.Rules{Exclusive: a.Rules.Exclusive, Lazy: a.Rules.Lazy, Radius: a.Rules.CaptureRadius}
	for _, exit := range a.Rules.Exits {
		rules.Exits = append(rules.Exits, a.board.At(exit))
	}
	g, err = g.WithRules(rules)
	if err != nil {
		return nil, err
	}
	o.Jobs = 1
	o.Memory = a.Rules.Memory
	if err := retrograde.Fit(g, &o); err != nil {
		return nil, err
	}
	return retrograde.Build(ctx, g, o)
}

func (a *arena) cells(at []int32) (cells []tilemap.Cell) {
	for _, c := range at {
		cells = append(cells, a.board.Cells[c])
	}
	return cells
}

// solveOptions returns the options for a number of pursuers, with the given starts if there are any.
func (a *arena) solveOptions(pursuers int, starts chase.State) chase.SolveOptions {
	o := a.Rules
	o.Jobs = 1
	o.Budget = searchBudget
	o.Pursuers = make([]chase.Piece, pursuers)
	o.Evaders = make([]chase.Piece, max(1, len(starts.Evaders)))
	copy(o.Pursuers, walkersAt(starts.Pursuers))
	copy(o.Evaders, walkersAt(starts.Evaders))
	if len(o.Evaders) > 1 {
		o.Method = chase.LG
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
