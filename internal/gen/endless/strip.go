package endless

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A strip is a world that runs along one axis. It has a gate at each seam of its chunks, and another
// in the middle of each chunk, numbered together: gate 2k is the seam before chunk k.
//
// It begins as one chunk that repeats, and can be crossed from each gate to the next. The first pass
// draws from one middle to the next again, and keeps that if both halves can be crossed. The second
// draws from one seam to the next, and keeps that if it can be crossed. A pass changes nothing at the
// gates on either side of what it draws, so it spoils no proof but those that it replaces.
type strip struct {
	*World
	deck
	length int // of a chunk, in lines
	gate   int // how many lines a gate has
	ledge  int // how many cells wide the footing is that a crossing must end on

	pattern []int32         // the lines of the chunk that repeats
	pinned  map[int64]int32 // the lines of the places
	settled map[int64]int32 // those, and the lines that lead to them

	stretches cache[int64, []int32] // by the gate that they begin at
}

// gateMargin is how many lines on each side of a gate stay as they are, and are in the proofs on both sides.
const gateMargin = 2

func newStrip(ctx context.Context, w *World) (*strip, error) {
	s := &strip{World: w, deck: deck{stock: w.stock, breadth: w.Height}, length: w.Width, gate: 1}
	vertical := w.Heading.Vertical()
	if vertical { // few rows have anything to stand on
		s.breadth, s.length, s.gate = w.Width, w.Height, 4
	}
	if w.Blocks {
		s.overlap = 2
	}
	s.stretches.size = 2 * w.Cache
	if least := 2 * (s.gate + 2*gateMargin + 1); s.length < least {
		return nil, &tilemap.InputError{
			Cause: fmt.Sprintf("a chunk of %dx%d is too short for a strip, which needs room between the footings at its seams", w.Width, w.Height),
			Mend:  fmt.Sprintf("make it at least %d cells long", least),
		}
	}
	s.directions(vertical)
	s.cut(vertical)
	if len(s.lines) == 0 {
		return nil, &tilemap.InputError{
			Cause: fmt.Sprintf("no example can be stretched to fit chunks of %dx%d without a seam", w.Width, w.Height),
			Mend:  "leave the size out, or give the strip the examples' breadth",
		}
	}
	if err := s.addPlaces(); err != nil {
		return nil, err
	}
	s.link(ctx, rng.New(w.Seed, "links", 0))
	if err := s.findPattern(ctx); err != nil {
		return nil, err
	}
	return s, s.settlePlaces(ctx)
}

// lineOfGate returns the first line of a gate. A strip that is played backwards has its gates at the
// ends of its chunks, which is where the player comes in.
func (s *strip) lineOfGate(gate int64) int64 {
	at := gate>>1*int64(s.length) + gate&1*int64(s.length/2)
	if s.backwards() {
		return at - int64(s.gate)
	}
	return at
}

func (s *strip) backwards() bool { return s.Heading == Left || s.Heading == Top }

// gateBefore returns the last gate of some parity that begins at or before a line.
func (s *strip) gateBefore(at, parity int64) int64 {
	return 2*floorDiv(at-s.lineOfGate(parity), s.length) + parity
}

// A stretch is the lines from one gate to another, with both gates and their margins.
type stretch struct {
	first int64 // where it begins
	lines []int32
}

func (s *strip) emptyStretch(from, to int64) stretch {
	first := s.lineOfGate(from) - gateMargin
	return stretch{first, make([]int32, s.lineOfGate(to)+int64(s.gate+gateMargin)-first)}
}

// fill sets a stretch's lines to what they are after some number of passes.
func (s *strip) fill(ctx context.Context, passes int, st stretch) error {
	for i := 0; i < len(st.lines); {
		at := st.first + int64(i)
		if passes == 0 {
			own, settled := s.settled[at]
			if !settled {
				own = s.pattern[floorMod(at, s.length)]
			}
			st.lines[i] = own
			i++
			continue
		}
		gate := s.gateBefore(at, int64(passes&1))
		drawn, err := s.stretches.get(gate, func() ([]int32, error) { return s.drawFrom(ctx, gate) })
		if err != nil {
			return err
		}
		i += copy(st.lines[i:], drawn[gateMargin:][at-s.lineOfGate(gate):s.length])
	}
	return ctx.Err()
}

func (s *strip) read(ctx context.Context, corner Point, into *graft.Sheet) error {
	st := stretch{corner.X, make([]int32, into.Width)}
	if s.Heading.Vertical() {
		st = stretch{corner.Y, make([]int32, into.Height)}
	}
	if err := s.fill(ctx, 2, st); err != nil {
		return err
	}
	s.paint(st, into)
	return nil
}

func (s *strip) paint(st stretch, into *graft.Sheet) {
	for at, own := range st.lines {
		for i, c := range s.lines[own].cells {
			index := indexOf(into.Canvas, s.Heading.Vertical(), at, i)
			into.Cells[index] = c.Tile
			into.Marks[index] = c.Mark
		}
	}
}

func (s *strip) pointOf(line int64) Point {
	if s.Heading.Vertical() {
		return Point{Y: line}
	}
	return Point{X: line}
}

// drafts is the most that are drawn of one stretch.
const drafts = 48

// drawFrom draws the stretch from a gate to the next but one. If no draft can be crossed, it stays as it was.
func (s *strip) drawFrom(ctx context.Context, gate int64) ([]int32, error) {
	last := gate&1 == 0 // it is the second pass
	st := s.emptyStretch(gate, gate+2)
	if err := s.fill(ctx, int(1-gate&1), st); err != nil {
		return nil, err
	}
	middle := s.pointOf(st.first + int64(len(st.lines)/2))
	b := s.newBridge(s.freed(st), s.factorsAt(middle))
	random := s.pointOf(gate).stream(s.Seed, "stretch")
	best, least := st.lines, -1
	for draft := 0; b != nil && draft < drafts && least != 0 && ctx.Err() == nil; draft++ {
		st.lines = b.draw(random)
		shortfall := 0
		if last {
			shortfall = s.shortfall(ctx, st, s.wishesAt(middle))
		}
		if (least < 0 || shortfall < least) && s.canCross(ctx, st, gate, !last) {
			best, least = st.lines, shortfall
		}
	}
	return best, ctx.Err()
}

// freed returns a stretch's lines with any allowed between its gates, except where a place is.
func (s *strip) freed(st stretch) []int32 {
	steps := slices.Clone(st.lines)
	fixed := s.gate + 2*gateMargin
	for i := fixed; i < len(steps)-fixed; i++ {
		if _, pinned := s.pinned[st.first+int64(i)]; !pinned {
			steps[i] = anyLine
		}
	}
	return steps
}

// findPattern looks for a chunk that may follow itself, and can be crossed. It prefers one from which
// many lines can be reached, and wide footings.
func (s *strip) findPattern(ctx context.Context) error {
	const ends, draftsEach = 48, 12
	random := rng.New(s.Seed, "pattern", 0)
	var starts []int32
	for i, l := range s.lines {
		if !l.placed {
			starts = append(starts, int32(i))
		}
	}
	var bridges []*bridge
	for _, start := range some(random, starts, ends) {
		steps := slices.Repeat([]int32{anyLine}, s.length+1)
		steps[0], steps[s.length] = start, start
		if b := s.newBridge(steps, nil); b != nil && ctx.Err() == nil {
			bridges = append(bridges, b)
		}
	}
	if len(bridges) == 0 {
		return &tilemap.LimitError{
			Cause: fmt.Sprintf("the examples make no endless strip: no way was found to cut %d lines from them that may follow themselves", s.length),
			Mend:  "add an example with a plain stretch of ground, or try another size",
		}
	}
	most := slices.MaxFunc(bridges, func(a, b *bridge) int { return a.choices() - b.choices() }).choices()
	slices.SortStableFunc(bridges, func(a, b *bridge) int { return cmp.Compare(min(2*b.choices(), most), min(2*a.choices(), most)) })
	for _, s.ledge = range []int{3, 1} {
		for _, b := range bridges {
			for range draftsEach {
				s.pattern = b.draw(random)[:s.length]
				st := s.emptyStretch(0, 2)
				if err := s.fill(ctx, 0, st); err != nil || s.canCross(ctx, st, 0, true) {
					return err
				}
			}
		}
	}
	return &tilemap.LimitError{
		Cause: fmt.Sprintf("the examples make an endless strip, but no chunk of it was found in which the player gets to the %s edge", s.Heading),
		Mend:  "add an example that is played in that direction, or check the legend's jump or movement",
	}
}
