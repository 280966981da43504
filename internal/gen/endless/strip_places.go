package endless

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
)

// This file fits places into a strip.

// linesOf returns the first line of a place and the one after its last, and its first cell in those lines.
func (s *strip) linesOf(p *Place) (first, end, offset int64) {
	if s.Heading.Vertical() {
		return p.At.Y, p.At.Y + int64(p.Tiles.Height), p.At.X
	}
	return p.At.X, p.At.X + int64(p.Tiles.Width), p.At.Y
}

// addPlaces adds the lines of the places to the deck. A place has its lines to itself, and what it
// leaves free of them is air.
func (s *strip) addPlaces() error {
	s.pinned = map[int64]int32{}
	air, _ := s.Ground()
	for _, p := range s.Places {
		first, end, offset := s.linesOf(p)
		breadth := p.Tiles.Width * p.Tiles.Height / int(end-first)
		if offset < 0 || offset+int64(breadth) > int64(s.breadth) {
			const cause = "the place covers %d to %d across the strip, which has only 0 to %d"
			return p.fault("move it, or make the chunks broader", cause, offset, offset+int64(breadth)-1, s.breadth-1)
		}
		var lines [][]graft.Content
		for at := first; at < end; at++ {
			cells := slices.Repeat([]graft.Content{{Tile: air}}, s.breadth)
			for i := range breadth {
				index := indexOf(p.Tiles, s.Heading.Vertical(), int(at-first), i)
				t := p.Tiles.Cells[index]
				if t == canvas.Outside && (at == first || at == end-1) {
					const cause = "cell %v, at the end of the place, has %q; no example has that tile, so nothing is known to fit beside it"
					return p.fault("use the examples' tiles at both ends", cause, p.Tiles.Cell(index), p.Map.At(p.Tiles.Cell(index)))
				}
				if t < canvas.Blank {
					cells[int(offset)+i].Tile = t
				}
			}
			if _, taken := s.pinned[at]; taken {
				return p.fault("move one of them along the strip", "the place is beside another, across the strip")
			}
			s.pinned[at] = int32(len(s.lines) + len(lines))
			lines = append(lines, cells)
		}
		s.add(lines, true)
	}
	return nil
}

// settlePlaces draws the pattern again round each group of places, so that it leads to them and can
// still be crossed from each gate to the next.
func (s *strip) settlePlaces(ctx context.Context) error {
	s.settled = map[int64]int32{}
	places := slices.Clone(s.Places)
	slices.SortFunc(places, func(a, b *Place) int { return cmp.Compare(a.At.X+a.At.Y, b.At.X+b.At.Y) })
	margin := int64(s.span / 2) // chunks
	for len(places) > 0 {
		first, end, _ := s.linesOf(places[0])
		group := 1
		for ; group < len(places); group++ {
			next, nextEnd, _ := s.linesOf(places[group])
			if s.gateBefore(next)-margin > s.gateBefore(end)+1+margin {
				break
			}
			end = nextEnd
		}
		if err := s.settle(ctx, places[0], s.gateBefore(first)-margin, s.gateBefore(end)+1+margin); err != nil {
			return err
		}
		places = places[group:]
	}
	return nil
}

// settle draws from one gate to another, with some places in between, of which one is given.
func (s *strip) settle(ctx context.Context, p *Place, from, to int64) error {
	st := s.emptyStretch(from, int(to-from))
	if err := s.fill(ctx, 0, st); err != nil {
		return err
	}
	b := s.bridgeOver(st)
	if b == nil {
		const mend = "begin and end it as some stretch of an example does"
		return p.fault(mend, "no way was found to lead into the place and out of it without a seam")
	}
	lines, most := s.drawChunks(ctx, b, st.first, p.At.stream(s.Seed, "place"), false)
	if lines == nil {
		const mend = "make sure that it can be crossed and has no traps, and move it so that each seam of the chunks falls on a ledge"
		return p.fault(mend, "no way was found through the place, in the strip's chunk %d", from+int64(most))
	}
	for i, own := range lines {
		s.settled[st.first+int64(i)] = own
	}
	return nil
}
