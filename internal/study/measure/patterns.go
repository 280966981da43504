package measure

import (
	"maps"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// Patterns counts the 3×3 blocks of some maps. Its zero value is empty.
type Patterns struct {
	counts map[uint64]float64
	total  float64
}

// mostPatterns bounds the memory. Blocks that first come up beyond it share one count.
const mostPatterns = 1 << 21

// Add counts a map's blocks.
func (p *Patterns) Add(m *tilemap.Map) {
	if p.counts == nil {
		p.counts = map[uint64]float64{}
	}
	codes := codesOf(m)
	w := m.Width()
	for y := range m.Height() - 2 {
		for x := range w - 2 {
			var hash uint64
			for i := range 9 {
				hash = mix(hash, codes[m.Tiles()[(y+i/3)*w+x+i%3]])
			}
			if len(p.counts) >= mostPatterns && p.counts[hash] == 0 {
				hash = 0
			}
			p.counts[hash]++
			p.total++
		}
	}
}

// Empty reports whether no block has been counted.
func (p *Patterns) Empty() bool { return p.total == 0 }

// shares returns, for each block of either, its share in p and in the other. The order is fixed.
func (p *Patterns) shares(other *Patterns) (pairs [][2]float64) {
	blocks := slices.Collect(maps.Keys(p.counts))
	blocks = slices.AppendSeq(blocks, maps.Keys(other.counts))
	slices.Sort(blocks)
	for _, block := range slices.Compact(blocks) {
		pairs = append(pairs, [2]float64{p.counts[block] / max(1, p.total), other.counts[block] / max(1, other.total)})
	}
	return pairs
}

// JS returns the Jensen–Shannon divergence in bits: 0 if they are alike and 1 if they share no block.
func (p *Patterns) JS(other *Patterns) (bits float64) {
	for _, pair := range p.shares(other) {
		for _, share := range pair {
			if share > 0 {
				bits += share * math.Log2(2*share/(pair[0]+pair[1])) / 2
			}
		}
	}
	return bits
}

// KL returns the Kullback–Leibler divergence of p from another, in bits. So that it is
// finite, a thousandth of each is first spread evenly over the blocks of both.
func (p *Patterns) KL(other *Patterns) (bits float64) {
	pairs := p.shares(other)
	smooth := func(share float64) float64 { return .999*share + .001/float64(len(pairs)) }
	for _, pair := range pairs {
		bits += smooth(pair[0]) * math.Log2(smooth(pair[0])/smooth(pair[1]))
	}
	return bits
}

// Difference returns the part of the cells in which two maps differ, over the rectangle round both.
func Difference(a, b *tilemap.Map) float64 {
	w := min(a.Width(), b.Width())
	h := min(a.Height(), b.Height())
	same := 0
	first := codesOf(a)
	second := codesOf(b)
	for i := range w * h {
		if first[a.Tiles()[i/w*a.Width()+i%w]] == second[b.Tiles()[i/w*b.Width()+i%w]] {
			same++
		}
	}
	return 1 - float64(same)/float64(max(a.Width(), b.Width()))/float64(max(a.Height(), b.Height()))
}

// Change returns the part of the cells in which two maps of one size differ, among those where
// either has something other than the first's commonest tile. It is 0 if there are none.
func Change(a, b *tilemap.Map) float64 {
	if a.Width() != b.Width() || a.Height() != b.Height() {
		return 1
	}
	first := codesOf(a)
	second := codesOf(b)
	plain := first[slices.Index(a.Names(), Commonest(Shares([]*tilemap.Map{a})))]
	busy, differ := 0, 0
	for i, t := range a.Tiles() {
		if first[t] != second[b.Tiles()[i]] {
			differ++
			busy++
		} else if first[t] != plain {
			busy++
		}
	}
	return float64(differ) / float64(max(busy, 1))
}
