package textbook

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A belief has a bit for each cell in which the evader may be.
type belief = uint64

// A fogState is what the pursuers know when they are to move.
type fogState struct {
	moves   []fogMove
	outcome Outcome
}

// A fogMove is what may follow a move of the pursuers, unless the evader is captured.
type fogMove struct {
	next    []*fogState
	getsOut bool
}

// A Fog solves a game of limited sight, on up to 64 cells, by listing every belief that can arise.
type Fog struct {
	game   *game.Game
	states map[string]*fogState
}

// NewFog returns the solver of a game.
func NewFog(g *game.Game) *Fog { return &Fog{g, map[string]*fogState{}} }

// Outcome returns the best that the pursuers can guarantee from any of some placings, if the evader
// may be in any of some cells.
func (f *Fog) Outcome(placings [][]int32, maybe []int32) Outcome {
	var all belief
	for _, c := range maybe {
		all |= 1 << c
	}
	var starts []fogMove
	for _, pursuers := range placings {
		starts = append(starts, fogMove{next: f.statesAfterLook(pursuers, all)})
	}
	f.iterate()
	return bestOf(starts)
}

func (f *Fog) cellsOf(b belief) (cells []int32) {
	for c := range int32(len(f.game.Cells)) {
		if b>>c&1 == 1 {
			cells = append(cells, c)
		}
	}
	return cells
}

// look returns the beliefs that may be left when the pursuers capture what they can, and look.
func (f *Fog) look(pursuers []int32, b belief) (parts []belief) {
	var seen []int32
	for _, c := range pursuers {
		seen = f.game.Visible(seen, c, game.NewFlood(len(f.game.Cells)))
	}
	var hidden belief
	for _, c := range f.cellsOf(b) {
		switch {
		case f.game.Caught(pursuers, c):
		case slices.Contains(seen, c):
			parts = append(parts, 1<<c)
		default:
			hidden |= 1 << c
		}
	}
	if hidden != 0 {
		parts = append(parts, hidden)
	}
	return parts
}

func (f *Fog) statesAfterLook(pursuers []int32, b belief) (states []*fogState) {
	for _, part := range f.look(pursuers, b) {
		key := fmt.Sprint(pursuers, part)
		if f.states[key] == nil {
			state := &fogState{}
			f.states[key] = state
			f.game.EachMove(game.Pursuers, pursuers, func(to []int32) bool {
				state.moves = append(state.moves, f.move(slices.Clone(to), part))
				return true
			})
		}
		states = append(states, f.states[key])
	}
	return states
}

func (f *Fog) move(pursuers []int32, b belief) (m fogMove) {
	for _, part := range f.look(pursuers, b) {
		var next belief
		for _, c := range f.cellsOf(part) {
			f.game.EachLegalMove(game.Evaders, game.Position{pursuers, {c}}, func(to []int32) bool {
				m.getsOut = m.getsOut || f.game.IsExit(to[0]) && !f.game.Caught(pursuers, to[0])
				next |= 1 << to[0]
				return true
			})
		}
		m.next = append(m.next, f.statesAfterLook(pursuers, next)...)
	}
	return m
}

// iterate looks one turn further ahead from every state, until nothing changes.
func (f *Fog) iterate() {
	for _, state := range f.states {
		state.outcome = Outcome{}
	}
	for changed := true; changed; {
		changed = false
		next := map[*fogState]Outcome{}
		for _, state := range f.states {
			outcome := bestOf(state.moves)
			if outcome.Capture || outcome.Escape {
				outcome.Turns++
			}
			next[state] = outcome
		}
		for state, outcome := range next {
			changed = changed || state.outcome != outcome
			state.outcome = outcome
		}
	}
}

func bestOf(moves []fogMove) Outcome {
	best := Outcome{Escape: true}
	for _, m := range moves {
		worst := Outcome{Capture: !m.getsOut, Escape: m.getsOut}
		for _, state := range m.next {
			if worst.Less(state.outcome) {
				worst = state.outcome
			}
		}
		if worst.Less(best) {
			best = worst
		}
	}
	return best
}
