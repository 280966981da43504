// Package lg is Stilman's Linguistic Geometry, applied to the chase as Allahyari and
// Masehian propose. It builds the few lines of play that matter, where other searches
// try them all.
//
// Its four languages build on each other:
//
//   - trajectories: [Mover.Shortest] and [Mover.Admissible];
//   - zones: [NewZone];
//   - translations: [Zone.Translate];
//   - searches: [NewGuide] for proofs and [Player] for play, both driven by package search.
//
// A zone has two forms, and the tests hold them equal. As strings of symbols it can be read and
// printed, and the paper's style of play searches those (network.go). The other styles and the
// proofs need the zones of all the evader's main trajectories at once, so they hold trajectories
// by their ends, as sets of cells (field.go).
//
// A [Player] decides a move in these steps:
//
//  1. It looks at a small board whole, and at a large one near the evader (player.go).
//  2. Near the end of the game it seeks a proof (endgame.go, proof.go, guide.go, local.go).
//  3. Otherwise it searches the moves along trajectories (lines.go). It scores them by their zones
//     (score.go, squares.go), and by a plan over the board's loops (fold.go, plan.go).
//  4. It overrules a search that has stalled (hunt.go, cordon.go).
//  5. It overrules a move that would let the evader out (exits.go).
package lg
