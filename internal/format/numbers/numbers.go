// Package numbers reads and writes maps as CSV files of tile numbers.
package numbers

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// Empty is the number of an empty cell, as Tiled writes it.
const Empty = "-1"

var (
	number    = regexp.MustCompile(`^([+-]?\d{1,18})(?:[.,]0*)?$`)
	exponent  = regexp.MustCompile(`^[+-]?\d(?:[.,]\d{0,30})?[eE][+-]?0\d$`)
	thousands = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// Parse reads rows of numbers that commas, semicolons, tabs, bars or spaces part. A * is a
// wildcard. Blank rows round the map and blank columns to its right are dropped.
func Parse(from format.Source) (s tilemap.Spec, err error) {
	decoded, fault := textio.Decode(from.Data)
	if fault != nil {
		return s, format.Fault(from.File, fault)
	}
	var palette format.Palette
	reader, gap := newReader(string(decoded)), 0
	for {
		row, err := reader.Read()
		if bad := (*csv.ParseError)(nil); errors.As(err, &bad) {
			return s, format.Fail(from.File, bad.Line, "write plain numbers", "%v", bad.Err)
		} else if errors.Is(err, io.EOF) {
			break
		}
		line, _ := reader.FieldPos(0)
		for len(row) > 0 && strings.TrimSpace(row[len(row)-1]) == "" {
			row = row[:len(row)-1]
		}
		if len(row) == 0 {
			continue
		}
		if gap > 0 && line > gap {
			return s, format.Fail(from.File, gap, "remove it, or write -1 in empty cells", "there is a blank row inside the map")
		}
		if err := addRow(&s, &palette, row, from.File, line); err != nil {
			return s, err
		}
		gap = line + 1
	}
	if s.Names = palette.Names; s.Height == 0 {
		return s, format.Fail(from.File, 1, "write one row of numbers on each line", "the file holds no map")
	}
	return s, nil
}

// newReader returns a reader that parts fields as the text does, or as Excel's sep= line says.
func newReader(text string) *csv.Reader {
	comma := ' '
	if rest, found := strings.CutPrefix(text, "sep="); found && len(rest) > 1 && rest[1] == '\n' {
		comma, text = rune(rest[0]), rest[1:]
	} else if i := slices.IndexFunc([]rune(";\t|,"), func(r rune) bool { return strings.ContainsRune(strings.TrimSpace(text[:min(len(text), 4096)]), r) }); i >= 0 {
		comma = []rune(";\t|,")[i]
	}
	if !strings.ContainsRune(";\t|, ", comma) {
		comma = ','
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace, reader.ReuseRecord = comma, -1, comma != '\t', true
	return reader
}

// nameOf returns the tile that a field stands for: the wildcard, or a whole number however it is written.
func nameOf(field string) (name string, ok bool) {
	n, err := strconv.ParseInt(field, 10, 64)
	switch {
	case err == nil:
	case number.MatchString(field):
		n, err = strconv.ParseInt(number.FindStringSubmatch(field)[1], 10, 64)
	case exponent.MatchString(field):
		mantissa, power, _ := strings.Cut(strings.ToLower(strings.Replace(field, ",", ".", 1)), "e")
		_, decimals, _ := strings.Cut(mantissa, ".")
		v, _ := strconv.ParseFloat(mantissa+"e"+power, 64) // the pattern has checked both
		places, _ := strconv.Atoi(power)
		return strconv.FormatInt(int64(v), 10), v == math.Trunc(v) && len(decimals) >= places // with fewer, a spreadsheet may have rounded it
	default:
		return field, field == "*"
	}
	return strconv.FormatInt(n, 10), err == nil
}

func addRow(s *tilemap.Spec, palette *format.Palette, row []string, file string, line int) error {
	for x, field := range row {
		field = strings.TrimSpace(field)
		name, ok := nameOf(field)
		if len(field) > 4 && thousands.MatchString(field) {
			return format.Fail(file, line, "save it with no thousands separator and no decimals", "column %d holds %q, which may be thousands or a decimal", x+1, field)
		} else if !ok {
			return format.Fail(file, line, "write a whole number in each cell, -1 in an empty one, and no header", "column %d holds %.40q, which is not a tile's number", x+1, field)
		}
		t, err := palette.Tile(file, name)
		if err != nil {
			return err
		}
		s.Tiles = append(s.Tiles, t)
	}
	if s.Width, s.Height = cmp.Or(s.Width, len(row)), s.Height+1; len(row) != s.Width {
		return format.Fail(file, line, "make every row the same length, with -1 in empty cells", "row has %d tiles but the first row has %d", len(row), s.Width)
	}
	return format.CheckSize(file, line, s.Width, s.Height)
}

// Encode writes a map whose tiles are numbers. One with a single layer and tileset gives
// its ids and flags, as Tiled's export does.
func Encode(_ string, m *tilemap.Map) ([]byte, error) {
	fields := make([]string, len(m.Names()))
	var first *stack.Part
	for t, name := range m.Names() {
		switch parts, isStack := stack.Parse(name); {
		case number.MatchString(name) || name == "*" && m.Origin().Format == "csv":
			fields[t] = name
		case isStack && len(parts) == 0:
			fields[t] = Empty
		case len(parts) == 1 && parts[0].Role == "":
			if first = cmp.Or(first, &parts[0]); first.Layer == parts[0].Layer && first.Tileset == parts[0].Tileset {
				fields[t] = strconv.Itoa(int(int32(parts[0].ID) | int32(parts[0].Flags)<<28))
			}
		}
	}
	var out []byte
	for i, t := range m.Tiles() {
		if fields[t] == "" {
			return nil, format.Fail(m.Origin().File, 0, `under "merge" in the legend, merge it into a number`, "the tile %q is not one number, so it cannot be written as CSV", m.Names()[t])
		}
		if out = append(append(out, fields[t]...), ','); (i+1)%m.Width() == 0 {
			out[len(out)-1] = '\n'
		}
	}
	return out, nil
}
