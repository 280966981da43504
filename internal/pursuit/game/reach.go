package game

import (
	"fmt"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/tilemap"
)

// New returns a game with unlimited sight, and gives each piece its reach.
func New(b *Board, pursuers, evaders []Piece) (*Game, error) {
	g := &Game{Board: b, Sight: Unlimited}
	return g.WithPieces([2][]Piece{pursuers, evaders})
}

// On returns the game itself if it has the given board and costs. Otherwise it returns one that has
// them, with the same sight and rules, and no pieces.
func (g *Game) On(b *Board, costs Costs) *Game {
	if b == g.Board && slices.Equal(costs, g.Costs) {
		return g
	}
	return &Game{Board: b, Rules: g.Rules, Sight: g.Sight, Occlusion: g.Occlusion, Costs: costs}
}

// WithPieces returns a copy of the game that has other pieces, and gives each its reach. The
// capture radius must then be set again, by [Game.WithRules].
func (g *Game) WithPieces(pieces [2][]Piece) (*Game, error) {
	const mostKept = 8 // so a piece can sprint and slow down again without a new reach
	reaches := map[Gait]*Reach{Walker: g.Walk}
	if len(g.reaches) <= mostKept {
		maps.Copy(reaches, g.reaches)
	}
	for _, p := range slices.Concat(g.Pieces[:]...) {
		reaches[p.Gait] = p.Reach
	}
	changed := *g
	changed.reaches = reaches
	for s, side := range pieces {
		changed.Pieces[s] = slices.Clone(side)
		for i, p := range side {
			if reaches[p.Gait] == nil {
				reach, err := g.reachOf(p.Gait)
				if err != nil {
					return nil, err
				}
				reaches[p.Gait] = reach
			}
			changed.Pieces[s][i].Reach = reaches[p.Gait]
		}
	}
	return &changed, nil
}

// A reach lists every move, and each search of a player goes through the list. These bound its
// length, so that a modest speed works on any board, and any speed on a modest board.
const (
	movesOnAnyBoard = 1 << 24
	movesForACell   = 64
	mostMoves       = 1 << 27
)

// reachOf returns the reach of a gait. It refuses one that is too large, on the evidence of a few cells if it can.
func (g *Game) reachOf(gait Gait) (*Reach, error) {
	const samples = 64
	n := int64(len(g.Cells))
	limit := min(mostMoves, movesOnAnyBoard+movesForACell*n)
	tooLarge := &tilemap.LimitError{
		Cause: fmt.Sprintf("a piece of speed %d has more than %d moves on this board", gait.Speed, limit),
		Mend:  "make it slower",
	}

	flood := NewFlood(len(g.Cells))
	var near []int32
	var estimate int64
	for i := range int64(samples) {
		near = g.movesFrom(near[:0], int32(n*(2*i+1)/(2*samples)), gait, flood)
		estimate += int64(len(near)) * n / samples
		if estimate > limit {
			return nil, tooLarge
		}
	}
	room := estimate + estimate/8 + n
	need := headroom.Need{Bytes: 4 * float64(room+n)}
	if err := need.Check(fmt.Sprintf("a piece of speed %d on this board", gait.Speed), tooLarge.Mend); err != nil {
		return nil, err
	}

	r := newReach(len(g.Cells), int(room))
	for c := range int32(n) {
		near = g.movesFrom(near[:0], c, gait, flood)
		r.add(near)
		if int64(r.Moves()) > limit {
			return nil, tooLarge
		}
	}
	return r, nil
}

// movesFrom appends the cells that a gait reaches from c in one move. The flood is scratch space.
func (g *Game) movesFrom(cells []int32, c int32, gait Gait, flood *Flood) []int32 {
	if gait.Fly && !g.IsGraph() {
		return g.within(cells, c, gait.Speed)
	}
	inRange := func(_, steps int32) Visit {
		if int(steps) > gait.Speed {
			return Skip
		}
		return Enter
	}
	flood.Search(&Piece{Gait: Walker, Reach: g.Walk}, g.Costs, inRange, c)
	if len(flood.reached) < len(g.Cells)/16 {
		return append(cells, flood.reached...)
	}
	for to, dist := range flood.Dist { // this is quicker than sorting so many
		if dist < Far {
			cells = append(cells, int32(to))
		}
	}
	return cells
}

// within appends the cells of a map up to a distance from c, obstacles aside.
func (b *Board) within(cells []int32, c int32, distance int) []int32 {
	if b.Wrap != "" {
		return b.withinWrapped(cells, c, distance)
	}
	from := b.Cells[c]
	for y := max(0, from.Y-distance); y <= min(b.Height-1, from.Y+distance); y++ {
		for x := max(0, from.X-distance); x <= min(b.Width-1, from.X+distance); x++ {
			place := tilemap.Cell{X: x, Y: y}
			if to := b.At(place); to >= 0 && b.Grid.Distance(from, place) <= distance {
				cells = append(cells, to)
			}
		}
	}
	return cells
}
