package walk

import (
	"errors"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// An Event is a key taken, a lock opened or a teleport used.
type Event struct {
	What string // tilemap.Key, tilemap.Lock or "teleport"
	Name string // of a key or a lock, if it has one
	At   tilemap.Cell
	Step int // how many steps of the path come before it
}

// A player is what a replay keeps track of. It knows nothing of rooms or of the search.
type player struct {
	keysAt map[int][]*mark
	names  map[string]bool
	done   map[*mark]bool // keys taken and locks opened
	spare  int
	events []Event
}

// replay plays a path on the field, and returns what happens on it. It returns an error unless every
// step is allowed, the path reaches all the wanted marks, and its last spot is finished.
func (w *walk) replay(path []int, finished func(spot int) bool, wanted []*mark) ([]Event, error) {
	if w.cancelled() {
		return nil, w.ctx.Err()
	}
	p, err := w.play(path)
	if err == nil && !finished(path[len(path)-1]) {
		err = errors.New("it stops short")
	}
	visited := slices.Sorted(slices.Values(path))
	wasVisited := func(spot int) bool {
		_, found := slices.BinarySearch(visited, spot)
		return found
	}
	for _, k := range wanted {
		if err == nil && !slices.ContainsFunc(k.spots, wasVisited) {
			err = fmt.Errorf("it misses the %s", w.name(k))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the proof of the walk does not replay, which is a fault in Quarry: %w", err)
	}
	return p.events, nil
}

// play returns the player at the end of a path, or why a step is not allowed.
func (f *Field) play(path []int) (*player, error) {
	if len(path) == 0 {
		return nil, errors.New("there is no path")
	}
	p := &player{keysAt: map[int][]*mark{}, names: map[string]bool{}, done: map[*mark]bool{}}
	useKeys := f.locks != nil
	for _, k := range f.keys {
		for _, spot := range k.spots {
			p.keysAt[spot] = append(p.keysAt[spot], k)
		}
	}
	var moves []int
	for step, spot := range path {
		if step > 0 && !slices.Contains(moves, spot) {
			return nil, fmt.Errorf("there is no step from %s to %s", f.where(path[step-1]), f.where(spot))
		}
		moves = f.moves(moves[:0], spot)
		event := Event{At: f.cellOf(spot), Step: step}
		g := f.gates[f.indexOf(spot)]
		if useKeys && g != nil && !p.open(g.locks, event) {
			return nil, fmt.Errorf("there is no key for the lock at %s", f.where(spot))
		}
		if useKeys {
			f.pickUp(p, spot, step)
		}
		if g != nil && g.targets != nil && spot == f.indexOf(spot) && step < len(path)-1 {
			p.record(event, tagTeleport, "")
		}
	}
	return p, nil
}

func (p *player) record(e Event, what, name string) {
	e.What = what
	e.Name = name
	p.events = append(p.events, e)
}

// open opens some locks, and reports whether the player had the keys.
func (p *player) open(locks []*mark, e Event) bool {
	for _, k := range locks {
		switch {
		case p.done[k]:
			continue
		case k.Value == "" && p.spare > 0:
			p.spare--
		case !p.names[k.Value]:
			return false
		}
		p.done[k] = true
		p.record(e, tilemap.Lock, k.Value)
	}
	return true
}

// pickUp has the player take the keys that are reached in a spot. One that is taken from beside it,
// as from a chest, is recorded where it lies.
func (f *Field) pickUp(p *player, spot, step int) {
	for _, k := range p.keysAt[spot] {
		if p.done[k] || p.names[k.Value] {
			continue
		}
		p.done[k] = true
		if k.Value == "" {
			p.spare++
		} else {
			p.names[k.Value] = true
		}
		e := Event{At: f.cellOf(spot), Step: step}
		if !slices.Contains(k.cells, f.indexOf(spot)) {
			e.At = f.cellOf(k.cells[0])
		}
		p.record(e, tilemap.Key, k.Value)
	}
}
