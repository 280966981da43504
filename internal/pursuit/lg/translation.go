package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Translate returns what the zone becomes when a piece moves to a cell, or leaves the board,
// without building it anew.
//
// A trajectory shortens when its piece moves along it, and vanishes when the piece
// leaves it or is captured. When the main piece advances, every τ falls by one. A
// trajectory is frozen once it is longer than its τ, or is no longer tied to the main one.
func (z *Zone) Translate(piece int, to int32) *Zone {
	next := &Zone{System: z.System, Piece: z.Piece}
	advanced := piece == z.Piece
	if len(z.Main) < 2 || advanced && to != z.Main[1] {
		return next
	}
	next.Main = z.Main
	if advanced {
		next.Main = z.Main[1:]
	}
	next.Links = slices.Clone(z.Links)
	for i := range next.Links {
		l := &next.Links[i]
		if advanced {
			l.Time--
		}
		if l.Piece == piece && !l.Vanished && to != l.From {
			next.follow(l, to)
		}
		l.Frozen = l.Frozen || l.Length > l.Time || !next.tied(*l)
	}
	return next
}

// TranslateMove is Translate for each piece that a side's move changes.
func (z *Zone) TranslateMove(s game.Side, next []int32) *Zone {
	for p, to := range next {
		if z.SideOf(p) == s || to < 0 {
			z = z.Translate(p, to)
		}
	}
	return z
}

// follow moves the start of a link to a cell, if a trajectory of the link goes that way.
func (z *Zone) follow(l *Link, to int32) {
	if to < 0 || z.length(l.Piece, to, l.To) >= z.allowed(*l) {
		l.Vanished = true
		return
	}
	l.From = to
	l.Length = z.length(l.Piece, to, l.To)
}

// tied reports whether a link still ends on the trajectory that it was attached to.
// A parent comes before its links, so it has been translated already.
func (z *Zone) tied(l Link) bool {
	if l.Parent < 0 {
		return slices.Contains(z.Main[1:], l.To)
	}
	parent := z.Links[l.Parent]
	return parent.Live() && z.through(parent, l.To) < game.Far
}
