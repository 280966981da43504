package anatomy

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// The sizes that a room may have, with its walls.
const shortestPeriod, longestPeriod = 5, 40

func (p *Plane) findPeriod(ctx context.Context) {
	order := canvas.OrderOf(p.Model.Grid)
	p.Period = tilemap.Cell{X: 1 + order.Parity(1, 0), Y: 1 + order.Parity(0, 1)}
	if p.Model.Grid.Layout().Hex() || p.Model.Paper {
		return
	}
	p.Period.X = p.periodAlong(ctx, tilemap.Cell{X: 1})
	p.Period.Y = p.periodAlong(ctx, tilemap.Cell{Y: 1})
}

// periodAlong returns the distance at which the changes from one tile to the next come again far
// more often than at the distances round it, or 1 if there is none.
func (p *Plane) periodAlong(ctx context.Context, step tilemap.Cell) int {
	echoes := make([]int, longestPeriod+2)
	for distance := shortestPeriod - 1; distance < len(echoes) && ctx.Err() == nil; distance++ {
		echoes[distance] = p.echo(step, distance)
	}
	best := slices.Max(echoes[shortestPeriod:])
	for distance := shortestPeriod; distance <= longestPeriod; distance++ {
		own := echoes[distance]
		peak := 10*own >= 8*best && own >= 5*max(echoes[distance-1], echoes[distance+1])
		if peak && (own >= 50 || own >= 15 && p.divides(step, distance)) && !p.isTexture(step, distance) {
			return distance
		}
	}
	return 1
}

// divides reports whether every example is a whole number of some distance long.
func (p *Plane) divides(step tilemap.Cell, distance int) bool {
	return !slices.ContainsFunc(p.Model.Examples, func(e markov.Example) bool { return (e.Width*step.X+e.Height*step.Y)%distance != 0 })
}

// isTexture reports whether a distance is a multiple of one that is too short for a room and
// echoes as well.
func (p *Plane) isTexture(step tilemap.Cell, distance int) bool {
	for short := 2; short < shortestPeriod; short++ {
		if distance%short == 0 && 10*p.echo(step, short) >= 8*p.echo(step, distance) {
			return true
		}
	}
	return false
}

// echo returns how many in a hundred of the examples' changes of tile come again some steps on.
// Only examples with room for two periods count, and a few changes prove nothing.
func (p *Plane) echo(step tilemap.Cell, distance int) int {
	const enough = 40
	changes, again := 0, 0
	for _, s := range p.Samples[:len(p.Model.Examples)] {
		if s.Width*step.X+s.Height*step.Y < 2*distance {
			continue
		}
		next := step.Y*s.Stride + step.X
		far := distance * (step.Y*s.Stride + step.X)
		within := canvas.Rect{X1: s.Width - (distance+1)*step.X, Y1: s.Height - (distance+1)*step.Y}
		for x, y := range within.Clip(canvas.Rect{X1: 256, Y1: 256}).Cells() {
			i := s.Index(x, y)
			if s.Cells[i] == s.Cells[i+next] {
				continue
			}
			changes++
			if s.Cells[i+far] == s.Cells[i] && s.Cells[i+far+next] == s.Cells[i+next] {
				again++
			}
		}
	}
	return 100 * again / max(changes, enough)
}
