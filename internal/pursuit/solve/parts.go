package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/words"
)

// A part is some connected cells, with the pursuers that are in them.
type part struct {
	cells   []int32 // of the whole board
	hasExit bool
	team    []int // of the pursuers
	outcome
}

// An outcome is the solution of a part, in that part's cells.
type outcome struct {
	value  int
	starts []int32
	line   [][]int32 // positions from the start; nil unless play was asked for, or there is a loop
	loop   []int32
}

func (o *outcome) captures() bool { return o.value < retrograde.Never }

// partBytes is about the memory that a solved part takes, however small it is.
const partBytes = 320

// solveParts returns the part that is best for the evader.
func (s *solver) solveParts(ctx context.Context) (*part, error) {
	if err := s.split(); err != nil {
		return nil, err
	}
	switch {
	case s.Fewest:
		return s.giveFewest(ctx)
	case s.choosing():
		return s.shareOut(ctx)
	}
	return s.asPlaced(ctx)
}

// split divides the board, if that leaves the game as it was. Parts with exits come first, and then the largest.
func (s *solver) split() error {
	groups := [][]int32{game.Identity(len(s.Game.Cells))}
	if s.separable() {
		groups = game.Components(s.Game.Walk)
	}
	need := headroom.Need{Bytes: partBytes * float64(len(groups))}
	if err := need.Check("a board in "+words.Count(len(groups), "part"), "solve the parts one by one"); err != nil {
		return err
	}
	for _, cells := range groups {
		p := &part{cells: cells, hasExit: slices.ContainsFunc(cells, s.Game.IsExit)}
		p.value = retrograde.Never
		if p.hasExit {
			p.value = retrograde.EscapeIn(1)
		}
		s.parts = append(s.parts, p)
	}
	slices.SortStableFunc(s.parts, func(a, b *part) int { return cmp.Or(b.value-a.value, len(b.cells)-len(a.cells)) })
	return nil
}

// separable reports whether what happens in one part of the board has no bearing on another.
func (s *solver) separable() bool {
	g := s.Game
	flies := slices.ContainsFunc(slices.Concat(g.Pieces[:]...), func(p game.Piece) bool { return p.Fly })
	seesAcross := !g.SeesAll() && !g.IsGraph()
	mixed := s.choosing() && !g.Alike(game.Pursuers)
	return !flies && !seesAcross && !mixed && len(g.Pieces[game.Evaders]) == 1
}

// worst returns the first of some parts that is best for the evader.
func worst(parts []*part) *part {
	return slices.MaxFunc(parts, func(a, b *part) int { return cmp.Compare(a.value, b.value) })
}

// asPlaced solves the parts that the evader may start in, with the pursuers that start there.
func (s *solver) asPlaced(ctx context.Context) (*part, error) {
	var best *part
	evader := s.Start[game.Evaders][0]
	for _, p := range s.parts {
		if evader != game.Hidden && p.local(evader) < 0 {
			continue
		}
		if best != nil && !best.captures() && !p.hasExit {
			break
		}
		for i, c := range s.Start[game.Pursuers] {
			if p.local(c) >= 0 {
				p.team = append(p.team, i)
			}
		}
		if err := s.settle(ctx, p); err != nil {
			return nil, err
		}
		if best == nil || p.value > best.value {
			best = p
		}
	}
	return best, nil
}

// giveFewest gives each part the fewest pursuers that win it.
func (s *solver) giveFewest(ctx context.Context) (*part, error) {
	enough := retrograde.Never - 1
	if len(s.Game.Exits) > 0 {
		enough = retrograde.Never
	}
	for _, p := range s.parts {
		for p.value > enough {
			if err := s.reinforce(ctx, p, true); err != nil {
				return nil, err
			}
		}
	}
	return s.decisive(ctx, s.parts)
}

// shareOut gives the pursuers, one by one, to the part that is best for the evader.
func (s *solver) shareOut(ctx context.Context) (*part, error) {
	k := len(s.Start[game.Pursuers])
	if len(s.parts) == 1 {
		for s.used < k {
			s.add(s.parts[0])
		}
		return s.parts[0], s.settle(ctx, s.parts[0])
	}
	parts := s.parts[:min(len(s.parts), k+1)] // If there are more, the last of these gets nobody.
	for s.used < k && worst(parts).value > 0 {
		if err := s.reinforce(ctx, worst(parts), s.used+1 < k); err != nil {
			return nil, err
		}
	}
	return s.decisive(ctx, parts)
}

// decisive returns the worst of some parts, which it solves if it has no pursuer.
func (s *solver) decisive(ctx context.Context, parts []*part) (*part, error) {
	p := worst(parts)
	if len(p.team) > 0 {
		return p, nil
	}
	return p, s.settle(ctx, p)
}

func (s *solver) add(p *part) {
	p.team = append(p.team, s.used)
	s.used++
}

// reinforce gives a part one more pursuer, and solves it. If there are more to come, it
// does not solve a part that is known to need a second.
func (s *solver) reinforce(ctx context.Context, p *part, more bool) error {
	s.add(p)
	if more && len(p.team) == 1 && s.needsTwo(ctx, p) {
		return nil
	}
	return s.settle(ctx, p)
}

// needsTwo reports whether a part is known, without solving it, to be too much for one pursuer.
func (s *solver) needsTwo(ctx context.Context, p *part) bool {
	g := s.Game
	walkers := g.Pieces[game.Pursuers][0].Gait == game.Walker && g.Pieces[game.Evaders][0].Gait == game.Walker
	const smallestLoop = 4
	if !walkers || g.Radius > 0 || len(g.Exits) > 0 || len(p.cells) < smallestLoop {
		return false
	}
	if n := float64(len(p.cells)); s.Prover == nil && n*n/32 > float64(s.Memory) {
		return false // No table will fit, and to find that out is quicker.
	}
	return !retrograde.Dismantlable(ctx, g.Part(p.cells).Walk)
}

// local returns a cell of the whole board as a cell of the part, or -1. Hidden stays so.
func (p *part) local(c int32) int32 {
	if i, found := slices.BinarySearch(p.cells, c); found {
		return int32(i)
	}
	return min(c, -1)
}

// global returns cells of the part as cells of the whole board.
func (p *part) global(local []int32) []int32 {
	cells := slices.Clone(local)
	for i, c := range cells {
		if c >= 0 {
			cells[i] = p.cells[c]
		}
	}
	return cells
}

// place writes the cells of a part's team among those of all the pursuers.
func (p *part) place(all, team []int32) {
	for j, c := range team {
		all[p.team[j]] = p.cells[c]
	}
}

// settle solves a part with its team.
func (s *solver) settle(ctx context.Context, p *part) error {
	if len(p.cells) == 1 && len(p.team) == 1 && !s.Play { // A graph may have millions of these.
		p.outcome = outcome{starts: []int32{0}}
		return ctx.Err()
	}
	g, start, err := s.gameOf(p)
	if err != nil {
		return err
	}
	switch at := covering(g, start); {
	case len(p.team) == 0:
		p.outcome = unopposed(g, start[0])
	case at != nil:
		p.outcome = outcome{starts: at[:len(p.team)], line: [][]int32{at}}
	case !g.SeesAll():
		p.outcome, err = s.inFog(ctx, g, start)
	case s.Prover != nil:
		p.outcome, err = s.bySearch(ctx, g, start)
	default:
		p.outcome, err = s.byTable(ctx, g, start)
	}
	return err
}

// gameOf returns the game in a part, and its start: the team's cells and then the evaders'.
func (s *solver) gameOf(p *part) (g *game.Game, start []int32, err error) {
	var pieces []game.Piece
	for _, i := range p.team {
		if s.Fewest {
			i = 0
		}
		pieces = append(pieces, s.Game.Pieces[game.Pursuers][i])
		start = append(start, p.local(s.Start[game.Pursuers][i]))
	}
	for _, c := range s.Start[game.Evaders] {
		start = append(start, p.local(c))
	}
	if len(s.parts) == 1 && !s.Fewest {
		return s.Game, start, nil
	}

	g, err = game.New(s.Game.Part(p.cells), pieces, s.Game.Pieces[game.Evaders])
	if err != nil {
		return nil, nil, err
	}
	g.Sight = s.Game.Sight
	g.Occlusion = s.Game.Occlusion
	rules := s.Game.Rules
	rules.Exits = nil
	for _, exit := range s.Game.Exits {
		if c := p.local(exit); c >= 0 {
			rules.Exits = append(rules.Exits, c)
		}
	}
	g, err = g.WithRules(rules)
	return g, start, err
}

// covering returns a start at which a lone evader is caught at once, wherever it may choose, or
// nil. Pursuers that choose their cells take the first ones.
func covering(g *game.Game, start []int32) []int32 {
	k := len(g.Pieces[game.Pursuers])
	if len(start) > k+1 {
		return nil
	}
	at := slices.Clone(start)
	for i := range at[:k] {
		if at[i] == game.Hidden {
			at[i] = int32(min(i, len(g.Cells)-1))
		}
	}
	choices := at[k:]
	if at[k] == game.Hidden {
		choices = game.Identity(len(g.Cells))
		at[k] = 0
	}
	if slices.ContainsFunc(choices, func(c int32) bool { return !g.Caught(at[:k], c) }) {
		return nil
	}
	return at
}

// unopposed returns the outcome of a part with no pursuer. The evader goes straight to an exit, if there is one.
func unopposed(g *game.Game, evader int32) outcome {
	if len(g.Exits) == 0 {
		stay := []int32{max(0, evader)}
		return outcome{value: retrograde.Never, loop: stay, line: [][]int32{stay, stay, stay}}
	}
	if evader == game.Hidden {
		evader = g.Exits[0]
	}
	reach := g.Pieces[game.Evaders][0].Reach
	flood := game.NewFlood(len(g.Cells))
	flood.Run(reach, game.Far, g.Exits...)
	line := [][]int32{{evader}}
	for len(line) == 1 || !g.IsExit(evader) {
		line = append(line, []int32{evader})
		evader = game.Nearer(reach, evader, flood.Dist)
		line = append(line, []int32{evader})
	}
	return outcome{value: retrograde.EscapeIn(len(line) / 2), line: line}
}
