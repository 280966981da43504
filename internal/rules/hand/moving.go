package hand

import (
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/tilemap"
)

// A moving is a body that has a game's own movement.
type moving struct {
	*Player
	body motion.Body
}

func (m *moving) step(in motion.Buttons) bool {
	events := m.level.World.Step(&m.body, in)
	if events&motion.Died != 0 {
		return false
	}
	m.has = m.body.Has
	if events&motion.Touched != 0 {
		var targets []int32
		m.level.World.Targets(&m.body, func(id int32, _ bool) { targets = append(targets, id) })
		m.touch(targets)
	}
	return true
}

func (m *moving) put(at tilemap.Cell) bool {
	w := m.level.World
	body := motion.Body{X: motion.Units(at.X) + (motion.Tile-w.Width)/2, Y: motion.Units(at.Y + 1), Has: m.has}
	fits := w.Fits(&body)
	if fits {
		m.body = body
	}
	return fits
}

func (m *moving) feet() Point { return m.feetOf(m.body) }

func (m *moving) feetOf(b motion.Body) Point {
	return Point{float64(b.X+m.level.World.Width/2) / float64(motion.Tile), float64(b.Y) / float64(motion.Tile)}
}

func (m *moving) arcs(way motion.Buttons) []Arc {
	w := m.level.World
	if m.body.Stance == motion.Airborne || !w.MayJump(&m.body) {
		return nil
	}
	arcs := []Arc{m.arc("full", way, func(*motion.Body) bool { return true })}
	if w.Cuts {
		arcs = append(arcs, m.arc("short", way, func(*motion.Body) bool { return false }))
	}
	if w.MayAirJump(&m.body) {
		// The button is let go at the top of each jump, and pressed again.
		arcs = append(arcs, m.arc("most", way, func(b *motion.Body) bool { return b.VY < 0 || !b.JumpHeld }))
	}
	return arcs
}

// arc plays a jump at full speed. After the first frame, holds says whether the jump button is down.
func (m *moving) arc(kind string, way motion.Buttons, holds func(*motion.Body) bool) Arc {
	w := m.level.World
	b := m.body
	b.VX = way.Way() * w.Run
	arc := Arc{Kind: kind, Points: []Point{m.feetOf(b)}}
	for in := way | motion.Jump; len(arc.Points) < mostArcFrames; {
		events := w.Step(&b, in)
		arc.Points = append(arc.Points, m.feetOf(b))
		if b.Stance != motion.Airborne || events&(motion.Died|motion.Stuck|motion.Sprang) != 0 {
			break
		}
		in = way
		if holds(&b) {
			in |= motion.Jump
		}
	}
	return arc
}
