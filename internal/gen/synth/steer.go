package synth

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// steerStall returns how many small changes may pass without gain before a draft is given
// up. A style that was not asked for is stiff, and soon gives way.
func (k *painter) steerStall() int {
	if k.optional() {
		return 0
	}
	return 300
}

// steering reports whether a map is whole, and only a figure of it is out of range.
func (a judgement) steering() bool { return len(a.Problems) > 0 && a.Problems[0].Steer }

// steer makes one small change, near one of some cells or anywhere. The chain draws it, so
// a walk of such changes that never gets further from the range keeps the examples' style.
func (k *painter) steer(cells []tilemap.Cell) {
	for try := 0; try < 16 && !k.changed(); try++ {
		k.undo(0)
		at := k.randomCell()
		if len(cells) > 0 && k.rand.Intn(4) > 0 {
			at = cells[k.rand.Intn(len(cells))]
			at.Y = min(max(at.Y, 0), k.Height-1)
		}
		if k.rand.Intn(8) == 0 && k.moveMarker() {
			continue
		}
		r := k.reach(canvas.Around(at), 1+k.rand.Intn(2+try/2+k.style.rules.Span/2*2))
		k.redraw(r, k.byChain, func() { k.holdMarkers(r) })
	}
}

// changed reports whether the journal's strokes have opened, closed or marked any cell.
func (k *painter) changed() bool {
	for _, s := range k.journal {
		for i, t := range k.canvas.Read(nil, s.rect) {
			if old := k.saved[s.saved+i]; k.open.Has[t] != k.open.Has[old] || k.marker[t] != k.marker[old] {
				return true
			}
		}
	}
	return false
}

// moveMarker moves the start or the goal a little, and reports whether there is one.
func (k *painter) moveMarker() bool {
	markers := slices.DeleteFunc(slices.Clone(k.Bounds), func(b Bound) bool { return !b.implicit() || b.Max > 1 })
	if len(markers) == 0 {
		return false
	}
	b := markers[k.rand.Intn(len(markers))]
	from := k.find(b)
	near := canvas.Around(from).Grow(1 + k.rand.Intn(12)).Clip(k.canvas.Bounds())
	k.put(from, k.others(b.Tiles), 1)
	if k.put(tilemap.Cell{X: near.X0 + k.rand.Intn(near.X1-near.X0), Y: near.Y0 + k.rand.Intn(near.Y1-near.Y0)}, b.Tiles, 1); b.count(k.counts) != 1 {
		k.undo(0)
	}
	return true
}
