// Package playable proves that maps can be played.
//
// [Walk], [Platformer] and [Chase] each return a [tilemap.Rule], and [ByJudge] makes one of a game's
// own judge. Call the rule on a map for a verdict, or hand it to a generator, which then makes only
// maps that pass. Give the rule a [Range], and the maps are made to that length or difficulty.
// [WalkWorld] judges the maps of a world as one.
//
// [Onward] is a wish for a generator: side-scrolling levels without dead ends.
//
// A yes comes with a path, which has been replayed. A no says how far the player gets and what stops
// it. Enemies that move are not simulated, and the verdict's notes say so.
//
// Package rulebook combines the rules as the quarry command does.
package playable
