package endless

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/tilemap"
)

// Tiled's IDs have 31 bits, and there are 2⁶⁴ chunks. So each chunk has ranges of IDs that come round again some number
// of chunks across and down, and each object of a Tiled map has a property that never does.

// A numbering has two sets of ranges, each in half of the IDs. A chunk's first objects are numbered from a short range,
// of which there are many. Any others get one that is long enough for the fullest chunk that there could be.
type numbering [2]ranges

// ranges are so many across and down, each of some length.
type ranges struct{ length, across, down int }

const (
	halfOfIDs   = 1_000_000_000
	shortRange  = 64
	uniqueField = "uid"
)

func (w *World) newNumbering() numbering {
	s := w.stock
	inCell := 0
	for _, carried := range s.Carried {
		inCell = max(inCell, len(carried))
	}
	if w.Collision != nil {
		inCell++
	}
	most := inCell*w.Width*w.Height + len(s.Settings[s.lead]) + 1
	for _, p := range w.Places {
		most += len(p.Map.Objects())
	}
	return numbering{w.rangesOf(shortRange), w.rangesOf(most)}
}

func (w *World) rangesOf(length int) ranges {
	count := big.NewInt(int64(halfOfIDs / length))
	switch {
	case w.Heading == "":
		side := primeUpTo(count.Sqrt(count))
		return ranges{length, side, side}
	case w.Heading.Vertical():
		return ranges{length, 1, primeUpTo(count)}
	}
	return ranges{length, primeUpTo(count), 1}
}

// primeUpTo returns the greatest prime up to n, or else 1. Chunks that lie a round number apart then differ.
func primeUpTo(n *big.Int) int {
	for n.Int64() > 1 && !n.ProbablyPrime(0) { // which is exact for numbers this small
		n.SetInt64(n.Int64() - 1)
	}
	return max(1, int(n.Int64()))
}

// before returns the number after which a chunk's range begins.
func (r ranges) before(x, y int32) int {
	return (floorMod(int64(y), r.down)*r.across + floorMod(int64(x), r.across)) * r.length
}

// renumber gives the objects of a chunk, which are numbered from 1, their IDs in the world.
func (n numbering) renumber(spec *tilemap.Spec, x, y int32) {
	inWorld := func(id string) string {
		number, _ := strconv.Atoi(id) // it was made from a number
		if number <= shortRange {
			return strconv.Itoa(n[0].before(x, y) + number)
		}
		return strconv.Itoa(halfOfIDs + n[1].before(x, y) + number - shortRange)
	}
	isTiled := spec.Origin.Format == "tmx" || spec.Origin.Format == "tmj"
	for i := range spec.Objects {
		o := &spec.Objects[i]
		o.Properties = slices.Clone(o.Properties)
		for j, p := range o.Properties {
			if p.Type == "object" && p.Value != "" {
				o.Properties[j].Value = inWorld(p.Value)
			}
		}
		if isTiled && !slices.ContainsFunc(o.Properties, func(p tilemap.Property) bool { return p.Name == uniqueField }) {
			o.Properties = append(o.Properties, tilemap.Property{Name: uniqueField, Type: "string", Value: fmt.Sprintf("%d,%d:%s", x, y, o.ID)})
		}
		o.ID = inWorld(o.ID)
	}
}
