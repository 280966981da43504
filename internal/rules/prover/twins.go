package prover

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/route"
)

// Ties are common. A jump on level ground often comes back exactly to the floor, and an engine with
// floating point then lands in that frame or the next, as its rounding falls. So a leg is played with
// every contact nudged each way. Each different outcome is a twin, and all twins must end alike.

// A twin is one way in which the frames so far may have gone.
type twin struct {
	body    motion.Body
	touched uint64 // a bit for each of the leg's first items
}

const (
	maxTwins   = 12
	lateFrames = 3 // by which a twin may reach an end after the others
)

var nudges = []motion.Point{
	{},
	{X: motion.Epsilon, Y: motion.Epsilon}, {X: motion.Epsilon, Y: -motion.Epsilon},
	{X: -motion.Epsilon, Y: motion.Epsilon}, {X: -motion.Epsilon, Y: -motion.Epsilon},
}

// alike reports whether two bodies differ by no more than a nudge.
func alike(a, b motion.Body) bool {
	near := motion.Abs(a.X-b.X) <= 16*motion.Epsilon && motion.Abs(a.Y-b.Y) <= 16*motion.Epsilon
	a.X, a.Y, a.Exact = b.X, b.Y, b.Exact
	return near && a == b
}

// playTwins reports whether a leg's buttons do what it needs however ties fall. A leg to an end may
// get a few more frames. For any other, the body at its end is updated to what all twins agree on.
func (q *search) playTwins(l *leg, inputs []motion.Input, end *motion.Body) (_ []motion.Input, robust bool) {
	twins := []twin{{body: l.from}}
	var spare []twin
	step := func(buttons motion.Buttons) bool {
		var alive bool
		spare, alive = q.stepTwins(l, spare[:0], twins, buttons)
		twins, spare = spare, twins
		return alive && len(twins) <= maxTwins
	}
	for _, in := range inputs {
		for range in.Frames {
			if !step(in.Buttons) {
				return nil, false
			}
		}
	}
	if l.to < 0 {
		last := &inputs[len(inputs)-1]
		for late := 0; len(twins) > 0; late++ {
			last.Frames++
			if late == lateFrames || !step(last.Buttons) {
				return nil, false
			}
		}
		return inputs, true
	}
	for _, t := range twins {
		if !alike(t.body, *end) || t.touched != l.allItems() {
			return nil, false
		}
		end.Exact = end.Exact && t.body.Exact
	}
	return inputs, true
}

func (l *leg) allItems() uint64 { return 1<<min(len(l.items), 63) - 1 }

// stepTwins appends to next every outcome of one frame, except those that have reached the leg's end.
// It reports whether all of them live.
func (q *search) stepTwins(l *leg, next, twins []twin, buttons motion.Buttons) (_ []twin, alive bool) {
	fatal := q.fatal()
	if !q.allowRough && q.w.OutrunsArcade() {
		fatal |= motion.Rough
	}
	for _, from := range twins {
		for _, nudge := range nudges {
			t := from
			events := q.w.StepNudged(&t.body, buttons, nudge)
			if events&fatal != 0 || !q.spend(1) {
				return next, false
			}
			if events&motion.Touched != 0 {
				won, lost := l.touchAsTwin(q.w, &t, nudge)
				if lost {
					return next, false
				}
				if won {
					continue
				}
			}
			same := slices.IndexFunc(next, func(o twin) bool { return o.touched == t.touched && alike(o.body, t.body) })
			if same < 0 {
				next = append(next, t)
			} else {
				next[same].body.Exact = next[same].body.Exact && t.body.Exact
			}
		}
	}
	return next, true
}

// touchAsTwin notes what a twin touches. It has won at the leg's end, and lost at a goal that comes too soon.
func (l *leg) touchAsTwin(w *motion.World, t *twin, nudge motion.Point) (won, lost bool) {
	nudged := t.body
	if !nudged.Exact {
		nudged.X += nudge.X
	}
	if nudged.VY != 0 {
		nudged.Y += nudge.Y
	}
	atEnd := false
	atGoal := false
	w.Targets(&nudged, func(target int32, final bool) {
		if i := slices.Index(l.items, target); i >= 0 && i < 63 {
			t.touched |= 1 << i
		}
		atEnd = atEnd || route.ToEnd(target) == l.to
		atGoal = atGoal || final
	})
	won = atEnd && t.touched == l.allItems()
	return won, atGoal && !won
}
