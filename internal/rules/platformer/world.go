package platformer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/physics"
	"github.com/quarry-maps/quarry/tilemap"
)

// A scale converts a game's pixels and seconds to the units of the physics. It only multiplies and
// divides, so every CPU rounds alike.
type scale struct{ tile, fps float64 }

func scaleOf(m *tilemap.Movement) scale { return scale{m.Tile, cmp.Or(m.FPS, 60)} }

func (s scale) length(pixels float64) int64 {
	return int64(math.Round(pixels / s.tile * float64(motion.Tile)))
}

func (s scale) speed(v float64) int64 { return s.length(min(v/s.fps, 4*s.tile)) }

func (s scale) rate(a float64) int64 { return s.speed(a / s.fps) }

// pixels returns a length to a thousandth of a pixel, or of a tile if that is smaller.
func (s scale) pixels(units int64) float64 {
	grain := 1000.0
	if s.tile < 4 {
		grain *= 1000
	}
	return math.Round(float64(units)/float64(motion.Tile)*s.tile*grain) / grain
}

// TuningOf returns a movement in the units of the physics.
func TuningOf(m *tilemap.Movement) motion.Tuning {
	s := scaleOf(m)
	t := motion.Tuning{
		Width: s.length(m.Body[0]) &^ 1, Height: s.length(m.Body[1]) &^ 1, Pixel: s.length(1),
		Gravity: s.rate(m.Gravity), Jump: s.speed(m.JumpSpeed), Run: s.speed(m.RunSpeed),
		Fall:         cmp.Or(s.speed(m.FallSpeed), motion.MaxSpeed) &^ 3, // The bound divides it by four.
		Acceleration: s.rate(m.Acceleration), AirAcceleration: s.rate(m.Acceleration), Drag: s.rate(m.Drag),
		AirJump: s.speed(cmp.Or(m.AirJumpSpeed, m.JumpSpeed)), AirJumps: uint8(m.AirJumps),
		Dash: s.speed(m.DashSpeed), DashFrames: uint8(m.DashFrames),
		Climb: s.speed(cmp.Or(m.ClimbSpeed, m.RunSpeed/2)), Swim: s.speed(m.SwimSpeed),
		GraceFrames: uint8(m.GraceFrames), WallJumpFrames: uint8(m.WallJumpFrames), DropThrough: m.DropThrough,
	}
	if m.AirAcceleration != nil {
		t.AirAcceleration = s.rate(*m.AirAcceleration)
	}
	if m.CutSpeed != nil {
		t.Cuts = true
		t.Cut = s.speed(*m.CutSpeed)
	}
	if len(m.WallJump) == 2 {
		t.WallJumpX = s.speed(m.WallJump[0])
		t.WallJumpY = s.speed(m.WallJump[1])
	}
	// A faster climb could pass over a whole cell of a ladder, or of water.
	t.Climb = min(t.Climb, motion.Tile)
	t.Swim = min(t.Swim, motion.Tile)
	return t
}

// A kind is what a tile or an object does to a body.
type kind struct {
	flags  motion.Flags
	parts  []motion.Part
	spring int64
	rope   bool // its top is not a platform
}

func hasWord(tags []string, word string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return strings.EqualFold(strings.TrimSpace(tag), word) })
}

func (c *course) kindOf(name string, tags []string) (k kind, err error) {
	move := c.m.Legend().Movement()
	has := func(tag string) bool { return slices.Contains(tags, tag) }
	set := func(f motion.Flags, on bool) {
		if on {
			k.flags |= f
		}
	}
	slopes := marks.Values(tags, "slope")
	set(motion.Platform, has(tilemap.SolidTop) && !has(tilemap.Solid))
	set(motion.Solid, has(tilemap.Solid) || slopes != nil && !has(tilemap.SolidTop))
	set(motion.NoDrop, hasWord(tags, "nodrop"))
	set(motion.Deadly, has(tilemap.Deadly) || has(tilemap.Hazard) && !has(tilemap.Solid) && !has(tilemap.Moving))
	k.rope = hasWord(tags, "rope")
	set(motion.Ladder, has(tilemap.Climbable) || k.rope)
	set(motion.Water, hasWord(tags, "water") && move.SwimSpeed > 0)
	for _, value := range marks.Values(tags, "spring") {
		speed, err := strconv.ParseFloat(cmp.Or(value, fmt.Sprint(move.SpringSpeed)), 64)
		if err != nil || !(speed > 0) {
			return k, c.inputError(fmt.Sprintf("the spring %q has no speed", name),
				`tag it as in "spring:700", or give the movement a "spring_speed"`)
		}
		k.flags |= motion.Spring
		k.spring = scaleOf(move).speed(speed)
	}
	if k.flags&(motion.Solid|motion.Platform|motion.Deadly|motion.Spring) != 0 {
		k.parts, err = partsOf(marks.Values(tags, "shape"), slopes)
		set(motion.Shaped, k.parts != nil)
	}
	if err != nil {
		return k, c.inputError(fmt.Sprintf("%q has %v", name, err), "give fractions of the cell, from 0 to 1")
	}
	return k, nil
}

// A builder fills a world's cells.
type builder struct {
	*motion.World
	shared []bool // for each detail, whether several cells may have it
	ropes  []bool // for each cell, if there is any rope
}

// own returns a cell's detail, which no other cell then shares.
func (b *builder) own(at tilemap.Cell) *motion.Detail {
	i := b.Index(at.X, at.Y)
	if id := b.DetailOf[i]; b.shared[id] {
		b.DetailOf[i] = b.addDetail(b.Details[id], false)
	}
	return &b.Details[b.DetailOf[i]]
}

func (b *builder) addDetail(d motion.Detail, shared bool) int32 {
	b.Details = append(b.Details, d)
	b.shared = append(b.shared, shared)
	return int32(len(b.Details) - 1)
}

func (b *builder) markRope(i int) {
	if b.ropes == nil {
		b.ropes = make([]bool, len(b.Cells))
	}
	b.ropes[i] = true
}

// world returns the level as the frame-by-frame physics sees it.
func (c *course) world() (*motion.World, error) {
	m := c.m
	b := &builder{World: motion.NewWorld(TuningOf(m.Legend().Movement()), m.Width(), m.Height()), shared: []bool{true}}
	if err := cmp.Or(c.placeTiles(b), c.placeObjects(b)); err != nil {
		return nil, err
	}
	for _, at := range physics.Pierced(m) {
		b.Cells[b.Index(at.X, at.Y)] &^= motion.Solid | motion.Shaped
	}
	for i := b.Columns; i < len(b.Cells); i++ {
		isTop := b.Cells[i]&(motion.Ladder|motion.Solid|motion.Platform) == motion.Ladder && b.Cells[i-b.Columns]&motion.Ladder == 0
		if isTop && (b.ropes == nil || !b.ropes[i]) {
			b.Cells[i] |= motion.Platform
		}
	}
	c.placeErrands(b)
	if m.Legend().Edge(Bottom) == "wall" {
		for x := range b.Columns {
			b.Cells[b.Index(x, b.Rows)] = motion.Solid
		}
	}
	roofs := map[string]motion.Roof{"wall": motion.Ceiling, "open": motion.OpenSky}
	b.Prepare(roofs[m.Legend().Edge(Top)])
	return b.World, nil
}

func (c *course) placeTiles(b *builder) error {
	kinds := make([]kind, len(c.m.Names()))
	details := make([]int32, len(kinds))
	for t, name := range c.m.Names() {
		k, err := c.kindOf(name, marks.TileTags(c.m.Legend(), name))
		if err != nil {
			return err
		}
		kinds[t] = k
		if k.parts != nil || k.spring != 0 {
			details[t] = b.addDetail(motion.Detail{Parts: k.parts, Spring: k.spring}, true)
		}
	}
	for i, t := range c.m.Tiles() {
		b.Cells[b.Columns+i] = kinds[t].flags
		b.DetailOf[b.Columns+i] = details[t]
		if kinds[t].rope {
			b.markRope(b.Columns + i)
		}
	}
	return nil
}

// placeObjects adds each object that does not move to the whole of the cells that it covers.
func (c *course) placeObjects(b *builder) error {
	for _, o := range c.m.Objects() {
		k, err := c.kindOf(cmp.Or(o.Class, o.Name), o.Tags)
		if err != nil {
			return err
		}
		if k.flags == 0 || slices.Contains(o.Tags, tilemap.Moving) {
			continue
		}
		for _, at := range o.Cells {
			i := b.Index(at.X, at.Y)
			if k.flags&(motion.Solid|motion.Deadly) != 0 {
				b.Cells[i] &^= motion.Shaped
			}
			if b.Cells[i]&(motion.Solid|motion.Platform|motion.Deadly) == 0 && k.parts != nil {
				b.Cells[i] |= motion.Shaped
				b.own(at).Parts = k.parts
			}
			b.Cells[i] |= k.flags &^ motion.Shaped
			if k.spring != 0 {
				b.own(at).Spring = k.spring
			}
			if k.rope {
				b.markRope(i)
			}
		}
	}
	return nil
}

func (c *course) placeErrands(b *builder) {
	b.Keys, b.Locks = c.countedKeys, c.countedLocks
	for _, lock := range c.locks {
		for _, at := range lock.mark.Cells {
			i := b.Index(at.X, at.Y)
			// A lock that is an object does not open the wall that it overlaps.
			if lock.mark.Object == nil || b.Cells[i]&motion.Solid == 0 || slices.Contains(lock.mark.Object.Tags, tilemap.Solid) {
				b.Cells[i] = b.Cells[i]&^motion.Shaped | motion.Solid | motion.Locked
				b.own(at).Lock = lock.bit
			}
		}
	}
	mark := func(cells []tilemap.Cell, flags motion.Flags, change func(*motion.Detail)) {
		cells, _ = c.reachedFrom(cells)
		for _, at := range cells {
			b.Cells[b.Index(at.X, at.Y)] |= flags
			change(b.own(at))
		}
	}
	for _, pickup := range c.pickups {
		mark(pickup.mark.Cells, motion.Marked, func(d *motion.Detail) { d.Gives |= pickup.bit })
	}
	for id, t := range c.targets {
		flags := motion.Marked
		if t.final {
			flags |= motion.Final
		}
		mark(t.cells, flags, func(d *motion.Detail) { d.Targets = append(d.Targets, int32(id)) })
	}
}
