package synth

import (
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file measures how much of a map is still a copy. It goes by sectors, so that changes are spread all over the map, and
// so that a part which has changed enough is left in peace.

const sectorSide = 8

// A copyCount counts the cells of a sheet that look as they do in one of some maps. Their background does not count.
type copyCount struct {
	originals []artSet // for each of the sheet's Cells
	across    int      // sectors in a row
	allowed   []int    // for each sector, how many such cells it may have
	excess    []int    // and how many more it has
	tooAlike  int      // the sum of those that are over 0
}

// An artSet has a bit for each of some tiles' art. With very many tiles, several share a bit.
type artSet [4]uint64

func (a *artSet) add(t tilemap.Tile)     { a[t/64%4] |= 1 << (t % 64) }
func (a *artSet) has(t tilemap.Tile) int { return int(a[t/64%4] >> (t % 64) & 1) }

// Shares of a sector's cells that are to change, in hundredths.
const quarter, half, mostChange = 25, 50, 75

// avoidDraft notes that a draft which was just spliced is a copy. The larger its pieces, the more of it is to change.
// With many tiles the pieces mostly keep their old order, so most of it is. A large landscape of very many tiles is left
// as it is, since the solver would have time to break its rivers and cliffs but not to join them again.
func (s *search) avoidDraft(unbroken int) {
	const mostCellsByTiles = 6 << 20
	if s.rich() && s.paints() && int64(s.area.Area())*int64(s.style.tiles) > mostCellsByTiles {
		return
	}
	share := min(int(100*int64(unbroken)/int64(s.area.Area())), mostChange)
	if s.rich() {
		share = mostChange
	}
	if share < quarter {
		s.avoid(share, s.sheet.Canvas)
	} else {
		s.avoid(share, s.sheet.Canvas, s.Samples[s.style.lead].Canvas)
	}
}

// avoid notes the maps that the sheet should not be a copy of. In each sector, a share of the first's cells is to change, and
// at least two. With many tiles, a thing that has only moved by a cell has not changed.
func (s *search) avoid(share int, maps ...*canvas.Canvas) {
	s.copyCount = copyCount{across: (s.Width + sectorSide - 1) / sectorSide}
	s.excess = make([]int, s.across*((s.Height+sectorSide-1)/sectorSide))
	s.originals = make([]artSet, len(s.sheet.Cells))
	reach := 0
	if s.rich() {
		reach = 1
	}
	s.allowed = make([]int, len(s.excess))
	for i, m := range maps {
		for x, y := range m.Bounds().Clip(s.area).Cells() {
			t := m.At(x, y)
			if t >= canvas.Blank || s.Art[t] == s.Art[s.Backgrounds[0]] || s.pinAt(x, y) != canvas.Blank {
				continue
			}
			if i == 0 {
				s.allowed[s.sectorOf(x, y)]++
			}
			for x, y := range canvas.Around(tilemap.Cell{X: x, Y: y}).Grow(reach).Clip(s.area).Cells() {
				s.originals[s.sheet.Index(x, y)].add(s.Art[t])
			}
		}
	}
	for i, n := range s.allowed {
		s.allowed[i] -= max(min(n/2, 2), n*share/100)
	}
	s.recountCopies()
}

func (s *search) recountCopies() {
	if s.originals == nil {
		return
	}
	for i, n := range s.allowed {
		s.excess[i] = -n
	}
	for x, y := range s.area.Cells() {
		s.excess[s.sectorOf(x, y)] += s.copied(s.sheet.Index(x, y), s.sheet.At(x, y))
	}
	s.tooAlike = 0
	for _, n := range s.excess {
		s.tooAlike += max(n, 0)
	}
}

func (st *copyCount) sectorOf(x, y int) int { return y/sectorSide*st.across + x/sectorSide }

// copied returns 1 if an original has a tile's art at an index, and otherwise 0.
func (s *search) copied(index int, t tilemap.Tile) int {
	if t >= canvas.Blank {
		return 0
	}
	return s.originals[index].has(s.Art[t])
}

// addCopy counts a change or, with a sign of -1, takes it off.
func (s *search) addCopy(c graft.Change, sign int) {
	if s.originals == nil {
		return
	}
	more := s.copied(int(c.Index), c.Now.Tile) - s.copied(int(c.Index), c.Was.Tile)
	if more != 0 {
		at := s.sheet.Cell(int(c.Index))
		excess := &s.excess[s.sectorOf(at.X, at.Y)]
		s.tooAlike += max(*excess+sign*more, 0) - max(*excess, 0)
		*excess += sign * more
	}
}

// copiedSector returns the first sector from a random one that is still too much of a copy. There must be one.
func (s *search) copiedSector() canvas.Rect {
	i := s.rand.Intn(len(s.excess))
	passed := 0
	for ; s.excess[i] <= 0; passed++ {
		i = (i + 1) % len(s.excess)
	}
	s.grafter.Work += int64(passed / 64) // or the last few sectors of a large map would take quadratic time
	corner := tilemap.Cell{X: i % s.across * sectorSide, Y: i / s.across * sectorSide}
	return canvas.Rect{X1: sectorSide, Y1: sectorSide}.Shift(corner).Clip(s.area)
}
