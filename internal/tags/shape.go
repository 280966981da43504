package tags

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/stack"
)

const shapePrefix = "shape:"

// Shape returns the tag of a polygon, whose corners are in fractions of a cell with y down.
func Shape(corners [][2]float64) string {
	number := func(v float64) string {
		const precision = 10000
		return strconv.FormatFloat(math.Round(v*precision)/precision+0, 'f', -1, 64)
	}
	texts := make([]string, len(corners))
	for i, c := range corners {
		texts[i] = number(c[0]) + "," + number(c[1])
	}
	return shapePrefix + strings.Join(texts, " ")
}

func parsePair(text string) (pair [2]float64, ok bool) {
	first, second, _ := strings.Cut(text, ",")
	for i, number := range []string{first, second} {
		var err error
		pair[i], err = strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil {
			return pair, false
		}
	}
	return pair, true
}

// cornersOf returns the polygon of a shape or a slope, or nil for any other tag. It also returns nil
// for one that is badly written, which the rule that reads it reports.
func cornersOf(tag string) (corners [][2]float64) {
	if value, isSlope := strings.CutPrefix(tag, "slope:"); isSlope {
		heights, ok := parsePair(value)
		if !ok {
			return nil
		}
		return slices.Compact([][2]float64{{0, 1}, {0, 1 - heights[0]}, {1, 1 - heights[1]}, {1, 1}})
	}
	value, isShape := strings.CutPrefix(tag, shapePrefix)
	if !isShape {
		return nil
	}
	for text := range strings.FieldsSeq(value) {
		corner, ok := parsePair(text)
		if !ok {
			return nil
		}
		corners = append(corners, corner)
	}
	return corners
}

// Flipped returns a tag as it is on a tile with some flags of package stack. Only a shape or a slope
// changes, and both become a shape.
func Flipped(tag string, flags uint8) string {
	if flags == 0 {
		return tag
	}
	corners := cornersOf(tag)
	if corners == nil {
		return tag
	}
	for i, corner := range corners {
		x, y := corner[0], corner[1]
		if flags&stack.Diagonal != 0 {
			x, y = y, x
		}
		if flags&stack.Horizontal != 0 {
			x = 1 - x
		}
		if flags&stack.Vertical != 0 {
			y = 1 - y
		}
		corners[i] = [2]float64{x, y}
	}
	return Shape(corners)
}
