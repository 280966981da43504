package motion

import "math/bits"

// touches reports whether a body overlaps a piece or, if that is solid, lies against one of its sides.
func touches(body Box, p Piece) bool {
	if p.Flags&Solid == 0 && p.Flags&(Platform|Deadly) != Platform|Deadly {
		return body.Overlaps(p.Box())
	}
	if !body.Grown(1, 1).Overlaps(p.Box()) {
		return false
	}
	box := p.boxAgainst(body)
	return body.Grown(1, 0).Overlaps(box) || body.Grown(0, 1).Overlaps(box)
}

// feel applies what the body touches where it has come to be. Its move met some flags.
func (c *contact) feel(met Flags) {
	const felt = Deadly | Marked | Spring | Locked
	b := c.b
	body := c.BoxOf(b)
	if (met|c.flagsIn(body))&felt == 0 {
		return
	}
	var spring int64
	c.Each(body.Grown(1, 1), felt, b.Has, func(p Piece) {
		if !touches(body, p) {
			return
		}
		if p.Flags&Deadly != 0 {
			c.events |= Died
		}
		if p.Flags&Spring != 0 && b.VY >= 0 && (p.Flags&Solid == 0 || body.Bottom <= p.Box().Top || p.Sloped()) {
			spring = max(spring, p.Detail.Spring)
		}
		if len(p.Detail.Targets) > 0 && p.Flags&Marked != 0 {
			c.events |= Touched
		}
		b.Has = c.Gain(b.Has, p)
	})
	if spring > 0 {
		c.rest(b, Airborne)
		b.Grace = 0
		b.OnSlope = false
		b.VY = -spring
		c.events |= Sprang
	}
}

// Gain returns an inventory after its owner has touched a piece. It takes what the piece gives, and
// spends a counted key on a counted lock.
func (w *World) Gain(has Inventory, p Piece) Inventory {
	if p.Flags&Marked != 0 {
		has |= p.Detail.Gives
	}
	if p.Detail.Lock&w.Locks != 0 && bits.OnesCount64(uint64(has&w.Keys)) > bits.OnesCount64(uint64(has&w.Locks)) {
		has |= p.Detail.Lock
	}
	return has
}

// Targets calls visit with each target that a body touches, perhaps more than once.
func (w *World) Targets(b *Body, visit func(target int32, final bool)) {
	body := w.BoxOf(b)
	w.Each(body.Grown(1, 1), Marked, b.Has, func(p Piece) {
		if touches(body, p) {
			for _, target := range p.Detail.Targets {
				visit(target, p.Flags&Final != 0)
			}
		}
	})
}
