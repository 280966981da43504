// Package petri is stochastic place/transition nets: firing them, analysing them, and
// their file format, PNML. It knows nothing of maps.
package petri

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Node is what places and transitions have in common.
type Node struct {
	ID, Name string
	X, Y     int32 // where an editor shows it
}

// Label returns the name, or else the id.
func (n Node) Label() string { return cmp.Or(n.Name, n.ID) }

// A Place holds tokens.
type Place struct {
	Node
	Tokens int64 // at first
}

// An Arc joins a transition to a place, and carries some tokens.
type Arc struct{ Place, Tokens int32 }

// A Transition is enabled when each input place has its arc's tokens. Among those that
// are, one fires with a chance in proportion to its weight. One of weight 0 never does.
type Transition struct {
	Node
	Weight  uint64
	In, Out []Arc // each in rising order of place, with no place twice
}

// A Net is places and transitions. The weights together are under 2⁶³.
type Net struct {
	Name        string
	Places      []Place
	Transitions []Transition

	// Note is text that Quarry keeps in the file, and NoteLine where it was read.
	Note     string
	NoteLine int
}

// The limits of a net.
const (
	MaxPlaces      = 1 << 21
	MaxTransitions = 1 << 21
	MaxArcs        = 1 << 24
	MaxTokens      = 1<<31 - 1 // on an arc, or in a place at first
)

// CheckSize returns an error unless a net may have the given size.
func CheckSize(places, transitions, arcs int64) *tilemap.LimitError {
	for _, part := range []struct {
		what     string
		has, max int64
	}{{"places", places, MaxPlaces}, {"transitions", transitions, MaxTransitions}, {"arcs", arcs, MaxArcs}} {
		if part.has > part.max {
			return &tilemap.LimitError{
				Cause: fmt.Sprintf("a net of %d %s is past the limit of %d", part.has, part.what, part.max),
				Mend:  "use a smaller one",
			}
		}
	}
	return nil
}

// Arcs returns how many arcs the net has.
func (n *Net) Arcs() (count int) {
	for _, t := range n.Transitions {
		count += len(t.In) + len(t.Out)
	}
	return count
}

// SortArcs puts arcs in rising order of place.
func SortArcs(arcs []Arc) {
	slices.SortFunc(arcs, func(a, b Arc) int { return cmp.Compare(a.Place, b.Place) })
}

// Effect appends the change that firing makes to each place, in rising order. A place
// that is only read is left out.
func (t *Transition) Effect(changes []Arc) []Arc {
	for in, out := t.In, t.Out; len(in)+len(out) > 0; {
		var change Arc
		switch {
		case len(out) == 0 || len(in) > 0 && in[0].Place < out[0].Place:
			change = Arc{in[0].Place, -in[0].Tokens}
			in = in[1:]
		case len(in) == 0 || out[0].Place < in[0].Place:
			change, out = out[0], out[1:]
		default:
			change = Arc{in[0].Place, out[0].Tokens - in[0].Tokens}
			in = in[1:]
			out = out[1:]
		}
		if change.Tokens != 0 {
			changes = append(changes, change)
		}
	}
	return changes
}
