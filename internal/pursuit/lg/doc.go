// Package lg is Stilman's Linguistic Geometry, applied to the chase as Allahyari and
// Masehian propose. It builds the few lines of play that matter, where other searches
// try them all.
//
// Its four languages build on each other:
//
//   - trajectories: [Mover.Shortest] and [Mover.Admissible];
//   - zones: [NewZone];
//   - translations: [Zone.Translate];
//   - searches: [Guide] for proofs and [Player] for play, both driven by package search.
//
// The first three are held as strings of symbols, which can be read and printed. A
// search needs the zones of all an evader's main trajectories at once, so it holds
// them by their ends, as sets or rows of cells. The tests hold the two forms equal.
package lg
