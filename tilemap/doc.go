// Package tilemap holds what the other Quarry packages share: a [Map] of tiles
// on a [Grid], the [Legend] that says what the tiles mean, and the [Rule] that
// judges a map with a [Verdict].
//
// Every Quarry package reports failure in three ways that [errors.As] tells
// apart: an [*InputError] is bad input, an [*ImpossibleError] is a proven no,
// and a [*LimitError] means that a limit or budget ran out first.
package tilemap
