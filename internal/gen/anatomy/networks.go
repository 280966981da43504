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

	// The rest is set for a road.
	Widths  []int               // that it usually has, each as often as it has it
	Shaped  map[Shaped]bool     // that the examples have
	Paving  []bool              // the members that have nothing on them
	AtDepth [MaxReach + 1][]int // how often each tile lies 1, 2, 3 or more cells in from the edge
}

// A Layout says how a network lies in one map.
type Layout struct {
	Cells, Largest int // in all, and in its largest piece
	Pieces         int
	Sealed         int // the cells of other pieces that do not reach the border
	Rim            int // how many cells of the largest piece are on the border
	Openings       int // and in how many runs

	road bool // it runs a long way without covering much
}

// LayoutOf sums up the regions of a network.
func LayoutOf(regions *canvas.Regions) Layout {
	l := Layout{Pieces: len(regions.List)}
	largest := regions.Largest()
	l.Openings = len(regions.Openings(largest))
	for i, r := range regions.List {
		l.Cells += r.Size
		if i == largest {
			l.Largest = r.Size
			l.Rim = r.Rim
		} else if r.Rim == 0 {
			l.Sealed += r.Size
		}
	}
	return l
}

// CutOff returns how many cells are not in the largest piece.
func (l Layout) CutOff() int { return l.Cells - l.Largest }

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
	p.Networks = []Network{p.survey(p.Open)}
	p.Tethers = make([]Tether, len(p.Names))
	if !p.hasRoads() {
		return
	}
	ground, _ := p.Ground()
	for i, l := range p.layers() {
		if !p.isGround(l) {
			continue
		}
		l.value = slices.Clone(l.value)
		for t := range l.value {
			if p.Seams.Looks[t][i] == p.Seams.Looks[ground][i] {
				l.value[t] = 0 // bare ground is in no family
			}
		}
		p.findStrands(ctx, l)
		for _, member := range p.families(l, p.Open) {
			if ctx.Err() != nil {
				return
			}
			for t, v := range l.value { // what is open and stands on any family may be a bridge
				member[t] = member[t] || v != 0 && p.Open[t] && len(p.art(tilemap.Tile(t))) > len(p.art(ground))
			}
			if road := p.survey(member); p.studyRoad(ctx, &road) {
				p.Networks = append(p.Networks, road)
				p.tether(len(p.Networks) - 1)
			}
		}
	}
}

// findStrands finds the families of a layer that lie mostly in long pieces, as a river does.
func (p *Plane) findStrands(ctx context.Context, l layer) {
	const long = 24 // cells across and down together
	var regions canvas.Regions
	for _, member := range p.families(l, slices.Repeat([]bool{true}, len(p.Names))) {
		balance := 0
		for i := 0; i < len(p.Model.Examples) && ctx.Err() == nil; i++ {
			regions.Find(p.Samples[i].Canvas, p.Model.Grid, p.Samples[i].Bounds(), member)
			for _, r := range regions.List {
				if r.Box.Width()+r.Box.Height() >= long {
					balance += r.Size
				} else {
					balance -= r.Size
				}
			}
		}
		if balance > 0 {
			p.Strands = append(p.Strands, member)
		}
	}
}

// survey returns how some tiles lie in each sample.
func (p *Plane) survey(member []bool) Network {
	n := Network{Member: member}
	var regions canvas.Regions
	for i, s := range p.Samples {
		regions.Find(s.Canvas, p.Model.Grid, s.Bounds(), member)
		layout := LayoutOf(&regions)
		if layout.Pieces > 0 && len(p.Networks) > 0 {
			box := regions.List[regions.Largest()].Box
			long := 3*(box.Width()+box.Height()) >= s.Width+s.Height
			layout.road = long && 3*layout.Largest >= 2*layout.Cells && 5*layout.Cells < 3*p.Networks[0].Layout[i].Cells
		}
		n.Layout = append(n.Layout, layout)
	}
	return n
}

// families returns, for each large family of a layer's values, those among some tiles that have one.
func (p *Plane) families(l layer, among []bool) [][]bool {
	counts := make([]int64, l.values)
	total := int64(0)
	for t, v := range l.value {
		counts[v] += int64(p.Counts[t])
		total += int64(p.Counts[t])
	}
	beside := map[[2]int]int64{}
	for pair, n := range p.pairCounts {
		if a, b := l.value[pair.from], l.value[pair.to]; a > 0 && a < b && among[pair.from] && among[pair.to] {
			beside[[2]int{a, b}] += int64(n)
		}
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
		if v > 0 && among[t] {
			sizes[groups.find(v)] += int64(p.Counts[t])
		}
	}
	var families [][]bool
	for t, v := range l.value {
		if v == 0 || !among[t] || 200*sizes[groups.find(v)] < total {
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

// tether ties to a road each closed tile that faces it wherever the samples have it. In art that is
// seen from above, a front faces down.
func (p *Plane) tether(network int) {
	member := p.Networks[network].Member
	reach := make([]int, len(p.Names))
	for _, s := range p.Samples {
		for x, y := range s.Bounds().Cells() {
			if t := s.At(x, y); t != canvas.Outside && !p.Open[t] && reach[t] <= MaxReach {
				reach[t] = max(reach[t], p.StepsDown(s.Canvas, x, y, member))
			}
		}
	}
	for t, r := range reach {
		if r > 0 && r <= MaxReach && p.Tethers[t].Network == 0 {
			p.Tethers[t] = Tether{network, r}
		}
	}
}

// StepsDown returns how many steps it is down from a cell, over open ground, to a member. It
// returns one more than [MaxReach] if it is further.
func (p *Plane) StepsDown(c *canvas.Canvas, x, y int, member []bool) int {
	for steps := 1; steps <= MaxReach; steps++ {
		t := c.At(x, y+steps)
		if t >= canvas.Blank || !p.Open[t] {
			break
		}
		if member[t] {
			return steps
		}
	}
	return MaxReach + 1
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
