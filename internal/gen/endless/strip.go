package endless

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A strip is a world that runs along one axis. It has a gate at each seam of its chunks: gate k is where
// the player comes into chunk k, or leaves it if the strip is played backwards.
//
// It begins as a span of some chunks that repeats, and can be crossed from each gate to the next. Two
// passes then draw it again a span at a time, the second half a span further on than the first. A span is kept
// only if each of its chunks can be crossed. The gates at its ends stay as they were, so it spoils no proof
// but those that it replaces.
type strip struct {
	*World
	deck
	length int // of a chunk, in lines
	span   int // in chunks; it is even
	gate   int // how many lines a gate has
	ledge  int // how many cells wide the footing is that a crossing must end on

	hollow []bool          // see hollowTiles
	rules  *tilemap.Legend // that chunks are proven by; the edges of a chunk are no exits

	pattern []int32         // the lines of the span that repeats
	pinned  map[int64]int32 // the lines of the places
	settled map[int64]int32 // those, and the lines that lead to them

	trials *trials // while the pattern is sought, and then nil

	crossings cache[string, crossing] // by their lines
	spans     cache[int64, []int32]   // by the gate that they begin at
}

// The least lines of a chunk, and of a span. A long span has room for the examples' long features.
const leastLength, leastSpan = 12, 192

// gateMargin is how many lines on each side of a gate stay as they are, and are in the proofs on both sides.
const gateMargin = 2

func newStrip(ctx context.Context, w *World) (*strip, error) {
	s := &strip{World: w, deck: deck{stock: w.stock, breadth: w.Height}, length: w.Width, gate: 1}
	s.vertical = w.Heading.Vertical()
	if s.vertical { // few rows have anything to stand on
		s.breadth, s.length, s.gate = w.Width, w.Height, 4
	}
	if w.Blocks {
		s.overlap = 2
	}
	s.span = 2 * (1 + (leastSpan-1)/(2*s.length))
	s.crossings.size = 8 * w.Cache
	s.spans.size = 2 * w.Cache / s.span
	if s.length < leastLength {
		return nil, &tilemap.InputError{
			Cause: fmt.Sprintf("a chunk of %dx%d is too short for a strip, which needs room between its seams", w.Width, w.Height),
			Mend:  fmt.Sprintf("make it at least %d cells long", leastLength),
		}
	}
	var err error
	if s.rules, err = marks.WithoutExitEdges(w.legend); err != nil {
		return nil, err
	}
	s.hollow = w.stock.hollowTiles()
	s.directions()
	s.cut()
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
	if !w.Blocks {
		s.addWindingCuts(ctx, rng.New(w.Seed, "winding", 0))
		s.addReturns(ctx, rng.New(w.Seed, "returns", 0))
	}
	if all := s.lines; s.Follows {
		s.lines = s.withoutRawEdges()
		if s.findPattern(ctx) == nil {
			return s, nil // a backdrop has no places
		}
		s.lines = all
	}
	if err := s.findPattern(ctx); err != nil {
		return nil, err
	}
	return s, s.settlePlaces(ctx)
}

// lineOfGate returns the first line of a gate. A strip that is played backwards has its gates at the
// ends of its chunks, which is where the player comes in.
func (s *strip) lineOfGate(gate int64) int64 {
	if s.backwards() {
		return gate*int64(s.length) - int64(s.gate)
	}
	return gate * int64(s.length)
}

func (s *strip) backwards() bool { return s.Heading == Left || s.Heading == Top }

// gateBefore returns the last gate that begins at or before a line.
func (s *strip) gateBefore(at int64) int64 { return floorDiv(at-s.lineOfGate(0), s.length) }

// band returns how many lines a gate has with its margins.
func (s *strip) band() int { return s.gate + 2*gateMargin }

// A stretch is the lines from one gate to another, with both gates and their margins.
type stretch struct {
	first int64 // where it begins
	lines []int32
}

func (s *strip) emptyStretch(gate int64, chunks int) stretch {
	return stretch{s.lineOfGate(gate) - gateMargin, make([]int32, chunks*s.length+s.band())}
}

// fill sets a stretch's lines to what they are after some number of passes.
func (s *strip) fill(ctx context.Context, passes int, st stretch) error {
	for i := 0; i < len(st.lines); {
		at := st.first + int64(i)
		if passes == 0 {
			own, settled := s.settled[at]
			if !settled {
				own = s.pattern[floorMod(at-s.lineOfGate(0)+gateMargin, len(s.pattern))]
			}
			st.lines[i] = own
			i++
			continue
		}
		gate := s.gateBefore(at)
		gate -= int64(floorMod(gate+int64(passes*s.span/2), s.span))
		drawn, err := s.spans.get(gate, func() ([]int32, error) { return s.drawSpan(ctx, gate, passes) })
		if err != nil {
			return err
		}
		i += copy(st.lines[i:], drawn[gateMargin:][at-s.lineOfGate(gate):s.span*s.length])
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
	s.paint(st.lines, into)
	return nil
}

func (s *strip) pointOf(line int64) Point {
	if s.Heading.Vertical() {
		return Point{Y: line}
	}
	return Point{X: line}
}

// drawSpan draws the span that begins at a gate, in the first pass or the second. If it cannot, the span stays as it was.
func (s *strip) drawSpan(ctx context.Context, gate int64, pass int) ([]int32, error) {
	st := s.emptyStretch(gate, s.span)
	if err := s.fill(ctx, pass-1, st); err != nil {
		return nil, err
	}
	b := s.bridgeOver(st)
	random := s.pointOf(gate).stream(s.Seed, "span")
	isSteered := s.Wishes != nil || s.Factors != nil || s.Zones != nil
	best := st.lines
	// Plain ground passes every proof, so a span whose other drafts fail may come out all plain. It gets two more tries.
	for try := 0; try < 3 && b != nil; try++ {
		lines, _ := s.drawChunks(ctx, b, st.first, random, pass == 2)
		if lines == nil {
			break
		}
		best = lines
		if isSteered || 2*s.distinct(lines) >= s.distinct(st.lines) {
			break
		}
	}
	return best, ctx.Err()
}

// distinct counts the different lines of the examples among some.
func (k *deck) distinct(lines []int32) int {
	end := k.examples[len(k.examples)-1].end
	own := slices.DeleteFunc(slices.Sorted(slices.Values(lines)), func(line int32) bool { return line >= end })
	return len(slices.Compact(own))
}

// bridgeOver returns the bridge between the gates at the ends of a stretch, which keeps to any places. It may be nil.
func (s *strip) bridgeOver(st stretch) *bridge {
	steps := slices.Clone(st.lines)
	for i := s.band(); i < len(steps)-s.band(); i++ {
		steps[i] = anyLine
		if own, pinned := s.pinned[st.first+int64(i)]; pinned && s.trials == nil {
			steps[i] = own
		}
	}
	var weights []uint64
	return s.newBridge(steps, func(step int) []uint64 {
		if weights == nil || step%s.length == 0 {
			weights = s.weightsOf(s.factorsAt(s.pointOf(st.first + int64(step-s.length/2))))
		}
		return weights
	})
}

// The most drafts of a chunk in a row, if there are no wishes and if there are, and for each chunk of a bridge in all.
const drafts, draftsToWish, draftsInAll = 12, 48, 32

// draft adds a chunk to some lines, and reports whether it found one that no wall shuts.
func (s *strip) draft(b *bridge, before []int32, random *rng.Stream) (lines []int32, isOpen bool) {
	const tries = 64
	lines = slices.Clone(before)
	for try := 0; try < tries && !isOpen; try++ {
		lines = b.drawOn(lines[:len(before)], s.length, random)
		isOpen = s.Crossing == nil || s.isOpen(lines[len(before)-s.band():])
	}
	return lines, isOpen
}

// drawChunks draws the lines of a bridge that begins at some line, a chunk at a time. Where it finds no chunk
// that can be crossed, it goes back a little. If it gives up, it returns nil and the most chunks that it had.
func (s *strip) drawChunks(ctx context.Context, b *bridge, first int64, random *rng.Stream, wishful bool) (lines []int32, most int) {
	chunks := (len(b.odds) - s.band()) / s.length
	lines = b.drawOn([]int32{b.from}, s.band()-1, random)
	for done, left := 0, draftsInAll*chunks; done < chunks; most = max(most, done) {
		if left <= 0 || ctx.Err() != nil {
			return nil, most
		}
		start := done * s.length
		st := stretch{first: first + int64(start)}
		var wishes []tilemap.Rule
		if wishful {
			wishes = s.wishesAt(s.pointOf(st.first + int64(s.length/2)))
		}
		var best []int32
		least := -1
		for draft := 0; least != 0 && draft < drafts || least > 0 && draft < draftsToWish; draft++ {
			drawn, isOpen := s.draft(b, lines[:start+s.band()], random)
			if !isOpen {
				left -= drafts
				break
			}
			st.lines = drawn[start:]
			if shortfall := s.shortfall(ctx, st, wishes); (least < 0 || shortfall < least) && s.canCross(ctx, st) {
				best, least = drawn, shortfall
			}
			left--
		}
		if best == nil {
			done = max(0, done-1-random.Intn(2))
			continue
		}
		lines = best
		done++
	}
	return lines, chunks
}
