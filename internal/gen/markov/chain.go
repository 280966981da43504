package markov

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A chain is a tree of contexts. The root is the empty context, and a node's
// children add the value of the next feature. The nodes are in preorder with the
// commonest child first, so the usual way down is simply forwards.
type chain struct {
	nodes     []node
	odds      []Odds
	plainness []int // of each height, if the context has the height
}

type node struct {
	value              tilemap.Tile
	leaf               bool
	parent, sibling    int32 // -1 and 0 for none
	firstOdds, endOdds int32
}

// Odds says how often a tile follows a context.
type Odds struct {
	Tile   tilemap.Tile
	Count  uint32 // in the samples
	Weight uint32 // the count, or that blended with the narrower context's odds
}

// minSupport is how often a context must occur to be used. A rarer one could
// only replay its example. The paper's chain uses them all.
const minSupport = 2

// count builds the chain. If ctx ends first, the chain is of no use.
func (m *Model) count(ctx context.Context) {
	if slices.ContainsFunc(m.Context, func(f Feature) bool { return f.Place == Height }) {
		m.chain.plainness = m.plainness(ctx)
	}
	counter := counter{Model: m, tally: make([]uint32, len(m.Names))}
	counter.addNode(ctx, node{parent: -1}, m.sites(ctx), 0)
	m.Counts = make([]int, len(m.Names))
	for _, o := range m.chain.oddsOf(0) {
		m.Counts[o.Tile] = int(o.Count)
	}
}

// A counter builds a model's chain.
type counter struct {
	*Model
	tally []uint32 // scratch space for each tile, which is zero between uses
}

// addNode adds the node for the sites that share a context, and the nodes below it.
func (m counter) addNode(ctx context.Context, n node, sites []site, depth int) {
	c := &m.chain
	at := int32(len(c.nodes))
	n.firstOdds = int32(len(c.odds))
	n.leaf = true
	c.nodes = append(c.nodes, n)
	m.appendOdds(ctx, sites)
	oneTile := len(c.odds) == int(n.firstOdds)+1
	if !m.Paper && ctx.Err() == nil {
		c.blend(at, len(sites), m.doubtAt(depth))
	}
	c.nodes[at].endOdds = int32(len(c.odds))
	if oneTile || depth == len(m.Context) {
		return
	}
	previous := at
	for _, group := range m.partition(ctx, sites, m.Context[depth]) {
		if !m.Paper && len(group) < minSupport || ctx.Err() != nil {
			break
		}
		c.nodes[at].leaf = false
		if previous != at {
			c.nodes[previous].sibling = int32(len(c.nodes))
		}
		previous = int32(len(c.nodes))
		m.addNode(ctx, node{value: m.valueAt(group[0], m.Context[depth]), parent: at}, group, depth+1)
	}
}

// until yields sites, but stops early once ctx has ended.
func until(ctx context.Context, sites []site) iter.Seq[site] {
	return func(yield func(site) bool) {
		for i, s := range sites {
			if i%4096 == 4095 && ctx.Err() != nil || !yield(s) {
				return
			}
		}
	}
}

func (c *chain) oddsOf(node int32) []Odds {
	return c.odds[c.nodes[node].firstOdds:c.nodes[node].endOdds]
}

// appendOdds appends to the chain's odds the counts of the sites' tiles, in tile order.
func (m counter) appendOdds(ctx context.Context, sites []site) {
	first := len(m.chain.odds)
	for s := range until(ctx, sites) {
		t := m.tileAt(s)
		if m.tally[t] == 0 {
			m.chain.odds = append(m.chain.odds, Odds{Tile: t})
		}
		m.tally[t]++
	}
	own := m.chain.odds[first:]
	for i, o := range own {
		own[i].Count = m.tally[o.Tile]
		own[i].Weight = m.tally[o.Tile]
		m.tally[o.Tile] = 0
	}
	slices.SortFunc(own, func(a, b Odds) int { return cmp.Compare(a.Tile, b.Tile) })
}

// partition groups sites by their value of f, the largest group first.
func (m *Model) partition(ctx context.Context, sites []site, f Feature) [][]site {
	var groups [][]site
	index := map[tilemap.Tile]int{}
	for s := range until(ctx, sites) {
		v := m.valueAt(s, f)
		i, known := index[v]
		if !known {
			i = len(groups)
			index[v] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	slices.SortStableFunc(groups, func(a, b []site) int { return len(b) - len(a) })
	return groups
}

const blendTotal = 1 << 16

// doubtAt returns the strength of the smoothing for contexts of some depth, as a number of
// cells. A side view does not smooth the nearest cells, which keeps its shapes as they are,
// and smooths the far ones more, which puts the shapes in a new order.
func (m *Model) doubtAt(depth int) uint64 {
	switch {
	case !m.Horizontal():
		return doubt
	case depth <= sideNear:
		return 0
	}
	return 3 * doubt
}

// blend mixes into the latest node's odds a little of its parent's, as if
// doubt more cells had been drawn from those. Without that, a context that
// one small example happens never to leave would go on for ever.
func (c *chain) blend(node int32, cells int, doubt uint64) {
	first := c.nodes[node].firstOdds
	own := slices.Clone(c.odds[first:])
	if c.nodes[node].parent < 0 {
		for i, o := range own {
			c.odds[int(first)+i].Weight = uint32(max(1, uint64(o.Count)*blendTotal/uint64(cells)))
		}
		return
	}
	c.odds = c.odds[:first]
	for _, o := range c.oddsOf(c.nodes[node].parent) {
		o.Count = 0
		if len(own) > 0 && own[0].Tile == o.Tile {
			o.Count, own = own[0].Count, own[1:]
		}
		o.Weight = uint32((uint64(o.Count)*blendTotal + doubt*uint64(o.Weight)) / (uint64(cells) + doubt))
		if o.Count > 0 || o.Weight >= blendTotal>>12 {
			o.Weight = max(o.Weight, 1)
			c.odds = append(c.odds, o)
		}
	}
}
