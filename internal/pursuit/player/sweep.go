package player

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
)

// A scent is how likely an unseen evader is to be in each of the cells where it may be.
type scent struct {
	cells, odds []int32
	age         int // turns since it was seen
}

// A sweeper tracks the unseen evaders, and sends pursuers to look for them.
type sweeper struct {
	*game.Game
	random       *rng.Stream
	flood        *game.Flood
	threat, sums []int32
	goals        []int32 // each pursuer's, or -1
	neglect      []int32 // for how many turns on end an unseen evader may have been in each cell
}

const (
	certain = 1 << 20 // the odds of one evader, over all cells
	never   = 1 << 20 // the age of a scent that has had no sighting
	warm    = 12      // the age up to which a scent is chased
)

func newSweeper(g *game.Game, r *rng.Stream) *sweeper {
	n := len(g.Cells)
	return &sweeper{
		Game: g, random: r, flood: game.NewFlood(n), threat: make([]int32, n), sums: make([]int32, n),
		goals: slices.Repeat([]int32{-1}, len(g.Pieces[game.Pursuers])), neglect: make([]int32, n),
	}
}

// follow carries each scent across a turn. While one is warm, its evader is taken to be
// where it is likeliest.
func (s *sweeper) follow(v *game.View, all []*quarry) {
	s.Threat(s.threat, v.Own(), s.flood)
	for e, q := range all {
		if q.cell = game.Hidden; v.Foes()[e] != game.Hidden {
			q.scent = scent{cells: v.Maybe[e], odds: []int32{certain}}
			continue
		}
		if q.scent.odds == nil {
			q.scent.age = never
		}
		s.spread(&q.scent, s.Pieces[game.Evaders][e].Reach, v.Maybe[e])
		if q.scent.age++; q.scent.age <= warm {
			q.cell = q.scent.cells[slices.Index(q.scent.odds, slices.Max(q.scent.odds))]
		}
	}
}

// spread moves a scent on by one move, and keeps what falls on the given cells. A move
// is eight times as likely for each step that it puts between the evader and the
// pursuers while the scent is warm, and later twice.
func (s *sweeper) spread(t *scent, reach *game.Reach, maybe []int32) {
	clear(s.sums)
	shift := int32(1)
	if t.age <= warm {
		shift = 3
	}
	for i, c := range t.cells {
		liking := func(to int32) int64 { return 1 << (shift * (1 + max(-1, min(1, s.threat[to]-s.threat[c])))) }
		total := int64(0)
		for _, to := range reach.From(c) {
			total += liking(to)
		}
		for _, to := range reach.From(c) {
			s.sums[to] += int32(int64(t.odds[i]) * liking(to) / total)
		}
	}
	total := int64(0)
	for _, c := range maybe {
		total += int64(s.sums[c]) + 1
	}
	t.cells, t.odds = maybe, t.odds[:0]
	for _, c := range maybe {
		t.odds = append(t.odds, int32((int64(s.sums[c])+1)*certain/total))
	}
}

// sweep sets the moves of some pursuers, each towards a cell that no other is making for,
// where an evader is likely and which is near. It returns those that have none to reach.
func (s *sweeper) sweep(v *game.View, all []*quarry, pursuers []int, to []int32) (idle []int) {
	clear(s.sums)
	for _, q := range all {
		for i, c := range q.scent.cells {
			if v.Foes()[q.index] == game.Hidden && len(q.team) == 0 {
				s.sums[c] += q.scent.odds[i] + 1
			}
		}
	}
	s.favourNeglected()
	for i := range s.goals {
		if !slices.Contains(pursuers, i) {
			s.goals[i] = -1
		}
	}
	for _, i := range pursuers {
		reach := s.Pieces[game.Pursuers][i].Reach
		if s.goals[i] < 0 || s.sums[s.goals[i]] == 0 {
			s.goals[i] = s.goal(reach, to[i])
		}
		if s.goals[i] < 0 {
			idle = append(idle, i)
			continue
		}
		here := to[i]
		s.flood.RunWhere(reach, func(int32, int32) bool { return s.flood.Dist[here] == game.Far }, s.goals[i])
		to[i] = game.Nearer(reach, here, s.flood.Dist)
		for _, c := range s.flood.Run(s.Walk, 2*int32(max(1, min(s.Sight, 8))), s.goals[i]) {
			s.sums[c] = min(s.sums[c], 1+s.sums[c]/16)
		}
	}
	return idle
}

// favourNeglected raises the odds of the cells that have long gone unseen, by an even
// share for each crossing of the board. A scent takes an evader to keep moving away, so
// by that alone one that stands still might never be found.
func (s *sweeper) favourNeglected() {
	const most = certain << 9
	grace := int64(crossing(s.Game))
	for c, sum := range s.sums {
		if s.neglect[c]++; sum == 0 {
			s.neglect[c] = 0
		} else if overdue := int64(s.neglect[c]) - grace; overdue > 0 {
			s.sums[c] += int32(min(most, overdue*certain/grace/int64(len(s.sums))))
		}
	}
}

// goal returns the cell with the best odds for its distance, or -1. A little chance
// keeps an evader from timing the sweep.
func (s *sweeper) goal(reach *game.Reach, from int32) int32 {
	goal, best := int32(-1), int64(0)
	for _, c := range s.flood.Run(reach, game.Far, from) {
		if s.sums[c] > 0 {
			if worth := 1 + int64(s.sums[c])*int64(1024+s.random.Intn(512))/int64(s.flood.Dist[c]+4); worth > best {
				goal, best = c, worth
			}
		}
	}
	return goal
}
