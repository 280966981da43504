package anatomy

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Network is a kind of ground that matters by how it is joined up, such as a road.
type Network struct {
	Member []bool   // for each tile
	Layout []Layout // for each sample
}

// A Layout says how a network lies in one map.
type Layout struct {
	Cells, Largest int // in all, and in its largest piece
	Pieces         int
	Rim            int // how many cells of the largest piece are on the border
}

// LayoutOf sums up the regions of a network.
func LayoutOf(regions *canvas.Regions) Layout {
	l := Layout{Pieces: len(regions.List)}
	for _, r := range regions.List {
		l.Cells += r.Size
		if r.Size > l.Largest {
			l.Largest = r.Size
			l.Rim = r.Rim
		}
	}
	return l
}

// A Tether says that a tile is never far from a road, as a door is not.
type Tether struct {
	Network int // 0 for none
	Reach   int
}

// MaxReach is the longest tether.
const MaxReach = 3

// findNetworks finds the roads. A road is a family of open tiles that lie beside each other far
// more often than by chance, and that run a long way without covering much.
func (p *Plane) findNetworks(ctx context.Context) {
	open, _ := p.survey(p.Open)
	p.Networks = []Network{open}
	p.Tethers = make([]Tether, len(p.Names))
	if p.Model.Side || p.Model.Paper || !slices.Contains(p.Open, false) {
		return
	}
	for _, l := range layersOf(p.parts) {
		for _, member := range p.families(l) {
			if ctx.Err() != nil {
				return
			}
			if road, long := p.survey(member); long {
				p.Networks = append(p.Networks, road)
				p.tether(len(p.Networks) - 1)
			}
		}
	}
}

// survey returns how some tiles lie in each sample, and whether they form a road in one.
func (p *Plane) survey(member []bool) (n Network, road bool) {
	n.Member = member
	var regions canvas.Regions
	for _, s := range p.Samples {
		regions.Find(s.Canvas, p.Model.Grid, s.Bounds(), member)
		layout := LayoutOf(&regions)
		n.Layout = append(n.Layout, layout)
		if layout.Pieces == 0 {
			continue
		}
		box := regions.List[regions.Largest()].Box
		long := 3*(box.Width()+box.Height()) >= s.Width+s.Height
		road = road || long && 2*layout.Largest >= layout.Cells && 3*layout.Cells < s.Bounds().Area()
	}
	return n, road
}

// families returns, for each large family of a layer's values, the open tiles that have one.
func (p *Plane) families(l layer) [][]bool {
	counts, total := make([]int64, l.values), int64(0)
	for t, v := range l.value {
		counts[v] += int64(p.Counts[t])
		total += int64(p.Counts[t])
	}
	beside := map[[2]int]int64{}
	for _, s := range p.Samples {
		s.EachPair(p.Model.Grid, func(a, b tilemap.Tile, _ int) {
			if b != canvas.Outside && l.value[a] > 0 && l.value[a] < l.value[b] && p.Open[a] && p.Open[b] {
				beside[[2]int{l.value[a], l.value[b]}]++
			}
		})
	}
	groups := newUnion(l.values)
	for pair, n := range beside { // the groups are the same in any order
		a, b := counts[pair[0]], counts[pair[1]]
		byChance := int64(p.Allowed.Directions) * a * b / total
		if n >= 2*byChance && 3*n >= min(a, b) && 4*max(a, b) < total {
			groups.join(pair[0], pair[1])
		}
	}
	numbers := numbering[int]{}
	sizes := make([]int64, l.values)
	for t, v := range l.value {
		if v > 0 && p.Open[t] {
			sizes[groups.find(v)] += int64(p.Counts[t])
		}
	}
	var families [][]bool
	for t, v := range l.value {
		if v == 0 || !p.Open[t] || 100*sizes[groups.find(v)] < total {
			continue
		}
		family := numbers.of(groups.find(v))
		if family == len(families) {
			families = append(families, make([]bool, len(p.Names)))
		}
		families[family][t] = true
	}
	return families
}

// tether ties to a road each closed tile that is near it wherever the samples have it.
func (p *Plane) tether(network int) {
	member := p.Networks[network].Member
	reach := make([]int, len(p.Names))
	for _, s := range p.Samples {
		for x, y := range s.Bounds().Cells() {
			if t := s.At(x, y); t != canvas.Outside && !p.Open[t] && reach[t] <= MaxReach {
				reach[t] = max(reach[t], Distance(s.Canvas, x, y, member))
			}
		}
	}
	for t, r := range reach {
		if r > 0 && r <= MaxReach && p.Tethers[t].Network == 0 {
			p.Tethers[t] = Tether{network, r}
		}
	}
}

// Distance returns how many steps in a straight line it is from a cell to the nearest member,
// or one more than [MaxReach].
func Distance(c *canvas.Canvas, x, y int, member []bool) int {
	at := c.Index(x, y)
	for steps := 1; steps <= MaxReach; steps++ {
		for _, step := range [4]int{1, -1, c.Stride, -c.Stride} {
			if t := c.Cells[at+steps*step]; t < canvas.Blank && member[t] {
				return steps
			}
		}
	}
	return MaxReach + 1
}
