package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file adds, removes and moves single items.

// replace gives a cell other contents.
func (s *search) replace(ctx context.Context, at tilemap.Cell, std standard, w width) {
	i := s.sheet.Index(at.X, at.Y)
	was := s.sheet.Content(i)
	helps := std.helps
	std.helps = func(start int) bool { return s.sheet.Content(i) != was && (helps == nil || helps(start)) }
	if !s.repeat(ctx, w.patches, std, func() bool { return s.cover(s.around(at, s.rand.Intn(w.reach+1))) }) {
		s.try(std, func() bool { return s.clear(ctx, at, w) })
	}
}

// clear removes the objects of a cell or, if it has none, solves for another tile there.
func (s *search) clear(ctx context.Context, at tilemap.Cell, w width) bool {
	if s.sheet.Marks[s.sheet.Index(at.X, at.Y)] != 0 && !s.marker[s.sheet.At(at.X, at.Y)] {
		if slices.ContainsFunc(s.tiedTo(s.sheet, at), s.carriesSolid) {
			return false // its art would stay, with no collision
		}
		s.removeObjects(s.sheet, at.X, at.Y)
		return true
	}
	return s.solves(w) && s.force(ctx, at, s.without(s.sheet.At(at.X, at.Y)), w)
}

func (s *search) carriesSolid(at tilemap.Cell) bool {
	return slices.ContainsFunc(s.Carried[s.sheet.Marks[s.sheet.Index(at.X, at.Y)]], func(o int) bool {
		return slices.Contains(s.Objects[o].Tags, tilemap.Solid) && len(s.Objects[o].Tags) == 1
	})
}

// without returns the group of all tiles but one.
func (s *search) without(tile tilemap.Tile) *constraint.Group {
	if s.withouts[tile] == nil {
		g := &constraint.Group{Has: slices.Repeat([]bool{true}, len(s.Names))}
		g.Has[tile] = false
		s.withouts[tile] = g
	}
	return s.withouts[tile]
}

// recount adds or removes one of a bound's items, if it is still missed.
func (s *search) recount(ctx context.Context, b *Bound, w width) {
	before := b.miss(s.have.counts)
	std := standard{heat: w.heat, helps: func(int) bool { return b.miss(s.have.counts) < before }}
	if before == 0 {
		return
	}
	if b.count(s.have.counts) > b.Max {
		s.replace(ctx, s.locate(b.Items, s.cellIn(s.area)), std, w)
		return
	}
	within := s.area
	if b.implicit && b.Max == 1 {
		within = s.near(s.spot(b), w)
	}
	if s.repeat(ctx, w.patches, std, func() bool { return s.plantOne(b.Items, within, w) }) || !s.solves(w) {
		return
	}
	if slices.Contains(b.tiles.Has, true) {
		s.repeat(ctx, 8, std, func() bool { return s.force(ctx, s.cellIn(within), b.tiles, w) })
	} else if b.implicit && w.stall >= lastResort { // a map must have its start and exits, even without their art
		s.desperate = true
		o := &s.Objects[b.Items[s.rand.Intn(len(b.Items))]-len(s.Names)]
		s.repeat(ctx, 8, std, func() bool { return s.reseat(o, s.cellIn(within)) })
	}
}

// plantOne plants one of some items. It takes one of another style only if that is all there is.
func (s *search) plantOne(items []int, within canvas.Rect, w width) bool {
	first := s.rand.Intn(len(items))
	for i := range 2 * len(items) {
		if site, ok := s.siteOf(items[(first+i)%len(items)], i >= len(items) || w.stall >= 8); ok {
			return s.plant(site, within, w.reach)
		}
	}
	return false
}

// movable returns the item in a cell that may be put elsewhere to please a rule, or -1: an object,
// or a tile that the player must get to.
func (s *search) movable(at tilemap.Cell) int {
	c := s.sheet.Content(s.sheet.Index(at.X, at.Y))
	if s.errand[c.Tile] {
		return int(c.Tile)
	}
	if c.Mark == 0 {
		return -1
	}
	for _, tied := range s.tiedTo(s.sheet, at) {
		if carried := s.Carried[s.sheet.Marks[s.sheet.Index(tied.X, tied.Y)]]; len(carried) > 0 {
			return len(s.Names) + carried[0]
		}
	}
	return -1
}

// move takes away the movable item of a cell, and puts one like it somewhere in a rectangle.
func (s *search) move(ctx context.Context, at tilemap.Cell, within canvas.Rect, w width) bool {
	item := s.movable(at)
	if item < 0 {
		return false
	}
	count := s.have.counts[item]
	std := standard{heat: anyHeat, helps: func(int) bool { return s.have.counts[item] == count && s.movable(at) != item }}
	w.stall = max(w.stall, lastResort)
	return s.repeat(ctx, 12, std, func() bool {
		if !s.cover(s.around(at, 0)) && !s.clear(ctx, at, w) {
			return false
		}
		if s.plantOne([]int{item}, within, w) {
			return true
		}
		if item >= len(s.Names) {
			return s.desperate && s.reseat(&s.Objects[item-len(s.Names)], s.cellIn(within))
		}
		return s.force(ctx, s.cellIn(within), s.only(tilemap.Tile(item)), w)
	})
}

// only returns the group of one tile.
func (s *search) only(tile tilemap.Tile) *constraint.Group {
	if s.onlys[tile] == nil {
		s.onlys[tile] = complement(s.without(tile).Has)
	}
	return s.onlys[tile]
}

// restorePin gives a cell its pinned tile.
func (s *search) restorePin(ctx context.Context, at tilemap.Cell, w width) {
	pin := s.pins.At(at.X, at.Y)
	std := standard{heat: anyHeat, helps: func(int) bool { return s.sheet.At(at.X, at.Y) == pin }}
	plant := func() bool { return s.plantOne([]int{int(pin)}, canvas.Around(at), w) }
	if s.sheet.At(at.X, at.Y) == pin || s.repeat(ctx, w.patches, std, plant) {
		return
	}
	s.try(std, func() bool {
		return s.resolve(ctx, w.level, s.columns(canvas.Around(at).Grow(2*w.reach)), s.byOld, nil)
	})
}
