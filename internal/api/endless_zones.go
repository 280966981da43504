package api

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// ParseChunks reads a rectangle of chunks as X,Y. Each is a number or a range, such as -2..2, 5.. or just two dots.
func ParseChunks(text string) (z generate.Zone, ok bool) {
	across, down, ok := strings.Cut(text, ",")
	var okX, okY bool
	z.MinX, z.MaxX, okX = parseCoordinates(across)
	z.MinY, z.MaxY, okY = parseCoordinates(down)
	return z, ok && okX && okY
}

func parseCoordinates(text string) (least, most int32, ok bool) {
	low, high, isRange := strings.Cut(text, "..")
	if !isRange {
		high = low
	}
	parse := func(text string, ifEmpty int32) (int32, bool) {
		text = strings.TrimSpace(text)
		if text == "" {
			return ifEmpty, isRange
		}
		n, err := strconv.ParseInt(text, 10, 32)
		return int32(n), err == nil
	}
	least, okLow := parse(low, math.MinInt32)
	most, okHigh := parse(high, math.MaxInt32)
	return least, most, okLow && okHigh && least <= most
}

// parseZone reads X,Y or X,Y+FADE, up to a colon, and returns what follows that.
func parseZone(text string) (z generate.Zone, rest string, ok bool) {
	area, rest, hasRest := strings.Cut(text, ":")
	area, fade, fades := strings.Cut(area, "+")
	z, ok = ParseChunks(area)
	if fades {
		n, err := strconv.ParseUint(strings.TrimSpace(fade), 10, 31)
		z.Fade = int32(n)
		ok = ok && err == nil
	}
	return z, rest, ok && hasRest
}

// parseWeightIn reads a weight in some chunks, such as 5..,..+3:~=3.
func parseWeightIn(text string) (generate.Zone, error) {
	z, rest, ok := parseZone(text)
	name, value, named := CutName(rest)
	weight, err := strconv.ParseFloat(value, 64)
	if !ok || !named || err != nil {
		return z, &tilemap.InputError{
			Cause: fmt.Sprintf("%q is not some chunks, a tile and a factor", text),
			Mend:  "write it as -2..2,5..:T=1.5, or as -2..2,5..+4:T=1.5 to fade out over 4 chunks",
		}
	}
	z.Weights = map[string]float64{name: weight}
	return z, nil
}

// parseJumpsIn reads the jumps of some chunks, such as 10..,0:3..5, for the book's platformer.
func parseJumpsIn(text string, book *rulebook.Book) (generate.Zone, error) {
	z, rest, ok := parseZone(text)
	jumps, err := ParseRange(rest)
	switch {
	case !ok || err != nil || z.Fade != 0:
		return z, &tilemap.InputError{
			Cause: fmt.Sprintf("%q is not some chunks and a number of jumps", text),
			Mend:  "write it as 10..,0:3..5",
		}
	case book.Platformer == nil:
		return z, &tilemap.InputError{
			Cause: "jumps are counted only by the rule platformer",
			Mend:  "add that rule, or vary weights instead",
		}
	}
	options := *book.Platformer
	options.Jumps = jumps.option()
	own, err := (&rulebook.Book{Platformer: &options}).OrderWorld(generate.WorldRequest{})
	z.Wishes = own.Wishes
	return z, err
}
