package solve

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/fog"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// progressOf returns the function that reports on the work for a game, or nil.
func (s *solver) progressOf(g *game.Game) func(turns int, done float64) {
	if s.Progress == nil {
		return nil
	}
	return func(turns int, done float64) { s.Progress(len(g.Pieces[game.Pursuers]), turns, done) }
}

func (s *solver) build(ctx context.Context, g *game.Game, o retrograde.Options) (*retrograde.Table, error) {
	if s.Table != nil && g == s.Game {
		return s.Table, nil
	}
	o.Jobs = s.Jobs
	o.Memory = s.Memory
	o.Progress = s.progressOf(g)
	if err := retrograde.Fit(g, &o); err != nil {
		return nil, err
	}
	return retrograde.Build(ctx, g, o)
}

// byTable solves a game from a start, which may be hidden. It builds only as many rounds of
// the table as that start needs.
func (s *solver) byTable(ctx context.Context, g *game.Game, start []int32) (outcome, error) {
	at := slices.Clone(start)
	pursuers, evader := at[:len(at)-1], &at[len(at)-1]
	won := func(t *retrograde.Table) bool {
		if *evader == game.Hidden {
			return len(t.Havens(pursuers)) == 0
		}
		return t.Value(pursuers, *evader) < retrograde.Never
	}
	o := retrograde.Options{Values: s.Play || len(g.Exits) > 0, UntilWon: s.choosing()}
	if !s.choosing() {
		o.Until = won
	}
	table, err := s.build(ctx, g, o)
	if err != nil {
		return outcome{}, err
	}

	out := outcome{value: retrograde.Never, starts: pursuers}
	switch {
	case s.choosing() && table.Best != nil:
		copy(pursuers, table.Best)
		out.value = table.Turns
	case s.choosing():
		standAnywhere(g, pursuers)
		copy(pursuers, table.Guard.Placing)
	case table == s.Table && *evader == game.Hidden:
		out.value = slices.Max(table.ValueAll(pursuers))
	case table == s.Table:
		out.value = table.Value(pursuers, *evader)
	case won(table):
		out.value = table.Rounds + 1
	}
	if out.captures() && !s.Play {
		return out, nil
	}

	if *evader == game.Hidden {
		*evader = table.Refuge(pursuers)
	}
	if !out.captures() {
		out.value = table.Value(pursuers, *evader)
	}
	err = out.play(ctx, search.NewTree(g), at, tablePlayer(g, table, out.value))
	return out, err
}

// standAnywhere gives cells to pursuers that lose wherever they start.
func standAnywhere(g *game.Game, pursuers []int32) {
	clear(pursuers)
	if g.Exclusive {
		copy(pursuers, game.Identity(len(pursuers)))
	}
}

// tablePlayer plays both sides perfectly. Pursuers that can do nothing take shortest paths.
func tablePlayer(g *game.Game, table *retrograde.Table, value int) player {
	atlas := game.Atlas{}
	k := len(g.Pieces[game.Pursuers])
	return func(side game.Side, at []int32, _ int) ([]int32, error) {
		switch {
		case side == game.Evaders:
			return []int32{table.Evade(atlas, at[:k], at[k])}, nil
		case value == retrograde.Never && len(g.Exits) == 0:
			return approach(g, atlas, at), nil
		}
		return table.Pursue(atlas, at[:k], at[k]), nil
	}
}

// bySearch solves a game by a proof.
func (s *solver) bySearch(ctx context.Context, g *game.Game, start []int32) (outcome, error) {
	tree := search.NewTree(g)
	prover := s.Prover(ctx, tree, start)
	proof, err := prover.Prove(ctx, start)
	if err != nil {
		return outcome{}, err
	}
	out := outcome{value: retrograde.Never, starts: proof.Start[:tree.K]}
	if proof.Capture {
		out.value = proof.Turns
	}
	if proof.Capture && !s.Play {
		return out, nil
	}

	atlas := game.Atlas{}
	err = out.play(ctx, tree, proof.Start, func(side game.Side, at []int32, turns int) ([]int32, error) {
		switch {
		case proof.Capture:
			next, err := prover.Perfect(side, at, proof.Turns-turns)
			if err != nil {
				return nil, err
			}
			return tree.Part(side, next), nil
		case side == game.Pursuers:
			return approach(g, atlas, at), nil
		}
		return prover.Flee(at), nil
	})
	return out, err
}

// inFog solves a game in which the pursuers' sight is limited. They know an evader's start that is given.
func (s *solver) inFog(ctx context.Context, g *game.Game, start []int32) (outcome, error) {
	if err := fog.Check(g); err != nil {
		return outcome{}, err
	}
	table, err := s.build(ctx, g, retrograde.Options{Values: true})
	if err != nil {
		return outcome{}, err
	}
	k := len(start) - 1
	var pursuers, maybe []int32
	if !s.choosing() {
		pursuers = start[:k]
	}
	if start[k] != game.Hidden {
		maybe = start[k:]
	}

	solver := fog.New(g, table, fog.Options{Budget: s.Budget, Memory: s.Memory - table.Bytes(), Progress: s.progressOf(g)})
	var out outcome
	out.value, out.starts, err = solver.Value(ctx, pursuers, maybe)
	s.counts.Nodes += solver.Counts.Nodes
	s.counts.Scored += solver.Counts.Scored
	switch {
	case err != nil || !s.Play || out.value == retrograde.Never:
	case out.value == 0:
		out.line = [][]int32{append(slices.Clone(out.starts), out.starts[0])}
	default:
		out.line, err = solver.Line(ctx, out.starts, maybe, out.value)
	}
	return out, err
}
