package fog

// A bounds holds beliefs against one placing, each with a bound on its value. A larger belief is
// never better for the pursuers. So an upper bound also holds for the subsets of its belief, and
// a lower bound for the supersets.
type bounds struct {
	greatest int // of the values
	list     []bound
	sets     []uint64
}

// A bound is on the value of one belief.
type bound struct {
	// gaps has the hidden cells that the belief lacks, folded into one word. A belief is
	// within another only if it has all the other's gaps, which settles most comparisons.
	gaps uint64

	value int32
	pass  int32 // of the search that found it
}

// gapsOf returns the gaps of a belief.
func (p *placing) gapsOf(belief set) (gaps uint64) {
	for i, hidden := range p.hidden {
		gaps |= hidden &^ belief[i]
	}
	return gaps
}

func (b *bounds) set(i, words int) set { return b.sets[i*words:][:words] }

// hasSubsetAbove reports whether the value of some subset of the belief is known to be above a limit.
func (p *placing) hasSubsetAbove(belief set, limit int) bool {
	gaps := p.gapsOf(belief)
	for i, b := range p.lower.list {
		if gaps&^b.gaps == 0 && int(b.value) > limit && p.lower.set(i, len(belief)).within(belief) {
			return true
		}
	}
	return false
}

// partWorth returns a part of the belief, and not the whole, to which a pass gave a certain lower bound; or nil.
func (p *placing) partWorth(belief set, value int, pass int32) set {
	for i, b := range p.lower.list {
		if int(b.value) != value || b.pass != pass {
			continue
		}
		if part := p.lower.set(i, len(belief)); part.within(belief) && !belief.within(part) {
			return part
		}
	}
	return nil
}

// supersetWithin returns the upper bound of a superset of the belief, if there is one of at most limit.
func (b *bounds) supersetWithin(belief set, limit int) (value int, found bool) {
	for i := len(b.list) - 1; i >= 0; i-- {
		if int(b.list[i].value) <= limit && belief.within(b.set(i, len(belief))) {
			return int(b.list[i].value), true
		}
	}
	return 0, false
}

// push adds a bound, and returns by how many bytes the memory has grown.
func (b *bounds) push(belief set, added bound) int64 {
	before := b.bytes()
	b.list = append(b.list, added)
	b.sets = append(b.sets, belief...)
	b.greatest = max(b.greatest, int(added.value))
	return b.bytes() - before
}

func (b *bounds) bytes() int64 { return 16*int64(cap(b.list)) + 8*int64(cap(b.sets)) }

func (b *bounds) truncate(count, words int) {
	b.list = b.list[:count]
	b.sets = b.sets[:count*words]
}

// drop removes the bounds that follow from one that is about to be added.
func (b *bounds) drop(words int, follows func(old bound, belief set) bool) {
	kept := 0
	for i, old := range b.list {
		if follows(old, b.set(i, words)) {
			continue
		}
		if kept < i {
			b.list[kept] = old
			copy(b.set(kept, words), b.set(i, words))
		}
		kept++
	}
	b.truncate(kept, words)
}
