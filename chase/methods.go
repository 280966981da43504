package chase

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// byTable solves a part from a start, which may be hidden. It builds only as many
// rounds of the table as that start needs.
func (s *solver) byTable(ctx context.Context, g *game.Game, start []int32) (outcome, error) {
	k := len(start) - 1
	at, free := slices.Clone(start), start[0] == game.Hidden
	o := retrograde.Options{Values: s.Play, Jobs: s.Jobs, Memory: s.Memory, UntilWon: free}
	won := func(t *retrograde.Table) bool {
		if start[k] == game.Hidden {
			return len(t.Havens(at[:k])) == 0
		}
		return t.Value(at[:k], at[k]) != retrograde.Escapes
	}
	if !free {
		o.Until = won
	}
	if err := retrograde.Fit(g, &o); err != nil {
		return outcome{}, err
	}
	table, err := retrograde.Build(ctx, g, o)
	if err != nil {
		return outcome{}, err
	}
	out := outcome{capture: table.Best != nil, turns: table.Turns, starts: at[:k]}
	if free {
		clear(at[:k])
		copy(at, table.Best)
	} else {
		out.capture, out.turns = won(table), table.Rounds+1
	}
	if out.capture && !s.Play {
		return out, nil
	}
	if at[k] == game.Hidden {
		at[k] = table.Refuge(at[:k])
	}
	tree, atlas := search.NewTree(g), game.Atlas{}
	evade := func(at []int32) []int32 { return []int32{table.Evade(atlas, at[:k], at[k])} }
	if !out.capture {
		return runLoop(ctx, tree, at, evade)
	}
	out.line = playOut(tree, at, func(side game.Side, at []int32, _ int) []int32 {
		if side == game.Pursuers {
			return tree.Add(nil, side, at, table.Pursue(atlas, at[:k], at[k]))
		}
		return tree.Add(nil, side, at, evade(at))
	})
	return out, nil
}

// bySearch solves a part by a proof.
func (s *solver) bySearch(ctx context.Context, g *game.Game, start []int32) (outcome, error) {
	tree := search.NewTree(g)
	p := s.prover(ctx, tree, start)
	proof, err := p.Prove(ctx, start)
	if err != nil {
		return outcome{}, err
	}
	if !proof.Capture {
		return runLoop(ctx, tree, proof.Start, p.Flee)
	}
	out := outcome{capture: true, turns: proof.Turns, starts: proof.Start[:tree.K]}
	if s.Play {
		out.line = playOut(tree, proof.Start, func(side game.Side, at []int32, done int) []int32 {
			next, stopped := p.Perfect(side, at, proof.Turns-done)
			err = stopped
			return next
		})
	}
	return out, err
}

// playOut returns the positions from a start to the last capture. The function is
// told how many turns are done, and may return nil to stop.
func playOut(t *search.Tree, start []int32, next func(s game.Side, at []int32, turns int) []int32) [][]int32 {
	line := [][]int32{start}
	for at := t.Add(nil, game.Pursuers, start, start[:t.K]); at != nil && !t.Over(at); line = append(line, at) {
		at = next(game.Side((len(line)+1)%2), at, len(line)/2)
	}
	return line
}

// runLoop plays safe moves of the evaders against pursuers who take shortest paths,
// until a position comes round again.
func runLoop(ctx context.Context, t *search.Tree, start []int32, flee func(at []int32) []int32) (outcome, error) {
	atlas, line := game.Atlas{}, [][]int32{start}
	var met search.Memo[int]
	free := func(at []int32) int32 {
		return at[t.K+slices.IndexFunc(at[t.K:], func(e int32) bool { return e != game.Captured })]
	}
	at := t.Add(nil, game.Pursuers, start, start[:t.K])
	for key := t.Key(game.Pursuers, at); met.Get(key) == 0; key = t.Key(game.Pursuers, at) {
		if err := ctx.Err(); err != nil {
			return outcome{}, err
		}
		*met.At(key) = len(line)
		to := slices.Clone(at[:t.K])
		for i, p := range t.Pieces[game.Pursuers] {
			to[i] = game.Nearer(p.Reach, to[i], atlas.Of(p.Reach).From(free(at)))
		}
		closer := t.Add(nil, game.Pursuers, at, to)
		at = t.Add(nil, game.Evaders, closer, flee(closer))
		line = append(line, closer, at)
	}
	out := outcome{starts: start[:t.K], line: line}
	for i := met.Get(t.Key(game.Pursuers, at)) - 1; i < len(line)-1; i += 2 {
		out.loop = append(out.loop, free(line[i]))
	}
	return out, nil
}
