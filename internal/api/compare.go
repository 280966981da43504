package api

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/study/experiment"
	"github.com/quarry-maps/quarry/tilemap"
)

// Compare asks for the pursuit paper's comparison of searches. Each item is one random board
// and start, which every method proves.
type Compare struct {
	Grid      tilemap.Grid `json:"grid,omitempty"` // empty means hex-odd-r
	Sizes     []int        `json:"sizes"`          // the sides of the boards
	Starts    int          `json:"starts"`         // of each size
	Obstacles int          `json:"obstacles"`      // percent of the cells
	Pursuers  int          `json:"pursuers"`
	Evaders   int          `json:"evaders"`
	Budget    int64        `json:"budget"` // positions that one proof may score
	Seed      uint64       `json:"seed"`
}

// The limits of a comparison.
const (
	mostComparedSizes  = 16
	mostComparedSide   = 256
	mostComparedStarts = 1 << 26
)

// sides returns the sizes in rising order, each once.
func (c Compare) sides() []int { return slices.Compact(slices.Sorted(slices.Values(c.Sizes))) }

// Items checks the request, and returns how many items it has.
func (c Compare) Items() (int, error) {
	refuse := func(flag string, value any, mend string) (int, error) {
		return 0, &tilemap.InputError{Cause: fmt.Sprintf("--%s cannot be %v", flag, value), Mend: mend}
	}
	sides := c.sides()
	switch {
	case len(sides) == 0 || len(sides) > mostComparedSizes || sides[0] < 2 || slices.Max(sides) > mostComparedSide:
		return refuse("sizes", sides, fmt.Sprintf("give up to %d sides from 2 to %d", mostComparedSizes, mostComparedSide))
	case c.Starts < 1 || c.Starts > mostComparedStarts:
		return refuse("starts", c.Starts, fmt.Sprint("give from 1 to ", mostComparedStarts))
	case c.Obstacles < 0 || c.Obstacles > 50:
		return refuse("obstacles", c.Obstacles, "give a percentage from 0 to 50")
	case c.Pursuers < 1:
		return refuse("pursuers", c.Pursuers, "give 1 or more")
	case c.Evaders < 1:
		return refuse("evaders", c.Evaders, "give 1 or more")
	case c.Budget < 1:
		return refuse("budget", c.Budget, "give 1 or more")
	}
	return len(sides) * c.Starts, nil
}

// Run proves one item, counted from 0, by each method.
func (c Compare) Run(ctx context.Context, item int) ([]experiment.Run, error) {
	items, err := c.Items()
	if err != nil {
		return nil, err
	}
	if item < 0 || item >= items {
		return nil, &tilemap.InputError{Cause: fmt.Sprint("there is no item ", item), Mend: fmt.Sprint("give from 0 to ", items-1)}
	}
	setting := experiment.Setting{
		Grid:      cmp.Or(c.Grid, tilemap.HexOddR),
		Side:      c.sides()[item/c.Starts],
		Obstacles: c.Obstacles,
		Pursuers:  c.Pursuers,
		Evaders:   c.Evaders,
		Seed:      c.Seed,
	}
	return setting.Compare(ctx, item%c.Starts, c.Budget)
}
