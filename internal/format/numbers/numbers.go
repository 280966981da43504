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
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// Empty is the number of an empty cell, as Tiled writes it.
const Empty = "-1"

// The ways in which a spreadsheet writes a whole number.
var (
	number    = regexp.MustCompile(`^([+-]?\d{1,18})(?:[.,]0*)?$`)
	exponent  = regexp.MustCompile(`^[+-]?\d(?:[.,]\d{0,30})?[eE][+-]?0\d$`)
	thousands = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// A parser builds a map row by row.
type parser struct {
	file    string
	spec    tilemap.Spec
	palette format.Palette
}

// Parse reads rows of numbers that commas, semicolons, tabs, bars or spaces part. A * is a
// wildcard. Blank rows round the map and blank columns to its right are dropped.
func Parse(from format.Source) (tilemap.Spec, error) {
	decoded, fault := textio.Decode(from.Data)
	if fault != nil {
		return tilemap.Spec{}, format.Fault(from.File, fault)
	}
	p := &parser{file: from.File}
	if err := p.readRows(newReader(string(decoded))); err != nil {
		return tilemap.Spec{}, err
	}
	if p.spec.Height == 0 {
		return tilemap.Spec{}, format.Fail(from.File, 1, "write one row of numbers on each line", "the file holds no map")
	}
	p.spec.Names = p.palette.Names
	p.warnOfCounting("row", "a header", p.spec.Width, 1)
	p.warnOfCounting("column", "the rows' numbers", p.spec.Height, p.spec.Width)
	return p.spec, nil
}

func (p *parser) readRows(reader *csv.Reader) error {
	nextLine := 0 // on which the next row must be, once there is a first
	for {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var bad *csv.ParseError
		if errors.As(err, &bad) {
			return format.Fail(p.file, bad.Line, "write plain numbers", "%v", bad.Err)
		}
		line, _ := reader.FieldPos(0)
		for len(row) > 0 && strings.TrimSpace(row[len(row)-1]) == "" {
			row = row[:len(row)-1]
		}
		if len(row) == 0 {
			continue
		}
		if nextLine > 0 && line > nextLine {
			return format.Fail(p.file, nextLine, "remove it, or write -1 in empty cells", "there is a blank row inside the map")
		}
		if err := p.addRow(row, line); err != nil {
			return err
		}
		nextLine = line + 1
	}
}

// separators may part fields. The comma comes last, since it may be a decimal comma.
const separators = ";\t|,"

// newReader returns a reader that parts fields as the text does, or as Excel's sep= line says.
func newReader(text string) *csv.Reader {
	separator := separatorOf(text)
	if rest, found := strings.CutPrefix(text, "sep="); found && len(rest) > 1 && rest[1] == '\n' {
		text = rest[1:]
		separator = ','
		if strings.ContainsRune(separators+" ", rune(rest[0])) {
			separator = rune(rest[0])
		}
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	reader.ReuseRecord = true
	return reader
}

// separatorOf returns the first of the separators that lies between two fields of the first rows.
// Failing that it returns one that ends a row, or else a space.
func separatorOf(text string) rune {
	const sampleSize = 4096
	var inside, all strings.Builder
	for line := range strings.Lines(text[:min(len(text), sampleSize)]) {
		inside.WriteString(strings.Trim(line, separators+" \n"))
		all.WriteString(strings.TrimSpace(line))
	}
	for _, sample := range []string{inside.String(), all.String()} {
		for _, separator := range separators {
			if strings.ContainsRune(sample, separator) {
				return separator
			}
		}
	}
	return ' '
}

// nameOf returns the tile that a field stands for: the wildcard, or a whole number however it is written.
func nameOf(field string) (name string, ok bool) {
	n, err := strconv.ParseInt(field, 10, 64)
	switch {
	case err == nil:
	case number.MatchString(field):
		n, err = strconv.ParseInt(number.FindStringSubmatch(field)[1], 10, 64)
	case exponent.MatchString(field):
		return nameWithExponent(field)
	default:
		return field, field == "*"
	}
	return strconv.FormatInt(n, 10), err == nil
}

// nameWithExponent reads a field such as 1.20e+01. One that lacks a digit for some place is refused,
// since a spreadsheet may have rounded it.
func nameWithExponent(field string) (name string, ok bool) {
	mantissa, power, _ := strings.Cut(strings.ToLower(strings.Replace(field, ",", ".", 1)), "e")
	_, decimals, _ := strings.Cut(mantissa, ".")
	v, _ := strconv.ParseFloat(mantissa+"e"+power, 64) // the pattern has checked both
	places, _ := strconv.Atoi(power)
	return strconv.FormatInt(int64(v), 10), v == math.Trunc(v) && len(decimals) >= places
}

func (p *parser) addRow(row []string, line int) error {
	for x, field := range row {
		field = strings.TrimSpace(field)
		if len(field) > 4 && thousands.MatchString(field) {
			const mend = "save it with no thousands separator and no decimals"
			return format.Fail(p.file, line, mend, "column %d holds %q, which may be thousands or a decimal", x+1, field)
		}
		name, ok := nameOf(field)
		if !ok {
			const mend = "write a whole number in each cell, -1 in an empty one, and no header"
			return format.Fail(p.file, line, mend, "column %d holds %.40q, which is not a tile's number", x+1, field)
		}
		t, err := p.palette.Tile(p.file, name)
		if err != nil {
			return err
		}
		p.spec.Tiles = append(p.spec.Tiles, t)
	}
	p.spec.Width = cmp.Or(p.spec.Width, len(row))
	p.spec.Height++
	if len(row) != p.spec.Width {
		const mend = "make every row the same length, with -1 in empty cells"
		return format.Fail(p.file, line, mend, "row has %d tiles but the first row has %d", len(row), p.spec.Width)
	}
	return format.CheckSize(p.file, line, p.spec.Width, p.spec.Height)
}

// warnOfCounting warns if the first row or column counts up from 0 or 1 to a number that is not otherwise
// on the map, as the labels of a table do. It has some cells, a step apart.
func (p *parser) warnOfCounting(line, labels string, cells, step int) {
	tiles, names := p.spec.Tiles, p.spec.Names
	first := slices.Index([]string{"0", "1"}, names[tiles[0]])
	if cells < 3 || cells == len(tiles) || first < 0 {
		return
	}
	for i := range cells {
		if names[tiles[i*step]] != strconv.Itoa(first+i) {
			return
		}
	}
	last := (cells - 1) * step
	if slices.Contains(tiles[:last], tiles[last]) || slices.Contains(tiles[last+1:], tiles[last]) {
		return
	}
	p.spec.Origin.Warnings = append(p.spec.Origin.Warnings, tilemap.Warning{
		File:  p.file,
		Cause: "the first " + line + " counts up from " + names[tiles[0]] + " and may be " + labels + ", but is read as tiles",
		Mend:  "delete it if it is not part of the map",
	})
}
