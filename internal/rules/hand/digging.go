package hand

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/runner"
	"github.com/quarry-maps/quarry/tilemap"
)

// A digging is a player who cannot jump. It glides from cell to cell, and the jump button digs.
type digging struct {
	*Player
	board runner.Board
	state runner.State // in which the move under way ends
	at    tilemap.Cell
	move  runner.Move // what is left of it
	frame int         // of the step into the move's next cell
	way   int         // that the player faces
	held  bool        // the jump button was down in the last frame
}

const (
	framesPerCell = 4
	widestHole    = 5 // as in the search
)

func newDigging(p *Player, at tilemap.Cell) *digging {
	d := &digging{Player: p, board: *p.level.Board, at: at, way: 1}
	d.board.Cells = slices.Clone(d.board.Cells)
	d.begin(d.board.Fall(runner.State{}, at))
	return d
}

func (d *digging) begin(m runner.Move) {
	d.move = m
	d.frame = 0
	d.state = m.To
}

func (d *digging) put(at tilemap.Cell) bool {
	if d.board.At(at)&runner.Solid != 0 {
		return false
	}
	d.enter(at)
	d.begin(d.board.Fall(runner.State{}, at))
	return true
}

func (d *digging) enter(at tilemap.Cell) {
	d.at = at
	if d.visit(at) {
		for _, i := range d.openCells() {
			d.board.Cells[i] = 0
		}
	}
}

func (d *digging) step(in motion.Buttons) bool {
	if len(d.move.Path) == 0 && !d.move.Dies {
		d.choose(in)
	}
	if len(d.move.Path) == 0 {
		return !d.move.Dies
	}
	d.frame++
	if d.frame == framesPerCell || d.move.Path[0] == d.at {
		d.enter(d.move.Path[0])
		d.move.Path = d.move.Path[1:]
		d.frame = 0
	}
	return true
}

// choose begins the move that some buttons ask for. Where open holes rule it out, they first fill again.
func (d *digging) choose(in motion.Buttons) {
	digs := in&motion.Jump != 0 && !d.held
	d.held = in&motion.Jump != 0
	across, down := int(in.Way()), int((in >> 2).Way())
	if across != 0 {
		d.way = across
	}
	if stay := d.board.Fall(d.state, d.at); stay.To != d.state { // A lock has opened under the player.
		d.begin(stay)
		return
	}
	var wishes []func(runner.Move) bool
	if digs {
		hole := tilemap.Cell{X: d.at.X + d.way, Y: d.at.Y + 1}
		wishes = append(wishes, func(m runner.Move) bool { return slices.Contains(m.Dug, hole) })
	} else if !d.held {
		wishes = append(wishes, d.stepBy(0, down), d.stepBy(across, 0))
	}
	moves := d.board.Moves(d.state, widestHole)
	filled := runner.State{At: d.at}
	if slices.ContainsFunc(moves, func(m runner.Move) bool { return m.To == filled && m.Path == nil && !m.Dies }) {
		moves = append(moves, d.board.Moves(filled, widestHole)...)
	}
	for _, wish := range wishes {
		if i := slices.IndexFunc(moves, wish); i >= 0 {
			d.begin(moves[i])
			return
		}
	}
}

// stepBy returns a test for the move into a neighbouring cell. One into a deadly cell has no path.
func (d *digging) stepBy(across, down int) func(runner.Move) bool {
	to := tilemap.Cell{X: d.at.X + across, Y: d.at.Y + down}
	return func(m runner.Move) bool {
		if m.Path == nil {
			return m.Dies && d.board.At(to)&runner.Deadly != 0
		}
		return m.Path[0] == to
	}
}

func (d *digging) feet() Point {
	feet := Point{float64(d.at.X) + 0.5, float64(d.at.Y + 1)}
	if len(d.move.Path) > 0 {
		part := float64(d.frame) / framesPerCell
		feet[0] += part * float64(d.move.Path[0].X-d.at.X)
		feet[1] += part * float64(d.move.Path[0].Y-d.at.Y)
	}
	return feet
}

func (*digging) arcs(motion.Buttons) []Arc { return nil }
