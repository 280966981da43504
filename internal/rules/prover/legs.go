package prover

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/route"
)

// A leg is the aim of making one link of a route, from the exact state in which the last leg ended.
type leg struct {
	from     motion.Body
	to       int32 // a place, or the result of [route.ToEnd]
	has      motion.Inventory
	items    []int32
	maxJumps uint8
	orFinish bool // touching an end will do as well
	checks   bool // that rounding cannot change the outcome

	found  bool
	inputs []motion.Input
	end    state
}

// legFor returns the leg that makes a link, and touches those of its items that are not yet taken.
func (p *Prover) legFor(step route.Step, from motion.Body, taken []bool) *leg {
	k := p.graph.Link(step)
	l := &leg{from: from, to: k.To, maxJumps: uint8(k.Jumps)}
	if !k.Ends() {
		l.to = p.nodes[k.To].place
		l.has = p.nodes[k.To].has
	}
	for _, item := range k.Items {
		if taken != nil && !taken[item] {
			l.items = append(l.items, item)
		}
	}
	return l
}

func (l *leg) enough(q *search, s *state) bool {
	return s.jumps <= l.maxJumps && !slices.ContainsFunc(l.items, func(item int32) bool { return !q.hasTouched(s, item) })
}

func (l *leg) wants(q *search, s *state) bool {
	if l.to < 0 || s.place == nowhere || !q.places[s.place].isFloor() {
		return true
	}
	// A body that cannot stop on another floor may go on from it.
	room := q.places[s.place].across()
	reach := q.stoppingDistance(motion.Abs(s.body.VX)) + motion.Abs(s.body.VX)
	q.area = q.area.Union(motion.Box{Left: s.body.X - reach, Top: s.body.Y, Right: s.body.X + reach, Bottom: s.body.Y})
	return s.place == l.to || !room.holds(s.body.X+reach) || !room.holds(s.body.X-reach)
}

func (l *leg) arrive(q *search, place int32, moving, stopped *state) {
	if place != l.to || stopped.body.Has != l.has || !l.enough(q, stopped) {
		return
	}
	// The next leg can set out at speed, if the body has all that it came for.
	onward := *moving
	if moving.body.Stance == motion.Grounded && moving.body.Has == l.has && l.enough(q, moving) && moving.total > 0 {
		if (!moving.flown || q.press(&onward, 0)) && l.accept(q, &onward) {
			return
		}
	}
	l.accept(q, stopped)
}

func (l *leg) finish(q *search, end int32, s *state) {
	if (route.ToEnd(end) == l.to || l.orFinish) && l.enough(q, s) {
		l.accept(q, s)
	}
}

// accept ends the search at a state, unless rounding could change the outcome of its buttons.
func (l *leg) accept(q *search, s *state) bool {
	if l.checks {
		inputs, robust := q.playTwins(l, q.inputsOf(s), &s.body)
		if !robust {
			q.refusals++
			return false
		}
		l.inputs = inputs
	}
	l.found = true
	l.end = *s
	q.done = true
	return true
}

// walkLeg searches for a leg with some effort. It tries the state as it is, and then each post.
func (p *Prover) walkLeg(l *leg, home int32, level int, window span, rough bool, taken []bool) {
	q, s := p.begin(l, level, home, l.from)
	q.window = window
	q.allowRough = rough
	q.taken = taken
	if home != nowhere {
		q.report(&s)
	}
	q.setOut(s)
	q.run()
	if q.done || home == nowhere || !q.brake(&s) {
		return
	}
	s.place = q.placeOf(&s.body)
	q.offer(&s, atRest)
	q.run()
	for _, post := range q.posts(&p.places[home]) {
		there := s
		if !q.done && q.goTo(&there, post.at) {
			there.place = q.placeOf(&there.body)
			q.seen.reset()
			q.report(&there)
			q.offer(&there, post.choices)
			q.run()
		}
	}
}

// legSteps is the budget of one try at a leg, with the least effort and before its run-up.
const legSteps = 40_000

// makeLeg finds the buttons for one link. It first takes off where the survey did. Each time that it
// fails it looks further from there, then allows more jumps, searches more finely, and last allows rough contacts.
func (p *Prover) makeLeg(step route.Step, from motion.Body, taken []bool) *leg {
	n := p.nodes[step.From]
	h := n.hints[step.Index]
	l := p.legFor(step, from, taken)
	l.checks = true
	key, cacheable := p.legKey(n, h, l)
	if cacheable {
		if entry, found := p.recall(key); found {
			return entry.leg
		}
	}
	before := p.steps
	area := motion.Box{Left: from.X, Top: from.Y, Right: from.X, Bottom: from.Y}
	for try, margin := range []int64{tile / 2, 2 * tile, 4 * tile, 8 * tile, 8 * tile} {
		level := min(int(h.effort)+try/3, len(efforts)-1)
		window := span{h.takeoff, h.takeoff}.grown(margin + p.w.Run)
		p.within(legSteps<<level+int64(p.w.Columns)*256, func() { p.walkLeg(l, n.place, level, window, h.rough || try == 4, taken) })
		area = area.Union(p.search.area)
		if l.found || p.stopped() {
			break
		}
		l.maxJumps = min(l.maxJumps, 250) + uint8(min(try, 1))
	}
	if cacheable && !p.stopped() {
		p.remember(key, cacheEntry{area: area, leg: l, steps: p.steps - before})
	}
	return l
}

// A Run is a list of buttons that takes the body from a start to somewhere.
type Run struct {
	Start  motion.Body
	Inputs []motion.Input
	End    int32 // the goal or exit that it touches last, or -1
	Jumps  int
	Rough  bool // it has a contact on which engines differ
}

// follow turns a route into buttons. If it cannot, it breaks the link at fault, and returns the run so far.
func (p *Prover) follow(root int32, steps []route.Step, collects bool) (run Run, complete bool) {
	run = Run{Start: p.nodes[root].start.Body, End: -1}
	body := run.Start
	taken := slices.Repeat([]bool{!collects}, int(p.Targets))
	for _, step := range steps {
		l := p.makeLeg(step, body, taken)
		if !l.found {
			p.graph.Link(step).Broken = true
			return run, false
		}
		for _, in := range l.inputs {
			run.Inputs = appendInput(run.Inputs, in)
		}
		for _, item := range l.items {
			taken[item] = true
		}
		body = l.end.body
		run.Jumps += int(l.end.jumps)
		run.Rough = run.Rough || l.end.rough
		if l.to < 0 {
			run.End = route.ToEnd(l.to)
		}
	}
	return run, true
}

func appendInput(inputs []motion.Input, in motion.Input) []motion.Input {
	if last := len(inputs) - 1; last >= 0 && inputs[last].Buttons == in.Buttons {
		inputs[last].Frames += in.Frames
		return inputs
	}
	return append(inputs, in)
}
