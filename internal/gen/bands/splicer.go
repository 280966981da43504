package bands

import (
	"context"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
)

// A splicer lays bands one after another along one axis.
type splicer struct {
	*graft.Grafter
	rand *rng.Stream
	axis
	exact   bool
	length  int
	homing  int // how many lines before the end the splicer makes for a source's end
	tries   int // places that are tried for one jump
	sources []Source
	used    map[int][]int // for each sample, how often each of its lines has been laid

	state
	history []state
}

// ahead is how far past a jump the splicer looks to tell whether it would repeat itself.
const ahead = 3

// spliceWork is the most cells that are copied, for each cell of the result, in one try at filling it.
const spliceWork = 1000

// A Spliced is a sheet that was laid from bands.
type Spliced struct {
	*graft.Sheet
	Unbroken int // about how many lines lie in one piece of a source together with any one line
}

// Splice returns a sheet of some length that begins as the first source does, or none. With a piece of 0
// it changes no more than the length needs. Otherwise its bands are about that long.
func (c Cutter) Splice(ctx context.Context, random *rng.Stream, down bool, sources []Source, length, piece int) Spliced {
	sp := splicer{axis: c.axis(down, sources[0].Sheet), rand: random, length: length, sources: sources}
	own := sp.lengthOf(sources[0].Sheet)
	if piece == 0 && own == length {
		return Spliced{sources[0].Sheet, length}
	}
	if (length-own)%sp.period != 0 {
		return Spliced{}
	}
	width, height := sp.lines(0, length).Width(), sp.lines(0, length).Height()
	sp.Grafter = graft.New(c.Seams, graft.NewSheet(canvas.New(width, height, canvas.Blank)))
	sp.Sheet.Journal = make([]graft.Change, 0, width*height*9/8)
	sp.tries = min(16+c.Seams.Cuts.Tiles/2, own)
	if len(sources) > 1 && sources[1].Sample == sources[0].Sample {
		sp.tries *= 4 // most lifts are at the wrong height
	}
	for try := range 2 {
		sp.exact = (try == 0 || piece > 0 && c.Strict) && !c.Loose
		if sp.fill(ctx, piece) {
			return Spliced{sp.Sheet, sp.unbroken()}
		}
	}
	return Spliced{}
}

// unbroken returns the mean length of the run of one source that a line lies in. A short jump does
// not end a run.
func (sp *splicer) unbroken() int {
	var sum, start int64
	for i, st := range sp.history {
		next := sp.history[min(i+1, len(sp.history)-1)]
		if next == st || next.from.Sample != st.from.Sample || gap(next.shift, st.shift) > sp.shortJump() {
			sum += (int64(st.done) - start) * (int64(st.done) - start)
			start = int64(st.done)
		}
	}
	return int(sum / int64(sp.length))
}

func (sp *splicer) shortJump() int { return min(sp.lengthOf(sp.sources[0].Sheet)/8, 12) }

// lay copies the next n lines from a source, and moves the cut back by up to reach to make them fit.
func (sp *splicer) lay(from Source, shift, n, reach int) bool {
	p := graft.Patch{From: from.Sheet, Shift: sp.step(shift), Seed: sp.lines(sp.done, sp.done+n)}
	p.Limit = sp.lines(max(sp.done-reach, min(sp.done, 1)), sp.done+n)
	p.Exact = sp.exact
	p.Most = p.Limit.Area() / 2
	run := n
	if from == sp.from && shift == sp.shift {
		run += sp.run
	}
	copyBand := sp.Copy
	if run-n >= sp.Span()-1 { // all that a check could see is of this source
		copyBand = sp.CopySeed
	}
	if shift%sp.period != 0 || !copyBand(p) {
		return false
	}
	used := sp.used[from.Sample][sp.done+shift:]
	for i := range n {
		used[i]++
	}
	sp.state = state{from, shift, run, sp.done + n, len(sp.Sheet.Journal)}
	return true
}

// A state is a splicer's progress, to which it can go back.
type state struct {
	from    Source // of the latest band
	shift   int
	run     int // how many lines it has
	done    int // how many lines are filled
	journal int // its length
}

// fill lays bands to the end. It goes back a little whenever a source runs out with no cut found.
func (sp *splicer) fill(ctx context.Context, piece int) bool {
	sp.Sheet.Clear()
	sp.used = map[int][]int{}
	for _, from := range sp.sources {
		sp.used[from.Sample] = make([]int, sp.lengthOf(from.Sheet)+ahead+1)
	}
	sp.history = nil
	sp.Work = 0
	sp.homing = 2*piece + sp.period
	sp.state = state{from: sp.sources[0]}
	for setbacks, jumped := 0, true; sp.done < sp.length && ctx.Err() == nil; jumped = sp.jump(piece) {
		run := 1
		if jumped {
			run += piece/2 + sp.rand.Intn(piece+1)
		}
		if sp.goOn(run) {
			sp.history = append(sp.history, sp.state)
			continue
		}
		setbacks++
		sp.homing += 2
		if setbacks > 8+sp.length/8 || len(sp.history) == 0 || sp.Work > spliceWork*int64(len(sp.Sheet.Cells)) {
			return false
		}
		sp.history = sp.history[:max(1, len(sp.history)-1-sp.rand.Intn(2*setbacks))]
		sp.state = sp.history[len(sp.history)-1]
		sp.Sheet.Undo(sp.journal)
	}
	sp.history = append(sp.history, sp.state)
	return ctx.Err() == nil
}

// lastShift returns the shift at which a source ends where the sheet does.
func (sp *splicer) lastShift(from Source) int { return sp.lengthOf(from.Sheet) - sp.length }

// goOn lays up to n more lines of the same source. Its last line must be the sheet's last too.
func (sp *splicer) goOn(n int) bool {
	room := min(sp.length, sp.lengthOf(sp.from.Sheet)-sp.shift) - sp.done
	if sp.shift != sp.lastShift(sp.from) {
		room--
	}
	return room > 0 && sp.lay(sp.from, sp.shift, min(n, room), 0)
}

// jump tries to go on from another place in some source. Near the end, and always if piece is 0, it
// only looks at places that bring the source's end nearer to the sheet's.
func (sp *splicer) jump(piece int) bool {
	const reach = 16
	left := sp.length - sp.done
	homing := piece == 0 || left <= sp.homing
	if left == 0 || sp.period > 2 && sp.done%sp.period != 0 || homing && sp.shift == sp.lastShift(sp.from) {
		return false
	}
	for try := range sp.tries {
		from := sp.sources[sp.rand.Intn(len(sp.sources))]
		shift := sp.rand.Intn(sp.lengthOf(from.Sheet)) - sp.done
		shift -= shift % sp.period
		switch {
		case homing && try < len(sp.sources):
			from = sp.sources[(try+sp.done)%len(sp.sources)]
			shift = sp.lastShift(from)
		case homing && gap(shift, sp.lastShift(from)) >= gap(sp.shift, sp.lastShift(sp.from)):
			continue
		case sp.done+shift <= 0:
			continue
		case !homing && sp.used[from.Sample][sp.done+shift+ahead] > sp.used[sp.from.Sample][sp.done+sp.shift+ahead]:
			continue // it would repeat more than going on would
		case !homing && from.Sample == sp.from.Sample && gap(shift, sp.shift) <= sp.shortJump() && sp.rand.Intn(max(sp.tries/8, 1)) > 0:
			continue // such jumps are the easiest to find, and change the least
		}
		if (from != sp.from || shift != sp.shift) && sp.done+shift > 0 && sp.promising(from, shift) && sp.lay(from, shift, 1, reach) {
			return true
		}
	}
	return false
}

// promising reports whether most of a source's line may lie beside the last one laid. It is a quick
// test that spares trying most cuts.
func (sp *splicer) promising(from Source, shift int) bool {
	if sp.Grid.Layout().Hex() {
		return true
	}
	if sp.done+shift >= sp.lengthOf(from.Sheet) {
		return false
	}
	step := sp.step(1)
	direction := step.Y // of a square grid's, right is the first and down the second
	last := sp.lines(sp.done-1, sp.done)
	misfits := last.Area() / 3
	for x, y := range last.Cells() {
		next := from.At(x+step.X*(shift+1), y+step.Y*(shift+1))
		if next >= canvas.Blank || !sp.Cuts.Has(sp.Sheet.At(x, y), next, direction) && next != sp.Sheet.At(x, y) {
			misfits--
		}
		if misfits < 0 {
			return false
		}
	}
	return true
}

func gap(a, b int) int { return max(a-b, b-a) }
