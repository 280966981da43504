package markov

import (
	"cmp"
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

// count builds the chain.
func (m *Model) count() {
	if slices.ContainsFunc(m.Context, func(f Feature) bool { return f.Place == Height }) {
		m.chain.plainness = m.plainness()
	}
	m.grow(node{parent: -1}, m.sites(), 0, make([]uint32, len(m.Names)))
	m.Counts = make([]int, len(m.Names))
	for _, o := range m.chain.oddsOf(0) {
		m.Counts[o.Tile] = int(o.Count)
	}
}

// grow adds the node for the sites that share a context, and those below it.
func (m *Model) grow(n node, sites []site, depth int, tally []uint32) {
	c := &m.chain
	at := int32(len(c.nodes))
	n.firstOdds, n.leaf = int32(len(c.odds)), true
	c.nodes, c.odds = append(c.nodes, n), m.appendOdds(c.odds, sites, tally)
	settled := len(c.odds) == int(n.firstOdds)+1
	if !m.Paper {
		c.blend(at, len(sites), m.doubtAt(depth))
	}
	if c.nodes[at].endOdds = int32(len(c.odds)); settled || depth == len(m.Context) {
		return
	}
	elder := at
	for _, group := range m.partition(sites, m.Context[depth]) {
		if !m.Paper && len(group) < minSupport {
			break
		}
		if c.nodes[at].leaf = false; elder != at {
			c.nodes[elder].sibling = int32(len(c.nodes))
		}
		elder = int32(len(c.nodes))
		m.grow(node{value: m.valueAt(group[0], m.Context[depth]), parent: at}, group, depth+1, tally)
	}
}

func (c *chain) oddsOf(node int32) []Odds {
	return c.odds[c.nodes[node].firstOdds:c.nodes[node].endOdds]
}

// appendOdds appends the counts of the sites' tiles, in tile order. It leaves tally zero.
func (m *Model) appendOdds(odds []Odds, sites []site, tally []uint32) []Odds {
	first := len(odds)
	for _, s := range sites {
		t := m.tileAt(s)
		if tally[t]++; tally[t] == 1 {
			odds = append(odds, Odds{Tile: t})
		}
	}
	for i := first; i < len(odds); i++ {
		n := tally[odds[i].Tile]
		odds[i].Count, odds[i].Weight, tally[odds[i].Tile] = n, n, 0
	}
	slices.SortFunc(odds[first:], func(a, b Odds) int { return cmp.Compare(a.Tile, b.Tile) })
	return odds
}

// partition groups sites by their value of f, the largest group first.
func (m *Model) partition(sites []site, f Feature) [][]site {
	var groups [][]site
	index := map[tilemap.Tile]int{}
	for _, s := range sites {
		v := m.valueAt(s, f)
		i, known := index[v]
		if !known {
			i, index[v], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	slices.SortStableFunc(groups, func(a, b []site) int { return len(b) - len(a) })
	return groups
}

const blendTotal = 1 << 16

// doubtAt returns how many cells' worth of the narrower context goes into one of
// the given depth. In a side view the near cells are taken at their word, and the
// far ones doubted the more, which keeps its shapes true and their order new.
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
		if o.Count = 0; len(own) > 0 && own[0].Tile == o.Tile {
			o.Count, own = own[0].Count, own[1:]
		}
		o.Weight = uint32((uint64(o.Count)*blendTotal + doubt*uint64(o.Weight)) / (uint64(cells) + doubt))
		if o.Count > 0 || o.Weight >= blendTotal>>12 {
			o.Weight = max(o.Weight, 1)
			c.odds = append(c.odds, o)
		}
	}
}
