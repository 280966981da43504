package chase

// Earlier returns a copy of the match as it was at one of [Match.States], counted from 0. Any other
// number gives the last. The copy keeps no history, and its players begin with no memory.
func (m *Match) Earlier(state int) *Match {
	then := &Match{live: m.live.Earlier(state), board: m.board, tables: m.tables, costs: m.costs}
	then.followBoard()
	return then
}
