package player

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// duels keeps an engine for each kind of duel that has come up.
type duels struct {
	kinds []duelKind
	Duel  // the one in hand
}

type duelKind struct {
	game   *game.Game
	engine Engine
}

// mostKinds bounds the engines that are kept, since mixed teams can be of very many kinds.
const mostKinds = 32

// duel asks an engine for the side's move in the duel of some pursuers and one evader. The pursuers
// are taken to be in the given cells, which are by their numbers in the match. Afterwards
// p.duels.Paths holds any paths that the engine planned.
func (p *Player) duel(team []int, pursuers []int32, evader int, evaderAt int32, withExits bool) ([]int32, error) {
	d := &p.duels
	d.At = d.At[:0]
	for _, i := range team {
		d.At = append(d.At, pursuers[i])
	}
	d.At = append(d.At, evaderAt)
	d.Numbers = append(d.Numbers[:0], team...)
	d.Numbers = append(d.Numbers, evader)
	d.Paths = slices.Grow(d.Paths[:0], len(d.At))[:len(d.At)]
	for i := range d.Paths {
		d.Paths[i] = d.Paths[i][:0]
	}

	keeper := evader
	d.Changing = p.Changing
	if p.side == game.Pursuers {
		keeper = team[0]
		// Each edit empties the notes by which an engine would see that it has stalled, so the team says so.
		d.Changing = p.Changing && p.memory.Trails[evader].Chased <= crossing(p.game)
	}
	d.Memory = p.plan(keeper).notesFor(d.Numbers)
	return p.engine(team, evader, withExits)(p.ctx, p.side, d.Duel)
}

// notesFor returns the engine's notes, which it empties if they are of a duel between other pieces.
func (plan *Plan) notesFor(numbers []int) *[]int32 {
	if !slices.EqualFunc(plan.Duel, numbers, func(a int32, b int) bool { return int(a) == b }) {
		plan.Notes = plan.Notes[:0]
		plan.Duel = plan.Duel[:0]
		for _, number := range numbers {
			plan.Duel = append(plan.Duel, int32(number))
		}
	}
	return (*[]int32)(&plan.Notes)
}

func (p *Player) engine(team []int, evader int, withExits bool) Engine {
	g := p.game
	withExits = withExits && len(g.Exits) > 0
	sameGait := func(a game.Piece, i int) bool { return a.Gait == g.Pieces[game.Pursuers][i].Gait }
	for _, kind := range p.duels.kinds {
		pieces := kind.game.Pieces
		samePieces := pieces[game.Evaders][0].Gait == g.Pieces[game.Evaders][evader].Gait &&
			slices.EqualFunc(pieces[game.Pursuers], team, sameGait)
		if samePieces && withExits == (len(kind.game.Exits) > 0) {
			return kind.engine
		}
	}

	duel := g.With(team, evader)
	if !withExits {
		duel.Exits = nil
	}
	if len(p.duels.kinds) == mostKinds {
		p.duels.kinds = slices.Delete(p.duels.kinds, 0, 1)
	}
	engine := p.Maker(duel)
	p.duels.kinds = append(p.duels.kinds, duelKind{duel, engine})
	return engine
}

// adopt makes piece i take an engine's move, with the path that the engine planned for the duel's
// piece at the given place. It reports whether there was such a path.
func (p *Player) adopt(i int, to int32, place int) bool {
	p.roles[i] = inDuel
	if to < 0 {
		to = p.cellOfEnd(i, to)
	}
	p.step(i, to, NoIntent)
	path := p.duels.Paths[place]
	if len(path) == 0 || path[0] != to {
		return false
	}
	p.plan(i).Path = append(p.plan(i).Path, path[1:]...)
	return true
}

// cellOfEnd returns a cell for an evader whose engine gave only that it escapes or is captured.
func (p *Player) cellOfEnd(e int, end int32) int32 {
	for _, to := range p.piece(e).Reach.From(p.own[e]) {
		if end == game.Escaped && p.game.IsExit(to) && !p.game.Caught(p.view.Foes(), to) {
			return to
		}
	}
	return p.own[e]
}
