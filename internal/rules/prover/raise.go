package prover

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
)

// A wish says what a finer search from a node would be worth finding. Either function may be nil.
type wish struct {
	spot   func(from int32, to spot) bool
	target func(target int32) bool
}

// flightFrames returns at least the frames for which a body can stay in the air before it is some way
// below where it began, or -1 if it never gets that high.
func (p *Prover) flightFrames(drop int64) int64 {
	w := p.w
	jumps := int64(1 + w.AirJumps)
	drop += p.highestRise()
	if drop < 0 {
		return -1
	}
	falling := w.Fall / w.Gravity // frames until the top speed
	frames := min(falling, squareRoot(2*drop/w.Gravity+1)) + 1
	frames += max(0, drop-w.Gravity*frames*frames/2) / w.Fall
	return frames + jumps*int64(p.airtime/2+1) + int64(w.GraceFrames) + 2
}

func squareRoot(v int64) int64 {
	root := v
	for next := (v + 1) / 2; next < root; next = (next + v/next) / 2 {
		root = next
	}
	return root
}

// rangeTo returns how far across a flight can go to a height some way below, or -1 if it never gets there.
func (p *Prover) rangeTo(drop int64) int64 {
	w := p.w
	if w.Any&motion.Spring != 0 || w.WallJumpY > 0 {
		return motion.Units(w.Columns)
	}
	frames := p.flightFrames(drop)
	if frames < 0 {
		return -1
	}
	return frames*w.Run + int64(w.DashFrames)*w.Dash
}

// envelope returns a box round all the positions that a flight from some others can get to.
func (p *Prover) envelope(from motion.Box) motion.Box {
	w := p.w
	box := from.Grown(p.rangeTo(motion.Units(w.Rows)-from.Top), 0)
	box.Top = max(from.Top-p.highestRise(), -tile)
	box.Bottom = motion.Units(w.Rows + 1)
	if w.Any&motion.Spring != 0 || w.WallJumpY > 0 {
		box.Top = 0
	}
	return box
}

// highestRise returns at least the height that the body gains with all its jumps in the air.
func (p *Prover) highestRise() int64 { return p.rise*int64(1+p.w.AirJumps) + p.w.Run + tile/16 }

// cellsTouchedFrom returns the area that the body covers from some positions.
func (p *Prover) cellsTouchedFrom(positions motion.Box) motion.Box {
	positions.Top -= p.w.Height
	positions.Right += p.w.Width
	return positions
}

// windowFor returns the positions on a node's place from which a flight might get to something that is
// wished for. It first looks at what is in range, and only then at what the bound says is possible.
func (p *Prover) windowFor(id int32, wished wish) (window span, found bool) {
	n := p.nodes[id]
	if n.start != nil {
		return p.inside(), true
	}
	from := p.places[n.place].Box
	var all spans
	consider := func(box motion.Box) {
		reach := p.rangeTo(box.Bottom - from.Top)
		if gap, _ := from.Gap(box); gap <= reach {
			all = all.add(span{box.Left, box.Right}.grown(reach))
		}
	}
	inRange := p.envelope(from)
	p.spend((inRange.Right - inRange.Left) / tile * ((inRange.Bottom - inRange.Top) / tile) / 32)
	p.each(inRange, func(place int32, at *place) {
		if wished.spot != nil && p.canRest(spot{place, n.has}) && place != n.place && wished.spot(id, spot{place, n.has}) {
			consider(at.Box)
		}
	})
	p.w.Each(p.cellsTouchedFrom(inRange), motion.Marked|motion.Locked, n.has, func(piece motion.Piece) {
		wantsTarget := wished.target != nil && slices.ContainsFunc(piece.Detail.Targets, wished.target)
		if wantsTarget || p.w.Gain(n.has, piece) != n.has {
			consider(p.positionsTouching(piece.Box()))
		}
	})
	if len(all) == 0 || !p.promising(id, wished) {
		return window, false
	}
	return span{all[0].from, all[len(all)-1].to}.within(span{from.Left, from.Right}.grown(tile)), true
}

// positionsTouching returns the positions at which the body touches a box.
func (p *Prover) positionsTouching(box motion.Box) motion.Box {
	box.Left -= p.w.Width
	box.Bottom += p.w.Height
	return box
}

// promising reports whether the bound gets from a node to something that is wished for, in one flight.
func (p *Prover) promising(id int32, wished wish) bool {
	n := p.nodes[id]
	if n.outlook == nil {
		b := p.newBound()
		b.oneFlight = true
		if !b.fromNode(n) {
			return false
		}
		n.outlook = &outlook{b.spots, b.targets}
	}
	found := false
	for target := range n.outlook.targets {
		found = found || wished.target != nil && wished.target(target)
	}
	return found || slices.ContainsFunc(n.outlook.spots, func(to spot) bool {
		return wished.spot != nil && p.canRest(to) && wished.spot(id, to)
	})
}

// raise searches again from a node, with more effort, if that might find something that is wished for.
// It reports whether it found new links.
func (p *Prover) raise(id int32, level int, wished wish) bool {
	n := p.nodes[id]
	if p.stopped() || n.effort > level {
		return false
	}
	window, promising := p.windowFor(id, wished)
	if !promising || n.effort == level && window.within(n.searched) == window {
		return false
	}
	known := len(p.graph[id])
	p.expand(id, level, window)
	return len(p.graph[id]) > known
}

func (p *Prover) isReached(at spot) bool {
	id, found := p.nodeOf[at]
	return found && p.nodes[id].reached
}

// reachedNodes returns the nodes that are reached, those nearest to a box first.
func (p *Prover) reachedNodes(near motion.Box) []int32 {
	var ids []int32
	for id, n := range p.nodes {
		if n.reached {
			ids = append(ids, int32(id))
		}
	}
	slices.SortStableFunc(ids, func(a, b int32) int {
		return cmp.Or(cmp.Compare(p.distance(a, near), p.distance(b, near)), cmp.Compare(p.boxOf(a).Top, p.boxOf(b).Top))
	})
	return ids
}

// boxOf returns the positions of a node.
func (p *Prover) boxOf(id int32) motion.Box {
	n := p.nodes[id]
	if n.start != nil {
		b := n.start.Body
		return motion.Box{Left: b.X, Top: b.Y, Right: b.X, Bottom: b.Y}
	}
	return p.places[n.place].Box
}

func (p *Prover) distance(id int32, to motion.Box) int64 { return distance(p.boxOf(id), to) }

func distance(a, b motion.Box) int64 {
	x, y := a.Gap(b)
	return x + y
}
