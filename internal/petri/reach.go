package petri

import (
	"context"
	"encoding/binary"
	"math"
	"slices"
)

// Unbounded stands for a number of tokens that can be as large as one likes: Karp and Miller's ω.
const Unbounded = math.MaxInt64

// A Holding is a place and its tokens.
type Holding struct {
	Place  int32
	Tokens int64
}

// Reach is what a search of a net's markings found.
type Reach struct {
	Complete bool // otherwise it stopped at its limit, and each figure is a lower bound
	Infinite bool // some place is unbounded; then only the bounds and Unused are exact

	Markings, Dead int
	SomeDead       [][]Holding // the first few
	Bounds         []int64     // of each place
	Unused         []int32     // the transitions that never fire
}

const (
	shownDead  = 8
	reachBytes = 256 << 20
	reachWork  = 1 << 29 // arcs and holdings looked at
)

// An explorer builds the coverability graph of Karp and Miller, breadth first.
type explorer struct {
	*Net
	byPlace [][]int32 // each transition, under one of its input places, or last if it has none
	states  []state
	seen    map[string]bool
	fired   []bool
	bytes   int
	work    int
}

type state struct {
	marking       string // its holdings, encoded
	parent, depth int32
}

// Explore searches the markings that a net can reach, up to a number of them.
func Explore(ctx context.Context, n *Net, limit int) (Reach, error) {
	e := newExplorer(n)
	r := Reach{Bounds: make([]int64, len(n.Places))}
	dense := make([]int64, len(n.Places))
	var at, next []Holding
	for ; r.Markings < len(e.states); r.Markings++ {
		if r.Markings == limit || e.bytes > reachBytes || e.work > reachWork || ctx.Err() != nil {
			return r, ctx.Err()
		}
		at = decode(at[:0], e.states[r.Markings].marking)
		for _, h := range at {
			dense[h.Place] = h.Tokens
			r.Bounds[h.Place] = max(r.Bounds[h.Place], h.Tokens)
			r.Infinite = r.Infinite || h.Tokens == Unbounded
		}
		enabled := e.enabled(at, dense)
		for _, t := range enabled {
			next = after(next[:0], at, n.Transitions[t].Effect(nil))
			e.fired[t] = true
			e.add(next, int32(r.Markings))
		}
		if len(enabled) == 0 {
			r.Dead++
			if r.Dead <= shownDead {
				r.SomeDead = append(r.SomeDead, slices.Clone(at))
			}
		}
		for _, h := range at {
			dense[h.Place] = 0
		}
	}
	for t, fired := range e.fired {
		if !fired {
			r.Unused = append(r.Unused, int32(t))
		}
	}
	r.Complete = true
	return r, nil
}

func newExplorer(n *Net) *explorer {
	e := &explorer{Net: n, byPlace: make([][]int32, len(n.Places)+1), seen: map[string]bool{}, fired: make([]bool, len(n.Transitions))}
	for i, t := range n.Transitions {
		place := int32(len(n.Places))
		if len(t.In) > 0 {
			place = t.In[len(t.In)-1].Place
		}
		if t.Weight > 0 {
			e.byPlace[place] = append(e.byPlace[place], int32(i))
		}
	}
	var first []Holding
	for p, place := range n.Places {
		if place.Tokens > 0 {
			first = append(first, Holding{int32(p), place.Tokens})
		}
	}
	e.states = []state{{encode(first), -1, 0}}
	e.seen[e.states[0].marking] = true
	return e
}

func (e *explorer) enabled(at []Holding, dense []int64) []int32 {
	list := slices.Clone(e.byPlace[len(e.Places)])
	for _, h := range at {
		e.work += 1 + len(e.byPlace[h.Place])
		for _, t := range e.byPlace[h.Place] {
			if !slices.ContainsFunc(e.Transitions[t].In, func(a Arc) bool { return dense[a.Place] < int64(a.Tokens) }) {
				list = append(list, t)
			}
		}
	}
	return list
}

// add notes a marking. If it exceeds one on the way to it, that stretch can be fired
// again and again, so the places that gained are unbounded. Looking far back only at
// every power of two is still enough for the search to end, by Dickson's lemma.
func (e *explorer) add(marking []Holding, parent int32) {
	key := encode(marking)
	depth := e.states[parent].depth + 1
	e.work += len(marking)
	if e.seen[key] || e.bytes > reachBytes {
		return
	}
	var earlier []Holding
	for at, back := parent, 0; at >= 0 && (back < 16 || depth&(depth-1) == 0); at, back = e.states[at].parent, back+1 {
		earlier = decode(earlier[:0], e.states[at].marking)
		e.work += len(earlier)
		if covers(marking, earlier) {
			for i, h := range marking {
				if !slices.Contains(earlier, h) {
					marking[i].Tokens = Unbounded
				}
			}
			key = encode(marking)
		}
	}
	if !e.seen[key] {
		e.seen[key] = true
		e.states = append(e.states, state{key, parent, depth})
		e.bytes = e.bytes + len(key) + 64
	}
}

func covers(a, b []Holding) bool {
	for _, h := range b {
		for len(a) > 0 && a[0].Place < h.Place {
			a = a[1:]
		}
		if len(a) == 0 || a[0].Place > h.Place || a[0].Tokens < h.Tokens {
			return false
		}
	}
	return true
}

// after appends a marking with some changes made.
func after(next, at []Holding, changes []Arc) []Holding {
	for _, change := range changes {
		for len(at) > 0 && at[0].Place < change.Place {
			next = append(next, at[0])
			at = at[1:]
		}
		h := Holding{Place: change.Place}
		if len(at) > 0 && at[0].Place == change.Place {
			h, at = at[0], at[1:]
		}
		if h.Tokens != Unbounded {
			h.Tokens += int64(change.Tokens)
		}
		if h.Tokens > 0 {
			next = append(next, h)
		}
	}
	return append(next, at...)
}

func encode(marking []Holding) string {
	text := make([]byte, 0, 64)
	for _, h := range marking {
		text = binary.AppendUvarint(binary.AppendUvarint(text, uint64(h.Place)), uint64(h.Tokens))
	}
	return string(text)
}

func decode(marking []Holding, text string) []Holding {
	for data := []byte(text); len(data) > 0; {
		place, n := binary.Uvarint(data)
		tokens, m := binary.Uvarint(data[n:])
		marking = append(marking, Holding{int32(place), int64(tokens)})
		data = data[n+m:]
	}
	return marking
}
