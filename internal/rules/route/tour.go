package route

import (
	"cmp"
	"context"
	"math/big"
	"slices"
)

// MaxItems is the most items that a plan takes.
const MaxItems = 4096

// maxTries bounds the search for an order of the one-way moves. That problem is NP-hard.
const maxTries = 200_000

// An Outcome says how the search for a plan ended.
type Outcome int

// The outcomes.
const (
	Found Outcome = iota
	Impossible
	GaveUp
)

// Plan returns a route from a node to an end that touches every item on the way. Without items it is
// the cheapest. With them, it goes each time to the nearest one that leaves the rest possible.
func (g Graph) Plan(ctx context.Context, start int32, items []int32, end int32) ([]Step, Outcome) {
	if len(items) == 0 && end != NoEnd {
		steps, found := g.Cheapest(start, func(s Step) bool { return g.Link(s).finishes(end) }, nil)
		if !found {
			return nil, Impossible
		}
		return steps, Found
	}
	t := newTour(g, start, end)
	wanted := setOf(items)
	if !t.order(ctx, t.componentOf[start], wanted) {
		if t.tries > maxTries || ctx.Err() != nil {
			return nil, GaveUp
		}
		return nil, Impossible
	}
	steps := t.stitch(ctx, start, wanted)
	if ctx.Err() != nil {
		return nil, GaveUp
	}
	return steps, Found
}

func setOf(items []int32) *big.Int {
	set := new(big.Int)
	for _, item := range items {
		set.SetBit(set, int(item), 1)
	}
	return set
}

// A component is some nodes that all lead to each other. Only the links between components are one-way.
type component struct {
	inside big.Int // the items of the links within it
	ahead  big.Int // those, and all that can be touched after leaving it
	exits  []Step  // to an end, or to a component that leads to one
}

// A tour searches for a chain of components that holds every item.
type tour struct {
	Graph
	end         int32
	componentOf []int32
	components  []component

	chain  []Step // the one-way links chosen so far
	failed map[attempt]bool
	tries  int
}

type attempt struct {
	component int32
	wanted    string
}

func newTour(g Graph, start, end int32) *tour {
	of, count := g.Components(start)
	t := &tour{Graph: g, end: end, componentOf: of, components: make([]component, count), failed: map[attempt]bool{}}
	safe := g.Safe(end)
	g.each(func(s Step, k *Link) {
		if of[s.From] < 0 {
			return
		}
		c := &t.components[of[s.From]]
		switch {
		case !k.Ends() && of[k.To] == of[s.From]:
			for _, item := range k.Items {
				c.inside.SetBit(&c.inside, int(item), 1)
			}
		case k.finishes(end) || !k.Ends() && (safe[k.To] || end == NoEnd):
			c.exits = append(c.exits, s)
		}
	})
	for i := range t.components { // Each comes after those that it leads to.
		c := &t.components[i]
		c.ahead.Set(&c.inside)
		for _, s := range c.exits {
			k := g.Link(s)
			c.ahead.Or(&c.ahead, setOf(k.Items))
			if !k.Ends() {
				c.ahead.Or(&c.ahead, &t.components[of[k.To]].ahead)
			}
		}
	}
	return t
}

// order extends the chain from a component, depth first, until no item is wanted.
func (t *tour) order(ctx context.Context, at int32, wanted *big.Int) bool {
	c := &t.components[at]
	t.tries++
	if t.tries > maxTries || ctx.Err() != nil || new(big.Int).AndNot(wanted, &c.ahead).Sign() != 0 {
		return false
	}
	wanted = new(big.Int).AndNot(wanted, &c.inside)
	if t.end == NoEnd && wanted.Sign() == 0 {
		return true
	}
	key := attempt{at, string(wanted.Bytes())}
	if t.failed[key] {
		return false
	}
	for _, s := range c.exits {
		k := t.Link(s)
		left := new(big.Int).AndNot(wanted, setOf(k.Items))
		t.chain = append(t.chain, s)
		if k.Ends() && left.Sign() == 0 || !k.Ends() && t.order(ctx, t.componentOf[k.To], left) {
			return true
		}
		t.chain = t.chain[:len(t.chain)-1]
	}
	t.failed[key] = true
	return false
}

// stitch fills in the chain with routes through each component, to its items and then to its exit.
func (t *tour) stitch(ctx context.Context, at int32, wanted *big.Int) []Step {
	var steps []Step
	follow := func(more []Step) {
		for _, s := range more {
			wanted.AndNot(wanted, setOf(t.Link(s).Items))
			at = t.Link(s).To
		}
		steps = append(steps, more...)
	}
	for i := 0; at >= 0; i++ {
		here := t.componentOf[at]
		within := func(node int32) bool { return node >= 0 && t.componentOf[node] == here }
		isWanted := func(item int32) bool { return wanted.Bit(int(item)) == 1 }
		collects := func(s Step) bool { return within(t.Link(s).To) && slices.ContainsFunc(t.Link(s).Items, isWanted) }
		for ctx.Err() == nil && new(big.Int).And(wanted, &t.components[here].inside).Sign() != 0 {
			more, _ := t.Cheapest(at, collects, within)
			follow(more)
		}
		if i == len(t.chain) {
			break
		}
		more, _ := t.Cheapest(at, func(s Step) bool { return s == t.chain[i] }, within)
		follow(more)
	}
	return steps
}

// Rivals returns two items, of some, that can each be touched on the way to an end but not both in
// one run. It returns nil if it finds none among the first few hundred.
func (g Graph) Rivals(start int32, items []int32) []int32 {
	const most = 512
	items = items[:min(len(items), most)]
	t := newTour(g, start, AnyEnd)
	after := map[int32]*big.Int{} // for each item, those that can be touched with it or later
	note := func(touched, later *big.Int) {
		for _, item := range items {
			if touched.Bit(int(item)) == 1 {
				after[item] = new(big.Int).Or(cmp.Or(after[item], touched), later)
			}
		}
	}
	for i := range t.components {
		c := &t.components[i]
		if len(c.exits) > 0 {
			note(&c.inside, &c.ahead)
		}
		for _, s := range c.exits {
			if k := g.Link(s); len(k.Items) > 0 {
				note(setOf(k.Items), setOf(k.Items))
				if !k.Ends() {
					note(setOf(k.Items), &t.components[t.componentOf[k.To]].ahead)
				}
			}
		}
	}
	for i, a := range items {
		for _, b := range items[:i] {
			if after[a] != nil && after[b] != nil && after[a].Bit(int(b)) == 0 && after[b].Bit(int(a)) == 0 {
				return []int32{b, a}
			}
		}
	}
	return nil
}
