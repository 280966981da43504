package motion

// Step moves a body through one frame.
func (w *World) Step(b *Body, in Buttons) Events { return w.StepNudged(b, in, Point{}) }

// StepNudged is [World.Step] with every contact tested as if the body were a little to one side.
// A nudge of [Epsilon] shows what an engine that rounds differently may do.
func (w *World) StepNudged(b *Body, in Buttons, nudge Point) Events {
	pressed := in&Jump != 0 && !b.JumpHeld
	b.JumpHeld = in&Jump != 0
	if w.Any&(Ladder|Water) != 0 {
		w.grip(b, in)
	}
	var events Events
	switch {
	case b.Stance >= Climbing && (in&Jump == 0 || !w.MayJump(b)):
		w.climbOrSwim(b, in)
	case w.Dash > 0 && w.dash(b, in):
	default:
		w.steer(b, in)
		if in&Jump != 0 {
			events = w.jump(b, pressed)
		}
		w.fall(b, in)
	}
	return events | w.move(b, in, nudge)
}

// steer changes the speed sideways.
func (w *World) steer(b *Body, in Buttons) {
	if b.NoSteer > 0 {
		b.NoSteer--
		return
	}
	way := in.Way()
	push := w.AirAcceleration
	if b.Stance != Airborne {
		push = w.Acceleration
	}
	switch {
	case w.Acceleration == 0:
		b.VX = way * w.Run
	case way*push != 0:
		b.VX += way * push
	case b.VX > 0:
		b.VX = max(0, b.VX-w.Drag)
	default:
		b.VX = min(0, b.VX+w.Drag)
	}
	b.VX = withoutRounding(min(max(b.VX, -w.Run), w.Run))
}

// withoutRounding returns 0 for a speed that differs from it only by the rounding of the tuning.
func withoutRounding(speed int64) int64 {
	if Abs(speed) < 512 {
		return 0
	}
	return speed
}

// MayJump reports whether the jump button would start an ordinary jump.
func (w *World) MayJump(b *Body) bool {
	switch {
	case w.Jump == 0 || b.Has&CanJump == 0:
		return false
	case b.Stance == Swimming:
		return !w.InWater(b.X, b.Y-Tile)
	}
	return b.Stance != Airborne || b.Grace > 0
}

// MayWallJump reports whether a new press of the jump button would push off a wall.
func (w *World) MayWallJump(b *Body) bool {
	return b.Wall != 0 && w.WallJumpY > 0 && b.Has&CanWallJump != 0
}

// MayAirJump reports whether the body has a jump left to make in the air.
func (w *World) MayAirJump(b *Body) bool { return b.AirJumps < w.AirJumps && b.Has&CanAirJump != 0 }

// MayDash reports whether the body can begin a dash.
func (w *World) MayDash(b *Body) bool { return w.Dash > 0 && !b.Dashed && b.Has&CanDash != 0 }

// jump starts a jump, if it can. In the air that takes a new press of the button.
func (w *World) jump(b *Body, pressed bool) Events {
	switch {
	case w.MayJump(b):
		b.VY = -w.Jump
	case pressed && w.MayWallJump(b):
		b.VX = -int64(b.Wall) * min(w.WallJumpX, w.Run)
		b.VY = -w.WallJumpY
		b.NoSteer = w.WallJumpFrames
	case pressed && w.MayAirJump(b):
		b.VY = -w.AirJump
		b.AirJumps++
	default:
		return 0
	}
	b.Stance = Airborne
	b.Grace = 0
	b.OnSlope = false
	b.Jumping = w.Cuts
	return Jumped
}

// fall cuts a jump short if its button is up, and adds gravity.
func (w *World) fall(b *Body, in Buttons) {
	if b.Jumping && (in&Jump == 0 || b.VY >= -w.Cut) {
		b.VY = max(b.VY, -w.Cut)
		b.Jumping = false
	}
	b.VY = withoutRounding(min(b.VY+w.Gravity, w.Fall))
	if b.Grace > 0 && b.Stance == Airborne {
		b.Grace--
	}
}

// dash begins or continues a dash, which is level and cannot be steered. It reports whether there is one.
func (w *World) dash(b *Body, in Buttons) bool {
	if b.Dashing == 0 && in&Dash != 0 && in.Way() != 0 && w.MayDash(b) {
		b.Dashing = w.DashFrames
		b.Dashed = true
		b.VX = in.Way() * w.Dash
		b.Grace = 0
		b.Jumping = false
	}
	if b.Dashing == 0 {
		return false
	}
	b.Dashing--
	b.VY = 0
	return true
}

// rest gives a body that has found footing its jumps and its dash again.
func (w *World) rest(b *Body, stance Stance) {
	b.Stance = stance
	b.Grace = w.GraceFrames
	b.AirJumps = 0
	b.Dashing = 0
	b.NoSteer = 0
	b.Dashed = false
	b.Jumping = false
}

// OnLadder reports whether a body at some position could hold a ladder: one crosses its middle column.
func (w *World) OnLadder(x, y int64) bool {
	middle := x + w.Width/2
	return w.flagsIn(Box{middle, y - w.Height, middle + 1, y})&Ladder != 0
}

// InWater reports whether the middle of a body at some position is in water.
func (w *World) InWater(x, y int64) bool {
	return w.At(CellOf(x+w.Width/2), CellOf(y-w.Height/2))&Water != 0
}

// grip starts and ends climbing and swimming. Up takes hold of a ladder, and so does down on top of one.
func (w *World) grip(b *Body, in Buttons) {
	mayClimb := b.Has&CanClimb != 0
	wantsLadder := b.Stance == Climbing || in&(Up|Jump) == Up
	leaping := b.Stance == Airborne && b.VY < 0
	switch {
	case mayClimb && wantsLadder && w.OnLadder(b.X, b.Y):
		w.rest(b, Climbing)
	case mayClimb && in&Down != 0 && b.Stance == Grounded && w.At(CellOf(b.X+w.Width/2), CellOf(b.Y))&Ladder != 0:
		w.rest(b, Climbing)
	case b.Has&CanSwim != 0 && !leaping && w.InWater(b.X, b.Y):
		w.rest(b, Swimming)
	case b.Stance >= Climbing:
		b.Stance = Airborne
		b.VY = 0
	}
}

// climbOrSwim sets the speed of a body that moves freely. Climbing draws it to the ladder's middle.
// Swimming does not lift it out of the water.
func (w *World) climbOrSwim(b *Body, in Buttons) {
	speed := w.Climb
	if b.Stance == Swimming {
		speed = w.Swim
	}
	b.VX = in.Way() * speed
	b.VY = (in >> 2).Way() * speed
	b.OnSlope = false
	if b.Stance == Climbing && b.VX == 0 && b.VY != 0 {
		middle := b.X + w.Width/2
		b.VX = min(max(Units(CellOf(middle))+Tile/2-middle, -speed), speed)
	}
	if b.Stance == Swimming && b.VY < 0 && !w.InWater(b.X, b.Y+b.VY) {
		b.VY = 0
	}
}
