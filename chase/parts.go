package chase

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A solver solves a board part by part, since nobody can leave the part they are in.
type solver struct {
	SolveOptions
	fewest bool
	game   *game.Game
	start  game.Position
	counts search.Counts
	parts  []*part
}

// A part is some connected cells, with the pursuers that are in them.
type part struct {
	cells []int32 // of the whole board
	board *game.Board
	team  []int // of the pursuers
	outcome
}

// An outcome is the solution of a part, in that part's cells.
type outcome struct {
	capture bool
	turns   int
	starts  []int32
	line    [][]int32 // positions from the start, if the evader escapes or play was asked for
	loop    []int32
}

func (s *solver) solve(ctx context.Context) (solution Solution, err error) {
	s.split()
	k := len(s.start[game.Pursuers])
	var decisive *part
	if s.start[game.Pursuers][0] == game.Hidden {
		decisive, err = s.shareOut(ctx)
	} else {
		decisive, err = s.asPlaced(ctx)
	}
	if s.fewest {
		k = s.used()
	}
	if err != nil {
		return Solution{Pursuers: k}, err
	}
	return s.whole(decisive, k), nil
}

// split divides the board, largest part first, if that leaves the game as it was.
func (s *solver) split() {
	flies := slices.ContainsFunc(slices.Concat(s.game.Pieces[:]...), func(p game.Piece) bool { return p.Fly })
	groups := game.Components(s.game.Walk)
	if flies || len(s.Evaders) > 1 || s.start[game.Pursuers][0] == game.Hidden && !s.game.Alike(game.Pursuers) {
		groups = [][]int32{slices.Sorted(slices.Values(slices.Concat(groups...)))}
	}
	slices.SortStableFunc(groups, func(a, b []int32) int { return len(b) - len(a) })
	for _, cells := range groups {
		s.parts = append(s.parts, &part{cells: cells, board: s.game.Part(cells)})
	}
}

func (s *solver) used() (pursuers int) {
	for _, p := range s.parts {
		pursuers += len(p.team)
	}
	return pursuers
}

func (s *solver) slowest() *part {
	return slices.MaxFunc(s.parts, func(a, b *part) int { return cmp.Compare(a.turns, b.turns) })
}

// asPlaced returns the part that is best for the evader, among those it may start in.
func (s *solver) asPlaced(ctx context.Context) (best *part, err error) {
	for _, p := range s.parts {
		if e := s.start[game.Evaders][0]; e != game.Hidden && p.local(e) < 0 {
			continue
		}
		for i, c := range s.start[game.Pursuers] {
			if p.local(c) >= 0 {
				p.team = append(p.team, i)
			}
		}
		if err := s.settle(ctx, p); err != nil || !p.capture {
			return p, err
		}
		if best == nil || p.turns > best.turns {
			best = p
		}
	}
	return best, nil
}

// shareOut gives each part the fewest pursuers that win it, and then any others, one
// by one, to the part that takes longest. It returns that part, or one that is lost.
func (s *solver) shareOut(ctx context.Context) (*part, error) {
	k, used := len(s.start[game.Pursuers]), 0
	add := func(p *part) { p.team, used = append(p.team, used), used+1 }
	if len(s.parts) == 1 && !s.fewest {
		for used < k {
			add(s.parts[0])
		}
		return s.parts[0], s.settle(ctx, s.parts[0])
	}
	for _, p := range s.parts {
		for !p.capture {
			if !s.fewest && used == k {
				if len(p.team) > 0 {
					return p, nil
				}
				return p, s.settle(ctx, p)
			}
			if add(p); len(p.team) == 1 && (s.fewest || used < k) && s.needsTwo(p) {
				continue
			}
			if err := s.settle(ctx, p); err != nil {
				return p, err
			}
		}
	}
	for !s.fewest && used < k && s.slowest().turns > 0 {
		p := s.slowest()
		add(p)
		if err := s.settle(ctx, p); err != nil {
			return p, err
		}
	}
	return s.slowest(), nil
}

// needsTwo reports whether a part is known, without solving it, to be too much for one pursuer.
func (s *solver) needsTwo(p *part) bool {
	return s.game.Alike(game.Pursuers) && s.game.Pieces[game.Pursuers][0].Gait == game.Walker && s.game.Pieces[game.Evaders][0].Gait == game.Walker && !retrograde.Dismantlable(p.board.Walk)
}

// local returns a cell of the whole board as a cell of the part, or -1. Hidden stays so.
func (p *part) local(c int32) int32 {
	if i, found := slices.BinarySearch(p.cells, c); found {
		return int32(i)
	}
	return min(c, -1)
}

// settle solves a part with its team.
func (s *solver) settle(ctx context.Context, p *part) error {
	var pieces []game.Piece
	var start []int32
	for _, i := range p.team {
		i = min(i, len(s.start[game.Pursuers])-1) // the fewest are copies of one
		pieces, start = append(pieces, s.game.Pieces[game.Pursuers][i]), append(start, p.local(s.start[game.Pursuers][i]))
	}
	for _, c := range s.start[game.Evaders] {
		start = append(start, p.local(c))
	}
	if len(p.team) == 0 {
		stay := []int32{max(0, start[0])}
		p.outcome = outcome{loop: stay, line: [][]int32{stay, stay, stay}}
		return nil
	}
	if p.outcome = covered(start, len(p.team), len(p.cells)); p.capture {
		return nil
	}
	g, err := game.New(p.board, pieces, s.game.Pieces[game.Evaders])
	if err != nil {
		return err
	}
	if s.Method == Exact {
		p.outcome, err = s.byTable(ctx, g, start)
	} else {
		p.outcome, err = s.bySearch(ctx, g, start)
	}
	return err
}

// covered returns a capture at once if k pursuers leave the lone evader no cell of its own.
func covered(start []int32, k, cells int) outcome {
	at := slices.Clone(start)
	for i := range at[:k] {
		if at[i] == game.Hidden {
			at[i] = int32(min(i, cells-1))
		}
	}
	if at[k] == game.Hidden && len(slices.Compact(slices.Sorted(slices.Values(at[:k])))) == cells {
		at[k] = 0
	}
	if len(at) > k+1 || !slices.Contains(at[:k], at[k]) {
		return outcome{}
	}
	return outcome{capture: true, starts: at[:k], line: [][]int32{at}}
}

// whole returns the solution of the board, given the part that decides it.
func (s *solver) whole(decisive *part, k int) Solution {
	starts := make([]int32, k)
	if given := s.start[game.Pursuers]; given[0] != game.Hidden {
		copy(starts, given)
	} else {
		for i := range starts {
			starts[i] = s.parts[0].cells[0] // for any that are not needed
		}
		for _, p := range s.parts {
			p.lift(starts, p.starts)
		}
	}
	solution := Solution{Pursuers: k, Capture: decisive.capture, Turns: decisive.turns}
	if decisive.capture || s.start[game.Pursuers][0] != game.Hidden {
		solution.Starts = cellsOf(s.game.Board, starts)
	}
	if !decisive.capture {
		solution.Loop = cellsOf(decisive.board, decisive.loop)
	}
	for i := 0; s.Play && i < len(decisive.line); i++ {
		at, team := decisive.line[i], len(decisive.team)
		decisive.lift(starts, at[:team])
		solution.Play = append(solution.Play, State{cellsOf(s.game.Board, starts), cellsOf(decisive.board, at[team:])})
	}
	return solution
}

// lift writes the cells of a part's team among those of all the pursuers.
func (p *part) lift(all, team []int32) {
	for j, c := range team {
		all[p.team[j]] = p.cells[c]
	}
}
