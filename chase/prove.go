package chase

import (
	"context"

	"github.com/quarry-maps/quarry/internal/pursuit/lg"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// AlphaBetaCut is a method of [Solve], and not a player. It is [AlphaBeta] with the cut that
// [LG] takes from its zones, worked out from plain distances.
const AlphaBetaCut AI = "alphabeta-cut"

// prover returns the prover of the solver's method, for proofs from a start.
func (s *solver) prover(ctx context.Context, tree *search.Tree, start []int32) *search.Prover {
	p := &search.Prover{Tree: tree, Counts: &s.counts, Budget: s.Budget, Memory: s.Memory}
	switch s.Method {
	case AlphaBeta, AlphaBetaCut:
		plain := search.NewPlain(tree, p.Counts)
		plain.Cut = s.Method == AlphaBetaCut
		p.Guide = plain
	case LG:
		p.Memory = s.Memory / 2
		p.Guide = lg.NewGuide(ctx, tree, start, s.Memory/2)
	}
	return p
}
