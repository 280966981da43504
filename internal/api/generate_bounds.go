package api

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/tilemap"
)

// CutName splits NAME=VALUE at the last "=", since "=" may be a tile.
func CutName(text string) (name, value string, ok bool) {
	i := strings.LastIndex(text, "=")
	if i < 1 {
		return "", "", false
	}
	return norm.NFC.String(text[:i]), text[i+1:], true
}

// parseTileBound reads a bound such as T=2..5, T=3, T=2.., T=..5 or T=10%..20%.
func parseTileBound(text string) (generate.Bound, error) {
	tile, value, named := CutName(text)
	low, high, isRange := strings.Cut(value, "..")
	if !isRange {
		high = low
	}
	b := generate.Bound{Tile: tile, Max: math.Inf(1), Percent: strings.HasSuffix(cmp.Or(high, low), "%")}
	lowOK, highOK := true, true
	if low != "" {
		b.Min, lowOK = parseAmount(low, b.Percent)
	}
	if high != "" {
		b.Max, highOK = parseAmount(high, b.Percent)
	}
	if !named || low+high == "" || !lowOK || !highOK || b.Min > b.Max {
		return b, &tilemap.InputError{
			Cause: fmt.Sprintf("--tiles %q is not a bound", text),
			Mend:  "write it as T=2..5, T=3, T=2.. or T=10%..20%, the least first",
		}
	}
	return b, nil
}

// parseAmount reads a percentage, or else a whole number.
func parseAmount(text string, percent bool) (amount float64, ok bool) {
	if percent {
		text = strings.TrimSuffix(text, "%")
	}
	amount, err := strconv.ParseFloat(text, 64)
	if err != nil || amount < 0 || math.IsInf(amount, 0) {
		return 0, false
	}
	if percent {
		return amount, amount <= 100
	}
	return amount, amount == math.Trunc(amount)
}

// parseObjectBound reads a bound such as enemy=2..5.
func parseObjectBound(text string) (generate.ObjectBound, error) {
	class, value, named := CutName(text)
	counts, err := ParseRange(value)
	if !named || err != nil {
		return generate.ObjectBound{}, &tilemap.InputError{
			Cause: fmt.Sprintf("--objects %q is not a bound", text),
			Mend:  "write it as CLASS=2..5, CLASS=3, CLASS=2.. or CLASS=..5, the least first",
		}
	}
	return generate.ObjectBound{Class: class, Min: counts.Min, Max: counts.Max}, nil
}

// parseRun reads a longest run: T=8 for rows and columns, T=8x3 for each, and T=8x or T=x3 for one.
func parseRun(text string) (generate.Run, error) {
	tile, value, ok := CutName(text)
	across, down, each := strings.Cut(strings.ToLower(value), "x")
	if !each {
		down = across
	}
	length := func(text string) int {
		n, err := strconv.ParseUint(text, 10, 31)
		ok = ok && (text == "" || err == nil && n > 0)
		return int(n)
	}
	run := generate.Run{Tile: tile, Across: length(across), Down: length(down)}
	if !ok || across+down == "" {
		return run, &tilemap.InputError{
			Cause: fmt.Sprintf("--max-run %q is not a tile and a length of 1 or more", text),
			Mend:  "write it as T=8, or as T=8x3 for 8 across and 3 down; either number may be left out",
		}
	}
	return run, nil
}

// parseExit reads a cell X,Y. It takes anything else for a side, which the generator checks.
func parseExit(text string) (generate.Exit, error) {
	x, y, isCell := strings.Cut(strings.Trim(text, "()[] "), ",")
	column, errX := strconv.Atoi(strings.TrimSpace(x))
	row, errY := strconv.Atoi(strings.TrimSpace(y))
	switch {
	case !isCell && x != "":
		return generate.Exit{Side: x}, nil
	case errX != nil || errY != nil:
		return generate.Exit{}, &tilemap.InputError{
			Cause: fmt.Sprintf("--exit-at %q is not one side or one cell", text),
			Mend:  "give left, right, top, bottom or X,Y, and " + advice.RepeatForExit,
		}
	}
	return generate.Exit{At: tilemap.Cell{X: column, Y: row}}, nil
}

// parseAll reads some settings, and keeps the first error in err.
func parseAll[T any](texts []string, parse func(string) (T, error), err *error) (all []T) {
	for _, text := range texts {
		one, bad := parse(text)
		all = append(all, one)
		*err = cmp.Or(*err, bad)
	}
	return all
}
