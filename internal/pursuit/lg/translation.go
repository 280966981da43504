package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// Translate returns what the zone becomes when a piece moves to a cell, or is
// [game.Captured], without building it anew.
//
// A trajectory shortens when its piece moves along it, and vanishes when the piece
// leaves it or is captured. When the main piece advances, every τ falls by one. A
// trajectory is frozen once it is longer than its τ, or is no longer tied to the main one.
func (z *Zone) Translate(piece int, to int32) *Zone {
	next := &Zone{System: z.System, Piece: z.Piece, Main: z.Main, Links: slices.Clone(z.Links)}
	advanced := piece == z.Piece && len(z.Main) > 1 && to == z.Main[1]
	if advanced {
		next.Main = z.Main[1:]
	} else if len(z.Main) == 0 || piece == z.Piece && to != z.Main[0] {
		return &Zone{System: z.System, Piece: z.Piece}
	}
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

func (z *Zone) follow(l *Link, to int32) {
	if to == game.Captured {
		l.Vanished = true
	} else if left := z.Movers[l.Piece].Map.From(l.To)[to]; left < z.allowed(*l) {
		l.From, l.Length = to, left
	} else {
		l.Vanished = true
	}
}

// tied reports whether a link still ends on the trajectory that it was attached to.
// A parent comes before its links, so it has been translated already.
func (z *Zone) tied(l Link) bool {
	if l.Parent < 0 {
		return slices.Contains(z.Main[min(1, len(z.Main)-1):], l.To)
	}
	parent := z.Links[l.Parent]
	return parent.Live() && z.through(parent, l.To) < game.Far
}
