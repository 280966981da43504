package platformer

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/rules/motion"
)

const (
	// shapeGrain is what a shape's corners are rounded to. It is less than a pixel of the largest tile.
	shapeGrain = motion.Tile >> 12

	// A top that is steeper than this is a wall, and one that rises less than levelTop is level.
	steepestSlope = 2
	levelTop      = motion.Tile / 32
)

// partsOf returns the parts of a cell, from the values of its shape and slope tags. It returns nil if
// the cell is whole.
func partsOf(shapes, slopes []string) ([]motion.Part, error) {
	var parts []motion.Part
	for _, text := range slopes {
		heights, ok := fractions(text)
		if !ok || len(heights) != 2 {
			return nil, fmt.Errorf("the tag slope:%s, which is not two heights as in slope:0,1", text)
		}
		left, right := motion.Tile-heights[0], motion.Tile-heights[1]
		parts = append(parts, motion.Part{Right: motion.Tile, TopLeft: left, TopRight: right, Bottom: motion.Tile})
	}
	for _, text := range shapes {
		xy, ok := fractions(text)
		if !ok || len(xy) < 4 || len(xy)%2 != 0 {
			return nil, fmt.Errorf("the tag shape:%s, which is not a list of corners as in shape:0,1 1,0 1,1", text)
		}
		var corners []motion.Point
		for pair := range slices.Chunk(xy, 2) {
			corners = append(corners, motion.Point{X: pair[0], Y: pair[1]})
		}
		parts = append(parts, slicesOf(corners)...)
	}
	if slices.Contains(parts, motion.Part{Right: motion.Tile, Bottom: motion.Tile}) {
		return nil, nil
	}
	return parts, nil
}

// fractions reads numbers between commas or spaces as lengths, and keeps them within a cell.
func fractions(text string) (lengths []int64, ok bool) {
	for _, field := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		v, err := strconv.ParseFloat(field, 64)
		if err != nil || !(v >= -1 && v <= 2) {
			return nil, false
		}
		grains := math.Round(min(max(v, 0), 1) * float64(motion.Tile/shapeGrain))
		lengths = append(lengths, int64(grains)*shapeGrain)
	}
	return lengths, true
}

// slicesOf cuts a polygon at its corners into upright slices, each from its top outline to its lowest
// point. A polygon with many corners, such as a circle, is taken as the box round it.
func slicesOf(corners []motion.Point) []motion.Part {
	const mostSlices = 4
	var xs []int64
	for _, c := range corners {
		xs = append(xs, c.X)
	}
	slices.Sort(xs)
	xs = slices.Compact(xs)
	if len(xs) > mostSlices+1 {
		top := slices.MinFunc(corners, func(a, b motion.Point) int { return int((a.Y - b.Y) / shapeGrain) }).Y
		bottom := slices.MaxFunc(corners, func(a, b motion.Point) int { return int((a.Y - b.Y) / shapeGrain) }).Y
		return []motion.Part{{Left: xs[0], Right: xs[len(xs)-1], TopLeft: top, TopRight: top, Bottom: bottom}}
	}
	var parts []motion.Part
	for i := 1; i < len(xs); i++ {
		parts = append(parts, sliceOf(corners, xs[i-1], xs[i]))
	}
	return parts
}

func sliceOf(corners []motion.Point, left, right int64) motion.Part {
	p := motion.Part{Left: left, Right: right, TopLeft: motion.Tile, TopRight: motion.Tile}
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		if min(a.X, b.X) > left || max(a.X, b.X) < right {
			continue
		}
		yAt := func(x int64) int64 { return a.Y + (b.Y-a.Y)*((x-a.X)/shapeGrain)/((b.X-a.X)/shapeGrain) }
		p.TopLeft = min(p.TopLeft, yAt(left))
		p.TopRight = min(p.TopRight, yAt(right))
		p.Bottom = max(p.Bottom, yAt(left), yAt(right))
	}
	if rise := motion.Abs(p.TopLeft - p.TopRight); rise < levelTop || rise > steepestSlope*(right-left) {
		top := min(p.TopLeft, p.TopRight)
		p.TopLeft, p.TopRight = top, top
	}
	// A line, such as the top of a one-way platform, gets some thickness.
	p.Bottom = max(p.Bottom, min(motion.Tile, max(p.TopLeft, p.TopRight)+levelTop))
	return p
}
