package physics

// A Manoeuvre is a way to get from a cell where the body rests to another
// column, written as if to the right, with the starting cell at 0,0.
type Manoeuvre struct {
	From    int // where in its cell the body stands, in units from the left
	Takeoff int // it jumps in the last frame before its middle would pass this
	Hold    int // frames for which the jump is held; 0 to walk off the edge
	Wait    int // frames before it starts to steer
	Via     int // a column to make for first...
	Turn    int // ...until this frame
	Target  int // the column in which it stops
}

// Places for the body's middle, measured from the left of its cell. At the brink, one pixel of the
// body is still over the cell.
const (
	back   = halfWidth
	middle = Tile / 2
	front  = Tile - halfWidth
	brink  = Tile + halfWidth - pixel
)

const fullJump = jumpPush + 1

// repertoire lists the manoeuvres that a player is taken to know. None needs a
// run-up longer than the one tile, or a wall to slide along.
func repertoire(reach int) []Manoeuvre {
	var all []Manoeuvre
	for target := 1; target <= reach; target++ {
		all = append(all,
			Manoeuvre{From: back, Target: target},
			Manoeuvre{From: front, Target: target})
		for _, hold := range []int{fullJump, 4, 2, 1} {
			all = append(all, Manoeuvre{From: back, Takeoff: brink, Hold: hold, Target: target})
		}
		for _, wait := range []int{0, 3} {
			all = append(all, Manoeuvre{From: middle, Hold: fullJump, Wait: wait, Target: target})
		}
	}
	for hold := 1; hold <= fullJump; hold++ {
		all = append(all, Manoeuvre{From: middle, Hold: hold}) // straight up
		for wait := range 12 {                                 // on to a ledge, or into a slot in a wall
			all = append(all, Manoeuvre{From: front, Hold: hold, Wait: wait, Target: 1})
		}
		all = append(all, Manoeuvre{From: front, Hold: hold, Wait: hold - 1, Target: 2})
	}
	for turn := 4; turn <= 14; turn++ { // out and back, round an overhang or in under a ledge
		for _, target := range []int{0, -1} {
			all = append(all,
				Manoeuvre{From: front, Via: 1, Turn: turn, Target: target},
				Manoeuvre{From: front, Takeoff: brink, Hold: fullJump, Via: 1, Turn: turn, Target: target})
		}
	}
	return all
}

// plain reports whether m is one of the few that most links need: a full running jump, a
// step off an edge, or a jump on to a ledge close by.
func (m Manoeuvre) plain() bool {
	switch {
	case m.Turn > 0:
		return false
	case m.From == front:
		return m.Target == 1 && (m.Hold == 0 || m.Hold == fullJump && m.Wait == 7)
	}
	return m.Hold == fullJump && (m.From == back && m.Target <= 8 || m.Target == 2 && m.Wait == 3)
}

// A Pilot presses the buttons for a manoeuvre, frame by frame.
type Pilot struct {
	tuning      Tuning
	m           Manoeuvre
	column, way int // the starting column, and 1 or -1 for a mirror image
	frame, held int
}

// Pilot returns the body that begins m in cell x,y, and its pilot. A way of -1
// mirrors the manoeuvre.
func (t Tuning) Pilot(m Manoeuvre, x, y, way int) (Body, Pilot) {
	b := Stand(x, y)
	b.X += way * (m.From - middle)
	return b, Pilot{tuning: t, m: m, column: x, way: way}
}

// Next returns the buttons for the coming frame. It reads only b's sideways motion.
func (p *Pilot) Next(b Body) Input {
	x := p.way*(b.X-p.column*Tile-middle) + middle
	vx := p.way * b.VX
	var in Input
	switch {
	case p.frame < p.m.Wait:
	case p.frame < p.m.Turn:
		in.Run = p.tuning.steer(x, vx, p.m.Via)
	default:
		in.Run = p.tuning.steer(x, vx, p.m.Target)
	}
	if p.held < p.m.Hold && (p.held > 0 || x+p.tuning.accelerate(vx, in.Run) > p.m.Takeoff) {
		in.Jump = true
		p.held++
	}
	p.frame++
	in.Run *= p.way
	return in
}

// settled reports whether the body will stay in the target column from now on.
func (p *Pilot) settled(b Body) bool {
	first, last := b.Columns()
	target := p.column + p.way*p.m.Target
	return p.frame >= p.m.Turn && p.frame >= p.m.Wait && first == target && last == target &&
		fits(p.tuning.stop(b.X, b.VX), target)
}

func fits(x, column int) bool { return x >= column*Tile+back && x <= column*Tile+front }

// steer returns the way to run so as to stop wholly inside a column, as soon as
// can be and without running past it.
func (t Tuning) steer(x, vx, column int) int {
	way := 1
	stop := t.stop(x, vx)
	if fits(stop, column) && fits(x, column) {
		return t.brake(vx)
	}
	if stop > column*Tile+front || fits(stop, column) && vx < 0 {
		way = -1
	}
	for _, run := range []int{way, 0} {
		next := t.accelerate(vx, run)
		if way*(t.stop(x+next, drag(next))-column*Tile-middle) <= front-middle {
			return run
		}
	}
	return t.brake(vx)
}

func (t Tuning) brake(vx int) int {
	switch {
	case vx > t.run*7/12:
		return -1
	case vx < -t.run*7/12:
		return 1
	}
	return 0
}

// stop returns where a body comes to rest if it brakes from now on.
func (t Tuning) stop(x, vx int) int {
	for vx != 0 {
		vx = t.accelerate(vx, t.brake(vx))
		x += vx
		vx = drag(vx)
	}
	return x
}
