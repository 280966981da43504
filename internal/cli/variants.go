package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/tilemap"
)

// ruleSwitches are the flags that choose variants of the rules of a chase.
type ruleSwitches struct{ api.Variants }

func (r *ruleSwitches) register(cmd *cobra.Command) {
	f := cmd.Flags()
	f.Var((*cellsFlag)(&r.Exit), "exit", "an evader that ends a move at `X,Y`, or at a vertex, has escaped; may be repeated")
	f.BoolVar(&r.Exits, "exits", false, "the cells tagged exit or goal are exits")
	f.BoolVar(&r.Exclusive, "exclusive", false, "friends never share or swap cells, and no piece passes through another")
	f.BoolVar(&r.Lazy, "lazy", false, "only one pursuer moves in a turn")
	f.IntVar(&r.CaptureRadius, "capture-radius", 0, "a pursuer captures an evader within `R` of its own moves")
}

// A cellsFlag is a list of cells, each given as X,Y or as a vertex.
type cellsFlag []tilemap.Cell

func (*cellsFlag) Type() string   { return "X,Y" }
func (*cellsFlag) String() string { return "" }

func (c *cellsFlag) Set(text string) error {
	cell, ok := parseChaseCell(text)
	if !ok {
		return errors.New("write it as X,Y, or on a graph as a vertex")
	}
	*c = append(*c, cell)
	return nil
}

// parseChaseCell reads X,Y, or a vertex. The cell of a vertex has the Y of [api.NoRow].
func parseChaseCell(text string) (tilemap.Cell, bool) {
	text = strings.Trim(text, "()[] ")
	if vertex, err := strconv.Atoi(text); err == nil {
		return tilemap.Cell{X: vertex, Y: api.NoRow}, true
	}
	x, y, ok := twoNumbers(text, ",")
	return tilemap.Cell{X: x, Y: y}, ok
}

// parsePlace reads a cell, or else takes the text for a tag.
func parsePlace(text string) (api.Place, bool) {
	if cell, ok := parseChaseCell(text); ok {
		return api.Place{At: &cell}, true
	}
	tag := strings.TrimSpace(text)
	return api.Place{Tag: tag}, tag != "" && !strings.Contains(tag, ",")
}

// A hidingFlag is a list of places.
type hidingFlag []api.Place

func (*hidingFlag) Type() string   { return "X,Y|TAG" }
func (*hidingFlag) String() string { return "" }

func (h *hidingFlag) Set(text string) error {
	place, ok := parsePlace(text)
	if !ok {
		return errors.New("write it as X,Y, a vertex or a tag of the legend")
	}
	*h = append(*h, place)
	return nil
}

// A costFlag is a list of places, each with a cost.
type costFlag []api.Cost

func (*costFlag) Type() string   { return "X,Y=N|TAG=N" }
func (*costFlag) String() string { return "" }

func (c *costFlag) Set(text string) error {
	where, number, _ := strings.Cut(text, "=")
	place, ok := parsePlace(where)
	cost, err := strconv.Atoi(strings.TrimSpace(number))
	if !ok || err != nil {
		return errors.New("write a cell or a tag of the legend, and then its cost, such as 3,4=2 or mud=3")
	}
	*c = append(*c, api.Cost{Place: place, Cost: cost})
	return nil
}
