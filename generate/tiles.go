package generate

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/gen/synth"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file turns what a request says of named tiles into the model's terms.

func (m *Model) tile(name string) (t tilemap.Tile, ok bool) {
	return m.chain.Tile(m.Legend().Merged(name))
}

func (m *Model) knownTiles() string {
	names := m.chain.Names
	most := 24
	separator := " "
	if slices.ContainsFunc(names, stack.HasArt) {
		most, separator = 6, "; "
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], separator), len(names)-most)
	}
	return strings.Join(names, separator)
}

// unknownTile says what a name is that no tile of the examples has, and what to use instead.
func (m *Model) unknownTile(name string) (what, mend string) {
	whole, isPart := m.completed(name)
	if !isPart {
		whole, isPart = m.commonestStack(func(parts []stack.Part) bool {
			return slices.ContainsFunc(parts, func(p stack.Part) bool { return p.Key() == name })
		})
	}
	if isPart {
		return "a tile that the examples have only as part of a stack",
			fmt.Sprintf("name all that a cell has on every layer, such as %q", m.chain.Names[whole])
	}
	return "a tile that no example has", "use one of " + m.knownTiles()
}

// completed returns the examples' commonest stack that has all the parts of another.
func (m *Model) completed(name string) (best tilemap.Tile, found bool) {
	parts, _ := stack.Parse(name)
	return m.commonestStack(func(whole []stack.Part) bool {
		lacks := func(p stack.Part) bool { return !slices.Contains(whole, p) }
		return len(parts) > 0 && !slices.ContainsFunc(parts, lacks)
	})
}

// commonestStack returns the examples' commonest stack whose parts pass a test.
func (m *Model) commonestStack(pass func([]stack.Part) bool) (best tilemap.Tile, found bool) {
	for t, name := range m.chain.Names {
		parts, _ := stack.Parse(name)
		if pass(parts) && (!found || m.chain.Counts[t] > m.chain.Counts[best]) {
			best = tilemap.Tile(t)
			found = true
		}
	}
	return best, found
}

func (t *translation) setFactors() error {
	if len(t.from.Weights) == 0 {
		return nil
	}
	t.to.Factors = slices.Repeat([]uint64{markov.Unit}, len(t.chain.Names))
	for _, name := range slices.Sorted(maps.Keys(t.from.Weights)) {
		tile, known := t.tile(name)
		if !known {
			what, mend := t.unknownTile(name)
			return badRequest(mend, "a weight is given for %q, %s", name, what)
		}
		weight := t.from.Weights[name]
		inRange := weight >= 0.001 && weight <= 1000
		if !inRange && weight != 0 {
			return badRequest("give 0, or from 0.001 to 1000", "the weight of %q cannot be %v", name, weight)
		}
		t.to.Factors[tile] = uint64(math.Round(weight * markov.Unit))
	}
	if slices.Max(t.to.Factors) == 0 {
		return &tilemap.ImpossibleError{Cause: "every tile has a weight of 0", Mend: "allow at least one"}
	}
	return nil
}

func (t *translation) setBounds() error {
	for _, b := range t.from.Bounds {
		ordered := b.Min >= 0 && b.Min <= b.Max
		if !ordered || b.Percent && b.Min > 100 {
			const mend = "give the least and then the most, neither below 0"
			return badRequest(mend, "the bound %v..%v on %q is out of order or range", b.Min, b.Max, b.Tile)
		}
		least, most := b.counts(t.to.Width * t.to.Height)
		tile, known := t.tile(b.Tile)
		if !known {
			what, mend := t.unknownTile(b.Tile)
			if least > 0 {
				return &tilemap.ImpossibleError{Cause: fmt.Sprintf("%q is asked for, %s", b.Tile, what), Mend: mend}
			}
			return badRequest(mend, "a bound is given for %q, %s", b.Tile, what)
		}
		bound := synth.Bound{Name: fmt.Sprintf("%q", b.Tile), Items: []int{int(tile)}, Min: least, Max: most}
		if err := t.addBound(bound, b.Tile); err != nil {
			return err
		}
	}
	return nil
}

// addBound adds a bound, or narrows an earlier one on the same items.
func (t *translation) addBound(b synth.Bound, name string) error {
	i := slices.IndexFunc(t.to.Bounds, func(other synth.Bound) bool { return slices.Equal(other.Items, b.Items) })
	if i < 0 {
		i = len(t.to.Bounds)
		t.to.Bounds = append(t.to.Bounds, b)
	}
	both := &t.to.Bounds[i]
	both.Min = max(both.Min, b.Min)
	both.Max = min(both.Max, b.Max)
	if both.Min <= both.Max {
		return nil
	}
	return &tilemap.ImpossibleError{
		Cause: fmt.Sprintf("no count of %q among %d cells is within what is asked for", name, t.to.Width*t.to.Height),
		Mend:  advice.WidenBounds,
	}
}

// counts returns the bound in cells. A percentage is taken to six places, and
// a single one is rounded to the nearest count; halfway, either will do.
func (b Bound) counts(cells int) (least, most int) {
	if !b.Percent {
		least = int(math.Ceil(min(b.Min, 1<<30)))
		return least, int(min(b.Max, float64(max(least, cells))))
	}
	const all = 100_000_000
	part := func(percent float64) int64 { return int64(math.Round(min(percent, 100)*1e6)) * int64(cells) }
	if share := part(b.Min); b.Min == b.Max {
		return int((share + all/2 - 1) / all), int((share + all/2) / all)
	}
	return int((part(b.Min) + all - 1) / all), int(part(b.Max) / all)
}
