package motion

// A contact is one move of a body, while it is pushed out of what it ran into.
type contact struct {
	*World
	b      *Body
	in     Buttons
	from   Point
	dx, dy int64
	nudge  Point // what is still to be taken off the position
	events Events
	landed bool
}

// move moves a body by its speed. A move of more than a tile is made in parts.
func (w *World) move(b *Body, in Buttons, nudge Point) (events Events) {
	b.Wall = 0
	fastest := max(Abs(b.VX), Abs(b.VY))
	if fastest <= Tile {
		if nudge == (Point{}) && w.glide(b) {
			return 0
		}
		return w.advance(b, in, b.VX, b.VY, nudge)
	}
	parts := (fastest + Tile - 1) / Tile
	for i := int64(0); i < parts && events&(Died|Stuck|Sprang) == 0; i++ {
		landed := i > 0 && b.Stance == Grounded
		before := Point{b.VX, b.VY}
		events |= w.advance(b, in, b.VX/parts, b.VY/parts, nudge)
		if before != (Point{b.VX, b.VY}) {
			events |= Rough
		}
		if landed {
			b.VY = w.Gravity // This keeps it pressed to the floor for the rest of the frame.
		}
	}
	return events
}

// glide makes the two commonest moves quickly: through empty air, and along the middle of a plain floor.
// It reports whether the move was one of those. Its outcome is then that of advance.
func (w *World) glide(b *Body) bool {
	x, y := b.X+b.VX, b.Y+b.VY
	if x < 0 || x+w.Width > Units(w.Columns) || y > Units(w.Rows) || b.OnSlope {
		return false
	}
	switch met := w.flagsIn(Box{x, y - w.Height, x + w.Width, y}); {
	case met == 0:
		b.Y = y
		if b.Stance == Grounded {
			b.Stance = Airborne
		}
	case met&^faceBottom == Solid|faceTop && b.Stance == Grounded && b.Y%Tile == 0 && b.VY > 0 && b.VY < w.Pixel:
		if w.Any&(Deadly|Marked|Spring|Locked) != 0 && w.flagsIn(Box{x, b.Y - w.Height, x + w.Width, b.Y}) != 0 {
			return false
		}
		b.VY = 0
		w.rest(b, Grounded)
	default:
		return false
	}
	b.Exact = b.Exact && x == b.X
	b.X = x
	return true
}

func (w *World) advance(b *Body, in Buttons, dx, dy int64, nudge Point) Events {
	c := contact{World: w, b: b, in: in, from: Point{b.X, b.Y}, dx: dx, dy: dy, nudge: nudge}
	b.Exact = b.Exact && dx == 0
	if b.Exact || b.Stance >= Climbing {
		c.nudge.X = 0
	}
	if dy == 0 && (b.Stance != Airborne || b.Dashed) {
		c.nudge.Y = 0
	}
	c.dy += c.nudge.Y
	b.X += dx + c.nudge.X
	b.Y += c.dy
	if edge := min(max(b.X, 0), Units(w.Columns)-w.Width); edge != b.X {
		c.stopAt(edge)
	}
	met := w.flagsIn(w.BoxOf(b))
	if met&^(Ladder|Water) != 0 || b.OnSlope {
		c.resolve(met)
	}
	b.X -= c.nudge.X
	b.Y -= c.nudge.Y
	if !c.landed && b.Stance == Grounded {
		b.Stance = Airborne
	}
	if b.Y-w.Height > Units(w.Rows) {
		c.events |= Died
	}
	return c.events
}

// resolve deals with all that the body has met in its move.
func (c *contact) resolve(met Flags) {
	b := c.b
	if met&Sloped != 0 || b.OnSlope {
		c.followSlope()
	}
	if met&(Solid|Sloped) != 0 {
		c.Each(c.BoxOf(b), Solid, b.Has, c.separate)
	}
	if met&Platform != 0 && c.dy > 0 {
		c.Each(c.BoxOf(b), Platform, b.Has, c.landOnPlatform)
	}
	if !c.Fits(b) {
		b.X, b.Y = c.from.X, c.from.Y
		b.VX, b.VY = 0, 0
		c.nudge = Point{}
		c.events |= Stuck
		return
	}
	if c.landed && b.Stance != Swimming {
		c.rest(b, Grounded)
	}
	if c.Any&(Deadly|Marked|Spring|Locked) != 0 {
		c.feel(met)
	}
}

func (c *contact) stopAt(x int64) {
	c.b.X = x
	c.b.VX = 0
	c.b.Exact = true
	c.nudge.X = 0
}

func (c *contact) stopAtHeight(y int64) {
	c.b.Y = y
	c.b.VY = 0
	c.nudge.Y = 0
}

// separate pushes the body out of a solid piece, as Arcade does. At a corner it takes the axis on
// which they overlap less, and otherwise first tries the one on which the body moves faster.
func (c *contact) separate(p Piece) {
	body := c.BoxOf(c.b)
	if p.Flags&Solid == 0 || !body.Overlaps(p.Box()) {
		return
	}
	box := p.boxAgainst(body)
	if !body.Overlaps(box) {
		return
	}
	acrossFirst := Abs(c.dx) >= Abs(c.dy)
	corner := p.Flags&(faceLeft|faceRight) != 0 && p.Flags&(faceTop|faceBottom) != 0
	if corner && c.dx != 0 && c.dy != 0 {
		across := min(box.Right-body.Left, body.Right-box.Left)
		down := min(box.Bottom-body.Top, body.Bottom-box.Top)
		acrossFirst = across < down
	}
	if acrossFirst && c.pushAcross(body, box, p.Flags) {
		return
	}
	if !c.pushUpOrDown(body, box, p.Flags) && !acrossFirst {
		c.pushAcross(body, box, p.Flags)
	}
}

func (c *contact) pushAcross(body, box Box, flags Flags) bool {
	switch {
	case c.dx > 0 && flags&faceLeft != 0 && c.mayPush(body.Right-box.Left, c.dx):
		c.stopAt(box.Left - c.Width)
		c.b.Wall = 1
	case c.dx < 0 && flags&faceRight != 0 && c.mayPush(box.Right-body.Left, c.dx):
		c.stopAt(box.Right)
		c.b.Wall = -1
	default:
		return false
	}
	if flags&platformBeside != 0 {
		c.events |= Unlike
	}
	return true
}

func (c *contact) pushUpOrDown(body, box Box, flags Flags) bool {
	switch {
	case c.dy > 0 && flags&faceTop != 0 && c.mayPush(body.Bottom-box.Top, c.dy):
		c.stopAtHeight(box.Top)
		c.landed = true
	case c.dy < 0 && flags&faceBottom != 0 && c.mayPush(box.Bottom-body.Top, c.dy):
		c.stopAtHeight(box.Bottom + c.Height)
	default:
		return false
	}
	if c.dy > 0 && flags&platformAbove != 0 || c.dy < 0 && flags&platformBelow != 0 {
		c.events |= Unlike
	}
	return true
}

// arcadeBias is the deepest overlap, in pixels, out of which Arcade pushes a body by default.
const arcadeBias = 16

// bias returns Arcade's bias as a game must set it: more than the body falls in a frame, if that has a cap.
func (t *Tuning) bias() int64 {
	if t.Fall < MaxSpeed {
		return max(arcadeBias*t.Pixel, t.Fall+Epsilon)
	}
	return arcadeBias * t.Pixel
}

// OutrunsArcade reports whether the body can fall so far in a frame that Arcade lets it through a floor.
func (t *Tuning) OutrunsArcade() bool { return t.Fall > arcadeBias*t.Pixel }

// mayPush reports whether the body is pushed out of an overlap: it is, if this move can have made
// the overlap. Arcade goes by its bias instead, so the cases in which the two may differ are noted.
func (c *contact) mayPush(overlap, move int64) bool {
	const slop = 4 * Epsilon
	pushed := overlap <= max(Abs(c.dx), Abs(c.dy))+slop
	switch {
	case pushed && overlap <= min(Abs(move)+slop, arcadeBias*c.Pixel):
	case !pushed && overlap <= c.bias() && c.Pixel <= Tile/4: // With larger pixels, these are not Arcade's.
		c.events |= Stuck
	case pushed || overlap <= Tile: // Games often raise the bias to a tile.
		c.events |= Rough
	}
	return pushed
}

// holds reports whether a platform holds the body up, as it is now steered.
func (c *contact) holds(p Piece) bool {
	climbsDown := c.b.Stance == Climbing && p.Flags&Ladder != 0
	drops := c.DropThrough && c.in&Down != 0 && p.Flags&(NoDrop|Ladder) == 0
	return !climbsDown && !drops
}

// landOnPlatform stops a body whose feet have passed the top of a one-way platform in this move.
func (c *contact) landOnPlatform(p Piece) {
	body := c.BoxOf(c.b)
	if p.Sloped() || !body.Overlaps(p.Box()) || !c.holds(p) {
		return
	}
	depth := body.Bottom - p.TopLeft
	fromAbove := c.from.Y <= p.TopLeft+2*Epsilon
	if fromAbove {
		c.stopAtHeight(p.TopLeft)
		c.landed = true
	}
	// Arcade lifts a falling body on to a platform if its feet are within the bias, however it came.
	arcadeLands := (fromAbove || depth <= c.bias()) && p.Flags&platformAbove == 0
	if fromAbove != arcadeLands && !c.DropThrough && p.Flags&(Ladder|Shaped) == 0 && c.Pixel <= Tile/4 {
		c.events |= Unlike
	}
	if fromAbove && depth > arcadeBias*c.Pixel {
		c.events |= Rough
	}
}

// SlopeStep returns the most that slopes raise or lower a body in a move of some length.
func (w *World) SlopeStep(dx int64) int64 { return Abs(dx)*w.Steepest + Tile/16 }

// followSlope puts the body's lower corner on the slope under it, or on the floor that the slope leads to.
func (c *contact) followSlope() {
	b := c.b
	wasOnSlope := b.OnSlope
	b.OnSlope = false
	top, sloped, found := c.support()
	if !found || !sloped && !wasOnSlope {
		return
	}
	lifted := *b
	lifted.Y = top
	if !c.Fits(&lifted) { // A wall or a low roof is in the way.
		b.X, b.VX = c.from.X, 0
		c.dx, c.nudge.X = 0, 0
		top, sloped, found = c.support()
	}
	switch {
	case !found:
	case c.dy < 0:
		b.Y = top
	default:
		c.stopAtHeight(top)
		c.landed = true
		b.OnSlope = sloped
	}
}

// support returns the highest surface under the body that is within a step of its feet, and whether
// any such surface slopes.
func (c *contact) support() (top int64, sloped, found bool) {
	body := c.BoxOf(c.b)
	step := c.SlopeStep(c.dx)
	highest := min(c.from.Y, c.b.Y) - step
	top = c.b.Y
	if c.b.Stance == Grounded {
		top = max(top, c.from.Y+step)
	}
	lowest := top
	c.Each(Box{body.Left, highest - 1, body.Right, lowest + 1}, Solid|Platform, c.b.Has, func(p Piece) {
		holds := p.Flags&Solid != 0 || p.Flags&Platform != 0 && c.dy >= 0 && c.holds(p)
		if !holds || p.Left >= body.Right || p.Right <= body.Left {
			return
		}
		if surface := p.TopUnder(body.Left, body.Right); surface >= highest && surface <= lowest {
			top = min(top, surface)
			sloped = sloped || p.Sloped()
			found = true
		}
	})
	return top, sloped, found
}
