package hand

import (
	"math/bits"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Fate is how a run stands.
type Fate string

// The fates.
const (
	Running  Fate = "running"
	Won      Fate = "won"
	Dead     Fate = "dead"
	TooEarly Fate = "early" // it ended at the goal, without every collectable
)

// A Point is a position, in cells.
type Point [2]float64

// A mover is a body in one model of movement.
type mover interface {
	// step plays a frame, tells the player what the body touches, and reports whether it lives.
	step(in motion.Buttons) bool

	// put stands the body in a cell, if it fits there.
	put(at tilemap.Cell) bool

	feet() Point
	arcs(way motion.Buttons) []Arc
}

// An Arc is the flight of a running jump from where the body stands.
type Arc struct {
	Kind   string  `json:"kind"` // "full"; "short", if the button is only tapped; "most", with every jump in the air
	Points []Point `json:"points"`
}

// mostArcFrames ends an arc that does not come down.
const mostArcFrames = 2000

// A Player is one run through a level.
type Player struct {
	level    *Level
	mover    mover
	touches  map[tilemap.Cell]Touch
	entrance int
	has      motion.Inventory
	touched  []bool // of each thing
	fate     Fate
	reached  int
}

// NewPlayer returns a player at one of a level's starts.
func NewPlayer(l *Level, start int) *Player {
	from := l.Starts[start]
	p := &Player{level: l, entrance: from.Entrance, has: from.Body.Has, touched: make([]bool, len(l.Things)), fate: Running, reached: -1}
	p.touches = make(map[tilemap.Cell]Touch, len(l.Touches))
	for _, t := range l.Touches {
		p.touches[t.At] = t
	}
	switch {
	case l.World != nil:
		p.mover = &moving{p, from.Body}
	case l.Tiles != nil:
		p.mover = newJumping(p, from.At)
	default:
		p.mover = newDigging(p, from.At)
	}
	return p
}

// Step plays one frame, unless the run has ended.
func (p *Player) Step(in motion.Buttons) {
	if p.fate == Running && !p.mover.step(in) && p.fate == Running {
		p.fate = Dead
	}
}

// Put stands the player in a cell, with all that it holds, and lets the run go on. It reports whether the body fits.
func (p *Player) Put(at tilemap.Cell) bool {
	fate := p.fate
	p.fate = Running
	fits := p.mover.put(at)
	if !fits {
		p.fate = fate
	}
	return fits
}

// touch takes the targets that the body touches in one frame. A collectable counts before an end does.
func (p *Player) touch(targets []int32) {
	things := p.level.Things
	for _, id := range targets {
		p.touched[id] = p.touched[id] || things[id].Kind == Collectable
	}
	for _, id := range targets {
		if things[id].Kind == End {
			p.arrive(int(id))
		}
	}
}

// arrive deals with touching an end. The one that the player came in by counts only if it is the
// only one, or if there were collectables to fetch.
func (p *Player) arrive(end int) {
	ends, items, missing := 0, 0, 0
	for i, thing := range p.level.Things {
		switch {
		case thing.Kind == End:
			ends++
		case thing.Kind == Collectable && p.level.Collect:
			items++
			if !p.touched[i] {
				missing++
			}
		}
	}
	if end == p.entrance && ends > 1 && items == 0 {
		return
	}
	p.touched[end] = true
	if missing == 0 {
		p.reached = end
	}
	switch {
	case !p.level.Things[end].Final:
	case missing == 0:
		p.fate = Won
	default:
		p.fate = TooEarly
	}
}

// visit takes what a cell gives, in the models without a World. It reports whether the inventory has grown.
func (p *Player) visit(at tilemap.Cell) bool {
	before := p.has
	t := p.touches[at]
	p.has |= t.Gives
	for _, lock := range t.Locks {
		if p.spareKeys() > 0 {
			p.has |= lock
		}
	}
	p.touch(t.Targets)
	if p.level.endsWithLastItem() && !slices.Contains(p.touched[:p.level.count(Collectable)], false) {
		p.fate = Won
	}
	return p.has != before
}

func (l *Level) count(kind string) (n int) {
	for _, thing := range l.Things {
		if thing.Kind == kind {
			n++
		}
	}
	return n
}

func (l *Level) endsWithLastItem() bool {
	return l.Collect && len(l.Things) > 0 && l.Things[0].Kind == Collectable
}

func (p *Player) spareKeys() int {
	return bits.OnesCount64(uint64(p.has&p.level.Keys)) - bits.OnesCount64(uint64(p.has&p.level.Locks))
}

// openCells returns the index of each cell of a lock that is open.
func (p *Player) openCells() (cells []int) {
	for bit, door := range p.level.Doors {
		if p.has&bit != 0 {
			cells = append(cells, door...)
		}
	}
	return cells
}

// A Status is all that is needed to draw a run.
type Status struct {
	Feet    Point          `json:"feet"`
	Fate    Fate           `json:"fate"`
	Reached int            `json:"reached"` // the last end that has counted, or -1
	Done    []bool         `json:"done"`    // for each thing, whether it is reached, taken or open
	Spare   int            `json:"spare"`   // counted keys in hand
	Holes   []tilemap.Cell `json:"holes"`
	Arcs    []Arc          `json:"arcs"` // to both sides, if the body can jump from where it is
}

// Status returns how the run stands.
func (p *Player) Status() Status {
	s := Status{Feet: p.mover.feet(), Fate: p.fate, Reached: p.reached, Done: slices.Clone(p.touched), Spare: p.spareKeys()}
	for i, thing := range p.level.Things {
		s.Done[i] = s.Done[i] || p.has&thing.Bit != 0
	}
	if d, digs := p.mover.(*digging); digs {
		s.Holes = d.state.Holes()
	}
	s.Arcs = slices.Concat(p.mover.arcs(motion.Right), p.mover.arcs(motion.Left))
	return s
}
