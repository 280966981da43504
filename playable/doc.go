// Package playable proves that maps can be played.
//
// [Walk], [Platformer] and [Chase] each return a [tilemap.Rule]. Call the rule on a map
// for a verdict, or hand it to a generator, which then makes only maps that pass.
// Give it a [Range], and the maps are made to that length or difficulty.
//
// [Onward] is a wish for a generator: side-scrolling levels without dead ends.
//
// A yes comes with a path. A no says how far the player gets and what stops it.
// Enemies that move are not simulated, and the verdict's notes say so.
package playable
