package tags

import (
	"math"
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

// Flipped returns a tag as it is on a tile with some flags of package stack. Only a shape changes.
func Flipped(tag string, flags uint8) string {
	value, isShape := strings.CutPrefix(tag, shapePrefix)
	if !isShape || flags == 0 {
		return tag
	}
	var corners [][2]float64
	for pair := range strings.FieldsSeq(value) {
		xText, yText, _ := strings.Cut(pair, ",")
		x, xErr := strconv.ParseFloat(xText, 64)
		y, yErr := strconv.ParseFloat(yText, 64)
		if xErr != nil || yErr != nil {
			return tag // the rule that reads it reports the fault
		}
		if flags&stack.Diagonal != 0 {
			x, y = y, x
		}
		if flags&stack.Horizontal != 0 {
			x = 1 - x
		}
		if flags&stack.Vertical != 0 {
			y = 1 - y
		}
		corners = append(corners, [2]float64{x, y})
	}
	return Shape(corners)
}
