package endless

import (
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file steers the counts of a quilt's tiles towards the examples', times the factors.

// listSites lists where the samples of the style have each kind of tile, inside their borders.
func (l *lattice) listSites() {
	l.sites = make([][]site, fewTiles)
	for _, sample := range l.kin {
		for x, y := range l.inner[sample].Cells() {
			if t := l.Samples[sample].At(x, y); t < canvas.Blank && l.usable.Has[t] {
				l.sites[l.kindOf(t)] = append(l.sites[l.kindOf(t)], site{sample, tilemap.Cell{X: x, Y: y}})
			}
		}
	}
}

// A tally has a count for each of a few tiles.
type tally [fewTiles]int

func (d *drafter) tallyOf(r canvas.Rect) (counts tally) {
	for y := r.Y0; y < r.Y1; y++ {
		for _, t := range d.guide.Row(r, y) {
			if t < canvas.Blank {
				counts[d.kindOf(t)]++
			}
		}
	}
	return counts
}

// aim returns the counts that some number of cells should have: the examples' shares times the factors. They
// vary from core to core, so that a thing too rare for every core is in some.
func (d *drafter) aim(cells int) (want tally) {
	var shares [fewTiles]uint64
	var total uint64 = 1
	for t, sites := range d.sites {
		if sites == nil {
			continue
		}
		tile := d.Samples[sites[0].sample].At(sites[0].at.X, sites[0].at.Y)
		shares[t] = uint64(len(sites)) * factorOf(d.factors, []int{int(tile)}) / (markov.Unit / 64)
		total += shares[t]
	}
	for t, share := range shares {
		const fine = 16
		mean := int(fine * share * uint64(cells) / total)
		spread := min(mean, fine*16)
		want[t] = (mean - spread + d.rand.Intn(2*spread+1) + d.rand.Intn(fine)) / fine
	}
	return want
}

// refill makes up for what erosion has taken from r, and brings it nearer to the weights. It sews on further
// parts, each with a tile that is lacking, and keeps those that help.
func (d *drafter) refill(r canvas.Rect) {
	tries := 1 + r.Area()/52
	if d.factors != nil {
		tries *= 3
	}
	want, counts := d.aim(r.Area()), d.tallyOf(r)
	outside := d.tallyOf(d.area)
	for t := range outside {
		outside[t] -= counts[t]
	}
	for range tries {
		lacking, found := d.lacking(want, counts)
		if !found {
			return
		}
		d.spare = append(d.spare[:0], d.guide.Cells...)
		part := d.partToRefill(r, want, counts)
		d.sew(part, func() site {
			s := d.sites[lacking][d.rand.Intn(len(d.sites[lacking]))]
			return d.siteNear(s.sample, canvas.Minus(s.at, canvas.Minus(middleOf(part), cornerOf(part))), part)
		})
		d.erode()
		next := d.tallyOf(d.area)
		for t := range next {
			next[t] -= outside[t]
		}
		if misfit(want, next) < misfit(want, counts) {
			counts = next
		} else {
			copy(d.guide.Cells, d.spare)
		}
	}
}

// misfit returns the χ² distance of some counts from those that are wanted.
func misfit(want, counts tally) (sum uint64) {
	for t := range want {
		sum += misfitOf(want[t], counts[t])
	}
	return sum
}

func misfitOf(want, count int) uint64 {
	gap := int64(want - count)
	return uint64(16 * gap * gap / int64(want+4))
}

// lacking picks a tile of which there is too little, by how much it adds to the misfit.
func (d *drafter) lacking(want, counts tally) (tile tilemap.Tile, found bool) {
	d.tiles, d.weights = d.tiles[:0], d.weights[:0]
	for t := range d.sites {
		if 8*counts[t] < 7*want[t] && len(d.sites[t]) > 0 {
			d.tiles = append(d.tiles, tilemap.Tile(t))
			d.weights = append(d.weights, 1+misfitOf(want[t], counts[t]))
		}
	}
	if len(d.tiles) == 0 {
		return 0, false
	}
	return d.tiles[d.rand.Pick(d.weights)], true
}

// partToRefill returns the one of a few random parts of r that has least of what is lacking.
func (d *drafter) partToRefill(r canvas.Rect, want, counts tally) (best canvas.Rect) {
	least := 0
	brick := d.brick()
	size := tilemap.Cell{X: brick - d.rand.Intn(brick/3), Y: brick - d.rand.Intn(brick/3)}
	corners := canvas.Rect{X0: r.X0, Y0: r.Y0, X1: r.X1 - size.X + 1, Y1: r.Y1 - size.Y + 1}.Grow(2)
	for try := range 4 {
		part := canvas.Rect{X1: size.X, Y1: size.Y}.Shift(cellIn(d.rand, corners)).Clip(r)
		needed := 0
		for t, n := range d.tallyOf(part) {
			if counts[t] < want[t] {
				needed += n
			}
		}
		if try == 0 || needed < least {
			best, least = part, needed
		}
	}
	return best
}
