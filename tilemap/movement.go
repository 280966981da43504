package tilemap

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/textio"
)

// A Movement says how a platformer's player moves, in the game's own pixels and seconds.
// A mechanic whose fields are zero is off.
type Movement struct {
	_ [0]func() // so that fields of any type can be added

	Tile float64   `json:"tile"`          // pixels to a cell
	FPS  float64   `json:"fps,omitempty"` // frames a second; 60 if zero
	Body []float64 `json:"body"`          // width and height

	Gravity   float64 `json:"gravity"`
	JumpSpeed float64 `json:"jump_speed"`
	RunSpeed  float64 `json:"run_speed"`
	FallSpeed float64 `json:"fall_speed,omitempty"` // the most; four cells a frame if zero

	// Without Acceleration, the buttons set the speed at once. AirAcceleration is the same if nil.
	Acceleration    float64  `json:"acceleration,omitempty"`
	AirAcceleration *float64 `json:"air_acceleration,omitempty"`
	Drag            float64  `json:"drag,omitempty"`

	CutSpeed       *float64  `json:"cut_speed,omitempty"`        // letting go of the jump slows the rise to this
	GraceFrames    int       `json:"grace_frames,omitempty"`     // after leaving the ground, in which a jump still works
	AirJumps       int       `json:"air_jumps,omitempty"`        // 1 is a double jump
	AirJumpSpeed   float64   `json:"air_jump_speed,omitempty"`   // JumpSpeed if zero
	WallJump       []float64 `json:"wall_jump,omitempty"`        // the speeds away from the wall and upwards
	WallJumpFrames int       `json:"wall_jump_frames,omitempty"` // after a wall jump, in which steering does nothing
	DashSpeed      float64   `json:"dash_speed,omitempty"`
	DashFrames     int       `json:"dash_frames,omitempty"`
	ClimbSpeed     float64   `json:"climb_speed,omitempty"` // half of RunSpeed if zero
	SwimSpeed      float64   `json:"swim_speed,omitempty"`
	SpringSpeed    float64   `json:"spring_speed,omitempty"` // of a spring whose tag gives none
	DropThrough    bool      `json:"drop_through,omitempty"` // down drops through a one-way platform

	// Locked lists the abilities that the player lacks until it touches something tagged
	// "grant:ABILITY". They are jump, air_jump, wall_jump, dash, climb and swim.
	Locked []string `json:"locked,omitempty"`
}

// Movement returns the legend's movement, or nil if it has none. Do not change it.
func (l *Legend) Movement() *Movement { return l.file().Movement }

// Edge returns what lies beyond the "top", "bottom", "left" or "right" of a side view. It is "exit"
// if each opening there is a way in and out. The top may also be "wall" or "open", and the bottom
// "wall". The default is "".
func (l *Legend) Edge(side string) string { return l.file().Edges[strings.ToLower(side)] }

// CanJump reports whether a platformer's player can jump. It cannot if the legend's file gives a
// jump of height 0 and no gap, or a movement whose jump speed is 0.
func (l *Legend) CanJump() bool {
	if m := l.Movement(); m != nil {
		return m.JumpSpeed > 0
	}
	return !l.file().NoJump
}

// movementPart holds the keys of a legend that say how a platformer's player moves.
type movementPart struct {
	Edges    map[string]string `json:"edges,omitempty"`
	Movement *Movement         `json:"movement,omitempty"`
	NoJump   bool              `json:"-"`
}

// check validates the part and brings it to its standard form. The text is the whole legend's.
func (p *movementPart) check(text []byte) *textio.Fault {
	var file struct{ Jump struct{ Height, Gap *int } }
	_ = json.Unmarshal(text, &file) // already read once
	jump := file.Jump
	p.NoJump = jump.Height != nil && *jump.Height == 0 && (jump.Gap == nil || *jump.Gap == 0)

	if fault := p.checkEdges(text); fault != nil || p.Movement == nil {
		return fault
	}
	for _, step := range []func([]byte) *textio.Fault{checkMovementKeys, p.Movement.checkRanges, p.Movement.checkAbilities} {
		if fault := step(text); fault != nil {
			return fault
		}
	}
	return nil
}

// edgeKinds lists what may lie beyond each side of a map.
var edgeKinds = map[string][]string{
	"top":    {"wall", "open", "exit"},
	"bottom": {"deadly", "wall", "exit"},
	"left":   {"wall", "exit"},
	"right":  {"wall", "exit"},
}

func (p *movementPart) checkEdges(text []byte) *textio.Fault {
	edges := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(p.Edges)) {
		side := strings.ToLower(key)
		kind := strings.ToLower(strings.TrimSpace(p.Edges[key]))
		if edgeKinds[side] == nil {
			return faultAt(text, fmt.Sprintf("there is no edge %q", key), "use top, bottom, left or right", "edges", key)
		}
		if !slices.Contains(edgeKinds[side], kind) {
			cause := fmt.Sprintf("the %s edge cannot be %q", side, p.Edges[key])
			return faultAt(text, cause, "use "+strings.Join(edgeKinds[side], " or "), "edges", key)
		}
		edges[side] = kind
	}
	if len(edges) > 0 {
		p.Edges = edges
	}
	return nil
}

var (
	requiredMovementKeys = []string{"tile", "body", "gravity", "jump_speed", "run_speed"}
	movementKeys         = slices.Concat(requiredMovementKeys, strings.Fields(`fps fall_speed acceleration air_acceleration
		drag cut_speed grace_frames air_jumps air_jump_speed wall_jump wall_jump_frames dash_speed dash_frames
		climb_speed swim_speed spring_speed drop_through locked`))
)

func checkMovementKeys(text []byte) *textio.Fault {
	var file struct{ Movement map[string]json.RawMessage }
	_ = json.Unmarshal(text, &file) // already read once
	given := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(file.Movement)) {
		plain := strings.ToLower(key)
		given[plain] = true
		if slices.Contains(movementKeys, plain) {
			continue
		}
		mend := "its keys are " + strings.Join(movementKeys, ", ")
		meant := slices.IndexFunc(movementKeys, func(known string) bool { return textio.Misspelt(plain, known) })
		if meant >= 0 {
			mend = fmt.Sprintf("write %q", movementKeys[meant])
		}
		return faultAt(text, fmt.Sprintf("a movement has no %q", key), mend, "movement", key)
	}
	for _, key := range requiredMovementKeys {
		if !given[key] {
			mend := "give at least " + strings.Join(requiredMovementKeys, ", ") + ", in the game's pixels and seconds"
			return faultAt(text, fmt.Sprintf("the movement lacks %q", key), mend, "movement")
		}
	}
	return nil
}

// A limit is the range of one of a movement's numbers.
type limit struct {
	key              string
	value, low, high float64
	zeroIsOff        bool
}

// limits returns the ranges that keep the physics within its integers and a search within its budget.
func (m *Movement) limits() []limit {
	fps := m.FPS
	if fps == 0 {
		fps = 60
	}
	cellAFrame := m.Tile * fps
	slowest := m.Tile / 4
	speed := func(key string, value float64) limit { return limit{key, value, slowest, 4 * cellAFrame, true} }
	rate := func(key string, value float64) limit { return limit{key, value, slowest, 4 * cellAFrame * fps, true} }
	count := func(key string, value, most int) limit { return limit{key, float64(value), 0, float64(most), false} }
	all := []limit{
		{"tile", m.Tile, 1.0 / 64, 4096, false},
		{"fps", m.FPS, 5, 480, true},
		{"body", m.Body[0], m.Tile / 64, 8 * m.Tile, false},
		{"body", m.Body[1], m.Tile / 64, 8 * m.Tile, false},
		{"gravity", m.Gravity, m.Tile / 2, cellAFrame * fps, false},
		{"run_speed", m.RunSpeed, slowest, 4 * cellAFrame, false},
		{"fall_speed", m.FallSpeed, slowest, 1e12, true},
		speed("jump_speed", m.JumpSpeed), speed("air_jump_speed", m.AirJumpSpeed), speed("dash_speed", m.DashSpeed),
		speed("climb_speed", m.ClimbSpeed), speed("swim_speed", m.SwimSpeed), speed("spring_speed", m.SpringSpeed),
		rate("acceleration", m.Acceleration), rate("drag", m.Drag),
		count("grace_frames", m.GraceFrames, 120), count("air_jumps", m.AirJumps, 8),
		count("wall_jump_frames", m.WallJumpFrames, 120), count("dash_frames", m.DashFrames, 120),
	}
	if m.AirAcceleration != nil {
		all = append(all, rate("air_acceleration", *m.AirAcceleration))
	}
	if m.CutSpeed != nil {
		all = append(all, limit{"cut_speed", *m.CutSpeed, 0, m.JumpSpeed, false})
	}
	for _, value := range m.WallJump {
		all = append(all, speed("wall_jump", value))
	}
	return all
}

func (m *Movement) checkRanges(text []byte) *textio.Fault {
	switch {
	case len(m.Body) != 2:
		return faultAt(text, "the body needs a width and a height", "write it in pixels, as [18, 24]", "movement", "body")
	case m.WallJump != nil && len(m.WallJump) != 2:
		mend := "give the speed away from the wall and the speed upwards, as [300, 400]"
		return faultAt(text, "a wall jump needs two speeds", mend, "movement", "wall_jump")
	case (m.DashSpeed == 0) != (m.DashFrames == 0):
		return faultAt(text, "a dash needs both dash_speed and dash_frames", "give both, or neither", "movement")
	}
	for _, l := range m.limits() {
		if l.value >= l.low && l.value <= l.high || l.value == 0 && l.zeroIsOff {
			continue
		}
		mend := fmt.Sprintf("give from %.6g to %.6g; the units are the game's pixels and seconds", l.low, l.high)
		if l.value < 0 {
			mend = "leave out the minus sign, since each key has its own direction"
		}
		return faultAt(text, fmt.Sprintf("%q cannot be %g", l.key, l.value), mend, "movement", l.key)
	}
	const highest = 256 // tiles
	if rise := m.JumpSpeed * m.JumpSpeed / m.Gravity / m.Tile / 2; rise > highest {
		cause := fmt.Sprintf("the jump would rise %.0f tiles, and the limit is %d", rise, highest)
		return faultAt(text, cause, "give the speed in pixels a second, and gravity in pixels a second each second", "movement", "jump_speed")
	}
	return nil
}

var abilities = []string{"jump", "air_jump", "wall_jump", "dash", "climb", "swim"}

func (m *Movement) checkAbilities(text []byte) *textio.Fault {
	for i, name := range m.Locked {
		m.Locked[i] = strings.ToLower(strings.TrimSpace(name))
		if !slices.Contains(abilities, m.Locked[i]) {
			mend := "use " + strings.Join(abilities, ", ")
			return faultAt(text, fmt.Sprintf("there is no ability %q", name), mend, "movement", "locked")
		}
	}
	return nil
}
