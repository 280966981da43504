package tiled

import (
	"image"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/textio"
)

// A worldFile lists maps with their positions in pixels. A pattern stands for the files beside it
// whose names hold their positions.
type worldFile struct {
	Maps []struct {
		FileName string
		X, Y     float64
	}
	Patterns []worldPattern
}

type worldPattern struct {
	Regexp                   string
	MultiplierX, MultiplierY *int // 1 if left out
	OffsetX, OffsetY         int
}

// Places returns the maps that a .world file lists, and where they lie.
func Places(file string, data []byte, list format.Lister) ([]format.Place, error) {
	var w worldFile
	text, fault := textio.Decode(data)
	if fault == nil {
		fault = textio.UnmarshalJSON(text, &w)
	}
	if fault != nil {
		return nil, format.Fault(file, fault)
	}
	var places []format.Place
	add := func(name string, at image.Point) {
		path := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(file), path)
		}
		if !slices.ContainsFunc(places, func(other format.Place) bool { return other.Path == path }) {
			places = append(places, format.Place{Name: format.Stem(path), Path: path, Placed: true, Pixels: at})
		}
	}
	const far = 1 << 30
	for _, m := range w.Maps {
		if m.FileName == "" || max(m.X, -m.X, m.Y, -m.Y) > far {
			const mend = `give each a "fileName", an "x" and a "y"`
			return nil, format.Fail(file, textio.KeyLine(text, "maps"), mend, "a map has no file or no place")
		}
		add(m.FileName, image.Pt(int(m.X), int(m.Y)))
	}
	for _, p := range w.Patterns {
		expression, err := regexp.Compile(p.Regexp)
		if err != nil || expression.NumSubexp() != 2 {
			const mend = `capture two numbers, as in "map-(\\d+)-(\\d+)\\.tmx"`
			return nil, format.Fail(file, textio.KeyLine(text, "patterns"), mend, "the pattern %q cannot be used", p.Regexp)
		}
		for _, name := range list(filepath.Dir(file)) {
			if groups := expression.FindStringSubmatch(name); groups != nil {
				add(name, image.Pt(coordinate(groups[1], p.MultiplierX)+p.OffsetX, coordinate(groups[2], p.MultiplierY)+p.OffsetY))
			}
		}
	}
	if len(places) == 0 {
		return nil, format.Fail(file, 1, "add some in Tiled", "the world has no maps")
	}
	return places, nil
}

func coordinate(text string, multiplier *int) int {
	n, _ := strconv.Atoi(text) // as in Tiled, what is no number counts as 0
	if multiplier == nil {
		return n
	}
	return n * *multiplier
}
