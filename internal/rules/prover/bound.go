package prover

import (
	"github.com/quarry-maps/quarry/internal/rules/motion"
)

// A bound finds everything that the body might reach, by letting it do more than it can. It rises and
// falls exactly as the real body does. But it is in every position across that its top speed allows,
// as if it could turn at once, and from a place it may leave at any position. So what the bound does
// not reach cannot be reached.
type bound struct {
	*Prover
	oneFlight bool                       // it stops at the first places
	tokens    map[int32]motion.Inventory // items that are tracked as if they were keys
	required  motion.Inventory           // the tokens without which an end does not count

	outlook
	visited  map[spot]bool
	cells    []bool // if not nil, those that the body's middle may be in
	launches map[flight]*launch
	waiting  [][]*launch // by their stage

	across, moved, blocked, walls, scratch spans
}

// An outlook is what may be reached.
type outlook struct {
	spots   []spot
	targets map[int32]bool
}

// A flight is bodies in the air that differ only in their position across, and a little in height.
type flight struct {
	high, low int64 // the range of their feet
	vy        int64
	has       motion.Inventory

	airJumps, grace, dashing uint8
	dashed, jumping          bool
}

// A launch holds the positions from which a flight has begun, and those from which it is yet to.
type launch struct {
	flight
	flown, pending spans
}

// lenient is the margin by which the bound gives the body every tie.
const lenient = 4 * motion.Epsilon

func (p *Prover) newBound() *bound {
	return &bound{
		Prover: p, outlook: outlook{targets: map[int32]bool{}}, visited: map[spot]bool{}, launches: map[flight]*launch{},
	}
}

// fromNode follows the body from a node. It reports whether it finished within the budget.
func (b *bound) fromNode(n *node) bool {
	if n.start == nil {
		b.visited[n.spot] = true
		b.leave(n.spot)
	} else {
		b.fromBody(n.start.Body)
	}
	for l := b.nextLaunch(); l != nil && !b.stopped(); l = b.nextLaunch() {
		b.across = l.pending.minus(b.across[:0], l.flown)
		l.pending = l.pending[:0]
		for _, s := range b.across {
			l.flown = l.flown.add(s)
		}
		b.fly(l.flight)
	}
	return !b.stopped()
}

// stageOf ranks a flight after those that can turn into it. Flying the early stages first lets the
// positions of a later one gather, so that it is flown once and not for each of them.
func (b *bound) stageOf(f flight) int {
	stage := 3 * (int(f.airJumps) + int(flag(f.dashed)))
	switch {
	case f.vy == b.w.Fall:
		return stage + 2
	case f.high != f.low && !f.jumping:
		return stage + 1
	}
	return stage
}

func (b *bound) nextLaunch() *launch {
	for stage, waiting := range b.waiting {
		if len(waiting) > 0 {
			b.waiting[stage] = waiting[1:]
			return waiting[0]
		}
	}
	return nil
}

func (b *bound) fromBody(body motion.Body) {
	at := span{body.X, body.X}
	f := flight{high: body.Y, low: body.Y, vy: body.VY, has: body.Has, grace: body.Grace}
	f.airJumps = body.AirJumps
	f.dashing = body.Dashing
	f.dashed = body.Dashed
	f.jumping = body.Jumping
	b.launch(f, at)
	if b.w.MayJump(&body) {
		b.launch(b.jumpOf(f, b.w.Jump), at)
	}
}

// maxLaunches bounds the memory of a bound.
const maxLaunches = 1 << 19

func (b *bound) launch(f flight, across span) {
	across = across.within(b.inside())
	if across.empty() {
		return
	}
	b.spend(2)
	l := b.launches[f]
	if l == nil {
		l = &launch{flight: f}
		b.launches[f] = l
		if len(b.launches) > maxLaunches {
			b.spend(b.limit)
		}
	}
	if len(l.pending) == 0 {
		stage := b.stageOf(f)
		for len(b.waiting) <= stage {
			b.waiting = append(b.waiting, nil)
		}
		b.waiting[stage] = append(b.waiting[stage], l)
	}
	l.pending = l.pending.add(across)
}

// launchRounded launches a flight in bands of some height, so that flights which begin near each other merge.
func (b *bound) launchRounded(f flight, across span, band int64) {
	first, last := floorTo(f.high, band), floorTo(f.low, band)
	for y := first; y <= last; y += band {
		f.high, f.low = y, y+band-1
		b.launch(f, across)
	}
}

func floorTo(v, step int64) int64 { return v - (v%step+step)%step }

// branch launches a flight that begins in the air, such as a second jump.
func (b *bound) branch(f flight, across spans) {
	const grain = tile / 16
	for _, s := range across {
		if f.low < b.skyLimit() {
			b.launchFromSky(f, s)
			continue
		}
		b.launchRounded(f, span{floorTo(s.from, grain), floorTo(s.to, grain) + grain - 1}, tile/8)
	}
}

// skyLimit is a height above which nothing is searched. Wall jumps up a rising wall would go on for ever.
func (p *Prover) skyLimit() int64 { return -8*tile - 4*p.highestRise() }

// launchFromSky stands in for any flight that is above the limit. It falls from anywhere
// between the same rising walls.
func (b *bound) launchFromSky(f flight, from span) {
	walls := b.blockers(nil, b.inside(), b.skyLimit(), b.skyLimit(), f.has, motion.Solid)
	for _, open := range (spans{b.inside()}).minus(nil, walls) {
		if !open.grown(tile / 8).within(from).empty() {
			b.launchRounded(flight{high: b.skyLimit(), low: b.skyLimit() + b.w.Fall, has: f.has}, open, tile/8)
		}
	}
}

func (b *bound) jumpOf(f flight, speed int64) flight {
	f.vy = -speed
	f.grace = 0
	f.jumping = b.w.Cuts
	return f
}

func (b *bound) visit(at spot) {
	if b.visited[at] {
		return
	}
	b.visited[at] = true
	b.spots = append(b.spots, at)
	if !b.oneFlight {
		b.leave(at)
	}
}

// leave launches the jump and the fall from every position on a spot. The fall's first frame also
// finds the places beside it.
func (b *bound) leave(at spot) {
	w, p := b.w, &b.places[at.place]
	box := p.Box
	jumps := w.Jump > 0 && at.has&motion.CanJump != 0
	switch {
	case p.sloped:
		box.Top -= w.SlopeStep(w.Run)
	case p.stance == motion.Climbing:
		box = box.Grown(w.Climb, w.Climb)
	case p.stance == motion.Swimming:
		jumps = jumps && w.MayJump(&motion.Body{X: p.Left, Y: p.Top, Has: at.has, Stance: p.stance})
		box = box.Grown(w.Swim, w.Swim)
	}
	fall := flight{high: box.Top, low: box.Bottom, has: at.has, grace: w.GraceFrames}
	jump := b.jumpOf(fall, w.Jump)
	if p.isFloor() {
		b.launch(fall, p.across())
		if jumps {
			b.launch(jump, p.across())
		}
		return
	}
	b.launchRounded(fall, span{box.Left, box.Right}, tile/8)
	if jumps {
		jump.high, jump.low = p.Top, p.Bottom
		b.launchRounded(jump, p.across(), tile/8)
	}
}

// fly follows a flight from the positions in b.across, until none is left.
func (b *bound) fly(f flight) {
	w := b.w
	first := f
	b.removeBlocked(f)
	for frame := 0; len(b.across) > 0 && f.high-w.Height <= motion.Units(w.Rows); frame++ {
		// At its top speed every fall is alike, so long ones are merged every few frames.
		if f.vy == w.Fall && frame > 0 && f.high > first.low+tile && floorTo(f.high, w.Fall)/w.Fall%8 == 0 {
			for _, s := range b.across {
				b.launchRounded(f, s, w.Fall/4)
			}
			return
		}
		b.useAbilities(f)
		next := b.advance(f)
		b.sweep(f, next)
		f = next
		if !b.spend(int64(4 * len(b.across))) {
			return
		}
	}
}

// useAbilities launches all that the buttons can do to a flight in its next frame.
func (b *bound) useAbilities(f flight) {
	w := b.w
	if f.dashing > 0 {
		return
	}
	if f.grace > 0 && f.has&motion.CanJump != 0 {
		b.relaunch(b.jumpOf(f, w.Jump), b.across)
	}
	if f.jumping && f.vy < -w.Cut {
		cut := f
		cut.vy = -w.Cut
		cut.jumping = false
		b.branch(cut, b.across)
	}
	if f.airJumps < w.AirJumps && f.has&motion.CanAirJump != 0 {
		again := b.jumpOf(f, w.AirJump)
		again.airJumps++
		b.branch(again, b.across)
	}
	if w.Dash > 0 && !f.dashed && f.has&motion.CanDash != 0 {
		b.branch(flight{high: f.high, low: f.low, has: f.has, airJumps: f.airJumps, dashing: w.DashFrames, dashed: true}, b.across)
	}
}

// relaunch launches a changed flight. One whose height is exact stays so.
func (b *bound) relaunch(f flight, across spans) {
	if f.high != f.low {
		b.branch(f, across)
		return
	}
	for _, s := range across {
		b.launch(f, s)
	}
}

// advance returns a flight one frame later, if it meets nothing.
func (b *bound) advance(f flight) flight {
	if f.dashing > 0 {
		f.dashing--
		return f
	}
	f.grace -= min(f.grace, 1)
	f.vy = min(f.vy+b.w.Gravity, b.w.Fall)
	f.jumping = f.jumping && f.vy < -b.w.Cut
	f.high += f.vy
	f.low += f.vy
	return f
}
