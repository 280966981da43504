package playable

import (
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

const simulatedMatches, simulatedTurns = 5, 1000

// A series is some matches, which end at the first that an evader outlasts.
type series struct {
	played, caught int
	longest        *chase.Match
}

// playSeries plays lg against itself, from the pieces' starts or from random ones.
func playSeries(ctx context.Context, b *chase.Board, pursuers, evaders []chase.Piece) (s series, err error) {
	for ; s.played < simulatedMatches && s.played == s.caught && (s.played == 0 || evaders[0].Start == nil); s.played++ {
		m, err := chase.NewMatch(b, chase.Rules{Pursuers: pursuers, Evaders: evaders, Seed: uint64(s.played)})
		hunter, _ := chase.NewPlayer(chase.LG, chase.PlayerOptions{}) // the default options are sound
		hunted, _ := chase.NewPlayer(chase.LG, chase.PlayerOptions{})
		if err == nil {
			err = m.Run(ctx, hunter, hunted, simulatedTurns)
		}
		if err != nil {
			return s, err
		}
		if s.longest == nil || m.Turns() >= s.longest.Turns() {
			s.longest = m
		}
		if m.Over() {
			s.caught++
		}
	}
	return s, nil
}

// simulate judges by matches a map that is too large to solve.
func (a *arena) simulate(ctx context.Context, why *tilemap.LimitError) (*ChaseReport, error) {
	b, err := chase.NewBoard(a.m)
	if err != nil {
		return nil, err
	}
	o := a.options()
	s, err := playSeries(ctx, b, o.Pursuers, o.Evaders)
	if err != nil {
		return nil, err
	}
	r := &ChaseReport{Simulated: true, Pursuers: a.Pursuers, Capture: s.caught == s.played}
	late := 0 // placed starts may be those of a later turn
	if a.PlaceStarts && r.Capture {
		late = max(0, min(a.Turns.miss(s.longest.Turns()), s.longest.Turns()-1))
	}
	r.Playable, r.Figure, r.Starts = r.Capture, s.longest.Turns()-late, s.longest.States()[2*late]
	r.Notes = append(a.notes(), fmt.Sprintf("this is simulated, not proven: %s; in matches of lg against itself, %d of %d ended in a capture", why.Cause, s.caught, s.played))
	if parts := len(game.Components(a.board.Walk)); parts > 1 && a.Starts.Evaders == nil && !a.PlaceStarts {
		r.Notes = append(r.Notes, fmt.Sprintf("the board is in %d parts and the matches were in one, but an evader is safe in any part that has no pursuer", parts))
	}
	switch {
	case !r.Capture:
		steer(&r.Verdict, 1, "an evader was still free after %d turns", simulatedTurns)
	case a.Turns.miss(r.Figure) != 0:
		a.mistimed(&r.Verdict, 1)
	case a.fewer != nil:
		r.Playable, r.Shortfall, r.Problems = a.fewer.Playable, a.fewer.Shortfall, a.fewer.Problems
	case a.Needed && a.Pursuers > 1:
		if s, err = playSeries(ctx, b, make([]chase.Piece, a.Pursuers-1), make([]chase.Piece, 1)); err != nil {
			return nil, err
		} else if s.caught == s.played {
			steer(&r.Verdict, 1, "%s won every match too, so %d seem not to be needed", words.Count(a.Pursuers-1, "pursuer"), a.Pursuers)
		}
	}
	return r, nil
}
