package physics

import (
	"cmp"
	"slices"
	"sync"
)

// The default jump: the Mario AI Framework's from a run-up of one tile, with the
// gap less a margin of one.
const defaultHeight, defaultGap = 4, 7

// Moves holds all that a body with a given jump can do from a place of rest.
// It does not change once made.
type Moves struct {
	Tuning      Tuning
	Height, Gap int

	manoeuvres  []Manoeuvre
	steps       tree  // of the manoeuvres with no jump
	all, plain  tree  // of every manoeuvre, and of the few that most links need
	rise, reach int   // how far any probe lies above, and to one side of, its start
	highest     []int // for each distance sideways, the least dy at which a move can end
}

// A tree holds the probes of many manoeuvres in preorder, with common beginnings shared.
type tree []node

// A node is a [probe], packed, with its place in the tree.
type node struct {
	test         test
	depth        uint8
	dx, dy       int8
	first        bool
	backX, backY int8
	skip         int32 // the index just past its descendants
	manoeuvre    int32 // one that passes this way
}

// NoMoves suits a [Level] whose ledges are wanted, but which is not explored.
var NoMoves = new(Moves)

var knownMoves sync.Map // from [2]int to func() *Moves

// MovesFor returns the moves of a body that gets on top of a wall of the given
// height and clears a level gap of the given width. Zero means the default.
func MovesFor(height, gap int) *Moves {
	key := [2]int{cmp.Or(height, defaultHeight), cmp.Or(gap, defaultGap)}
	build, ok := knownMoves.Load(key)
	if !ok {
		build, _ = knownMoves.LoadOrStore(key, sync.OnceValue(func() *Moves { return newMoves(key[0], key[1]) }))
	}
	return build.(func() *Moves)()
}

func newMoves(height, gap int) *Moves {
	m := &Moves{Tuning: tune(height, gap), Height: height, Gap: gap}
	m.manoeuvres = slices.DeleteFunc(repertoire(2*gap+4), func(v Manoeuvre) bool {
		probes, _ := m.Tuning.sweep(v, 0, false)
		return !slices.ContainsFunc(probes, func(p probe) bool { return p.test >= land })
	})
	m.all = m.grow(func(Manoeuvre) bool { return true })
	m.plain = m.grow(Manoeuvre.plain)
	m.steps = m.grow(func(v Manoeuvre) bool { return v.Hold == 0 })
	for _, n := range m.all {
		m.rise = max(m.rise, -int(n.dy))
		m.reach = max(m.reach, int(n.dx), -int(n.dx))
	}
	m.highest = slices.Repeat([]int{maxDepth + 1}, m.reach+1)
	for _, n := range m.all {
		if dx := max(n.dx, -n.dx); n.test >= land {
			m.highest[dx] = min(m.highest[dx], int(n.dy))
		}
	}
	return m
}

// tune scales Mario's jump to the height, and then its run to the least
// strength that clears the gap, with a twentieth to spare.
func tune(height, gap int) Tuning {
	scale := func(v int) int { return (v*(height*100+16) + 415) / 416 }
	t := Tuning{push: scale(mario.push), gravity: scale(mario.gravity), run: pixel / 8}
	for !t.clears(gap) {
		t.run += 2
	}
	t.run += t.run / 20
	for !t.clears(gap) { // A faster run can miss the edge by a frame.
		t.run += 2
	}
	return t
}

func (t Tuning) clears(gap int) bool {
	probes, _ := t.sweep(Manoeuvre{From: back, Takeoff: brink, Hold: fullJump, Target: gap + 1}, 0, false)
	return slices.Contains(probes, probe{test: land, dx: gap + 1})
}

// A branch is a tree under construction.
type branch struct {
	probe     probe
	manoeuvre int
	children  []*branch
}

// grow builds the tree of the chosen manoeuvres, under every ceiling.
func (m *Moves) grow(chosen func(Manoeuvre) bool) tree {
	var root branch
	for i, v := range m.manoeuvres {
		if !chosen(v) {
			continue
		}
		probes, _ := m.Tuning.sweep(v, 0, false)
		root.insert(probes, i)
		for c := ceiling(1); v.Hold > 0 && int(c) <= m.Height+1; c++ {
			for _, bumpRight := range []bool{false, true} {
				if probes, bumped := m.Tuning.sweep(v, c, bumpRight); bumped {
					root.insert(probes, i)
				}
			}
		}
	}
	return root.flatten(nil, 0)
}

func (b *branch) insert(probes []probe, manoeuvre int) {
	for len(probes) > 0 && probes[len(probes)-1].test < land {
		probes = probes[:len(probes)-1] // these lead nowhere
	}
	for _, p := range probes {
		i := slices.IndexFunc(b.children, func(c *branch) bool { return c.probe == p })
		if i < 0 {
			i = len(b.children)
			b.children = append(b.children, &branch{probe: p, manoeuvre: manoeuvre})
		}
		if p.test < land { // a landing is a leaf beside the way on
			b = b.children[i]
		}
	}
}

func (b *branch) flatten(t tree, depth uint8) tree {
	for _, c := range b.children {
		i := len(t)
		p := c.probe
		t = append(t, node{
			test: p.test, depth: depth, dx: int8(p.dx), dy: int8(p.dy),
			first: p.first, backX: int8(p.backX), backY: int8(p.backY),
			manoeuvre: int32(c.manoeuvre),
		})
		t = c.flatten(t, depth+1)
		t[i].skip = int32(len(t))
	}
	return t
}
