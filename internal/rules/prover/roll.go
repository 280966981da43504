package prover

import (
	"github.com/quarry-maps/quarry/internal/rules/motion"
)

// A roller is a state while one set of buttons is held.
type roller struct {
	state
	before state
	brink  state // the latest from which it could jump, whichever way a tie falls

	hasBrink    bool
	sinceBranch int
	lastTakeoff motion.Point
	lastRung    [2]int // the cell in which it last tried to take hold of a ladder
	startY      int64
}

// roll holds some buttons from a state until the body lands, stops or dies. The jump button is held
// only while it lifts, and the dash button for one frame.
func (q *search) roll(from *state, buttons motion.Buttons) {
	if q.done {
		return
	}
	r := &q.roller
	*r = roller{state: *from, startY: from.body.Y, lastTakeoff: motion.Point{X: from.body.X, Y: from.body.Y}}
	r.lastRung[0] = -1
	for {
		r.before = r.state
		if (r.body.Stance != motion.Airborne || r.body.Grace > 0) && !q.teeters(&r.state) {
			r.brink = r.state
			r.hasBrink = true
		}
		if !q.press(&r.state, buttons) {
			return
		}
		buttons &^= motion.Dash
		if !r.body.Jumping {
			buttons &^= motion.Jump
		}
		if r.body.Stance == motion.Airborne {
			buttons &^= motion.Up | motion.Down
			if !q.fly(r) {
				return
			}
		} else if !q.walk(r) {
			return
		}
		if q.w.Any&motion.Ladder != 0 && r.body.Stance != motion.Climbing {
			q.tryLadder(r)
		}
	}
}

// teeters reports whether a body is so near the end of its floor that rounding decides if it stands.
func (q *search) teeters(s *state) bool {
	if s.body.Stance != motion.Grounded || s.body.Exact || s.place == nowhere {
		return false
	}
	p := &q.places[s.place]
	return p.isFloor() && min(motion.Abs(s.body.X-p.Left), motion.Abs(p.Right-s.body.X)) < 2*motion.Epsilon
}

// fly queues the moments of a flight that are worth a choice. It reports whether to go on.
func (q *search) fly(r *roller) bool {
	w, b, before := q.w, &r.body, &r.before.body
	r.sinceBranch++
	if before.Stance != motion.Airborne || before.Grace > 0 {
		walkedOff := r.jumps == r.before.jumps
		if walkedOff && r.hasBrink && w.MayJump(before) && !w.MayJump(b) {
			q.offer(&r.brink, running) // This is the last frame in which a jump works.
		}
		if walkedOff && before.Stance != motion.Airborne {
			q.offer(&r.state, justFalls)
			return true
		}
	}
	atTop := before.VY < 0 && b.VY >= 0
	dashEnds := before.Dashing > 0 && b.Dashing == 0
	if !atTop && !dashEnds && r.sinceBranch*q.effort.branches < q.airtime && (b.Wall == 0 || !w.MayWallJump(b)) {
		return true
	}
	r.sinceBranch = 0
	if b.Dashing > 0 {
		return true
	}
	// A long fall, or a bounce, that repeats another adds nothing.
	fresh := q.offer(&r.state, inFlight)
	return fresh || b.Y < r.startY+q.rise+2*tile && r.frames < 4*int32(q.airtime)
}

// walk deals with a frame that ends with footing. It reports whether to go on.
func (q *search) walk(r *roller) bool {
	b, before := &r.body, &r.before.body
	landed := before.Stance == motion.Airborne
	if r.place == nowhere || !q.places[r.place].holds(b) {
		r.place = q.placeOf(b)
	}
	if landed || r.place != r.before.place || b.Has != before.Has || r.items != r.before.items {
		if !q.reach(&r.state, landed) {
			return false
		}
	}
	if b.X == before.X && b.Y == before.Y {
		q.offer(&r.state, standing)
		return false
	}
	if r.hops == 0 && (b.VX > 0 && b.X > q.window.to || b.VX < 0 && b.X < q.window.from) {
		return false
	}
	if motion.Abs(b.X-r.lastTakeoff.X)+motion.Abs(b.Y-r.lastTakeoff.Y) < q.effort.takeoffs {
		return true
	}
	r.lastTakeoff = motion.Point{X: b.X, Y: b.Y}
	return q.offer(&r.state, running) || r.hops == 0
}

// tryLadder takes hold of any ladder that the body has come to, on a copy of its state.
func (q *search) tryLadder(r *roller) {
	w, b := q.w, &r.body
	rung := [2]int{motion.CellOf(b.X + w.Width/2), motion.CellOf(b.Y - 1)}
	if rung == r.lastRung {
		return
	}
	for _, button := range [2]motion.Buttons{motion.Up, motion.Down} {
		onTop := b.Stance == motion.Grounded && w.At(rung[0], motion.CellOf(b.Y))&motion.Ladder != 0
		if button == motion.Up && !w.OnLadder(b.X, b.Y) || button == motion.Down && !onTop {
			continue
		}
		r.lastRung = rung
		s := &q.grabbing
		*s = r.state
		alive := q.press(s, button)
		// The floor beside a ladder's top holds the body up until it has been drawn to the middle.
		for x := b.X; alive && s.body.Stance == motion.Grounded && s.body.X != x; {
			x = s.body.X
			alive = button == motion.Down && q.press(s, button)
		}
		if alive && s.body.Stance == motion.Climbing {
			s.place = q.placeOf(&s.body)
			q.reach(s, true)
		}
	}
}

// passedPlaces is how many places in a row a body may pass over that it cannot stop on.
const passedPlaces = 3

// reach deals with a state that has landed, or has walked on to another place or to an item. It tells
// the aim where the body can stop, and reports whether the state walks on.
func (q *search) reach(s *state, landed bool) bool {
	atHome := s.place == q.home && s.body.Has == q.has
	stops := true
	if (!atHome || s.items != 0) && q.aim.wants(q, s) {
		stops = q.report(s) == s.place && s.place != nowhere
	}
	if atHome && !landed {
		if stops && q.forgets {
			s.items = 0
		}
		return true
	}
	limit := q.effort.hops
	if !stops && (!landed || q.effort != &efforts[0]) {
		limit += passedPlaces
	}
	if s.hops >= limit || s.body.Stance >= motion.Climbing && stops {
		return false
	}
	s.hops++
	s.turns = 0
	if landed {
		q.offer(s, landing)
	}
	return !landed
}

// report brakes a copy of a state, and tells the aim where it stops. It returns that place, or nowhere.
func (q *search) report(s *state) int32 {
	stopped := &q.braking
	*stopped = *s
	if !q.brake(stopped) {
		return nowhere
	}
	place := q.placeOf(&stopped.body)
	if place != nowhere && q.places[place].hasRest {
		q.aim.arrive(q, place, s, stopped)
		return place
	}
	return nowhere
}

// maxBraking bounds the frames in which a body is brought to rest.
const maxBraking = 2000

// brake brings a body to rest, and reports whether it keeps its footing. The first frame has no
// button, so that it makes no difference if another engine lands the body one frame later.
func (q *search) brake(s *state) bool {
	var buttons motion.Buttons
	for range maxBraking {
		if !q.press(s, buttons) || s.body.Stance == motion.Airborne {
			return false
		}
		if q.still(&s.body) {
			return true
		}
		buttons = q.brakes(&s.body)
	}
	return false
}

// still reports whether a body is as near to rest as buttons can bring it.
func (q *search) still(b *motion.Body) bool {
	return b.VX == 0 || q.w.Drag == 0 && 2*motion.Abs(b.VX) <= q.w.Acceleration
}

// brakes returns the buttons that slow a body soonest without turning it round.
func (q *search) brakes(b *motion.Body) motion.Buttons {
	w := q.w
	if w.Drag >= w.Acceleration || q.still(b) || w.Drag > 0 && motion.Abs(b.VX) <= w.Acceleration {
		return 0
	}
	return towards(-b.VX)
}

// stoppingDistance returns a length within which a body of some speed can stop.
func (q *search) stoppingDistance(speed int64) int64 {
	w := q.w
	if w.Acceleration == 0 {
		return 0
	}
	slowing := max(w.Drag, w.Acceleration)
	frames := speed / slowing
	distance := frames*speed - slowing*frames*(frames+1)/2
	if w.Drag > 0 && w.Drag < slowing { // Drag alone takes off the last of the speed.
		last := min(speed, w.Acceleration)
		distance += last * (last / w.Drag) / 2
	}
	return distance
}

// goTo moves a resting body along its place, and stops it as near to a position as it can without
// passing it. It reports whether the body keeps its footing.
func (q *search) goTo(s *state, to motion.Point) bool {
	w, b := q.w, &s.body
	if b.Stance >= motion.Climbing {
		return q.floatTo(s, to)
	}
	button := towards(to.X - b.X)
	way := button.Way()
	for {
		speed := w.Run
		if w.Acceleration > 0 {
			speed = min(speed, way*b.VX+w.Acceleration)
		}
		buttons := button
		if way == 0 || speed+q.stoppingDistance(speed) > way*(to.X-b.X) {
			if q.still(b) || way*b.VX < 0 {
				return true
			}
			buttons = q.brakes(b)
		}
		from := b.X
		if !q.press(s, buttons) || b.Stance != motion.Grounded {
			return false
		}
		if b.X == from && buttons == button {
			return true // A wall is in the way.
		}
	}
}

// floatTo is goTo for a body that climbs or swims.
func (q *search) floatTo(s *state, to motion.Point) bool {
	b := &s.body
	stance := b.Stance
	speed := q.w.Climb
	if stance == motion.Swimming {
		speed = q.w.Swim
	}
	vertical := motion.Down
	if to.Y < b.Y {
		vertical = motion.Up
	}
	for range motion.Abs(to.Y-b.Y) / speed {
		if !q.press(s, vertical) {
			return false
		}
	}
	sideways := towards(to.X - b.X)
	for range motion.Abs(to.X-b.X) / speed {
		if !q.press(s, sideways) {
			return false
		}
	}
	return q.press(s, 0) && b.Stance == stance
}

// A post is a position from which a search sets out, and the moves that it tries there.
type post struct {
	at      motion.Point
	choices choices
}

// posts returns the positions on a place from which to set out. On a floor they are its ends, for
// the longest run-ups, and with more effort some positions in between.
func (q *search) posts(p *place) []post {
	posts := q.scratchPosts[:0]
	if !p.isFloor() {
		return append(posts, post{p.rest, atRest})
	}
	add := func(x int64, c choices) {
		if p.across().holds(x) {
			posts = append(posts, post{motion.Point{X: x, Y: p.Top}, c})
		}
	}
	inset := min(tile/32, (p.Right-p.Left)/2)
	for phase := range q.effort.phases {
		offset := inset + phase*q.w.Run/q.effort.phases
		add(p.Left+offset, atRest)
		add(p.Right-offset, atRest)
	}
	if apart := q.effort.standings; apart > 0 {
		within := p.across().within(q.window)
		for x := within.from - within.from%apart + (tile-q.w.Width)/2%apart; x <= within.to; x += apart {
			add(x, standing)
		}
	}
	q.scratchPosts = posts
	return posts
}
