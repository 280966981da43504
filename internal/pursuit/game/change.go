package game

import "slices"

// This file changes a match between moves. Each side keeps what it knows. The caller has checked
// the arguments, and calls [Match.Review] afterwards.

// SetGame makes the match go on in a game that has the same board and number of pieces.
func (m *Match) SetGame(g *Game) {
	m.Game = g
	m.findInner()
}

// SetHiding gives the match its hiding places. The set must not change afterwards.
func (m *Match) SetHiding(places Set) {
	m.Hiding = places
	if places.Count() == 0 {
		m.Hiding = nil
	}
}

// SetBoard makes the match go on in a game with an edited board, on which every piece still has its cell.
func (m *Match) SetBoard(g *Game, r Renumbering) {
	m.SetHiding(r.Set(m.Hiding))
	for s := range m.At {
		for i, c := range m.At[s] {
			if c >= 0 {
				m.At[s][i] = r.New[c]
			}
			m.Beliefs[s][i].renumber(r)
		}
		for i, noise := range m.Noises[s] {
			m.Noises[s][i].At = r.New[noise.At]
		}
		m.Noises[s] = slices.DeleteFunc(m.Noises[s], func(n Noise) bool { return n.At < 0 })
	}
	m.SetGame(g)
}

func (b *Belief) renumber(r Renumbering) {
	if b.At == Hidden {
		b.Cells = r.Set(b.Cells)
	} else if b.At >= 0 {
		b.At = r.New[b.At]
	}
	if b.Last >= 0 {
		b.Last = r.New[b.Last]
	}
	if b.Last < 0 {
		b.Last = Hidden
	}
}

// Add gives a side one more piece, which is the last of that side in the given game.
func (m *Match) Add(g *Game, s Side, c int32, stance Stance) {
	m.Game = g
	m.At[s] = append(m.At[s], c)
	m.Stances[s] = append(m.Stances[s], stance)
	m.Beliefs[s] = append(m.Beliefs[s], unknown())
}

// Remove takes a piece away. The given game is without it.
func (m *Match) Remove(g *Game, s Side, i int) {
	m.Game = g
	m.At[s] = slices.Delete(m.At[s], i, i+1)
	m.Stances[s] = slices.Delete(m.Stances[s], i, i+1)
	m.Beliefs[s] = slices.Delete(m.Beliefs[s], i, i+1)
}

// Put sets a piece down in a cell. The other side must then allow that it is anywhere out of sight,
// though it remembers where it last knew the piece to be.
func (m *Match) Put(s Side, i int, c int32) {
	if Gone(m.At[s][i]) {
		m.Beliefs[s][i] = unknown()
	}
	m.At[s][i] = c
	m.Stances[s][i].Wait = 0
	m.Beliefs[s][i].lost = true
}

// MakeNoise lets a side hear a noise, if it carries to one of the side's pieces.
func (m *Match) MakeNoise(s Side, n Noise) {
	m.makeRoom()
	m.flood.Run(m.Walk, n.Carries, n.At)
	if slices.ContainsFunc(m.At[s], func(c int32) bool { return c >= 0 && m.flood.Dist[c] < Far }) {
		m.Noises[s] = append(m.Noises[s], n)
	}
}

// Tip tells the other side that a piece is within a distance of a cell. It reports whether that is
// true, and does nothing if it is not.
func (m *Match) Tip(s Side, i int, near int32, distance int) bool {
	m.makeRoom()
	clear(m.scratch)
	for _, c := range m.Around(nil, near, distance, m.flood) {
		m.scratch.Add(c)
	}
	if !m.scratch.Has(m.At[s][i]) {
		return false
	}
	b := &m.Beliefs[s][i]
	if b.At != Hidden || m.Unwatched {
		return true
	}
	for w := range b.Cells {
		b.Cells[w] &= m.scratch[w]
	}
	b.Last = Hidden
	b.Age = 0
	b.findInner(m.Pieces[s][i].Reach)
	return true
}

// Reveal shows a side some cells, for this moment only.
func (m *Match) Reveal(s Side, cells []int32) {
	foe := s.Other()
	for i, c := range m.At[foe] {
		b := &m.Beliefs[foe][i]
		if slices.Contains(cells, c) {
			b.locate(c)
		} else if b.At == Hidden && !m.Unwatched {
			b.ruleOut(m.Pieces[foe][i].Reach, cells)
		}
	}
}
