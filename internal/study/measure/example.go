package measure

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// Commonest returns the tile that has the greatest share, the first by name among equals.
func Commonest(shares map[string]float64) (best string) {
	for name, share := range shares {
		if share > shares[best] || share == shares[best] && name < best {
			best = name
		}
	}
	return best
}

// Windows indexes the busy 8×8 windows of some examples: those in which a quarter of the
// cells or more are not the examples' commonest tile.
type Windows struct {
	plain string
	seen  map[uint64]bool
}

const windowSide = 8

// NewWindows indexes some examples.
func NewWindows(examples []*tilemap.Map) *Windows {
	w := &Windows{plain: Commonest(Shares(examples)), seen: map[uint64]bool{}}
	for _, m := range examples {
		w.each(m, func(hash uint64) { w.seen[hash] = true })
	}
	return w
}

// Copied returns how many busy windows a map has, and how many of those are in an example.
func (w *Windows) Copied(m *tilemap.Map) (copied, busy int) {
	w.each(m, func(hash uint64) {
		busy++
		if w.seen[hash] {
			copied++
		}
	})
	return copied, busy
}

func (w *Windows) each(m *tilemap.Map, visit func(hash uint64)) {
	type strip struct {
		hash uint64
		busy int
	}
	codes := codesOf(m)
	plain := slices.Index(m.Names(), w.plain)
	strips := make([]strip, m.Height())
	for x := 0; x+windowSide <= m.Width(); x++ {
		for y := range strips {
			strips[y] = strip{}
			for _, t := range m.Tiles()[y*m.Width()+x:][:windowSide] {
				strips[y].hash = mix(strips[y].hash, codes[t])
				if int(t) != plain {
					strips[y].busy++
				}
			}
		}
		for y := 0; y+windowSide <= m.Height(); y++ {
			var all strip
			for _, s := range strips[y:][:windowSide] {
				all = strip{mix(all.hash, s.hash), all.busy + s.busy}
			}
			if 4*all.busy >= windowSide*windowSide {
				visit(all.hash)
			}
		}
	}
}

// codesOf returns a number for each of a map's tiles that is the same in any map.
func codesOf(m *tilemap.Map) []uint64 {
	codes := make([]uint64, len(m.Names()))
	for t, name := range m.Names() {
		for _, b := range []byte(name) {
			codes[t] = mix(codes[t], uint64(b))
		}
	}
	return codes
}

func mix(hash, v uint64) uint64 {
	hash = (hash + v + 1) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}
