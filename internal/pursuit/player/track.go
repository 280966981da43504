package player

import (
	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// The pursuers track a hidden evader with a particle filter. They keep a sample of guesses at its cell,
// move each as an evader might, drop those that the evader's belief rules out, and copy the rest to fill
// the gaps. So the work does not grow with the board.
const (
	allGuesses      = 2048 // shared among the evaders
	fewestGuesses   = 64   // for one evader
	guessesForACell = 16   // on a small board

	warmTurns = 12 // how long after a clue the likeliest cell is chased
	warmShare = 32 // that cell must also have one in so many of the guesses
	fearRange = 12 // steps from a pursuer, within which a guess tends to move away
)

// tracker is the scratch space for tracking and searching.
type tracker struct {
	threat *game.Flood // steps from the nearest pursuer
	odds   []int32     // by cell; all 0 between uses
	maybe  game.Set    // where any hidden evader may be
	hidden int         // how many evaders are hidden

	claimed game.Set // the cells near a searcher's goal
}

// track carries the guesses at each hidden evader across one turn.
func (p *Player) track() {
	f := &p.fog
	f.hidden = 0
	for e, at := range p.view.Foes() {
		trail := &p.memory.Trails[e]
		if at != game.Hidden {
			trail.Guesses = trail.Guesses[:0]
			continue
		}
		if f.hidden == 0 {
			p.enterFog()
		}
		f.hidden++
		for w, word := range p.view.Beliefs[e].Cells {
			f.maybe[w] |= word
		}
		trail.Guesses = p.follow(e, trail.Guesses)
		if p.ctx.Err() != nil {
			return
		}
	}
}

func (p *Player) enterFog() {
	f, n := &p.fog, len(p.game.Cells)
	if f.threat == nil {
		f.threat = game.NewFlood(n)
		f.odds = make([]int32, n)
		f.maybe = game.NewSet(n)
		f.claimed = game.NewSet(n)
	}
	clear(f.maybe)
	f.threat.Run(p.game.Walk, fearRange, p.own...)
}

// follow returns the guesses at an evader after its last move.
func (p *Player) follow(e int, guesses []int32) []int32 {
	b := &p.view.Beliefs[e]
	reach := p.game.Pieces[game.Evaders][e].Reach
	count := min(max(fewestGuesses, allGuesses/len(p.view.Beliefs)), guessesForACell*len(p.game.Cells))
	if b.Age <= 1 && b.Last >= 0 {
		guesses = guesses[:0] // it has been seen since they were made
	}
	draws := 2
	if b.Age <= warmTurns {
		draws = 4
	}
	kept := guesses[:0]
	for _, c := range guesses[:min(count, len(guesses))] {
		if to := p.fleeingMove(reach, c, draws); b.Has(c) && b.Has(to) {
			kept = append(kept, to)
		}
	}
	if len(kept) == 0 {
		kept = p.scatter(kept, b, count)
	}
	for survivors := len(kept); survivors > 0 && len(kept) < count; {
		kept = append(kept, kept[p.random.Intn(survivors)])
	}
	p.guessAtNoises(b, kept)
	return kept
}

// fleeingMove draws some moves from a cell at random, and returns the one that is furthest from the pursuers.
func (p *Player) fleeingMove(reach *game.Reach, from int32, draws int) int32 {
	moves, threat := reach.From(from), p.fog.threat.Dist
	best := moves[p.random.Intn(len(moves))]
	for ; draws > 1 && threat[from] < game.Far; draws-- {
		if to := moves[p.random.Intn(len(moves))]; threat[to] > threat[best] {
			best = to
		}
	}
	return best
}

// scatter appends up to count new guesses. They are the possible cells that are nearest to a recent
// sighting if there was one, and otherwise they are spread evenly.
func (p *Player) scatter(guesses []int32, b *game.Belief, count int) []int32 {
	if b.Last >= 0 && b.Age <= warmTurns {
		nearest := game.Far
		p.router.search(p.walker(), nil, func(c, steps int32) game.Visit {
			if steps > nearest || len(guesses) == count {
				return game.Stop
			}
			if b.Has(c) {
				nearest = max(steps, 1)
				guesses = append(guesses, c)
			}
			return game.Enter
		}, b.Last)
	}
	if len(guesses) > 0 {
		return guesses
	}
	left := b.Cells.Count()
	for c := range b.Cells.All() {
		if p.random.Intn(left) < count-len(guesses) {
			guesses = append(guesses, c)
		}
		left--
	}
	return guesses
}

// guessAtNoises moves half of the guesses to each noise that the evader could have made.
func (p *Player) guessAtNoises(b *game.Belief, guesses []int32) {
	for _, noise := range p.view.Noises {
		if !b.Has(noise.At) {
			continue
		}
		for i := range guesses {
			if p.random.Intn(2) == 0 {
				guesses[i] = noise.At
			}
		}
	}
}

// likeliest returns the cell that has the most guesses at a hidden evader, or Hidden if its trail is cold.
func (p *Player) likeliest(e int) int32 {
	guesses, odds := p.memory.Trails[e].Guesses, p.fog.odds
	if p.view.Beliefs[e].Age > warmTurns || len(guesses) == 0 {
		return game.Hidden
	}
	best := guesses[0]
	for _, c := range guesses {
		odds[c]++
		if odds[c] > odds[best] {
			best = c
		}
	}
	if int(odds[best])*warmShare < len(guesses) {
		best = game.Hidden
	}
	for _, c := range guesses {
		odds[c] = 0
	}
	return best
}

// hearNoises sends the nearest free pursuer that hears each noise to look.
func (p *Player) hearNoises() {
	for _, noise := range p.view.Noises {
		i := p.nearestFree(noise.Carries, noise.At)
		if i < 0 {
			continue
		}
		at := p.own[i]
		if p.router.find(p.piece(i), p.game.Costs, func(c int32) bool { return c == at }, noise.At) >= 0 {
			p.setOut(i, Search)
			p.plan(i).Errand = true
		}
	}
}

// onErrand reports whether a pursuer is on its way to a noise.
func (p *Player) onErrand(i int) bool { return p.plan(i).Errand && len(p.plan(i).Path) > 0 }
