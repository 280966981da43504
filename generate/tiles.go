package generate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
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

// completed returns the examples' commonest stack that has all the parts of another.
func (m *Model) completed(name string) (best tilemap.Tile, found bool) {
	parts, _ := stack.Parse(name)
	for t, other := range m.chain.Names {
		whole, _ := stack.Parse(other)
		lacks := func(p stack.Part) bool { return !slices.Contains(whole, p) }
		if len(parts) > 0 && !slices.ContainsFunc(parts, lacks) && (!found || m.chain.Counts[t] > m.chain.Counts[best]) {
			best = tilemap.Tile(t)
			found = true
		}
	}
	return best, found
}

func (m *Model) setPins(r Request, s *synth.Request) error {
	if r.Pins == nil {
		return nil
	}
	wildcard := cmp.Or(r.Wildcard, "*")
	if _, taken := m.tile(wildcard); taken {
		return badRequest("choose another wildcard", "the wildcard %q is one of the examples' tiles", wildcard)
	}
	into := make([]tilemap.Tile, len(r.Pins.Names()))
	for i, name := range r.Pins.Names() {
		var known bool
		into[i], known = m.tile(name)
		if name == wildcard || name == stack.Empty {
			into[i] = canvas.Blank
		} else if empty, has := m.tile(stack.Empty); name == stack.KeptEmpty && has {
			into[i] = empty
		} else if !known {
			into[i], known = m.completed(name)
			if !known {
				into[i] = canvas.Outside
			}
		}
	}
	s.Pins = canvas.From(s.Width, s.Height, r.Pins.Tiles())
	for x, y := range s.Pins.Bounds().Cells() {
		t := into[s.Pins.At(x, y)]
		if at := (tilemap.Cell{X: x, Y: y}); t == canvas.Outside {
			free := fmt.Sprintf("use the wildcard %q or", wildcard)
			if r.Pins.Origin().Details != nil {
				free = "erase it, or use"
			}
			return &tilemap.ImpossibleError{
				Cells: []tilemap.Cell{at}, Cause: fmt.Sprintf("cell %v is pinned to %q, a tile that no example has", at, r.Pins.At(at)),
				Mend: free + " one of " + m.knownTiles(),
			}
		}
		s.Pins.Set(x, y, t)
	}
	return nil
}

func (m *Model) setFactors(r Request, s *synth.Request) error {
	s.Factors = slices.Repeat([]uint64{markov.Unit}, len(m.chain.Names))
	for _, name := range slices.Sorted(maps.Keys(r.Weights)) {
		t, known := m.tile(name)
		weight := r.Weights[name]
		if !known {
			return badRequest("use one of "+m.knownTiles(), "a weight is given for %q, a tile that no example has", name)
		}
		if inRange := weight >= 0.001 && weight <= 1000; !inRange && weight != 0 {
			return badRequest("give 0, or from 0.001 to 1000", "the weight of %q cannot be %v", name, weight)
		}
		s.Factors[t] = uint64(math.Round(weight * markov.Unit))
	}
	if slices.Max(s.Factors) == 0 {
		return &tilemap.ImpossibleError{Cause: "every tile has a weight of 0", Mend: "allow at least one"}
	}
	return nil
}

func (m *Model) setBounds(r Request, s *synth.Request) error {
	cells := s.Width * s.Height
	for _, b := range r.Bounds {
		if ordered := b.Min >= 0 && b.Min <= b.Max; !ordered || b.Percent && b.Min > 100 {
			return badRequest("give the least and then the most, neither below 0", "the bound %v..%v on %q is out of order or range", b.Min, b.Max, b.Tile)
		}
		least, most := b.counts(cells)
		t, known := m.tile(b.Tile)
		switch {
		case !known && least > 0:
			return &tilemap.ImpossibleError{Cause: fmt.Sprintf("%q is asked for, a tile that no example has", b.Tile), Mend: "use one of " + m.knownTiles()}
		case !known:
			return badRequest("use one of "+m.knownTiles(), "a bound is given for %q, a tile that no example has", b.Tile)
		}
		i := slices.IndexFunc(s.Bounds, func(other synth.Bound) bool { return other.Tiles.Has[t] })
		if i < 0 {
			i = len(s.Bounds)
			group := &constraint.Group{Has: make([]bool, len(m.chain.Names))}
			group.Has[t] = true
			s.Bounds = append(s.Bounds, synth.Bound{Name: fmt.Sprintf("%q", b.Tile), Tiles: group, Max: most})
		}
		both := &s.Bounds[i]
		both.Min = max(both.Min, least)
		both.Max = min(both.Max, most)
		if both.Min > both.Max {
			return &tilemap.ImpossibleError{Cause: fmt.Sprintf("no count of %q among %d cells is within what is asked for", b.Tile, cells), Mend: "widen its bounds"}
		}
	}
	return nil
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
