package hand

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// A jumping is a body whose jump is given in tiles.
type jumping struct {
	*Player
	moves  *physics.Moves
	ground physics.Level
	body   physics.Player
}

func newJumping(p *Player, at tilemap.Cell) *jumping {
	j := &jumping{Player: p, moves: physics.MovesFor(p.level.Tiles.Jump.Height, p.level.Tiles.Jump.Gap)}
	j.openDoors()
	j.stand(at)
	return j
}

func (j *jumping) openDoors() {
	t := j.level.Tiles
	cells := slices.Clone(t.Cells)
	for _, i := range j.openCells() {
		cells[i] = 0
	}
	j.ground.Reset(j.moves, t.Width, len(cells)/t.Width, cells, t.Edges)
}

func (j *jumping) stand(at tilemap.Cell) {
	j.body = physics.Player{Body: physics.Stand(at.X, at.Y), Level: &j.ground}
	j.body.Resting = j.ground.LedgeAt(at.X, at.Y) >= 0
}

func (j *jumping) put(at tilemap.Cell) bool {
	if j.ground.At(at.X, at.Y)&physics.Solid != 0 {
		return false
	}
	j.stand(at)
	j.sweep(j.body.Body)
	return true
}

func (j *jumping) step(in motion.Buttons) bool {
	before := j.body.Body
	fate := j.body.Advance(physics.Input{Run: int(in.Way()), Climb: int((in >> 2).Way()), Jump: in&motion.Jump != 0})
	j.sweep(before)
	if fate == physics.Won {
		j.arrive(0)
	}
	return fate != physics.Dead
}

// sweep visits the cells that the body has passed since it was somewhere. It moves sideways first.
func (j *jumping) sweep(before physics.Body) {
	left, right := j.body.Columns()
	top, bottom := j.body.Rows()
	oldTop, oldBottom := before.Rows()
	gained := false
	for y := min(top, oldTop); y <= max(bottom, oldBottom); y++ {
		for x := left; x <= right; x++ {
			gained = j.visit(tilemap.Cell{X: x, Y: y}) || gained
		}
	}
	if gained {
		j.openDoors()
	}
}

func (j *jumping) feet() Point { return feetInTiles(j.body.Body) }

func feetInTiles(b physics.Body) Point {
	return Point{float64(b.X) / physics.Tile, float64(b.Y) / physics.Tile}
}

func (j *jumping) arcs(way motion.Buttons) []Arc {
	if !j.body.Resting {
		return nil
	}
	const runUp = 60 // frames, after which the speed no longer grows
	in := physics.Input{Run: int(way.Way())}
	var runner physics.Body
	for range runUp {
		runner = j.moves.Tuning.Step(runner, in, func(int, int) physics.Flags { return 0 })
	}
	flier := physics.Player{Body: physics.Body{X: j.body.X, Y: j.body.Y, VX: runner.VX, Resting: true}, Level: &j.ground}
	arc := Arc{Kind: "full", Points: []Point{j.feet()}}
	for in.Jump = true; len(arc.Points) < mostArcFrames; {
		fate := flier.Advance(in)
		arc.Points = append(arc.Points, feetInTiles(flier.Body))
		if flier.Resting || fate != physics.Running {
			break
		}
	}
	return []Arc{arc}
}
