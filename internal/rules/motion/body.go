// Package motion moves a platformer's player by a game's own numbers, a frame at a time.
//
// [World.Step] is the physics. It uses only integers, allocates nothing and imports nothing of
// Quarry's, so it gives the same result on every CPU and is small as WebAssembly. Its contacts with
// whole tiles are those of Phaser's Arcade physics.
package motion

// Lengths are in units of which a tile has Tile. Speeds are per frame, and y grows downwards.
const (
	TileBits       = 32
	Tile     int64 = 1 << TileBits

	// Epsilon is more than another engine's rounding can amount to, and far less than a pixel.
	Epsilon = Tile >> 14

	// MaxSpeed is the most that a body moves in a frame.
	MaxSpeed = 4 * Tile
)

// CellOf returns the column or row that holds a coordinate.
func CellOf(units int64) int { return int(units >> TileBits) }

// Units returns the coordinate of the left of a column, or of the top of a row.
func Units(cell int) int64 { return int64(cell) << TileBits }

// Abs returns the size of a length or a speed.
func Abs(v int64) int64 { return max(v, -v) }

// A Point is a position.
type Point struct{ X, Y int64 }

// A Box is a rectangle.
type Box struct{ Left, Top, Right, Bottom int64 }

// Grown returns the box with a margin on each side, and another above and below.
func (b Box) Grown(x, y int64) Box { return Box{b.Left - x, b.Top - y, b.Right + x, b.Bottom + y} }

// Union returns the smallest box round two.
func (b Box) Union(o Box) Box {
	return Box{min(b.Left, o.Left), min(b.Top, o.Top), max(b.Right, o.Right), max(b.Bottom, o.Bottom)}
}

// Overlaps reports whether two boxes share more than an edge.
func (b Box) Overlaps(o Box) bool {
	return b.Left < o.Right && o.Left < b.Right && b.Top < o.Bottom && o.Top < b.Bottom
}

// Gap returns how far apart two boxes are, across and up or down.
func (b Box) Gap(o Box) (x, y int64) {
	return max(0, b.Left-o.Right, o.Left-b.Right), max(0, b.Top-o.Bottom, o.Top-b.Bottom)
}

// Buttons are those that are down in one frame.
type Buttons uint8

// The buttons, in the order of their letters.
const (
	Left Buttons = 1 << iota
	Right
	Up
	Down
	Jump
	Dash
)

// String returns a letter for each button: L, R, U, D, J, and X for the dash.
func (b Buttons) String() string {
	var letters []byte
	for i, letter := range []byte("LRUDJX") {
		if b>>i&1 != 0 {
			letters = append(letters, letter)
		}
	}
	return string(letters)
}

// Way returns -1 for left, 1 for right, and 0 for both or neither.
func (b Buttons) Way() int64 { return int64(b>>1&1) - int64(b&1) }

// An Input is some buttons that are held for some frames.
type Input struct {
	Frames  int
	Buttons Buttons
}

// An Inventory has a bit for each ability gained, each key held and each counted lock opened.
type Inventory uint64

// The abilities. The higher bits are for keys and locks.
const (
	CanJump Inventory = 1 << iota
	CanAirJump
	CanWallJump
	CanDash
	CanClimb
	CanSwim

	FirstKey
	Abilities = FirstKey - 1
)

// A Stance says what holds a body up.
type Stance uint8

// The stances.
const (
	Airborne Stance = iota
	Grounded
	Climbing
	Swimming
)

// A Body is the player.
type Body struct {
	X, Y   int64 // its left side, and the soles of its feet
	VX, VY int64
	Has    Inventory
	Stance Stance

	Wall     int8  // -1 or 1 if it ran into a wall on its left or right in the last frame
	Grace    uint8 // frames in which it can still jump, having left the ground
	AirJumps uint8 // those made since it left the ground
	Dashing  uint8 // frames of a dash that are left
	NoSteer  uint8 // frames in which a wall jump still overrides left and right
	Dashed   bool  // since it left the ground
	Jumping  bool  // it is rising in a jump that can be cut short
	JumpHeld bool  // the button was down in the last frame
	OnSlope  bool
	Exact    bool // X was set by a wall or the start, so that no engine has rounded it
}

// A Tuning holds the size and strengths of a body. A mechanic whose fields are zero is off.
type Tuning struct {
	Width, Height int64
	Pixel         int64

	Gravity, Jump, Run, Fall            int64
	Acceleration, AirAcceleration, Drag int64

	Cuts                 bool
	Cut                  int64
	AirJump              int64
	WallJumpX, WallJumpY int64
	Dash, Climb, Swim    int64
	DropThrough          bool

	GraceFrames, AirJumps, WallJumpFrames, DashFrames uint8
}

// BoxOf returns the space that a body takes up.
func (t *Tuning) BoxOf(b *Body) Box { return Box{b.X, b.Y - t.Height, b.X + t.Width, b.Y} }

// Events are what happened to a body in a frame.
type Events uint8

// The events.
const (
	Died    Events = 1 << iota
	Stuck          // Arcade would have left the body inside a wall, or pulled it through one
	Rough          // a contact on which engines differ, such as being lifted on to a corner
	Unlike         // a contact with or beside a one-way platform, which Arcade is known to get differently
	Jumped         // from the ground, a ladder, water, a wall or the air
	Sprang         // off a spring
	Touched        // a marked cell
)
