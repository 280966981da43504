package synth

import (
	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file has the proposals that copy a patch. Each reports whether it could.

// candidates is how many places are compared before a patch is tried at the best.
const candidates = 6

func (s *search) cellIn(r canvas.Rect) tilemap.Cell {
	return tilemap.Cell{X: r.X0 + s.rand.Intn(r.Width()), Y: r.Y0 + s.rand.Intn(r.Height())}
}

// around returns a random rectangle that holds a cell, and reaches up to some cells beyond it.
func (s *search) around(at tilemap.Cell, reach int) canvas.Rect {
	r := canvas.Around(at)
	r.X0 -= s.rand.Intn(reach + 1)
	r.Y0 -= s.rand.Intn(reach + 1)
	r.X1 += s.rand.Intn(reach + 1)
	r.Y1 += s.rand.Intn(reach + 1)
	return s.clip(r)
}

// cover copies some part of the style's samples over a rectangle.
func (s *search) cover(seed canvas.Rect) bool {
	return s.copyBest(func() graft.Patch {
		// The patch comes from a place that has the same tile as some cell next to the seed.
		anchor := s.cellIn(seed.Grow(1).Clip(s.area))
		site, ok := s.siteOf(int(s.sheet.At(anchor.X, anchor.Y)), false)
		if !ok || s.rand.Intn(4) == 0 {
			sample := s.style.kin[s.rand.Intn(len(s.style.kin))]
			at := s.cellIn(s.Samples[sample].Bounds())
			site = anatomy.Site{Sample: int32(sample), X: int32(at.X), Y: int32(at.Y)}
		}
		from := s.Samples[site.Sample]
		if s.furnished && s.desperate && s.rand.Intn(2) == 0 { // its border has no road or props to bring along
			from = s.Skeletons[site.Sample]
		}
		return graft.Patch{From: from, Seed: seed, Shift: s.align(canvas.Minus(site.Cell(), anchor), seed, s.sheet.Bounds(), from.Bounds())}
	})
}

// siteOf returns a place where the style's samples have an item or, with anyStyle, any sample does.
func (s *search) siteOf(item int, anyStyle bool) (site anatomy.Site, ok bool) {
	sites := s.style.sites[item]
	if len(sites) == 0 && anyStyle {
		sites = s.Sites[item]
	}
	if len(sites) == 0 {
		return site, false
	}
	return sites[s.rand.Intn(len(sites))], true
}

// plant copies the cell of a site, and up to some cells round it, to somewhere in a rectangle.
func (s *search) plant(site anatomy.Site, within canvas.Rect, reach int) bool {
	return s.plantFrom(s.Samples[site.Sample], site, within, reach)
}

func (s *search) plantFrom(from *graft.Sheet, site anatomy.Site, within canvas.Rect, reach int) bool {
	piece := canvas.Around(site.Cell()).Grow(s.rand.Intn(reach + 1)).Clip(from.Bounds())
	return s.copyBest(func() graft.Patch {
		shift := s.align(canvas.Minus(s.cellIn(within), site.Cell()), piece, from.Bounds(), s.sheet.Bounds())
		return graft.Patch{From: from, Seed: piece.Shift(shift), Shift: canvas.Minus(tilemap.Cell{}, shift)}
	})
}

// align adjusts the step from a piece of one map to its place in another. A piece on a border
// stays on it, rooms stay in step, and in a side view things stay at about their height.
func (s *search) align(step tilemap.Cell, piece, own, other canvas.Rect) tilemap.Cell {
	if s.Model.Horizontal() {
		step.Y = other.Y1 - own.Y1
		if s.rand.Intn(4) == 0 && (s.rich() || !s.exact) {
			step.Y += s.rand.Intn(5) - 2
		}
	}
	hasSides, hasTop := !s.Wrap.X(), !s.Wrap.Y()
	step.X = alignAlong(step.X, s.Period.X, hasSides && piece.X0 == own.X0, hasSides && piece.X1 == own.X1, other.X1-own.X1)
	step.Y = alignAlong(step.Y, s.Period.Y, hasTop && piece.Y0 == own.Y0, hasTop && piece.Y1 == own.Y1, other.Y1-own.Y1)
	return step
}

func alignAlong(step, period int, atStart, atEnd bool, endStep int) int {
	if atEnd {
		step = endStep
	} else if atStart {
		step = 0
	}
	step += period / 2
	return step - (step%period+period)%period
}

// copyBest copies the one of a few patches whose surroundings agree best with the map's.
func (s *search) copyBest(candidate func() graft.Patch) bool {
	var best graft.Patch
	most := -1
	for range candidates {
		p := candidate()
		if score := s.agreement(p); score > most {
			best = p
			most = score
		}
	}
	if most < 0 || s.exact && !s.Periodic() && s.restoresSource(best) {
		return false
	}
	return s.copy(best)
}

// copy copies a patch. Most may grow only a little, so that those which fail do so quickly.
func (s *search) copy(p graft.Patch) bool {
	p.Limit = s.reach()
	p.Exact = s.exact
	p.Most = 2*p.Seed.Area() + 40
	for p.Most < s.growth && s.rand.Intn(3) == 0 {
		p.Most *= 3
	}
	p.Most = min(p.Most, s.growth)
	if p.From == s.snapshot { // stretching what is there copies nothing
		p.Most = max(p.Most, 2*p.Seed.Area()+40)
	}
	return s.grafter.Copy(p)
}

// agreement counts the cells just outside a patch's seed that are the same in its source. It
// returns -1 if the seed is not all in the source and the map, and 0 if it would change nothing.
func (s *search) agreement(p graft.Patch) int {
	if !s.reach().Holds(p.Seed) || !p.From.Bounds().Holds(p.Seed.Shift(p.Shift)) {
		s.grafter.Work++
		return -1
	}
	same := func(x, y int) bool {
		return s.sheet.Content(s.sheet.Index(x, y)) == p.From.Content(p.From.Index(x+p.Shift.X, y+p.Shift.Y))
	}
	s.grafter.Work += int64(perimeter(p.Seed))
	differs := false
	for x, y := range p.Seed.Cells() {
		differs = !same(x, y)
		if differs {
			break
		}
	}
	if !differs {
		return 0
	}
	score := 1
	for x, y := range p.Seed.Grow(1).Rim() {
		if same(x, y) {
			score++
		}
	}
	return score
}

// restoresSource reports whether the map, some way round a patch, is already the same as the patch's source
// is. Such patches fit best of all, and would soon turn the map back into its example.
func (s *search) restoresSource(p graft.Patch) bool {
	const way = 3
	ring := p.Seed.Grow(way)
	within := p.From.Bounds().Shift(canvas.Minus(tilemap.Cell{}, p.Shift)).Clip(s.sheet.Bounds())
	busy, same := 0, 0
	for x, y := range ring.Rim() {
		if !within.Has(x, y) || s.LookAlike(s.sheet.At(x, y), s.Backgrounds[0]) {
			continue
		}
		busy++
		if s.sheet.At(x, y) == p.From.At(x+p.Shift.X, y+p.Shift.Y) {
			same++
		}
	}
	s.grafter.Work += int64(perimeter(ring))
	return same >= 6 && 3*same >= 2*busy
}

// slide copies a part of the map itself a few cells further on. That moves what is there, and
// stretches or shortens whatever leads to it.
func (s *search) slide(seed canvas.Rect) bool {
	step := tilemap.Cell{X: (s.rand.Intn(7) - 3) * s.Period.X}
	if !s.Model.Horizontal() && s.rand.Intn(2) == 0 {
		step = tilemap.Cell{Y: (s.rand.Intn(7) - 3) * s.Period.Y}
	}
	return s.slideBy(seed, step)
}

func (s *search) slideBy(seed canvas.Rect, step tilemap.Cell) bool {
	const reach = 10
	part := seed.Grow(reach).Clip(s.area)
	if s.agreement(graft.Patch{From: s.sheet, Seed: seed, Shift: step}) <= 0 {
		return false
	}
	s.grafter.Work += int64(part.Area() / 16)
	s.snapshot = s.sheet.CropInto(s.snapshot, part)
	shift := canvas.Minus(step, tilemap.Cell{X: part.X0, Y: part.Y0})
	return s.copy(graft.Patch{From: s.snapshot, Seed: seed, Shift: shift})
}

// coverOrSlide changes the cells round one in either way.
func (s *search) coverOrSlide(at tilemap.Cell, reach int) bool {
	if s.rand.Intn(2) == 0 {
		return s.slide(s.around(at, 2*reach))
	}
	return s.cover(s.around(at, reach))
}
