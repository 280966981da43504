package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A style is what a map should be like, given the sample that leads it.
type style struct {
	lead  int
	kin   []int            // the samples that it takes from
	sites [][]anatomy.Site // for each item, where they have it
	tiles int              // how many different ones they have
	cells int64            // of those samples

	items, kinds, squares aim
	classes               []Bound // wishes for the count of each class of object
}

func (t *task) style(ctx context.Context, lead int) *style {
	return t.styles[lead].get(ctx, func() *style {
		st := &style{lead: lead, sites: t.Sites}
		st.kin = t.Kin(lead)
		if t.Mix {
			st.kin = st.kin[:0]
			for i := range t.Samples {
				st.kin = append(st.kin, i)
			}
		}
		if len(st.kin) < len(t.Samples) {
			st.sites = sitesIn(t.Sites, st.kin)
		}
		t.aim(st)
		t.aimSquares(st)
		t.wishClasses(st)
		return st
	})
}

// chooseLead picks the sample that a map is to be most like. One of about the map's size is the
// likelier, since it needs less cutting. A side-scroller's length does not matter.
// The choice goes by a fraction, out of 2⁶⁴.
func (t *task) chooseLead(fraction uint64) int {
	if t.Kept != nil {
		return 0
	}
	closeness := func(a, b int) uint64 { return uint64(64 * min(a, b) / max(a, b)) }
	weights := make([]uint64, len(t.Samples))
	for i, s := range t.Samples {
		across := closeness(s.Width, t.Width)
		if t.Model.Horizontal() && s.Width >= 4*s.Height {
			across = 64
		}
		fit := across * closeness(s.Height, t.Height)
		weights[i] = 1 + fit*fit
	}
	return rng.PickAt(fraction, weights)
}

func sitesIn(all [][]anatomy.Site, samples []int) [][]anatomy.Site {
	own := make([][]anatomy.Site, len(all))
	for i, sites := range all {
		for _, site := range sites {
			if _, found := slices.BinarySearch(samples, int(site.Sample)); found {
				own[i] = append(own[i], site)
			}
		}
	}
	return own
}

// aim sets the counts to aim for. They are midway between the lead's shares and those of all its
// kin, times the factors, and then moved inside the bounds.
func (t *task) aim(st *style) {
	leadCounts := make([]int64, len(t.items))
	leadCells := int64(0)
	for i, sites := range st.sites {
		for _, site := range sites {
			if int(site.Sample) == st.lead {
				leadCounts[i]++
			}
		}
		if i < len(t.Names) {
			leadCells += leadCounts[i]
			st.cells += int64(len(sites))
			st.tiles += min(len(sites), 1)
		}
	}
	const fine = 1 << 24
	total := int64(t.Width*t.Height) * sixteenths
	want := make([]int64, len(t.items))
	for i, sites := range st.sites {
		share := (leadCounts[i]*fine/leadCells + int64(len(sites))*fine/st.cells) / 2
		if i >= len(t.Names) {
			want[i] = share * total / fine
			continue
		}
		if t.Factors[i] > markov.Unit {
			share = max(share, int64(t.Counts[i])*fine/int64(len(t.Samples))/leadCells) // it may be of another style
		}
		want[i] = share * int64(t.Factors[i]) / markov.Unit
	}
	scale(want[:len(t.Names)], nil, total)
	t.aimWithinBounds(want, total)
	st.items = aim{want: want, slack: sixteenths}
	st.kinds = aim{make([]int64, t.kindCount), make([]int64, t.kindCount), 6 * sixteenths}
	for i, it := range t.items {
		st.items.weights = append(st.items.weights, 2*it.weight)
		st.kinds.want[it.kind] += want[i]
		st.kinds.weights[it.kind] = it.weight
		if t.rich() && i < len(t.Names) { // a rock is no stand-in for a house, and bare ground no reason for a second fountain
			st.kinds.weights[it.kind] = 0
			if t.LookAlike(tilemap.Tile(i), t.Backgrounds[0]) && !t.weighted() {
				st.items.weights[i] = 0
			}
		}
	}
}

func (t *task) aimWithinBounds(want []int64, total int64) {
	held := make([]bool, len(want))
	for _, b := range t.Bounds {
		low := int64(b.Min) * sixteenths
		high := int64(b.Max) * sixteenths
		own := make([]int64, len(b.Items))
		sum := int64(0)
		for j, i := range b.Items {
			own[j] = want[i]*sixteenths + 1
			sum += want[i]
		}
		if sum >= low && sum <= high {
			continue
		}
		slack := min((high-low)/4, total/50)
		if b.implicit {
			slack = 0
		}
		scale(own, nil, min(max(sum, low+slack), high-slack))
		for j, i := range b.Items {
			want[i] = own[j]
			held[i] = true
		}
	}
	for i := range t.Names {
		if held[i] {
			total -= want[i]
		}
	}
	scale(want[:len(t.Names)], held, max(total, 0))
}

// scale makes the values that are not held add up to about total.
func scale(values []int64, held []bool, total int64) {
	var sum int64
	for i, v := range values {
		if held == nil || !held[i] {
			sum += v
		}
	}
	shift := 0
	for sum>>shift >= 1<<32 {
		shift++
	}
	for i, v := range values {
		if (held == nil || !held[i]) && sum > 0 {
			values[i] = (v >> shift) * total / (sum >> shift)
		}
	}
}

// wishClasses wishes for each class of object, and for keys and locks, to be within a factor of
// 1.5 of the count that is aimed for. A map has both keys and locks if its lead has any, and otherwise neither.
func (t *task) wishClasses(st *style) {
	keys, locks := t.tagged(tilemap.Key), t.tagged(tilemap.Lock)
	puzzle := slices.Concat(keys, locks)
	hasPuzzle := slices.ContainsFunc(puzzle, func(item int) bool {
		return slices.ContainsFunc(t.Sites[item], func(site anatomy.Site) bool { return int(site.Sample) == st.lead })
	})
	classes := make([][]int, t.kindCount)
	for i := len(t.Names); i < len(t.items); i++ {
		if !slices.Contains(t.items[i].tags, tilemap.Solid) && !slices.Contains(puzzle, i) { // collision goes with the art
			classes[t.items[i].kind] = append(classes[t.items[i].kind], i)
		}
	}
	for _, items := range append(classes, keys, locks) {
		b := Bound{Name: "a class of object", Items: items}
		bounded := func(other Bound) bool {
			return slices.ContainsFunc(other.Items, b.has) && (!other.implicit || other.Max == 1)
		}
		if len(items) == 0 || len(t.Exits) > 0 && slices.Contains(t.exitItems, items[0]) || slices.ContainsFunc(t.Bounds, bounded) {
			continue
		}
		var want int64
		for _, i := range items {
			want += st.items.want[i]
		}
		b.Min = int((2*want/3 + sixteenths/2) / sixteenths)
		b.Max = int((3*want/2 + sixteenths - 1) / sixteenths)
		if slices.Contains(puzzle, items[0]) && hasPuzzle {
			b.Min = max(b.Min, 1)
		} else if slices.Contains(puzzle, items[0]) {
			b.Min, b.Max = 0, 0
		}
		st.classes = append(st.classes, t.withGroups(b))
	}
}
