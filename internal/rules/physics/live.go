package physics

// A Fate is how a run through a level stands.
type Fate int32

// The fates.
const (
	Running Fate = iota
	Won
	Dead
)

// A Player is a body that someone steers by hand.
type Player struct {
	Body
	Level *Level
	frame int
}

// climbFrames is how many frames a step along a ladder takes.
const climbFrames = 4

// Advance plays one frame. Pressing up or down catches a ladder, and a body that rests on
// one holds on.
func (p *Player) Advance(in Input) Fate {
	before := p.Body
	holding := in.Climb != 0 || p.Resting
	p.frame++
	if p.frame%climbFrames != 0 {
		in.Climb = 0
	}
	in.Grab = func(int, int) bool { return holding }
	p.Body = p.Level.moves.Tuning.Step(p.Body, in, p.Level.At)
	if _, entered := p.Level.goalBetween(before, p.Body); entered {
		return Won
	}
	top, _ := p.Rows()
	if p.Level.overlapped(p.Body)&Deadly != 0 || top >= p.Level.Height {
		return Dead
	}
	return Running
}
