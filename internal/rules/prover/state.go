package prover

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
)

// A segment is some frames with the same buttons, and the index of the segment before it, or -1.
type segment struct {
	parent  int32
	frames  int32
	buttons motion.Buttons
}

// A state is an exact body, and how a search got there.
type state struct {
	body motion.Body
	segment

	takeoff int64 // the x of the first jump or fall, or of the body if there has been none
	total   int32 // frames
	items   int32 // the latest pickup, or 0
	place   int32 // the last that it was on
	origin  int32 // the body that it began as
	way     int8  // the side to which it took off
	flown   bool
	rough   bool
	jumps   uint8
	turns   uint8 // changes of steering in this flight
	hops    uint8 // places that it has passed over without stopping
	choices choices
}

// choices say which moves a search tries from a state.
type choices uint8

const (
	atRest    choices = iota // every move
	standing                 // every jump
	running                  // jumps the way it is going, and with more effort every jump
	landing                  // every jump, and running on
	inFlight                 // steering, and the abilities
	justFalls                // as inFlight, but its steering is not yet counted as chosen
)

// A pickup is an item that a state has touched, and the index of the pickup before it.
type pickup struct {
	item, earlier int32
	hash          uint64 // of the whole set
}

func mix(hash uint64, value int64) uint64 {
	hash = (hash ^ uint64(value)) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

// itemsOf returns the items that a state has touched.
func (q *search) itemsOf(s *state) []int32 {
	var items []int32
	for i := s.items; i > 0; i = q.pickups[i].earlier {
		items = append(items, q.pickups[i].item)
	}
	return items
}

func (q *search) hasTouched(s *state, item int32) bool {
	for i := s.items; i > 0; i = q.pickups[i].earlier {
		if q.pickups[i].item == item {
			return true
		}
	}
	return false
}

// inputsOf returns the buttons that lead to a state.
func (q *search) inputsOf(s *state) []motion.Input {
	var inputs []motion.Input
	for at := s.segment; ; at = q.trail[at.parent] {
		if at.frames > 0 {
			inputs = append(inputs, motion.Input{Frames: int(at.frames), Buttons: at.buttons})
		}
		if at.parent < 0 {
			slices.Reverse(inputs)
			return inputs
		}
	}
}

// A hashSet is a set of hashes that is quick to empty.
type hashSet struct {
	slots []uint64 // by open addressing; 0 is empty
	used  []int32
}

func (h *hashSet) reset() {
	for _, i := range h.used {
		h.slots[i] = 0
	}
	h.used = h.used[:0]
}

// add adds a hash, and reports whether it is new.
func (h *hashSet) add(hash uint64) bool {
	if 2*len(h.used) >= len(h.slots) {
		old := *h
		*h = hashSet{slots: make([]uint64, max(1024, 4*len(old.slots)))}
		for _, i := range old.used {
			h.add(old.slots[i])
		}
	}
	hash |= 1
	mask := uint64(len(h.slots) - 1)
	for i := hash >> 32 & mask; h.slots[i] != hash; i = (i + 1) & mask {
		if h.slots[i] == 0 {
			h.slots[i] = hash
			h.used = append(h.used, int32(i))
			return true
		}
	}
	return false
}
