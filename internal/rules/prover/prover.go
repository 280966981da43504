// Package prover decides whether a body with a game's own movement can finish a level.
//
// The level is cut into places to rest. A search plays the physics from each place to find the next
// ones, coarsely at first and more finely where that might matter. A route through the resulting graph
// is then played again as one exact run, whose buttons are the proof of a yes.
//
// A search can miss a way, so it never gives a no. That comes from a bound, which lets the body do
// more than it can. If the search finds no way and the bound does not rule one out, the answer is unknown.
package prover

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/route"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Task says what is to be proven. The targets in a world's cells are numbered from 0, the ends first.
// Every end must be reached, each by a run of its own. One run must also touch every other target.
type Task struct {
	Ends, Targets int32
	Areas         []motion.Box // the cells round each target

	Quick      bool   // search only coarsely and use no bound, as a generator needs
	ListRests  bool   // give Result.Rests after a yes too
	AnswerOnly bool   // spend little, and look for no traps or obstacles
	Slack      bool   // measure how forgiving the level is
	LeastSlack int    // list the necessary jumps with less
	Cache      *Cache // may be nil
}

// A Start is a state from which the player begins. It need not be at rest.
type Start struct {
	Body     motion.Body
	Entrance bool  // the player comes in by an end, which it need reach again only if there is no other
	End      int32 // that end
}

// An Answer says whether the level can be finished.
type Answer int

// The answers.
const (
	Unknown Answer = iota
	Yes
	No
)

// A Result is the answer for one start, with its evidence.
type Result struct {
	Answer Answer

	// For a yes, Runs has one run for each end. The first touches every item, and is the longest if
	// there are none. Otherwise it has one run that gets as near as any to the first missed target.
	Runs  []Run
	Traps [][]tilemap.Cell // places that the player can reach and never finish from
	Slack int              // the frames in which the hardest necessary jump can be pressed, if asked for
	Tight []Jump           // the necessary jumps with less than the least slack

	Missed    []int32 // the targets that are not reached
	Apart     bool    // each of those can be reached, but not all in one run
	Obstacles []Obstacle
	Reach     []bool         // for each cell, whether the bound gets there; nil if it ran out of steps
	Rests     []tilemap.Cell // the places that the search gets to
	Miss      []motion.Point // the positions of the flight that comes nearest to passing the first obstacle
	MissedBy  int64          // how near it comes, or 0 if a wall is in between

	Held []motion.Inventory // after a yes, what the player carries in each of the Rests

	OutOfBudget bool // so the answer is unknown, or the traps and the slack are incomplete
}

// A Prover holds what has been found out about one level. It is for one goroutine.
type Prover struct {
	Task
	*atlas
	cancelled func() bool

	airtime                      int // the frames of a jump on level ground
	rise, jumpSpeed, fastestRise int64

	graph        route.Graph
	nodes        []*node
	nodeOf       map[spot]int32
	touched      []bool // the ends that are reached
	reachedCount int
	fingerprint  *fingerprint

	budget, steps, limit, nextCheck int64
	interrupted                     bool

	// These are scratch space, kept here so that the inner loops do not allocate.
	search                  search
	roller                  roller
	held, braking, grabbing state
	scratchPosts            []post
}

// The budget of a prover, in steps. A step is one frame of the physics, or as much other work.
const (
	baseSteps    = 16_000_000
	baseCells    = 30_000
	stepsPerCell = 600 // beyond those
)

// New returns a prover for a world.
func New(ctx context.Context, w *motion.World, task Task) *Prover {
	p := &Prover{Task: task, nodeOf: map[spot]int32{}, touched: make([]bool, task.Ends)}
	p.cancelled = func() bool { return ctx.Err() != nil }
	p.budget = baseSteps + stepsPerCell*int64(max(0, w.Columns*w.Rows-baseCells))
	if task.AnswerOnly {
		p.budget /= 3
	}
	p.limit = p.budget
	p.atlas = newAtlas(w, p.cancelled)
	p.jumpSpeed = max(w.Jump, w.AirJump, w.WallJumpY, 8*w.Gravity)
	frames := p.jumpSpeed / w.Gravity
	p.airtime = int(2 * frames)
	p.rise = frames*p.jumpSpeed - w.Gravity*frames*(frames+1)/2
	p.fastestRise = p.jumpSpeed
	for _, d := range w.Details {
		p.fastestRise = max(p.fastestRise, d.Spring)
	}
	p.takeFingerprint()
	return p
}

// spend counts some steps, and reports whether the work may go on.
func (p *Prover) spend(steps int64) bool {
	p.steps += steps
	if p.steps >= p.nextCheck {
		p.nextCheck = p.steps + 1<<14
		p.interrupted = p.cancelled()
	}
	return !p.stopped()
}

func (p *Prover) stopped() bool { return p.steps >= p.limit || p.interrupted }

// within runs some work with at most a number of the steps that are left. It reports whether they sufficed.
func (p *Prover) within(steps int64, work func()) bool {
	limit := p.limit
	p.limit = min(limit, p.steps+steps)
	work()
	sufficed := !p.stopped()
	p.limit = limit
	return sufficed
}

func (p *Prover) topEffort() int {
	if p.Quick {
		return 1
	}
	return len(efforts) - 1
}

// An attempt is the work on one start.
type attempt struct {
	*Prover
	Result
	root  int32
	ends  []int32 // those to reach
	items []int32
}

func (p *Prover) newAttempt(start Start) *attempt {
	a := &attempt{Prover: p, root: p.addNode(node{spot: spot{nowhere, start.Body.Has}, start: &start})}
	for target := range p.Targets {
		if target >= p.Ends {
			a.items = append(a.items, target)
		} else if !start.Entrance || target != start.End || p.Ends == 1 {
			a.ends = append(a.ends, target)
		}
	}
	return a
}

// Likely reports whether the coarsest search from a start touches every target. That proves nothing,
// but tells which of several starts to try first.
func (p *Prover) Likely(start Start) (likely bool) {
	a := p.newAttempt(start)
	p.within(p.budget/2-p.steps, func() {
		a.exploreAfresh(a.root)
		likely = len(a.unreached()) == 0
	})
	return likely
}

// Prove decides the level for one start. Its only error is the context's.
func (p *Prover) Prove(ctx context.Context, start Start) (*Result, error) {
	a := p.newAttempt(start)
	p.limit = max(p.limit, p.steps+p.budget/4) // Earlier starts may have used the rest.
	left := p.limit - p.steps
	if !p.Quick {
		a.Missed = p.walledOff(&start.Body, slices.Concat(a.ends, a.items))
	}
	if len(a.Missed) > 0 {
		a.Answer = No
	} else {
		p.within(left*5/8, func() { a.seek(ctx, 1) })
	}
	if a.Answer != Yes && !p.Quick {
		p.within(left/2, a.ruleOut)
	}
	switch {
	case a.Answer == Unknown && !p.Quick:
		a.OutOfBudget = !p.within(left, func() { a.seek(ctx, p.topEffort()) })
	case a.Answer == No && !p.AnswerOnly: // More search can only make the account of it better.
		p.within(left/2, func() { a.exploreAfresh(a.root) })
		p.within(left/16, func() { a.seek(ctx, 2) })
	}
	switch {
	case p.AnswerOnly:
	case a.Answer == Yes:
		p.limit += p.budget / 4
		a.OutOfBudget = p.Slack && !p.within(left/4, a.measureSlack)
		a.OutOfBudget = !p.within(left/2, a.findTraps) || a.OutOfBudget
	default:
		a.explain()
	}
	return &a.Result, ctx.Err()
}

// seek looks for the runs, with more effort each time that it finds nothing new, up to some level.
func (a *attempt) seek(ctx context.Context, top int) {
	a.exploreAfresh(a.root)
	for level := 1; !a.stopped(); {
		if a.Answer != No && a.complete(ctx) {
			a.Answer = Yes
			return
		}
		switch {
		case a.widen(level):
			level = 1
		case level == top:
			return
		default:
			level++
		}
	}
}

// complete plans the runs and plays them. Each link that cannot be played is dropped, and it tries again.
func (a *attempt) complete(ctx context.Context) bool {
	for len(a.unreached()) == 0 && !a.stopped() {
		runs, outcome := a.planAndPlay(ctx)
		if outcome != route.Found {
			return false
		}
		if runs != nil {
			a.Runs = runs
			return true
		}
		a.exploreAfresh(a.root)
	}
	return false
}

// planAndPlay returns the runs, or none if there is a plan that cannot be played.
func (a *attempt) planAndPlay(ctx context.Context) (runs []Run, outcome route.Outcome) {
	ends := a.ends
	if len(a.items) > 0 {
		ends = append([]int32{route.AnyEnd}, ends...)
	}
	for _, end := range ends {
		var items []int32
		if end == route.AnyEnd {
			items = a.items
		} else if len(runs) > 0 && runs[0].End == end {
			continue
		}
		steps, outcome := a.graph.Plan(ctx, a.root, items, end)
		a.spend(int64(8 * len(a.nodes)))
		if outcome != route.Found {
			return nil, outcome
		}
		run, complete := a.follow(a.root, steps, len(items) > 0)
		if !complete {
			return nil, route.Found
		}
		runs = append(runs, run)
	}
	if len(a.items) == 0 {
		slices.SortStableFunc(runs, func(x, y Run) int { return y.Frames() - x.Frames() })
	}
	return runs, route.Found
}

// Frames returns the length of a run.
func (r *Run) Frames() (frames int) {
	for _, in := range r.Inputs {
		frames += in.Frames
	}
	return frames
}

// unreached returns the ends that are not reached, and the items that no link touches on the way to an end.
func (a *attempt) unreached() []int32 {
	missed := slices.DeleteFunc(slices.Clone(a.ends), func(end int32) bool { return a.touched[end] })
	if len(a.items) == 0 {
		return missed
	}
	got := make([]bool, a.Targets)
	safe := a.graph.Safe(route.AnyEnd)
	for id, links := range a.graph {
		for _, k := range links {
			if a.nodes[id].reached && !k.Broken && (k.Ends() || safe[k.To] || !safe[a.root]) {
				for _, item := range k.Items {
					got[item] = true
				}
			}
		}
	}
	return append(missed, slices.DeleteFunc(slices.Clone(a.items), func(item int32) bool { return got[item] })...)
}

// widen searches more finely from the reached nodes that might lead to something new. It reports
// whether any did.
func (a *attempt) widen(level int) bool {
	missed := a.unreached()
	wished := wish{
		spot:   func(_ int32, to spot) bool { return !a.isReached(to) },
		target: func(target int32) bool { return slices.Contains(missed, target) },
	}
	if len(a.items) > 0 && a.touched[a.ends[0]] { // A way back may be all that is lacking.
		component, _ := a.graph.Components(a.root)
		wished.spot = func(from int32, to spot) bool {
			id, found := a.nodeOf[to]
			return !found || int(id) >= len(component) || component[id] < 0 || component[id] > component[from]
		}
	}
	gained := false
	for _, id := range a.reachedNodes(a.positionsTouching(a.Areas[append(missed, 0)[0]])) {
		before := a.reachedCount
		if !a.raise(id, level, wished) {
			continue
		}
		gained = true
		a.explore(id, true)
		allEnds := !slices.ContainsFunc(a.ends, func(end int32) bool { return !a.touched[end] })
		if len(a.items) == 0 && allEnds || level > 1 && a.reachedCount > before {
			break
		}
	}
	return gained
}

// ruleOut answers no if the bound misses a target, or cannot touch some items and finish in one run.
func (a *attempt) ruleOut() {
	b := a.newBound()
	b.cells = make([]bool, a.w.Columns*a.w.Rows)
	if !b.fromNode(a.nodes[a.root]) {
		return
	}
	a.Reach = b.cells
	missed := slices.DeleteFunc(slices.Concat(a.ends, a.items), func(target int32) bool { return b.targets[target] })
	if len(missed) > 0 {
		a.Missed = missed
		a.Answer = No
	}
	if a.Answer == No {
		return
	}
	for _, items := range a.rivals() {
		if a.cannotTakeAll(items) {
			a.Answer = No
			a.Missed = items
			a.Apart = true
			return
		}
	}
}

// rivals returns single items, and then pairs, that the graph cannot take on the way to an end.
func (a *attempt) rivals() [][]int32 {
	const most = 8
	var found [][]int32
	for _, target := range a.unreached() {
		if target >= a.Ends && len(found) < most {
			found = append(found, []int32{target})
		}
	}
	if pair := a.graph.Rivals(a.root, a.items); pair != nil {
		found = append(found, pair)
	}
	return found
}

// cannotTakeAll reports whether the bound fails to touch some items and then an end.
func (a *attempt) cannotTakeAll(items []int32) bool {
	b := a.newBound()
	b.tokens = map[int32]motion.Inventory{}
	for i, item := range items {
		b.tokens[item] = FirstToken << i
		b.required |= FirstToken << i
	}
	if !b.fromNode(a.nodes[a.root]) {
		return false
	}
	for end := range a.Ends {
		if b.targets[end] {
			return false
		}
	}
	return true
}

// FirstToken is the lower of two bits of an inventory that a world must leave to the prover.
const FirstToken motion.Inventory = 1 << 62
