package player

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/fog"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/tilemap"
)

// A TableSource returns the table of a game in full view.
type TableSource func(ctx context.Context, g *game.Game) (*retrograde.Table, error)

// These bound the games with limited sight that are played from their solution.
const (
	mostPlacings = 1 << 16    // cells, to the power of the pursuers
	trialBudget  = 20_000_000 // moves looked at, in solving the game from its start
	moveBudget   = 10 * trialBudget
	solverMemory = 512 << 20
)

// optimal is the solver of the game with limited sight.
type optimal struct {
	tried  bool
	solver *fog.Solver // nil if the game is too large, or has no guaranteed capture
	maybe  []int32
}

// playOptimally makes the move that is best in the worst case, and reports whether one is known.
func (p *Player) playOptimally() (bool, error) {
	v, o := p.view, &p.optimal
	if p.Tables == nil || v.Clear || !p.plainFog() {
		return false, nil
	}
	if err := p.trySolver(); err != nil || o.solver == nil {
		return false, err
	}
	o.maybe = v.Beliefs[0].AppendTo(o.maybe[:0])
	move, _, err := o.solver.Move(p.ctx, p.own, o.maybe)
	if move == nil {
		return false, unlessLimit(err)
	}
	for i, to := range move {
		p.roles[i] = inDuel
		switch {
		case p.game.IsExit(to):
			p.step(i, to, Guard)
		case v.Foes()[0] == game.Hidden:
			p.step(i, to, Search)
		default:
			p.step(i, to, Chase)
		}
	}
	return true, nil
}

// plainFog reports whether the match is the very game that the solver solves.
func (p *Player) plainFog() bool {
	v := p.view
	ownEyes := slices.ContainsFunc(v.Stances[game.Pursuers], func(s game.Stance) bool { return s.Sight != 0 || s.Cone != 0 })
	return len(v.Foes()) == 1 && !game.Gone(v.Foes()[0]) && !ownEyes && v.Hiding == nil && !v.OwnSight && v.Costs == nil && !p.Changing
}

// trySolver solves the game from its start, once. A new solver is asked the same question in every match,
// so whether it is used does not depend on when the match was loaded.
func (p *Player) trySolver() error {
	o := &p.optimal
	if o.tried {
		return nil
	}
	duel := p.game.With(upTo(len(p.own)), 0)
	solvable := math.Pow(float64(len(duel.Cells)), float64(len(p.own))) <= mostPlacings && fog.Check(duel) == nil
	if !solvable {
		o.tried = true
		return nil
	}
	table, err := p.Tables(p.ctx, duel)
	if err != nil {
		return err
	}
	foggy := *duel
	foggy.Sight = p.game.Sight
	foggy.Occlusion = p.game.Occlusion
	solver := fog.New(&foggy, table, fog.Options{Budget: trialBudget, Memory: solverMemory})
	value, _, err := solver.Value(p.ctx, nil, nil)
	if err == nil && (value < retrograde.Never || len(duel.Exits) > 0) {
		solver.Budget = moveBudget
		o.solver = solver
	}
	err = unlessLimit(err)
	o.tried = err == nil
	return err
}

func unlessLimit(err error) error {
	if errors.As(err, new(*tilemap.LimitError)) {
		return nil
	}
	return err
}
