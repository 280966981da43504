package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/rulebook"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// ruleFlags choose the rules and adjust them.
type ruleFlags struct {
	names                []string
	goal                 string
	length, jumps, turns rangeFlag
	pursuers, needs      countFlag
	starts               pieceFlags
	place                bool
	memory               memoryFlag
	set                  *pflag.FlagSet
}

// ruleOf gives the rule that each flag adjusts.
var ruleOf = map[string]string{
	"goal": "platformer", "jumps": "platformer", "length": "walk",
	"pursuers": "chase", "needs": "chase", "turns": "chase", "pursuer": "chase", "evader": "chase", "place-starts": "chase", "memory": "chase",
}

func (r *ruleFlags) register(cmd *cobra.Command, help string) {
	f := cmd.Flags()
	r.set = f
	f.StringSliceVar(&r.names, "rule", nil, help+": walk, platformer or chase; may be repeated")
	f.Var(&r.length, "length", "walk: the shortest path has a number of steps in this `RANGE`, such as 40..50")
	f.StringVar(&r.goal, "goal", "", "platformer: the `EDGE` to reach if there is no goal tile: right (the default), left, top or bottom")
	f.Var(&r.jumps, "jumps", "platformer: the fewest jumps that finish it are in this `RANGE`")
	f.Var(&r.pursuers, "pursuers", "chase: `K` pursuers force a capture (default: those with starts, or 2)")
	f.Var(&r.needs, "needs", "chase: `K` pursuers win, and one fewer cannot")
	f.Var(&r.turns, "turns", "chase: the capture takes turns in this `RANGE`")
	f.Var(&r.starts[chase.Pursuers], "pursuer", "chase: a pursuer starts at `X,Y`; may be repeated")
	f.Var(&r.starts[chase.Evaders], "evader", "chase: the evader starts at `X,Y`")
	f.BoolVar(&r.place, "place-starts", false, "chase: choose starts that give the turns, and print them")
	f.Var(&r.memory, "memory", "chase: let a table take `SIZE` (default 1GB)")
}

// book returns the rules. A single number of turns is a most, unless it is ordered exactly.
func (r *ruleFlags) book(exactly bool) (b *rulebook.Book, err error) {
	b = &rulebook.Book{Names: r.names, Goal: playable.Edge(r.goal), Steps: r.length.Range, Jumps: r.jumps.Range}
	b.Chase = playable.ChaseOptions{Pursuers: int(cmp.Or(r.needs, r.pursuers)), Needed: r.needs > 0, Turns: r.turns.Range, PlaceStarts: r.place, Memory: r.memory.or(1 << 30)}
	if r.turns.single && !exactly {
		b.Chase.Turns = &playable.Range{Max: r.turns.Max}
	}
	for side, cells := range []*[]tilemap.Cell{&b.Chase.Starts.Pursuers, &b.Chase.Starts.Evaders} {
		for _, p := range r.starts[side].pieces {
			if p.Start == nil || p != (chase.Piece{Start: p.Start}) || r.starts[side].vertices > 0 {
				return nil, usage("write it as X,Y; quarry solve takes other pieces", "the rule chase takes only the starts of walkers")
			}
			*cells = append(*cells, *p.Start)
		}
	}
	r.set.Visit(func(f *pflag.Flag) {
		if rule := ruleOf[f.Name]; rule != "" && !b.Has(rule) {
			err = usage(fmt.Sprintf("add --rule %s, or leave it out", rule), "--%s has no effect on these rules", f.Name)
		}
	})
	switch {
	case !slices.Contains([]playable.Edge{"", playable.Right, playable.Left, playable.Top, playable.Bottom}, b.Goal):
		err = usage("use right, left, top or bottom", "--goal cannot be %q", r.goal)
	case r.needs > 0 && r.pursuers > 0 && r.needs != r.pursuers:
		err = usage("give one of them", "--needs and --pursuers differ")
	}
	return b, cmp.Or(b.Check(), err)
}

type rangeFlag struct {
	*playable.Range
	single bool
}

func (*rangeFlag) Type() string { return "RANGE" }

func (r *rangeFlag) String() string {
	if r.Range == nil {
		return ""
	}
	return fmt.Sprint(*r.Range, r.single)
}

func (r *rangeFlag) Set(text string) error {
	low, high, both := strings.Cut(text, "..")
	if !both {
		high = low
	}
	least, errLow := strconv.ParseUint(cmp.Or(low, "0"), 10, 31)
	most, errHigh := strconv.ParseUint(cmp.Or(high, strconv.Itoa(math.MaxInt32)), 10, 31)
	if errLow != nil || errHigh != nil || least > most || low+high == "" {
		return errors.New("write it as 12..14, 12.., ..14 or 12, the least first")
	}
	r.Range, r.single = &playable.Range{Min: int(least), Max: int(most)}, !both
	return nil
}
