// Package search proves and plays the chase by looking ahead from one position.
//
// It holds the searches themselves: [Prover] for exact values, [Planner] and [Grower] for
// play, and [Holder] for guarding exits. Their callers choose which moves are tried and how a
// position is scored. [Plain] offers every move, and package lg offers the moves of zones.
//
// A position here is one slice: the pursuers' cells and then the evaders'. A list of moves
// is the positions that they lead to, end to end.
package search
