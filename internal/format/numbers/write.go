package numbers

import (
	"cmp"
	"strconv"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// flagShift is where Tiled keeps a tile's flags in its number.
const flagShift = 28

// Encode writes a map whose tiles are numbers. One with a single layer and tileset gives
// its ids and flags, as Tiled's export does.
func Encode(_ string, m *tilemap.Map) ([]byte, error) {
	fields := fieldsOf(m)
	var out []byte
	for i, t := range m.Tiles() {
		if fields[t] == "" {
			const mend = `under "merge" in the legend, merge it into a number`
			return nil, format.Fail(m.Origin().File, 0, mend, "the tile %q is not one number, so it cannot be written as CSV", m.Names()[t])
		}
		end := byte(',')
		if (i+1)%m.Width() == 0 {
			end = '\n'
		}
		out = append(append(out, fields[t]...), end)
	}
	return out, nil
}

// fieldsOf returns each tile's number, or "" if it has none.
func fieldsOf(m *tilemap.Map) []string {
	fields := make([]string, len(m.Names()))
	var first *stack.Part
	for t, name := range m.Names() {
		parts, isStack := stack.Parse(name)
		switch {
		case number.MatchString(name) || name == "*" && m.Origin().Format == "csv":
			fields[t] = name
		case isStack && len(parts) == 0:
			fields[t] = Empty
		case len(parts) == 1 && parts[0].Role == "":
			p := parts[0]
			first = cmp.Or(first, &p)
			if first.Layer == p.Layer && first.Tileset == p.Tileset {
				fields[t] = strconv.Itoa(int(int32(p.ID) | int32(p.Flags)<<flagShift))
			}
		}
	}
	return fields
}
