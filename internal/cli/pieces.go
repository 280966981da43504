package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// pieceFlags describe the two sides.
type pieceFlags [2]sideFlag

// A sideFlag is the pieces given one by one, and how many there are to be.
type sideFlag struct {
	pieces   []chase.Piece
	count    countFlag
	text     string // as given
	vertices int    // how many starts were given as one number
}

func (p *pieceFlags) register(cmd *cobra.Command, pursuers string) {
	f := cmd.Flags()
	f.Var(&p[chase.Pursuers].count, "pursuers", "`K` pursuers in all (default: "+pursuers+")")
	f.Var(&p[chase.Pursuers], "pursuer", "a pursuer that starts at `X,Y`, or at a vertex; add ,speed=N or ,fly; may be repeated")
	f.Var(&p[chase.Evaders].count, "evaders", "`K` evaders in all (default: those given, or 1)")
	f.Var(&p[chase.Evaders], "evader", "an evader that starts at `X,Y`, likewise; ,value=N makes the pursuers go for it first")
}

func (*sideFlag) Type() string     { return "X,Y" }
func (s *sideFlag) String() string { return s.text }

func (s *sideFlag) Set(text string) error {
	var p chase.Piece
	var place []int
	for i, word := range strings.Split(strings.Trim(text, "()[] "), ",") {
		key, value, _ := strings.Cut(strings.TrimSpace(word), "=")
		number, err := strconv.ParseInt(value, 10, 32)
		switch coordinate, wrong := strconv.Atoi(strings.TrimSpace(word)); {
		case wrong == nil && i == len(place) && i < 2:
			place = append(place, coordinate)
		case key == "fly" && value == "":
			p.Fly = true
		case key == "speed" && err == nil && number > 0:
			p.Speed = int(number)
		case key == "value" && err == nil:
			p.Value = int(number)
		default:
			return errors.New("write it as X,Y or a vertex, then any of speed=N, fly and value=N, such as 3,4,speed=2")
		}
	}
	if len(place) == 1 {
		place, s.vertices = append(place, 0), s.vertices+1
	}
	if place != nil {
		p.Start = &tilemap.Cell{X: place[0], Y: place[1]}
	}
	s.pieces, s.text = append(s.pieces, p), s.text+" "+text
	return nil
}

// on returns the pieces on a board. If the flags give a side no starts, it has those
// that the legend tags.
func (p *pieceFlags) on(b *chase.Board) (sides [2][]chase.Piece, err error) {
	for side, tag := range []string{tilemap.Pursuer, tilemap.Evader} {
		flag := &p[side]
		pieces := slices.Clone(flag.pieces)
		if b.Map() != nil && flag.vertices > 0 {
			return sides, usage("write it as X,Y", "--%s gives one number, and a cell of a map takes two", tag)
		}
		if b.Map() != nil && !slices.ContainsFunc(pieces, func(p chase.Piece) bool { return p.Start != nil }) {
			for i, c := range b.Map().Find(tag) {
				if i == len(pieces) {
					pieces = append(pieces, chase.Piece{})
				}
				pieces[i].Start = &c
			}
		}
		if count := int(flag.count); count > 0 && count < len(pieces) {
			return sides, usage("raise it or leave it out", "--%ss is %d, but the flags or the map give %d", tag, count, len(pieces))
		}
		sides[side] = append(pieces, make([]chase.Piece, max(0, int(flag.count)-len(pieces)))...)
	}
	return sides, nil
}

// A countFlag is a number of pieces, or 0 if it is not given.
type countFlag int

func (*countFlag) Type() string     { return "K" }
func (c *countFlag) String() string { return strconv.Itoa(int(*c)) }

func (c *countFlag) Set(text string) error {
	n, err := strconv.Atoi(text)
	if *c = countFlag(n); err != nil || n < 1 || n > 1024 {
		return errors.New("give a whole number from 1 to 1024")
	}
	return nil
}

// appendCell appends a cell as JSON, or as text. On a graph it is a vertex number.
func appendCell(out []byte, b *chase.Board, c tilemap.Cell, asJSON bool) []byte {
	switch {
	case c == chase.Gone && asJSON:
		return append(out, "null"...)
	case c == chase.Gone:
		return append(out, '-')
	case b.Map() == nil:
		return strconv.AppendInt(out, int64(c.X), 10)
	case asJSON:
		return append(append(append(out, '['), c.String()...), ']')
	}
	return append(out, c.String()...)
}

func appendCells(out []byte, b *chase.Board, cells []tilemap.Cell, asJSON bool) []byte {
	separator := byte(' ')
	if asJSON {
		out, separator = append(out, '['), ','
	}
	for i, c := range cells {
		if i > 0 {
			out = append(out, separator)
		}
		out = appendCell(out, b, c, asJSON)
	}
	if asJSON {
		out = append(out, ']')
	}
	return out
}

func statesJSON(b *chase.Board, states []chase.State) []byte {
	out := []byte{'['}
	for i, s := range states {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendCells(append(out, `{"pursuers":`...), b, s.Pursuers, true)
		out = append(appendCells(append(out, `,"evaders":`...), b, s.Evaders, true), '}')
	}
	return append(out, ']')
}
