package api

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/generate"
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
