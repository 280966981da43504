package retrograde

import (
	"cmp"
	"fmt"
	"math/bits"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

const (
	// maxRows is the most placings of the pursuers that a table can have.
	maxRows = 1<<31 - 1

	// maxJointMoves bounds the work of looking up one position.
	maxJointMoves = 1 << 24

	// maxSuccessors bounds the bytes that the lists of joint moves are kept in.
	maxSuccessors = 256 << 20

	// listingSteps is about the work of finding the row that a joint move leads to.
	listingSteps = 50

	// A round may take so many steps for each byte of the memory that is allowed, and at least
	// leastSteps. So a caller that wants only small tables gets none that is slow.
	stepsPerByte, leastSteps = 4, 1 << 28

	// imageCost is about how many solved rows take as long to make as one image.
	imageCost = 3.0

	// A table is looked at for symmetry if it has so many words, and at most so many cells.
	symmetryFrom, symmetryUpTo = 1 << 12, 1 << 18
)

// A plan says how a table is built, and what that takes.
type plan struct {
	numbering       *numbering // nil if no symmetry is used
	keepsSuccessors bool

	placings float64
	shared   float64 // bytes
	scratch  float64 // bytes for each job
	steps    float64 // in a round
}

// newPlan plans the table of a game, as if it had k pursuers. With values, it allows for
// captures that take as many turns as there are cells.
func newPlan(g *game.Game, k int, o *Options) plan {
	n, sorted := len(g.Cells), g.Alike(game.Pursuers)
	_, words := placeBits(g.Board)
	rowBytes := float64(8 * words)
	p := plan{placings: countTuples(n, k, sorted)}
	solved, images := p.useSymmetry(g, k, words, o)

	copies, planes := 2.0, 0.0
	if o.Values {
		planes = float64(bits.Len(uint(n)))
	}
	if len(g.Exits) > 0 {
		copies++
		planes *= 2
	}
	p.shared += ((solved+images)*copies + solved*planes) * rowBytes

	if !staged(g) {
		moves := solved * float64(g.JointMoves(game.Pursuers))
		successors := 4 * (solved + moves)
		p.keepsSuccessors = successors <= maxSuccessors && (o.Memory == 0 || p.shared+2*successors <= float64(o.Memory))
		p.steps = moves * float64(words)
		if !p.keepsSuccessors {
			p.steps += moves * listingSteps
		}
		return p
	}
	p.steps = solved * float64(k*words) * float64(g.Pieces[game.Pursuers][0].Reach.Widest())
	for j := 1; j < k; j++ {
		p.scratch += countTuples(n, j, sorted) * (rowBytes + float64(4*(g.Walk.Moves()/n+2)))
	}
	if k > 1 {
		p.shared += 4 * float64(n) * float64(n)
	}
	return p
}

// useSymmetry numbers the cells by the board's symmetry, if that saves work. It returns how
// many rows are then solved, and how many are images.
func (p *plan) useSymmetry(g *game.Game, k, words int, o *Options) (solved, images float64) {
	small := p.placings*float64(words) < symmetryFrom && o.imageCost == 0
	if small || len(g.Cells) > symmetryUpTo {
		return p.placings, 0
	}
	group := g.Symmetries()
	if len(group) == 1 {
		return p.placings, 0
	}
	numbering := newNumbering(g, group)
	solved, images = numbering.countRows(k, g.Alike(game.Pursuers))
	if !(solved+cmp.Or(o.imageCost, imageCost)*images < p.placings) { // The counts may be infinite.
		return p.placings, 0
	}
	p.numbering = numbering
	p.shared = 4*p.placings + 8*images
	return solved, images
}

func (p plan) bytes(jobs int) float64 { return p.shared + p.scratch*float64(max(jobs, 1)) }

func (p plan) fits(memory int64, jobs int) bool {
	return p.placings <= maxRows && p.bytes(jobs) <= float64(memory)
}

// Fit returns an error, which says what would fit, unless the table of a game can be built
// in o.Memory. It lowers o.Jobs if there is no room for them all, so that the number of jobs
// never decides the answer.
func Fit(g *game.Game, o *Options) error {
	k := len(g.Pieces[game.Pursuers])
	listsMoves := o.Values || o.Until != nil || len(g.Exits) > 0 || !staged(g)
	if listsMoves && g.JointMoves(game.Pursuers) > maxJointMoves {
		cause := fmt.Sprintf("the pursuers have more than %d joint moves", maxJointMoves)
		return &tilemap.LimitError{Cause: cause, Mend: "use fewer or slower ones"}
	}
	p := newPlan(g, k, o)
	for o.Jobs > 1 && !p.fits(o.Memory, o.Jobs) {
		o.Jobs /= 2
	}
	if p.fits(o.Memory, o.Jobs) {
		return p.checkSteps(o.Memory)
	}

	cause := fmt.Sprintf("a table for %s on %d cells needs %s", words.Count(k, "pursuer"), len(g.Cells), amount(p.bytes(1)))
	mend := advice.MoreMemory + " or use a smaller board"
	if p.placings > maxRows {
		cause += fmt.Sprintf(", and more rows than the limit of %d", maxRows)
		mend = "use a smaller board"
	} else {
		cause += ", and the memory allowed is " + amount(float64(o.Memory))
	}
	return &tilemap.LimitError{Cause: cause + "; " + whatFits(g, o), Mend: mend}
}

func (p plan) checkSteps(memory int64) error {
	if p.steps <= max(leastSteps, stepsPerByte*float64(memory)) {
		return nil
	}
	cause := fmt.Sprintf("the pursuers have so many moves that each turn of the table takes about %.1g steps", p.steps)
	return &tilemap.LimitError{Cause: cause, Mend: "use fewer or slower ones, or allow " + amount(p.steps/stepsPerByte) + " of memory"}
}

// whatFits says how many of a game's pursuers a table has room for.
func whatFits(g *game.Game, o *Options) string {
	text := "not even 1 pursuer would fit"
	for k := 1; k < len(g.Pieces[game.Pursuers]); k++ {
		p := newPlan(g, k, o)
		if !p.fits(o.Memory, 1) {
			break
		}
		text = fmt.Sprintf("%s would fit, in %s", words.Count(k, "pursuer"), amount(p.bytes(1)))
	}
	return text
}

// amount puts a number of bytes into words.
func amount(bytes float64) string {
	for _, unit := range []string{"bytes", "KB", "MB", "GB", "TB"} {
		if bytes < 100 {
			return fmt.Sprintf("%.3g %s", bytes, unit)
		}
		if bytes < 1024 {
			return fmt.Sprintf("%.0f %s", bytes, unit)
		}
		bytes /= 1024
	}
	return "over 1,000 TB"
}
