package chasing

import (
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

const (
	simulatedMatches = 5
	simulatedTurns   = 1000
)

// matchSteps estimates the work of the matches on a board.
func matchSteps(cells int) float64 { return 8 * simulatedMatches * simulatedTurns * float64(cells) }

// A series is some matches, which end at the first that the pursuers lose.
type series struct {
	played, won int
	shown       *chase.Match // the one that was lost, or else the longest
}

func (s series) allWon() bool { return s.won == s.played }

// playSeries plays lg against itself, from the pieces' starts or from random ones.
func (a *arena) playSeries(ctx context.Context, b *chase.Board, o chase.SolveOptions) (s series, err error) {
	matches := simulatedMatches
	if o.Evaders[0].Start != nil {
		matches = 1
	}
	for s.played < matches && s.allWon() {
		m, err := playMatch(ctx, b, o, uint64(s.played))
		if err != nil {
			return s, err
		}
		s.played++
		if m.Escaped() == 0 && (m.Over() || a.hasExits()) {
			s.won++
		}
		if !s.allWon() || s.shown == nil || m.Turns() >= s.shown.Turns() {
			s.shown = m
		}
	}
	return s, nil
}

func playMatch(ctx context.Context, b *chase.Board, o chase.SolveOptions, seed uint64) (*chase.Match, error) {
	m, err := chase.NewMatch(b, chase.Rules{
		Pursuers:      o.Pursuers,
		Evaders:       o.Evaders,
		Seed:          seed,
		Sight:         o.Sight,
		Occlusion:     o.Occlusion,
		Exits:         o.Exits,
		Exclusive:     o.Exclusive,
		Lazy:          o.Lazy,
		CaptureRadius: o.CaptureRadius,
	})
	if err != nil {
		return nil, err
	}
	var players [2]chase.Player
	for side := range players {
		players[side], err = chase.NewPlayer(chase.LG, chase.PlayerOptions{})
		if err != nil {
			return nil, err
		}
	}
	return m, m.Run(ctx, players[chase.Pursuers], players[chase.Evaders], simulatedTurns)
}

// simulate judges by matches a map that is too large to solve.
func (a *arena) simulate(ctx context.Context, r *Report, why *tilemap.LimitError) error {
	need := headroom.Need{Steps: matchSteps(len(a.board.Cells))}
	if err := need.Check(why.Cause+"; playing matches instead", "judge a part of the map"); err != nil {
		return err
	}
	b, err := chase.NewBoard(a.m)
	if err != nil {
		return err
	}
	s, err := a.playSeries(ctx, b, a.solveOptions(a.Pursuers, a.Starts))
	if err != nil {
		return err
	}
	a.reportSeries(r, s, why)

	switch {
	case r.Escape:
		fail(&r.Verdict, 1, "an evader got out after %s", words.Count(r.EscapeTurns, "turn"))
	case !s.allWon(), !r.Capture && a.Turns != nil:
		fail(&r.Verdict, 1, "an evader was still free after %d turns", simulatedTurns)
	case a.Turns.Miss(r.Figure) != 0:
		a.mistimed(&r.Verdict, 1)
	case a.fewer != nil:
		failAs(&r.Verdict, *a.fewer)
	case a.Needed && a.Pursuers > 1:
		s, err = a.playSeries(ctx, b, a.solveOptions(a.Pursuers-1, chase.State{}))
		if err == nil && s.allWon() {
			who := words.Count(a.Pursuers-1, "pursuer")
			fail(&r.Verdict, 1, "%s won every match too, so %d seem not to be needed", who, a.Pursuers)
		}
	}
	return err
}

// reportSeries fills in a report from the match that a series shows.
func (a *arena) reportSeries(r *Report, s series, why *tilemap.LimitError) {
	r.Simulated = true
	r.Escape = s.shown.Escaped() > 0
	r.Capture = s.shown.Over() && !r.Escape
	if r.Escape {
		r.EscapeTurns = s.shown.Turns()
	}
	skipped := 0 // Starts that are to be placed may be those of a later turn.
	if a.PlaceStarts && r.Capture {
		skipped = max(0, min(a.Turns.Miss(s.shown.Turns()), s.shown.Turns()-1))
	}
	r.Starts = s.shown.States()[2*skipped]
	r.Verdict = tilemap.Verdict{Playable: true, Figure: s.shown.Turns() - skipped, Notes: a.notes}

	how := "ended in a capture"
	if a.hasExits() {
		how = "kept the evader from the exits"
	}
	const simulated = "this is simulated, not proven: %s; in matches of lg against itself, %d of %d %s"
	r.Notes = append(r.Notes, fmt.Sprintf(simulated, why.Cause, s.won, s.played, how))
	parts := len(game.Components(a.board.Walk))
	if parts > 1 && a.Starts.Evaders == nil && !a.PlaceStarts {
		const divided = "the board is in %d parts and the matches were in one, but an evader is safe in any part that has no pursuer"
		r.Notes = append(r.Notes, fmt.Sprintf(divided, parts))
	}
}
