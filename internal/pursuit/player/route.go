package player

import (
	"context"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A router finds the quickest ways across the board, and heeds a context while it does.
type router struct {
	*game.Flood
	ctx    context.Context
	visits int // cells visited in the move in hand

	// If the last search was one by [Player.measureFrom], these say from where and by which moves.
	source int32
	reach  *game.Reach
}

// visitsBetweenChecks is about 30 microseconds of work.
const visitsBetweenChecks = 2048

func (r *router) begin(ctx context.Context) {
	r.ctx = ctx
	r.visits = 0
	r.reach = nil
}

// search is [game.Flood.Search], but ends early with -1 if the context does.
func (r *router) search(p *game.Piece, costs game.Costs, visit func(c, arrival int32) game.Visit, sources ...int32) int32 {
	r.reach = nil
	ended := false
	found := r.Search(p, costs, func(c, arrival int32) game.Visit {
		r.visits++
		if r.visits%visitsBetweenChecks == 0 && r.ctx.Err() != nil {
			ended = true
			return game.Stop
		}
		return visit(c, arrival)
	}, sources...)
	if ended {
		return -1
	}
	return found
}

// find searches until it comes to a wanted cell, and returns that cell or -1.
func (r *router) find(p *game.Piece, costs game.Costs, wanted func(c int32) bool, sources ...int32) int32 {
	return r.search(p, costs, func(c, _ int32) game.Visit {
		if wanted(c) {
			return game.Stop
		}
		return game.Enter
	}, sources...)
}

// wayBack appends the cells that lead from c to a source of the last search, without c itself.
func (r *router) wayBack(path []int32, reach *game.Reach, c int32) []int32 {
	for next := game.Nearer(reach, c, r.Dist); next != c; next = game.Nearer(reach, c, r.Dist) {
		path = append(path, next)
		c = next
	}
	return path
}

// An alarm in fog is raised among the pursuers in so many cells round the evader, or further if that
// gives too few. Those beyond are left where they are, so its cost does not grow with the board.
const alarmCells, alarmPursuers = 1 << 13, 4

// measureFrom makes the router hold the quickest ways to a cell, for every pursuer that moves as
// pursuer i does and is within the range of an alarm.
func (p *Player) measureFrom(cell int32, i int) {
	r, piece := &p.router, p.piece(i)
	if r.reach == piece.Reach && r.source == cell {
		return
	}
	starts := p.marks()
	all := 0
	for j, c := range p.own {
		if p.piece(j).Reach == piece.Reach && !starts.Has(c) {
			starts.Add(c)
			all++
		}
	}
	found := 0
	limit := r.visits + alarmCells
	r.find(piece, p.game.Costs, func(c int32) bool {
		if starts.Has(c) {
			found++
		}
		return found == all || r.visits > limit && found >= alarmPursuers && !p.view.Clear
	}, cell)
	r.source = cell
	r.reach = piece.Reach
}

// marks returns an empty set, which is valid until the next call.
func (p *Player) marks() game.Set {
	p.crowd.marks = zeroed(p.crowd.marks, (len(p.game.Cells)+63)/64)
	return p.crowd.marks
}

// walker returns a piece that walks one step in a move.
func (p *Player) walker() *game.Piece { return &game.Piece{Gait: game.Walker, Reach: p.game.Walk} }
