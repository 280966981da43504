package chase

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/lg"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Explanation says why [LG] chose a move. Its texts are for people, and may be
// reworded. They are in the papers' notation, where a cell is (row,column) from 1.
type Explanation struct {
	Move  []tilemap.Cell `json:"move"`
	Duels []Duel         `json:"duels"` // pieces that are in none sweep, or close in
}

// A Duel is the part of a move that concerns one evader.
type Duel struct {
	Pursuers []int    `json:"pursuers"` // from 0
	Evader   int      `json:"evader"`
	Reason   string   `json:"reason"`
	Choices  []Choice `json:"choices"` // the moves that were weighed, with the chosen one first

	// Territory is where the evader's main trajectories lead: the cells that it reaches
	// ahead of every pursuer. Zones begins with the zone that decided the move: its main
	// trajectory is the evader's best way against that move. Then come the zones of the nearest
	// exits, and for each pursuer the longest breakout that it stops. With the paper's rules
	// they are the zones that the search began with.
	Territory []tilemap.Cell `json:"territory"`
	Zones     []Zone         `json:"zones"`

	Trajectories []string `json:"trajectories"` // from each pursuer to the evader
	Tree         []string `json:"tree"`         // up to about 2,000 transitions, set in by their depth
}

// A Choice is a move of a duel's pieces, and how many turns the evader then lasts.
type Choice struct {
	Move  []tilemap.Cell `json:"move"`
	Turns float64        `json:"turns"`
	Sure  bool           `json:"sure"` // the turns are a proven upper bound, and not a score that only ranks the moves
}

// A Zone is a main trajectory, and those that can stop it in time.
type Zone struct {
	Main      []tilemap.Cell   `json:"main"`
	Negations [][]tilemap.Cell `json:"negations"` // the first negations

	// Symbols are t(piece, trajectory, τ), with up to 12 negations. Translated is what
	// the move makes of them.
	Symbols    []string `json:"symbols"`
	Translated []string `json:"translated"`
}

// ExplainOptions adjust an explanation.
type ExplainOptions struct {
	PlayerOptions
	Degree int // of the admissible trajectories that are listed; 0 means 2
}

// Explain returns the move that an [LG] player makes in a view, and why. It changes nothing in the match.
func Explain(ctx context.Context, v *View, o ExplainOptions) (*Explanation, error) {
	if err := v.check(); err != nil {
		return nil, err
	}
	s, err := newSeat(LG, o.PlayerOptions)
	switch {
	case err != nil:
		return nil, err
	case o.Degree < 0:
		return nil, badInput("give 1 or more", "a trajectory cannot have the degree %d", o.Degree)
	case !slices.ContainsFunc(v.view.At[game.Evaders], func(c int32) bool { return !game.Gone(c) }):
		return nil, badInput("start an evader on a cell of its own", "the match is over, so there is no move to explain")
	}
	var accounts []*lg.Account
	s.explain = func(a *lg.Account) { accounts = append(accounts, a) }
	move, err := s.move(ctx, v)
	if err != nil {
		return nil, err
	}
	e := &Explanation{Move: slices.Clone(move), Duels: []Duel{}}
	for _, a := range accounts {
		e.Duels = append(e.Duels, duelOf(a, cmp.Or(o.Degree, 2)))
	}
	return e, nil
}

func duelOf(a *lg.Account, degree int) Duel {
	k := len(a.At) - 1
	d := Duel{
		Pursuers:     a.Numbers[:k],
		Evader:       a.Numbers[k],
		Reason:       a.Why(),
		Territory:    cellsOf(a.Board, a.Territory),
		Trajectories: a.Trajectories(degree),
		Tree:         append([]string{}, a.Tree...),
	}
	for i, c := range a.Choices {
		d.Choices = append(d.Choices, Choice{Move: cellsOf(a.Board, a.Moves[i]), Turns: float64(c.Value) / search.Turn, Sure: c.Sure})
	}
	for _, z := range a.Zones {
		d.Zones = append(d.Zones, zoneOf(z, z.TranslateMove(a.Side, a.Choices[0].Next)))
	}
	return d
}

func zoneOf(z, translated *lg.Zone) Zone {
	zone := Zone{
		Main:       cellsOf(z.Board, z.Main),
		Negations:  [][]tilemap.Cell{},
		Symbols:    z.Symbols(),
		Translated: append([]string{}, translated.Symbols()...),
	}
	for _, l := range z.Links {
		if l.Negation == 1 {
			zone.Negations = append(zone.Negations, cellsOf(z.Board, z.Trajectory(l)))
		}
	}
	return zone
}
