package endless

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
)

// This file fits places into a strip.

// span returns the first line of a place and the one after its last, and its first cell in those lines.
func (s *strip) span(p *Place) (first, end, offset int64) {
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
		first, end, offset := s.span(p)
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
	for len(places) > 0 {
		first, end, _ := s.span(places[0])
		group := 1
		for ; group < len(places); group++ {
			next, nextEnd, _ := s.span(places[group])
			if next > end+int64(6*s.length) {
				break
			}
			end = max(end, nextEnd)
		}
		if err := s.settle(ctx, places[0], s.gateBefore(first, 0)-2, s.gateBefore(end, 0)+4); err != nil {
			return err
		}
		places = places[group:]
	}
	return nil
}

// settle draws from one seam to another, with the places in between. Each half of a chunk that cannot
// be crossed is drawn again, with those beside it.
func (s *strip) settle(ctx context.Context, p *Place, from, to int64) error {
	st := s.emptyStretch(from, to)
	if err := s.fill(ctx, 0, st); err != nil {
		return err
	}
	for i := range st.lines {
		if own, pinned := s.pinned[st.first+int64(i)]; pinned {
			st.lines[i] = own
		}
	}
	part := func(from, to int64) stretch {
		own := s.emptyStretch(from, to)
		own.lines = st.lines[own.first-st.first:][:len(own.lines)]
		return own
	}
	random := p.At.stream(s.Seed, "place")
	b := s.newBridge(s.freed(st), nil)
	if b == nil {
		return p.fault("begin and end it as some stretch of an example does", "no way was found to lead into the place and out of it without a seam")
	}
	copy(st.lines, b.draw(random))
	for gate, left := from, drafts*int(to-from); gate < to; {
		if s.canCross(ctx, part(gate, gate+1), gate, false) {
			gate++
			continue
		}
		left--
		if left < 0 || ctx.Err() != nil {
			const mend = "make sure that it can be crossed, and move it so that there is a ledge at each seam and in the middle of each chunk"
			return p.fault(mend, "no way was found through the place from line %s of the world", fmt.Sprint(s.lineOfGate(gate), " to ", s.lineOfGate(gate+1)))
		}
		gate = max(from, gate-1)
		again := part(gate, min(to, gate+3))
		copy(again.lines, s.newBridge(s.freed(again), nil).draw(random))
	}
	for i, own := range st.lines {
		s.settled[st.first+int64(i)] = own
	}
	return nil
}
