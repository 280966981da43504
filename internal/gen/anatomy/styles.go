package anatomy

import (
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// Two samples are of one style if they have this many hundredths of their contents in common.
const sameStyle = 60

// Kin returns the samples that are of one style with a sample, itself among them. Contents are
// compared by their parts, and in a side view also by their height.
func (p *Plane) Kin(lead int) []int {
	examples := len(p.Model.Examples)
	exampleOf := p.ExampleOf
	own := p.contents(exampleOf(lead))
	alike := make([]bool, examples)
	for i := range alike {
		common := 0
		for key, share := range p.contents(i) {
			common += min(share, own[key])
		}
		alike[i] = i == exampleOf(lead) || common >= sameStyle*wholeContents/100
	}
	var kin []int
	for sample := range p.Samples {
		if alike[exampleOf(sample)] {
			kin = append(kin, sample)
		}
	}
	return kin
}

// ExampleOf returns the example that a sample is, or is an image of.
func (p *Plane) ExampleOf(sample int) int {
	examples := len(p.Model.Examples)
	if sample < examples {
		return sample
	}
	return (sample - examples) / (len(p.Samples)/examples - 1)
}

const wholeContents = 1 << 20

type content struct {
	name   string
	height int
}

// contents returns the share of each part or tile in an example. In a side view the commonest
// tile, which is the sky, is left out.
func (p *Plane) contents(example int) map[content]int {
	type tileAt struct {
		tile   tilemap.Tile
		height int
	}
	s := p.Samples[example]
	horizontal := p.Model.Horizontal()
	sky := canvas.Outside
	if horizontal {
		sky = p.Commonest()
	}
	tiles := map[tileAt]int{}
	for x, y := range s.Bounds().Cells() {
		key := tileAt{tile: s.At(x, y)}
		if horizontal {
			key.height = (s.Height - 1 - y) / 2
		}
		if key.tile != sky {
			tiles[key]++
		}
	}
	shares := map[content]int{}
	total := int64(0)
	for key, n := range tiles {
		names := []string{p.Names[key.tile]}
		if len(p.parts[key.tile]) > 1 {
			names = names[:0]
			for _, part := range p.parts[key.tile] {
				names = append(names, part.String())
			}
		}
		for _, name := range names {
			shares[content{name, key.height}] += n
			total += int64(n)
		}
	}
	for key, n := range shares {
		shares[key] = int(int64(n) * wholeContents / total)
	}
	return shares
}

// Commonest returns the tile that the samples have most of.
func (p *Plane) Commonest() tilemap.Tile {
	best := 0
	for t, n := range p.Counts {
		if n > p.Counts[best] {
			best = t
		}
	}
	return tilemap.Tile(best)
}
