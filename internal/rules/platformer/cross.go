package platformer

import (
	"context"
	"fmt"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/internal/rules/prover"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file finds a run through one chunk of an endless strip, from the exact state in which the
// run through the chunk before has ended.

// A Footing is the state of a body that stands on flat ground with no button down.
type Footing struct {
	X, Y  float64 // the middle of its feet, in pixels from the top left of a chunk
	Speed float64 // to the right, in pixels a second
}

// A Crossing is a run from a footing in one chunk to a footing in the next.
type Crossing struct {
	Start, End Footing
	Inputs     []motion.Input
}

// A crosser crosses the second of three chunks.
type crosser struct {
	*moving
	chunk int // its length, in lines
}

// Cross returns a run through the second of the three chunks that a map has along the way to its goal
// edge. With no footing given, it begins at rest on the first that leads on.
//
// The run is found to the far edge of the third chunk, and cut where the body first stands in that.
// So it ends in a state from which there is known to be a way on.
func Cross(ctx context.Context, m *tilemap.Map, goal string, from *Footing) (*Crossing, error) {
	c := newCourse(ctx, m, Options{Goal: goal}, false)
	defer courses.Put(c)
	c.goals = nil // those of a place do not end the run
	c.loadCells(false)
	if err := c.findErrands(nil); err != nil {
		return nil, err
	}
	w, err := c.world()
	if err != nil {
		return nil, err
	}
	lines, _ := c.extent()
	x := crosser{&moving{course: c, w: w, scale: scaleOf(m.Legend().Movement())}, lines / 3}
	starts := x.entrances()
	if from != nil {
		starts = []motion.Body{x.bodyAt(*from)}
		if !x.stands(starts[0]) {
			return nil, &tilemap.InputError{
				Cause: fmt.Sprintf("the body cannot stand with its feet at %g,%g in this chunk", from.X, from.Y),
				Mend:  "give the end of the run through the chunk before, or leave it out",
			}
		}
	}
	task := prover.Task{Ends: 1, Targets: 1, Areas: []motion.Box{c.areaOf(c.targets[0])}, AnswerOnly: true}
	for _, start := range starts {
		result, err := prover.New(ctx, w, task).Prove(ctx, prover.Start{Body: start})
		if err != nil {
			return nil, err
		}
		if result.Answer != prover.Yes {
			continue
		}
		if inputs, end, lands := x.cut(result.Runs[0]); lands {
			return &Crossing{x.footingOf(start, 1), x.footingOf(end, 2), inputs}, nil
		}
	}
	return nil, &tilemap.LimitError{
		Cause: "no run was found through the chunk from that footing",
		Mend:  "begin at the chunk's own first footing, by leaving that one out",
	}
}

// entrances returns a body on each ledge of the chunk's first lines, the nearest and lowest first.
func (x crosser) entrances() (bodies []motion.Body) {
	_, breadth := x.extent()
	for depth := x.chunk; depth < x.chunk+min(x.chunk, nearLines); depth++ {
		for i := breadth - 1; i >= 0; i-- {
			at := x.cellAt(depth, i)
			if x.is(at, closed) || !x.is(tilemap.Cell{X: at.X, Y: at.Y + 1}, physics.Solid|physics.Platform) {
				continue
			}
			if body, problem := x.startBody(entry{at, -1}); problem == nil && x.stands(x.bodyAt(x.footingOf(body, 1))) {
				bodies = append(bodies, body)
			}
		}
	}
	return bodies
}

// cornerOf returns the top left of the first, second or third chunk, counted from 0.
func (x crosser) cornerOf(chunk int) motion.Point {
	a, b := x.cellAt(chunk*x.chunk, 0), x.cellAt((chunk+1)*x.chunk-1, 0)
	return motion.Point{X: motion.Units(min(a.X, b.X)), Y: motion.Units(min(a.Y, b.Y))}
}

// footingOf returns a body's footing as seen from a chunk. It is not rounded, so that it gives the same body again.
func (x crosser) footingOf(b motion.Body, chunk int) Footing {
	pixels := func(units int64) float64 { return float64(units) / float64(motion.Tile) * x.scale.tile }
	corner := x.cornerOf(chunk)
	return Footing{pixels(b.X + x.w.Width/2 - corner.X), pixels(b.Y - corner.Y), pixels(b.VX) * x.scale.fps}
}

// bodyAt returns the body that has a footing in the second chunk.
func (x crosser) bodyAt(f Footing) motion.Body {
	const far = 1 << 12 // tiles; past every chunk, and well within the range of the physics
	units := func(pixels float64) int64 {
		return x.scale.length(min(max(pixels, -far*x.scale.tile), far*x.scale.tile))
	}
	b, _ := x.fitIn(tilemap.Cell{})
	corner := x.cornerOf(1)
	b.X = corner.X + units(f.X) - x.w.Width/2
	b.Y = corner.Y + units(f.Y)
	b.VX = min(max(units(f.Speed/x.scale.fps), -x.w.Run), x.w.Run)
	b.Stance = motion.Grounded
	b.Grace = x.w.GraceFrames
	left, right := b, b
	left.X -= motion.Epsilon
	right.X += motion.Epsilon
	b.Exact = !x.w.Fits(&left) || !x.w.Fits(&right) // a wall has stopped it
	return b
}

// stands reports whether a body is inside the map, on flat ground.
func (x crosser) stands(b motion.Body) bool {
	if !x.m.Contains(tilemap.Cell{X: motion.CellOf(b.X + x.w.Width/2), Y: max(0, motion.CellOf(b.Y))}) || !x.w.Fits(&b) {
		return false
	}
	b.VX = 0
	next := b
	events := x.w.Step(&next, 0)
	return events&^motion.Touched == 0 && next.Stance == motion.Grounded && !next.OnSlope && next.Y == b.Y
}

// cut returns the buttons of a run until the body stands in the third chunk, and the body then. It
// brings the body to rest at the first place where that can be done. If there is none, it ends at speed.
func (x crosser) cut(run prover.Run) (inputs []motion.Input, end motion.Body, lands bool) {
	var frames []motion.Buttons
	var moving []motion.Buttons
	b := run.Start
	for _, in := range run.Inputs {
		for range in.Frames {
			x.w.Step(&b, in.Buttons)
			frames = append(frames, in.Buttons)
			if !x.hasArrived(b) {
				continue
			}
			if more, rested, rests := x.brake(b); rests {
				return inputsOf(append(frames, more...)), rested, true
			}
			if !lands && !b.JumpHeld {
				moving, end, lands = frames, b, true
			}
		}
	}
	return inputsOf(moving), end, lands
}

func (x crosser) hasArrived(b motion.Body) bool {
	at := tilemap.Cell{X: motion.CellOf(b.X + x.w.Width/2), Y: motion.CellOf(b.Y - 1)}
	return b.Stance == motion.Grounded && b.Dashing == 0 && x.depth(at) >= 2*x.chunk && x.stands(b)
}

// brake returns the buttons that stop a body without its leaving the ground, if they do.
func (x crosser) brake(b motion.Body) (frames []motion.Buttons, rested motion.Body, rests bool) {
	const patience = 600 // frames
	for len(frames) < patience {
		var buttons motion.Buttons
		if against := x.w.Acceleration; against > x.w.Drag && motion.Abs(b.VX) >= against {
			buttons = motion.Left
			if b.VX < 0 {
				buttons = motion.Right
			}
		}
		events := x.w.Step(&b, buttons)
		frames = append(frames, buttons)
		if events&^motion.Touched != 0 || !x.hasArrived(b) {
			return nil, b, false
		}
		if b.VX == 0 || x.w.Drag == 0 && motion.Abs(b.VX) < x.w.Acceleration { // without drag it may never quite stop
			return frames, b, true
		}
	}
	return nil, b, false
}

func inputsOf(frames []motion.Buttons) (inputs []motion.Input) {
	for _, buttons := range frames {
		if len(inputs) == 0 || inputs[len(inputs)-1].Buttons != buttons {
			inputs = append(inputs, motion.Input{Buttons: buttons})
		}
		inputs[len(inputs)-1].Frames++
	}
	return inputs
}
