package lg

// A local zone is one pursuer against the main trajectories to which no other pursuer attaches.
// It is not enough that its negation trajectories reach all their ends in time. Where they part
// at an obstacle and the main trajectories do not yet, the pursuer must give one up, and the
// evader takes that one. No friend can help, so this is decided without trying their moves.

// losesLocalZone reports whether the evader, who is to move, outlasts some turns in a local zone.
func (p *proof) losesLocalZone(at []int32, turns int) bool {
	if turns < 2 {
		return false
	}
	alone := p.local[p.ahead*p.words:][:p.words]
	for i, from := range at[:p.K] {
		copy(alone, p.main.within(at[p.K], turns))
		for j, friend := range at[:p.K] {
			if j != i {
				without(alone, alone, p.reached(j, friend, turns))
			}
		}
		if !p.keeps(i, from, at[p.K], alone, turns, p.ahead) {
			return true
		}
	}
	return false
}

// keeps reports whether pursuer i keeps a negation trajectory to each of some ends for so many
// turns ahead, whichever main trajectory the evader takes. It has one to each now.
func (p *proof) keeps(i int, pursuer, evader int32, ends []uint64, turns, ahead int) bool {
	if ahead == 0 || turns < 2 {
		return true
	}
	// A pursuer that waits keeps the ends that it reaches with so many turns to spare.
	if turns > ahead && covers(p.reached(i, pursuer, turns-ahead), ends) {
		return true
	}
	if ahead == 1 && p.answers(i, pursuer, evader, ends, turns-1, 0) {
		return true // One step keeps all the ends.
	}
	left := p.local[(ahead-1)*p.words:][:p.words]
	threatened := p.reached(i, pursuer, 1)
	for _, run := range p.main.reach.From(evader)[1:] {
		if p.place[run] < 0 || has(threatened, p.place[run]) || !intersect(left, ends, p.main.within(run, turns-1)) {
			continue
		}
		if !p.answers(i, pursuer, run, left, turns-1, ahead-1) {
			return false
		}
	}
	return true
}

// answers reports whether pursuer i has a step that keeps some ends.
func (p *proof) answers(i int, pursuer, evader int32, ends []uint64, turns, ahead int) bool {
	for _, to := range p.pursuers[i].reach.From(pursuer) {
		if covers(p.reached(i, to, turns), ends) && p.keeps(i, to, evader, ends, turns, ahead) {
			return true
		}
	}
	return false
}
