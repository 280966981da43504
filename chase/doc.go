// Package chase plays and solves pursuit on maps and graphs.
//
// Make a [Board] with [NewBoard] or [ParseGraph]. [Solve] says how many pursuers win
// on it, and how soon. To play, begin a [Match], and on each turn give the [View] of
// the side to move to a [Player]: one from [NewPlayer], or your own.
//
// A game changes its match between moves with [Match.Edit], draws it from [Match.Status],
// spreads a move over several frames with [Match.Think], and keeps it with [Match.Save].
//
// The pursuers move first, and the sides alternate. In a side's turn each of its
// pieces moves or stays. Friends may share a cell. An evader that shares a cell with
// a pursuer is captured. Turns are counted by the pursuers' moves. [Rules] has variants.
//
// On a graph, vertex v is the cell with X = v and Y = 0.
//
// The same inputs and seed give the same results on every CPU and with any number of
// jobs, unless a player is given a time for its moves. Bad input gives a
// [*tilemap.InputError], and a limit or budget that runs out a [*tilemap.LimitError].
package chase
