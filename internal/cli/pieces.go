package cli

import (
	"cmp"
	"errors"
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
		word = strings.ToLower(strings.TrimSpace(word))
		coordinate, err := strconv.Atoi(word)
		if err == nil && i == len(place) && i < 2 {
			place = append(place, coordinate)
		} else if !setTrait(&p, word) {
			return errors.New("write it as X,Y or a vertex, then any of " + traits + ", such as 3,4,speed=2")
		}
	}
	if len(place) == 1 {
		place = append(place, 0)
		s.vertices++
	}
	if place != nil {
		p.Start = &tilemap.Cell{X: place[0], Y: place[1]}
	}
	s.pieces = append(s.pieces, p)
	s.text += " " + text
	return nil
}

const traits = "speed=N, fly, value=N, sight=R, cone=DEGREES and facing=DEGREES"

// setTrait applies a word such as "fly" or "speed=2" to a piece, and reports whether it is one.
func setTrait(p *chase.Piece, word string) bool {
	key, value, _ := strings.Cut(word, "=")
	key = strings.TrimSpace(key)
	number, err := strconv.ParseInt(strings.TrimSpace(value), 10, 32)
	switch {
	case key == "fly" && value == "":
		p.Fly = true
	case err != nil:
		return false
	case key == "speed" && number > 0:
		p.Speed = int(number)
	case key == "value":
		p.Value = int(number)
	case key == "sight" && number >= 0:
		p.Sight = cmp.Or(int(number), chase.Blind)
	case key == "cone" && number > 0:
		p.Cone = int(number)
	case key == "facing":
		p.Facing = int(number)
	default:
		return false
	}
	return true
}

// checkCells refuses a start that is written as a vertex, if the board is a map.
func (p *pieceFlags) checkCells(b *chase.Board) error {
	for side, name := range []string{"pursuer", "evader"} {
		if b.Map() != nil && p[side].vertices > 0 {
			return usage("write it as X,Y", "--%s gives one number, and a cell of a map takes two", name)
		}
	}
	return nil
}

// A countFlag is a number of pieces, or 0 if it is not given.
type countFlag int

func (*countFlag) Type() string     { return "K" }
func (c *countFlag) String() string { return strconv.Itoa(int(*c)) }

func (c *countFlag) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > 1024 {
		return errors.New("give a whole number from 1 to 1024")
	}
	*c = countFlag(n)
	return nil
}

// appendCellsText appends cells with spaces between them. On a graph a cell is a vertex number.
func appendCellsText(out []byte, b *chase.Board, cells []tilemap.Cell) []byte {
	for i, c := range cells {
		if i > 0 {
			out = append(out, ' ')
		}
		switch {
		case c == chase.Gone:
			out = append(out, '-')
		case b.Map() == nil:
			out = strconv.AppendInt(out, int64(c.X), 10)
		default:
			out = append(out, c.String()...)
		}
	}
	return out
}
