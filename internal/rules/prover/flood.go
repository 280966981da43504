package prover

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
)

// walledOff returns the targets, of some, that solid cells cut off from a body whatever it can do.
// It floods the map, through corners and locks too, which is far quicker than the bound.
func (p *Prover) walledOff(b *motion.Body, targets []int32) []int32 {
	w := p.w
	touched := make([]bool, p.Targets)
	seen := make([]bool, len(w.Cells))
	queue := []int32{int32(w.Index(motion.CellOf(b.X), motion.CellOf(b.Y-1)))}
	for ; len(queue) > 0; queue = queue[1:] {
		if len(queue)%1024 == 0 && p.cancelled() {
			return nil
		}
		x, y := int(queue[0])%w.Columns, int(queue[0])/w.Columns-1
		for nearY := y - 1; nearY <= y+1; nearY++ {
			for nearX := max(x-1, 0); nearX <= min(x+1, w.Columns-1); nearX++ {
				i := w.Index(nearX, nearY)
				if seen[i] {
					continue
				}
				seen[i] = true
				for _, target := range w.Details[w.DetailOf[i]].Targets {
					touched[target] = true
				}
				if w.Cells[i]&(motion.Solid|motion.Shaped|motion.Locked) != motion.Solid {
					queue = append(queue, int32(i))
				}
			}
		}
	}
	return slices.DeleteFunc(targets, func(target int32) bool { return touched[target] })
}
