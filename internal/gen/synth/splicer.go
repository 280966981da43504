package synth

import (
	"context"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file finds the cuts between bands.

// A splicer lays bands one after another along one axis.
type splicer struct {
	*graft.Grafter
	rand    *rng.Stream
	down    bool // the axis is y
	exact   bool
	period  int
	length  int
	homing  int // how many lines before the end the splicer makes for a source's end
	tries   int // places that are tried for one jump
	sources []source
	used    map[line]int // how often each line of the sources has been laid

	state
	history []state
}

type line struct {
	sample, at int
}

// spliceWork is the most cells that are copied, for each cell of the result, in one try at filling it.
const spliceWork = 1000

func (t *task) spliceAlong(ctx context.Context, random *rng.Stream, downwards bool, sources []source, length, piece int) spliced {
	sp := splicer{rand: random, down: downwards, period: t.Period.X, length: length, sources: sources}
	if piece == 0 && sp.lengthOf(sources[0]) == length {
		return spliced{sources[0].Sheet, length}
	}
	width, height := length, sources[0].Height
	if downwards {
		width = sources[0].Width
		height = length
		sp.period = t.Period.Y
	}
	if (length-sp.lengthOf(sources[0]))%sp.period != 0 {
		return spliced{}
	}
	sp.Grafter = graft.New(&t.seams, graft.NewSheet(canvas.New(width, height, canvas.Blank)))
	sp.Sheet.Journal = make([]graft.Change, 0, width*height*9/8)
	sp.tries = min(16+len(t.Names)/2, sp.lengthOf(sources[0]))
	if len(sources) > 1 && sources[1].sample == sources[0].sample {
		sp.tries *= 4 // most lifts are at the wrong height
	}
	for try := range 2 {
		sp.exact = (try == 0 || piece > 0 && t.ByLayer) && (!t.Model.Side || t.backdrop)
		if sp.fill(ctx, piece) {
			return spliced{sp.Sheet, sp.unbroken()}
		}
	}
	return spliced{}
}

// unbroken returns the mean length of the run of one source that a line lies in. A short jump does
// not end a run.
func (sp *splicer) unbroken() int {
	var sum, start int64
	for i, st := range sp.history {
		next := sp.history[min(i+1, len(sp.history)-1)]
		if next == st || next.from.sample != st.from.sample || gap(next.shift, st.shift) > sp.shortJump() {
			sum += (int64(st.done) - start) * (int64(st.done) - start)
			start = int64(st.done)
		}
	}
	return int(sum / int64(sp.length))
}

func (sp *splicer) shortJump() int { return min(sp.lengthOf(sp.sources[0])/8, 12) }

func (sp *splicer) lengthOf(s source) int {
	if sp.down {
		return s.Height
	}
	return s.Width
}

// lines returns the cells from one place along the axis up to another.
func (sp *splicer) lines(from, to int) canvas.Rect {
	if sp.down {
		return canvas.Rect{X1: sp.Sheet.Width, Y0: from, Y1: to}
	}
	return canvas.Rect{X0: from, X1: to, Y1: sp.Sheet.Height}
}

// lay copies the next n lines from a source, and moves the cut back by up to reach to make them fit.
func (sp *splicer) lay(from source, shift, n, reach int) bool {
	p := graft.Patch{From: from.Sheet, Shift: tilemap.Cell{X: shift}, Seed: sp.lines(sp.done, sp.done+n)}
	if sp.down {
		p.Shift = tilemap.Cell{Y: shift}
	}
	p.Limit = sp.lines(max(sp.done-reach, min(sp.done, 1)), sp.done+n)
	p.Exact = sp.exact
	p.Most = p.Limit.Area() / 2
	if shift%sp.period != 0 || !sp.Copy(p) {
		return false
	}
	for i := range n {
		sp.used[line{from.sample, sp.done + shift + i}]++
	}
	sp.state = state{from, shift, sp.done + n, len(sp.Sheet.Journal)}
	return true
}

// A state is a splicer's progress, to which it can go back.
type state struct {
	from    source // of the latest band
	shift   int
	done    int // how many lines are filled
	journal int // its length
}

// fill lays bands to the end. It goes back a little whenever a source runs out with no cut found.
func (sp *splicer) fill(ctx context.Context, piece int) bool {
	sp.Sheet.Clear()
	sp.used = map[line]int{}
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
func (sp *splicer) lastShift(from source) int { return sp.lengthOf(from) - sp.length }

// goOn lays up to n more lines of the same source. Its last line must be the sheet's last too.
func (sp *splicer) goOn(n int) bool {
	room := min(sp.length, sp.lengthOf(sp.from)-sp.shift) - sp.done
	if sp.shift != sp.lastShift(sp.from) {
		room--
	}
	return room > 0 && sp.lay(sp.from, sp.shift, min(n, room), 0)
}

// jump tries to go on from another place in some source. Near the end, and always if piece is 0, it
// only looks at places that bring the source's end nearer to the sheet's.
func (sp *splicer) jump(piece int) bool {
	const reach, ahead = 16, 3
	left := sp.length - sp.done
	homing := piece == 0 || left <= sp.homing
	if left == 0 || sp.period > 2 && sp.done%sp.period != 0 || homing && sp.shift == sp.lastShift(sp.from) {
		return false
	}
	for try := range sp.tries {
		from := sp.sources[sp.rand.Intn(len(sp.sources))]
		shift := sp.rand.Intn(sp.lengthOf(from)) - sp.done
		shift -= shift % sp.period
		switch {
		case homing && try < len(sp.sources):
			from = sp.sources[(try+sp.done)%len(sp.sources)]
			shift = sp.lastShift(from)
		case homing && gap(shift, sp.lastShift(from)) >= gap(sp.shift, sp.lastShift(sp.from)):
			continue
		case !homing && sp.used[line{from.sample, sp.done + shift + ahead}] > sp.used[line{sp.from.sample, sp.done + sp.shift + ahead}]:
			continue // it would repeat more than going on would
		case !homing && from.sample == sp.from.sample && gap(shift, sp.shift) <= sp.shortJump() && sp.rand.Intn(sp.tries/8) > 0:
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
func (sp *splicer) promising(from source, shift int) bool {
	if sp.Grid.Layout().Hex() {
		return true
	}
	if sp.done+shift >= sp.lengthOf(from) {
		return false
	}
	step := tilemap.Cell{X: 1}
	direction := 0
	if sp.down {
		step = tilemap.Cell{Y: 1}
		direction = down
	}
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
