package game

import "slices"

// A View is all that a side may know.
type View struct {
	*Game
	Side Side
	Turn int      // how many moves the pursuers have made
	At   Position // an opponent whose cell is not known is Hidden

	// Stances has the facing and the wait of an opponent only while it is seen.
	Stances [2][]Stance
	Beliefs []Belief // about each opponent
	Noises  []Noise  // that the side has heard since it last moved
	Hiding  Set      // the hiding places

	Clear    bool // nothing is hidden from the side
	OwnSight bool // the game decides what is seen, so a player cannot foresee it
}

// Own returns the cells of the side's pieces.
func (v *View) Own() []int32 { return v.At[v.Side] }

// Foes returns the cells of the opponents.
func (v *View) Foes() []int32 { return v.At[v.Side.Other()] }

// SeesAll reports whether nothing is hidden from the side.
func (v *View) SeesAll() bool { return v.Clear }

// Moves returns where the side's piece i can go, other pieces aside: first its own cell, then the rest.
func (v *View) Moves(i int) []int32 {
	moves := v.Pieces[v.Side][i].Reach.From(v.Own()[i])
	if v.Stances[v.Side][i].Wait > 0 {
		return moves[:1]
	}
	return moves
}

// View returns what a side knows. The view shares nothing that changes.
func (m *Match) View(s Side) *View {
	v := &View{}
	m.Lend(v, s)
	v.Noises = slices.Clone(v.Noises)
	v.Beliefs = cloneBeliefs(v.Beliefs)
	return v
}

// Lend fills a view with what a side knows, in the room that the view already has. The view is
// right only until the match changes.
func (m *Match) Lend(v *View, s Side) {
	foe := s.Other()
	v.Game = m.Game
	v.Side = s
	v.Turn = m.Turn
	v.Beliefs = m.Beliefs[foe]
	v.Noises = m.Noises[s]
	v.Hiding = m.Hiding
	v.OwnSight = m.Sees != nil
	v.Clear = m.nothingHiddenFrom(s)
	v.At[s] = append(v.At[s][:0], m.At[s]...)
	v.Stances[s] = append(v.Stances[s][:0], m.Stances[s]...)
	v.At[foe] = v.At[foe][:0]
	v.Stances[foe] = v.Stances[foe][:0]
	for i, stance := range m.Stances[foe] {
		if !v.Beliefs[i].Seen {
			stance.Facing, stance.Wait = 0, 0
		}
		v.At[foe] = append(v.At[foe], v.Beliefs[i].At)
		v.Stances[foe] = append(v.Stances[foe], stance)
	}
}

func cloneBeliefs(beliefs []Belief) []Belief {
	clones := make([]Belief, len(beliefs))
	for i := range beliefs {
		clones[i] = beliefs[i].clone()
	}
	return clones
}
