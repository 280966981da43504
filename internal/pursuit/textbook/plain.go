package textbook

import "github.com/quarry-maps/quarry/internal/pursuit/game"

// An Outcome is how a position ends with perfect play. If the evader is neither captured
// nor gets out, Turns is 0.
type Outcome struct {
	Capture, Escape bool
	Turns           int
}

// Less reports whether the pursuers prefer this outcome to another.
func (o Outcome) Less(other Outcome) bool {
	switch {
	case o.Capture || other.Capture:
		return o.Capture && (!other.Capture || o.Turns < other.Turns)
	case o.Escape:
		return other.Escape && o.Turns > other.Turns
	}
	return other.Escape
}

// A Plain holds the outcome of every position, under any rules, with the pursuers to move.
type Plain struct {
	game     *game.Game
	outcomes []Outcome
}

// SolvePlainly solves a tiny game of one evader straight from its rules. It looks one turn
// further ahead from every position, until nothing changes.
func SolvePlainly(g *game.Game) *Plain {
	size := len(g.Cells)
	for range g.Pieces[game.Pursuers] {
		size *= len(g.Cells)
	}
	s := &Plain{g, make([]Outcome, size)}
	for changed := true; changed; {
		changed = false
		replies := make([]Outcome, size)
		for i := range replies {
			replies[i] = s.bestReply(s.position(i))
		}
		for i, old := range s.outcomes {
			s.outcomes[i] = s.bestMove(s.position(i), replies)
			changed = changed || s.outcomes[i] != old
		}
	}
	return s
}

// bestReply returns the outcome of the evader's best move, in turns after the present one.
func (s *Plain) bestReply(at game.Position) Outcome {
	best := Outcome{Capture: true}
	pursuers := at[game.Pursuers]
	if s.game.Caught(pursuers, at[game.Evaders][0]) {
		return best
	}
	s.game.EachLegalMove(game.Evaders, at, func(to []int32) bool {
		after := []int32{to[0]}
		s.game.Resolve(game.Evaders, pursuers, after)
		outcome := Outcome{Capture: after[0] == game.Captured, Escape: after[0] == game.Escaped}
		if !game.Gone(after[0]) {
			outcome = s.Outcome(pursuers, after[0])
		}
		if best.Less(outcome) {
			best = outcome
		}
		return true
	})
	return best
}

func (s *Plain) bestMove(at game.Position, replies []Outcome) Outcome {
	evader := at[game.Evaders][0]
	if s.game.Caught(at[game.Pursuers], evader) {
		return Outcome{Capture: true}
	}
	best := Outcome{Escape: true}
	s.game.EachLegalMove(game.Pursuers, at, func(to []int32) bool {
		if outcome := replies[s.index(to, evader)]; outcome.Less(best) {
			best = outcome
		}
		return true
	})
	if best.Capture || best.Escape {
		best.Turns++
	}
	return best
}

func (s *Plain) index(pursuers []int32, evader int32) int {
	index := int(evader)
	for _, c := range pursuers {
		index = index*len(s.game.Cells) + int(c)
	}
	return index
}

func (s *Plain) position(index int) game.Position {
	n := len(s.game.Cells)
	pursuers := make([]int32, len(s.game.Pieces[game.Pursuers]))
	for i := len(pursuers) - 1; i >= 0; i-- {
		pursuers[i] = int32(index % n)
		index /= n
	}
	return game.Position{pursuers, {int32(index)}}
}

// Outcome returns how a position ends, with the pursuers to move.
func (s *Plain) Outcome(pursuers []int32, evader int32) Outcome {
	return s.outcomes[s.index(pursuers, evader)]
}

// Worst returns the outcome if the evader chooses its start.
func (s *Plain) Worst(pursuers []int32) Outcome {
	worst := Outcome{Capture: true}
	for c := range int32(len(s.game.Cells)) {
		if outcome := s.Outcome(pursuers, c); worst.Less(outcome) {
			worst = outcome
		}
	}
	return worst
}

// Placings returns every way in which the rules let the pursuers stand.
func (s *Plain) Placings() (all [][]int32) {
	for i := range len(s.outcomes) / len(s.game.Cells) {
		at := s.position(i)
		if fault, _ := s.game.CheckMove(game.Pursuers, at, at[game.Pursuers]); fault == game.Legal {
			all = append(all, at[game.Pursuers])
		}
	}
	return all
}

// Best returns the outcome if the pursuers choose their starts, and then the evader.
func (s *Plain) Best() Outcome {
	best := Outcome{Escape: true}
	for _, pursuers := range s.Placings() {
		if worst := s.Worst(pursuers); worst.Less(best) {
			best = worst
		}
	}
	return best
}
