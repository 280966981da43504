package ldtk

import (
	"image"
	"slices"
)

type ruleGroup struct {
	UID                  int
	Active, IsOptional   bool
	RequiredBiomeValues  []string
	BiomeRequirementMode int // 0 if any of the values will do, and 1 if all are needed
	Rules                []rule
}

// A rule puts a tile wherever a pattern of IntGrid values is found.
type rule struct {
	UID, Size            int
	Active, BreakOnMatch bool

	Pattern          []int // 0 for any value; a negative entry forbids what the positive one requires
	FlipX, FlipY     bool
	OutOfBoundsValue *int // nil: the rule fails where its pattern leaves the level

	Chance                             float64
	Checker                            string
	XModulo, YModulo, XOffset, YOffset int
	PerlinActive                       bool
	PerlinScale                        float64
	PerlinSeed, PerlinOctaves          int

	TileRectsIDs             [][]int // the choices, each of one tile or of a stamp's
	TileIDs                  []int   // the same before LDtk 1.5
	TileMode                 string
	PivotX, PivotY           float64
	Alpha                    *float64
	TileXOffset, TileYOffset int

	TileRandomXMin, TileRandomXMax int
	TileRandomYMin, TileRandomYMax int
}

// In a pattern, anyValue stands for every value but 0, and a multiple of groupStep for a group of values.
const (
	anyValue  = 1_000_001
	groupStep = 1000
)

// The bits of a tile's flips.
const (
	flipX = 1
	flipY = 2
)

// signs returns -1 for each axis that is flipped, and otherwise 1.
func signs(flips uint8) image.Point {
	sign := image.Pt(1, 1)
	if flips&flipX != 0 {
		sign.X = -1
	}
	if flips&flipY != 0 {
		sign.Y = -1
	}
	return sign
}

// appliesTo reports whether a group's rules run on a layer. Biomes are the values of the layer's
// biome field in this level, and are nil if it has no such field.
func (g *ruleGroup) appliesTo(l *layer, biomes []string) bool {
	if !g.Active || len(g.RequiredBiomeValues) == 0 || biomes == nil {
		return g.Active && !g.IsOptional || slices.Contains(l.OptionalRules, g.UID)
	}
	found := 0
	for _, value := range g.RequiredBiomeValues {
		if slices.Contains(biomes, value) {
			found++
		}
	}
	if g.BiomeRequirementMode == 1 {
		return found == len(g.RequiredBiomeValues)
	}
	return found > 0
}

// tidied returns a rule as LDtk has it after loading, and whether it can place anything.
func (r rule) tidied() (rule, bool) {
	switch {
	case r.TileRectsIDs != nil || len(r.TileIDs) == 0:
	case r.TileMode == "Stamp":
		r.TileRectsIDs = [][]int{r.TileIDs}
	default:
		r.TileRectsIDs = slices.Collect(slices.Chunk(r.TileIDs, 1))
	}
	if !r.Active || len(r.TileRectsIDs) == 0 || r.Size < 1 || r.Size > len(r.Pattern) || len(r.Pattern) != r.Size*r.Size {
		return r, false
	}
	r.FlipX = r.FlipX && !r.isSymmetric(flipX)
	r.FlipY = r.FlipY && !r.isSymmetric(flipY)
	r.XModulo = max(1, r.XModulo)
	r.YModulo = max(1, r.YModulo)
	switch {
	case r.XModulo == 1 && r.YModulo == 1:
		r.Checker = ""
	case r.XModulo == 1 && r.Checker == "Horizontal":
		r.Checker = "Vertical"
	case r.YModulo == 1 && r.Checker == "Vertical":
		r.Checker = "Horizontal"
	}
	return r, true
}

func (r *rule) isSymmetric(flips uint8) bool {
	for i, want := range r.Pattern {
		x, y := i%r.Size, i/r.Size
		if flips == flipX {
			x = r.Size - 1 - x
		} else {
			y = r.Size - 1 - y
		}
		if r.Pattern[y*r.Size+x] != want {
			return false
		}
	}
	return true
}

// A condition is one entry of a pattern: a cell must hold a value or a group, or must not.
type condition struct {
	offset image.Point
	value  int
	wanted bool
}

// A variant is a rule's pattern, flipped in some way.
type variant struct {
	flips      uint8
	conditions []condition
}

// variants returns the ways in which a rule's pattern is tried, in order.
func (r *rule) variants() []variant {
	var all []variant
	for flips := range uint8(4) {
		if flips&flipX != 0 && !r.FlipX || flips&flipY != 0 && !r.FlipY {
			continue
		}
		v := variant{flips: flips}
		sign := signs(flips)
		for i, want := range r.Pattern {
			if want != 0 {
				offset := image.Pt((i%r.Size-r.Size/2)*sign.X, (i/r.Size-r.Size/2)*sign.Y)
				v.conditions = append(v.conditions, condition{offset, max(want, -want), want > 0})
			}
		}
		all = append(all, v)
	}
	return all
}

// isOnStep reports whether a cell is among every so many columns and rows that a rule is limited to.
func (r *rule) isOnStep(at image.Point) bool {
	x := at.X - r.XOffset
	y := at.Y - r.YOffset
	switch r.Checker {
	case "Horizontal":
		x = at.X + at.Y/r.YModulo%2
	case "Vertical":
		y = at.Y + at.X/r.XModulo%2
	}
	return x%r.XModulo == 0 && y%r.YModulo == 0
}

// isLucky reports whether a rule's chance and its noise allow it in a cell.
func (r *rule) isLucky(seed int, at image.Point) bool {
	if r.Chance < 1 && float64(roll(seed+r.UID, at.X, at.Y, 100)) >= r.Chance*100 {
		return false
	}
	if !r.PerlinActive {
		return true
	}
	scale := min(r.PerlinScale, noisePeriod)
	return noise(seed+r.PerlinSeed, float64(at.X)*scale, float64(at.Y)*scale, r.PerlinOctaves) >= 0
}

func (r *rule) alpha() float64 {
	if r.Alpha == nil {
		return 1
	}
	return *r.Alpha
}

func (r *rule) movesTiles() bool {
	return r.TileXOffset|r.TileYOffset|r.TileRandomXMin|r.TileRandomXMax|r.TileRandomYMin|r.TileRandomYMax != 0
}

// offset returns how many pixels a rule moves its tiles in a cell, before they are flipped.
func (r *rule) offset(seed int, at image.Point, flips uint8) image.Point {
	x := r.TileRandomXMin + roll(r.UID+seed+int(flips), at.X, at.Y, r.TileRandomXMax-r.TileRandomXMin+1)
	y := r.TileRandomYMin + roll(r.UID+seed+1, at.X, at.Y, r.TileRandomYMax-r.TileRandomYMin+1)
	return image.Pt(r.TileXOffset+x, r.TileYOffset+y)
}
