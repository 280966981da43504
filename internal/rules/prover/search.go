package prover

import (
	"cmp"
	"math"

	"github.com/quarry-maps/quarry/internal/rules/motion"
)

// An effort says how finely a search looks.
type effort struct {
	takeoffs  int64 // the distance between places to jump from, in a run
	phases    int64 // run-ups from each end of a floor, which differ by less than a frame's travel
	standings int64 // the distance between places to jump from at rest, or 0 for none
	branches  int   // moments to change the steering, in the time of one jump
	turns     uint8 // changes of steering in one flight
	hops      uint8 // places that it passes over at speed, though it could stop on them
	cellBits  uint  // States in the air are merged if they are in the same one of so many bits of a cell.
	speeds    int64 // and have the same one of so many speeds each way

	lastResort bool
}

var efforts = []effort{
	{takeoffs: tile, phases: 1, branches: 2, turns: 1, cellBits: 1, speeds: 2},
	{takeoffs: tile / 2, phases: 1, standings: tile, branches: 6, turns: 2, cellBits: 0, speeds: 2},
	{takeoffs: tile / 4, phases: 3, standings: tile / 2, branches: 10, turns: 2, hops: 1, cellBits: 1, speeds: 3},
	{takeoffs: 1, phases: 8, standings: tile / 4, branches: 16, turns: 3, hops: 1, cellBits: 2, speeds: 4, lastResort: true},
	{takeoffs: 1, phases: 32, standings: tile / 8, branches: 32, turns: 4, hops: 2, cellBits: 3, speeds: 8, lastResort: true},
}

// An aim is what a search is for.
type aim interface {
	// wants reports whether it is worth finding where a state that has got to a place can stop.
	wants(q *search, s *state) bool

	// arrive is told of a state that can stop on a place, and of that state when it has stopped.
	arrive(q *search, place int32, moving, stopped *state)

	// finish is told of a state that touches a goal or an exit.
	finish(q *search, end int32, s *state)
}

// A search tries moves from one place, frame by frame, as far as the next places. It holds each set of
// buttons until the body lands, and queues states on the way from which to try others.
type search struct {
	*Prover
	effort *effort
	aim    aim
	home   int32            // the place that it starts on
	has    motion.Inventory // there
	window span             // Only here does it leave a floor.
	taken  []bool           // the targets to ignore, if not nil

	allowRough bool
	forgets    bool // a run on the home place drops its items once they are reported
	done       bool
	refusals   int
	watch      func(*state) // if set, it sees every frame

	prunes    bool
	prospects []prospect

	area    motion.Box // of all the positions so far
	origins []motion.Body
	trail   []segment
	pickups []pickup
	queue   []state
	seen    hashSet
}

// begin readies the prover's search, and returns it with the state of a body that has not yet moved.
func (p *Prover) begin(a aim, level int, home int32, b motion.Body) (*search, state) {
	q := &p.search
	*q = search{
		Prover: p, effort: &efforts[level], aim: a, home: home, has: b.Has, window: p.inside(), allowRough: level > 0,
		area:    motion.Box{Left: b.X, Top: b.Y, Right: b.X, Bottom: b.Y},
		origins: append(q.origins[:0], b), prospects: q.prospects[:0],
		trail: q.trail[:0], pickups: append(q.pickups[:0], pickup{}), queue: q.queue[:0], seen: q.seen,
	}
	q.seen.reset()
	return q, state{body: b, segment: segment{parent: -1}, place: home, takeoff: b.X}
}

// press plays one frame. It reports whether the state can go on.
func (q *search) press(s *state, buttons motion.Buttons) bool {
	if buttons != s.buttons && s.frames > 0 {
		q.trail = append(q.trail, s.segment)
		s.segment = segment{parent: int32(len(q.trail) - 1)}
	}
	s.buttons = buttons
	s.frames++
	s.total++
	b := &s.body
	if !s.flown {
		s.takeoff = b.X
		s.way = int8(cmp.Or(cmp.Compare(b.VX, 0), int(buttons.Way())))
	}
	events := q.w.Step(b, buttons)
	s.flown = s.flown || b.Stance == motion.Airborne
	q.area = q.area.Union(motion.Box{Left: b.X, Top: b.Y, Right: b.X, Bottom: b.Y})
	if !q.spend(1) {
		q.done = true
	}
	if events != 0 && !q.react(s, events) {
		return false
	}
	if q.watch != nil {
		q.watch(s)
	}
	return !q.done
}

// fatal returns the events that end a state. What Arcade gets differently is allowed only as a last resort.
func (q *search) fatal() motion.Events {
	if q.effort.lastResort && q.allowRough {
		return motion.Died | motion.Stuck
	}
	return motion.Died | motion.Stuck | motion.Unlike
}

func (q *search) react(s *state, events motion.Events) (alive bool) {
	if events&q.fatal() != 0 || events&motion.Rough != 0 && !q.allowRough {
		return false
	}
	s.rough = s.rough || events&(motion.Rough|motion.Unlike) != 0
	if events&motion.Jumped != 0 && s.jumps < 255 {
		s.jumps++
	}
	if events&(motion.Jumped|motion.Sprang) != 0 {
		s.turns = 0
	}
	return events&motion.Touched == 0 || q.touch(s)
}

// touch notes the items that a state touches, and then reports the ends. It returns false at a goal.
func (q *search) touch(s *state) (goesOn bool) {
	q.w.Targets(&s.body, func(target int32, _ bool) {
		if target >= q.Ends && (q.taken == nil || !q.taken[target]) && !q.hasTouched(s, target) {
			q.pickups = append(q.pickups, pickup{target, s.items, q.pickups[s.items].hash + mix(1, int64(target))})
			s.items = int32(len(q.pickups) - 1)
		}
	})
	goesOn = true
	q.w.Targets(&s.body, func(target int32, final bool) {
		if target < q.Ends && !q.done {
			q.held = *s // A copy keeps the caller's state off the heap.
			q.aim.finish(q, target, &q.held)
			goesOn = goesOn && !final
		}
	})
	return goesOn
}

// offer queues a state, unless one very like it has been queued. It reports whether it did.
func (q *search) offer(s *state, c choices) bool {
	b := &s.body
	if c <= running && s.hops == 0 && !q.window.holds(b.X) && c != atRest {
		return true
	}
	if c != atRest && c <= landing && q.teeters(s) || b.Y < 0 && b.Y < q.skyLimit() {
		return true
	}
	if len(q.queue) >= maxQueue || !q.seen.add(q.classOf(s, c)) {
		return false
	}
	q.queue = append(q.queue, *s)
	q.queue[len(q.queue)-1].choices = c
	return true
}

// classOf returns a hash that states share if the search need go on from only one of them.
func (q *search) classOf(s *state, c choices) uint64 {
	b := &s.body
	shift := motion.TileBits - q.effort.cellBits
	across := (2*b.VX*q.effort.speeds + int64(cmp.Compare(b.VX, 0))*q.w.Run) / (2 * q.w.Run)
	if c <= running && s.hops == 0 { // A take-off matters to the pixel.
		shift = motion.TileBits - 10
		across = b.VX >> shift
	}
	hash := q.pickups[s.items].hash
	for _, trait := range [...]int64{
		int64(c), b.X >> shift, b.Y >> shift, across, b.VY * q.effort.speeds / q.jumpSpeed, flag(b.VY < 0),
		int64(b.Has), int64(b.AirJumps), int64(b.Wall), flag(b.Dashed), flag(b.Jumping), flag(s.rough), flag(s.jumps > 0),
	} {
		hash = mix(hash+1, trait)
	}
	return hash
}

// maxQueue bounds the memory of one search.
const maxQueue = 1 << 18

func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// run tries the moves from every queued state, breadth first.
func (q *search) run() {
	for i := 0; i < len(q.queue) && !q.done && q.refusals < maxRefusals; i++ {
		s := q.queue[i]
		if s.choices >= inFlight {
			q.steer(&s)
		} else {
			q.leave(&s)
		}
	}
	q.queue = q.queue[:0]
	q.refusals = 0
}

// maxRefusals is how many arrivals in a row may fail their check before the queue is given up. They
// most likely share a tie, early on.
const maxRefusals = 12

var ways = []motion.Buttons{motion.Right, motion.Left, 0}

func towards(way int64) motion.Buttons {
	switch {
	case way > 0:
		return motion.Right
	case way < 0:
		return motion.Left
	}
	return 0
}

// leave tries the moves from a state that has footing.
func (q *search) leave(s *state) {
	w, b := q.w, &s.body
	onward := towards(cmp.Or(b.VX, s.buttons.Way()))
	if s.choices == landing {
		q.roll(s, onward)
	}
	if s.choices == atRest {
		q.roll(s, motion.Right)
		q.roll(s, motion.Left)
		if b.Stance >= motion.Climbing {
			q.roll(s, motion.Up)
			q.roll(s, motion.Down)
		}
	}
	if s.hops == 0 && !q.window.holds(b.X) {
		return
	}
	everyWay := s.choices != running || q.effort != &efforts[0]
	side := onward.Way()
	if everyWay {
		side = 0
	}
	if s.hops == 0 && !w.DropThrough && !w.MayDash(b) && !q.hasProspect(b.X, side, math.MinInt64) {
		return
	}
	for _, way := range [3]motion.Buttons{onward, opposite(onward), towards(flag(onward == 0))} {
		if w.DropThrough && b.Stance == motion.Grounded {
			q.drop(s, way)
		}
		if w.MayJump(b) {
			q.jump(s, way)
		}
		if w.MayDash(b) && way != 0 {
			q.roll(s, way|motion.Dash)
		}
		if !everyWay {
			break
		}
	}
}

// opposite returns the other way, or left for neither.
func opposite(way motion.Buttons) motion.Buttons {
	if way == motion.Left {
		return motion.Right
	}
	return motion.Left
}

// jump tries a full jump and, if jumps can be cut, the shortest.
func (q *search) jump(s *state, way motion.Buttons) {
	q.roll(s, way|motion.Jump)
	if !q.w.Cuts {
		return
	}
	tap := *s
	if q.press(&tap, way|motion.Jump) && tap.body.Stance == motion.Airborne {
		q.roll(&tap, way)
	}
}

// drop tries to drop through the platform underfoot.
func (q *search) drop(s *state, way motion.Buttons) {
	through := *s
	if q.press(&through, way|motion.Down) && through.body.Stance == motion.Airborne {
		q.offer(&through, justFalls)
		q.roll(&through, way)
	}
}

// steer tries the moves from a state in the air.
func (q *search) steer(s *state) {
	w, b := q.w, &s.body
	if b.VY >= 0 && s.jumps > 0 && s.hops == 0 && !w.MayAirJump(b) && !q.hasProspect(s.takeoff, 0, b.Y-w.Run) {
		return
	}
	now := s.buttons & (motion.Left | motion.Right)
	jumpHeld := s.buttons & motion.Jump
	if !b.Jumping {
		jumpHeld = 0
	}
	if jumpHeld != 0 {
		q.roll(s, now)
	}
	for _, way := range ways {
		if !b.JumpHeld && (w.MayWallJump(b) || w.MayAirJump(b) || w.MayJump(b)) && (way != 0 || now == 0) {
			q.jump(s, way)
		}
		if w.MayDash(b) && way != 0 {
			q.roll(s, way|motion.Dash)
		}
	}
	if s.choices == inFlight {
		if s.turns >= q.effort.turns {
			return
		}
		s.turns++
	}
	for _, way := range ways {
		if way != now {
			q.roll(s, way|jumpHeld)
		}
	}
}
