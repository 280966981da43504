package walk

// A bag is a set of things that the player has done: keys taken, locks opened, collectables found.
// Each thing has a bit. It is a string so that it can be a map's key.
type bag string

func (b bag) has(thing int) bool { return b[thing/8]>>(thing%8)&1 != 0 }

func (b bag) hasAll(things []int) bool {
	for _, thing := range things {
		if !b.has(thing) {
			return false
		}
	}
	return true
}

// with returns the bag with some more things, and how many of them are new.
func (b bag) with(things []int) (bag, int) {
	added := b.lacks(things)
	if added == 0 {
		return b, 0
	}
	bits := []byte(b)
	for _, thing := range things {
		bits[thing/8] |= 1 << (thing % 8)
	}
	return bag(bits), added
}

// lacks counts the things that are not in the bag.
func (b bag) lacks(things []int) int {
	n := 0
	for _, thing := range things {
		if !b.has(thing) {
			n++
		}
	}
	return n
}
