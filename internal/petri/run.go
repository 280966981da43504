package petri

import (
	"context"

	"github.com/quarry-maps/quarry/internal/rng"
)

// A Run is the token game on one net. A firing touches only the transitions that take
// from a place that it changes, so its cost does not grow with the net.
type Run struct {
	Marking []int64

	net     *Net
	weights []uint64
	effects lists[Arc]  // of each transition
	needs   lists[need] // of each place
	missing []int32     // how many of each transition's input places lack tokens
	enabled urn
}

// A need is an arc, seen from its input place.
type need struct{ transition, tokens int32 }

// lists holds many short lists end to end.
type lists[T any] struct {
	start []int32
	items []T
}

func (l lists[T]) of(i int32) []T { return l.items[l.start[i]:l.start[i+1]] }

// NewRun returns a run at the net's first marking.
func NewRun(n *Net) *Run {
	r := &Run{
		net:     n,
		Marking: make([]int64, len(n.Places)),
		missing: make([]int32, len(n.Transitions)),
		enabled: newUrn(len(n.Transitions)),
	}
	r.effects.start = []int32{0}
	r.needs.start = make([]int32, len(n.Places)+2)
	for i := range n.Transitions {
		t := &n.Transitions[i]
		r.effects.items = t.Effect(r.effects.items)
		r.weights = append(r.weights, t.Weight)
		r.effects.start = append(r.effects.start, int32(len(r.effects.items)))
		for _, a := range t.In {
			r.needs.start[a.Place+2]++
		}
	}
	for p := range n.Places {
		r.needs.start[p+2] += r.needs.start[p+1]
	}
	r.needs.items = make([]need, r.needs.start[len(n.Places)+1])
	for i := range n.Transitions {
		t := &n.Transitions[i]
		for _, a := range t.In {
			r.needs.items[r.needs.start[a.Place+1]] = need{int32(i), a.Tokens}
			r.needs.start[a.Place+1]++
		}
		r.missing[i] = int32(len(t.In))
		if len(t.In) == 0 {
			r.enabled.put(int32(i), t.Weight)
		}
	}
	r.Reset()
	return r
}

// Reset goes back to the first marking.
func (r *Run) Reset() {
	for p := range r.Marking {
		if tokens := r.net.Places[p].Tokens; tokens != r.Marking[p] {
			r.set(int32(p), tokens)
		}
	}
}

func (r *Run) set(place int32, tokens int64) {
	before := r.Marking[place]
	r.Marking[place] = tokens
	for _, n := range r.needs.of(place) {
		switch needed := int64(n.tokens); {
		case before < needed && tokens >= needed:
			r.missing[n.transition]--
			if r.missing[n.transition] == 0 {
				r.enabled.put(n.transition, r.weights[n.transition])
			}
		case before >= needed && tokens < needed:
			r.missing[n.transition]++
			if r.missing[n.transition] == 1 {
				r.enabled.take(n.transition, r.weights[n.transition])
			}
		}
	}
}

// Dead reports whether no transition can fire.
func (r *Run) Dead() bool { return r.enabled.count == 0 }

// Enabled appends the transitions that can fire, in order.
func (r *Run) Enabled(list []int32) []int32 { return r.enabled.list(list, len(r.enabled.levels)-1, 0) }

// Choose picks a transition in a marking that is not dead. It makes one draw over the
// weights in the transitions' order, and none if there is no choice.
func (r *Run) Choose(random *rng.Stream) int32 {
	if r.enabled.count == 1 {
		return r.enabled.find(0, r.weights)
	}
	return r.enabled.find(random.Below(r.enabled.total()), r.weights)
}

// Fire fires an enabled transition.
func (r *Run) Fire(t int32) {
	for _, change := range r.effects.of(t) {
		r.set(change.Place, r.Marking[change.Place]+int64(change.Tokens))
	}
}

// MaxSteps is the most firings in a run, so that no count of tokens overflows.
const MaxSteps = 1<<31 - 1

// Play fires until the marking is dead, or for some steps, and returns how many it took.
// If watch is set it is told of each transition before that fires.
func (r *Run) Play(ctx context.Context, random *rng.Stream, steps int, watch func(t int32)) (int, error) {
	for step := range steps {
		if r.Dead() {
			return step, nil
		} else if step%1024 == 0 && ctx.Err() != nil {
			return step, ctx.Err()
		}
		t := r.Choose(random)
		if watch != nil {
			watch(t)
		}
		r.Fire(t)
	}
	return steps, nil
}
