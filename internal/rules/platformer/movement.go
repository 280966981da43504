package platformer

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/prover"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Run is a list of buttons, in the game's own pixels.
type Run struct {
	To     string     // the goal or exit that it reaches, or ""
	Start  [2]float64 // the middle of the feet
	Inputs []motion.Input
	Track  [][2]float64 // the middle of the feet, at the start and after each frame
}

// A moving is a level that is judged by a game's own movement.
type moving struct {
	*course
	w      *motion.World
	scale  scale
	prover *prover.Prover
}

// byMovement returns the judge of a world. What it finds from one entry is kept for the next.
func (c *course) byMovement(ctx context.Context, w *motion.World) judgeFunc {
	task := prover.Task{
		Ends: int32(c.ends), Targets: int32(len(c.targets)),
		Quick: c.Quick, Slack: c.Slack, LeastSlack: c.LeastSlack, Cache: c.Cache,
		ListRests: c.unrolling != nil,
	}
	for _, t := range c.targets {
		task.Areas = append(task.Areas, c.areaOf(t))
	}
	m := &moving{course: c, w: w, scale: scaleOf(c.m.Legend().Movement()), prover: prover.New(ctx, w, task)}
	c.likely = func(from entry) bool {
		body, problem := m.startBody(from)
		return problem == nil && m.prover.Likely(prover.Start{Body: body, Entrance: true, End: int32(from.exit)})
	}
	return m.judge
}

// areaOf returns the box round a target. That of an edge is the whole edge, and that of several goals the first.
func (c *course) areaOf(t target) motion.Box {
	cells := t.cells
	if t.final && t.edge != "" {
		lines, breadth := c.extent()
		cells = []tilemap.Cell{c.cellAt(lines-1, 0), c.cellAt(lines-1, breadth-1)}
	} else if t.final {
		cells = cells[:1]
	}
	box := cellBox(cells[0])
	for _, at := range cells {
		box = box.Union(cellBox(at))
	}
	return box
}

func cellBox(at tilemap.Cell) motion.Box {
	return motion.Box{Left: motion.Units(at.X), Top: motion.Units(at.Y), Right: motion.Units(at.X + 1), Bottom: motion.Units(at.Y + 1)}
}

func (m *moving) judge(ctx context.Context, from entry) (*Report, error) {
	body, problem := m.startBody(from)
	if problem != nil {
		return failure(*problem), nil
	}
	result, err := m.prover.Prove(ctx, prover.Start{Body: body, Entrance: from.exit >= 0, End: int32(from.exit)})
	if err != nil {
		return nil, err
	}
	r := &Report{Slack: result.Slack}
	for i, run := range result.Runs {
		played, path, err := m.replay(run, i == 0 && result.Answer == prover.Yes)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			r.Path = path
		}
		r.Runs = append(r.Runs, played)
	}
	if result.Answer == prover.Yes {
		m.describeYes(r, result)
		for i, has := range result.Held {
			m.unrolling.addRests(has, result.Rests[i])
		}
	} else {
		m.describeNo(r, result)
	}
	m.addTraps(r, result.Traps)
	return r, nil
}

// startBody returns the body at rest on the floor below an entry. Where there is no floor, it begins
// on a ladder, or in the air if it falls to an end. It falls in through the top edge, and jumps in
// through the bottom.
func (m *moving) startBody(from entry) (motion.Body, *tilemap.Problem) {
	w := m.w
	b, fits := m.fitIn(from.at)
	if !fits {
		size := m.m.Legend().Movement().Body
		cause := fmt.Sprintf("a body of %gx%g pixels does not fit at the start at %v", size[0], size[1], from.at)
		return b, &tilemap.Problem{Cause: cause, Cells: []tilemap.Cell{from.at}}
	}
	if from.exit >= 0 && (m.targets[from.exit].edge == Top || m.targets[from.exit].edge == Bottom) {
		if m.targets[from.exit].edge == Bottom {
			b.VY = -w.Jump
		}
		return b, nil
	}
	fallen := b
	var events motion.Events
	for fallen.Stance == motion.Airborne && events&(motion.Died|motion.Stuck|motion.Sprang) == 0 {
		events |= w.Step(&fallen, 0)
	}
	switch {
	case events&(motion.Died|motion.Stuck|motion.Sprang) == 0:
		fallen.Has = b.Has
		fallen.VY = 0
		return fallen, nil
	case w.OnLadder(b.X, b.Y):
		b.Stance = motion.Climbing
	case events&(motion.Touched|motion.Sprang) == 0:
		problem := deadlyStart(from.at, nil)
		return b, &problem
	}
	return b, nil
}

// fitIn returns a body in the middle of a cell, with its feet at the bottom, or as near to that as it fits.
func (m *moving) fitIn(at tilemap.Cell) (b motion.Body, fits bool) {
	w := m.w
	b = motion.Body{Has: motion.Abilities &^ m.granted, Exact: true}
	for _, name := range m.m.Legend().Movement().Locked {
		b.Has &^= abilityBits[name]
	}
	cell := cellBox(at)
	for _, x := range []int64{cell.Left + (motion.Tile-w.Width)/2, cell.Left, cell.Right - w.Width} {
		for _, y := range []int64{cell.Bottom, cell.Bottom - motion.Tile/2, cell.Top, cell.Top + w.Height} {
			b.X, b.Y = x, y
			if w.Fits(&b) {
				return b, true
			}
		}
	}
	return b, false
}

// feet returns the middle of a body's feet, in pixels.
func (m *moving) feet(at motion.Point) [2]float64 {
	return [2]float64{m.scale.pixels(at.X + m.w.Width/2), m.scale.pixels(at.Y)}
}

// replay presses a run's buttons from its start, and returns it with the cells that it passes. It is an
// error if the body dies, or misses the run's end or, with collects, any collectable.
func (m *moving) replay(run prover.Run, collects bool) (Run, []tilemap.Cell, error) {
	b := run.Start
	at := func() motion.Point { return motion.Point{X: b.X, Y: b.Y} }
	played := Run{Start: m.feet(at()), Inputs: run.Inputs, Track: [][2]float64{m.feet(at())}}
	path := []tilemap.Cell{prover.CellOf(m.w, at())}
	touched := make([]bool, len(m.targets))
	for _, in := range run.Inputs {
		for range in.Frames {
			if run.End >= 0 && touched[run.End] && m.targets[run.End].final {
				break
			}
			events := m.w.Step(&b, in.Buttons)
			if events&(motion.Died|motion.Stuck) != 0 && (run.End < 0 || !touched[run.End]) {
				return played, nil, replayError(path[len(path)-1])
			}
			if events&motion.Touched != 0 {
				m.w.Targets(&b, func(id int32, _ bool) { touched[id] = true })
			}
			played.Track = append(played.Track, m.feet(at()))
			path = walkTo(path, prover.CellOf(m.w, at()))
		}
	}
	if run.End < 0 {
		return played, path, nil
	}
	if !touched[run.End] || collects && slices.Contains(touched[m.ends:], false) {
		return played, nil, replayError(path[len(path)-1])
	}
	played.To = m.targets[run.End].name
	return played, walkTo(path, nearestCell(m.targets[run.End], path[len(path)-1])), nil
}

func (m *moving) describeYes(r *Report, result *prover.Result) {
	r.Figure = result.Runs[0].Jumps
	if slices.ContainsFunc(result.Runs, func(run prover.Run) bool { return run.Rough }) {
		r.Notes = append(r.Notes, "the proof has a contact on which engines differ, at a corner or beside a one-way platform")
	}
	if result.OutOfBudget {
		r.Notes = append(r.Notes, "the level is too large to search in full, so the traps and the slack may be inexact")
	}
	for _, jump := range result.Tight {
		cause := fmt.Sprintf("the jump from %v to %v works in only %s", jump.At, jump.Next, words.Count(jump.Window, "frame"))
		r.Tight = append(r.Tight, tilemap.Problem{Cause: cause, Cells: m.between(jump.At, jump.Next)})
	}
}

const noBound = "the bound ran out of steps, so a picture shades only the places that the search got to"

func (m *moving) describeNo(r *Report, result *prover.Result) {
	r.Unknown = result.Answer == prover.Unknown && !m.Quick
	for i, reached := range result.Reach {
		if reached {
			r.Reach = append(r.Reach, tilemap.Cell{X: i % m.w.Columns, Y: i / m.w.Columns})
		}
	}
	if result.Reach == nil && !m.Quick {
		r.Reach = sortedCells(result.Rests)
		r.Notes = append(r.Notes, noBound)
	}
	if result.Apart {
		r.Problems = []tilemap.Problem{m.apartProblem(result.Missed, result.Answer != prover.No)}
		return
	}
	for _, at := range result.Miss {
		r.Miss = append(r.Miss, m.feet(at))
	}
	lead := firstObstacle
	if r.Unknown {
		lead = "no way was found, nor ruled out, beyond"
	}
	for _, o := range result.Obstacles {
		r.Problems = append(r.Problems, m.stoppedAt(lead, o.At, m.targets[result.Missed[0]], o.Next))
		lead = laterObstacle
	}
	if r.Miss != nil && result.MissedBy > 0 {
		r.Problems[0].Cause += fmt.Sprintf("; the nearest miss is by %.3g pixels", m.scale.pixels(result.MissedBy))
	}
	if result.OutOfBudget {
		r.Problems[0].Cause += "; the search ran out of steps"
	}
	for _, id := range result.Missed {
		r.missed = append(r.missed, m.missedProblem(id, r.Unknown))
	}
	r.Problems = append(r.Problems, r.missed[1:]...)
}
