package lg

// A survey sums up an evader's zones, over the cells that its main trajectories lead to.
type survey struct {
	size  uint32 // how many there are
	life  uint32 // the longest that a negation trajectory to one must be
	late  uint32 // by how much the negation trajectories are too long, in all
	first uint32 // the marks of those cells, together
}

// surveyPlain surveys the cells to which the evader's length and a lead is less than
// the length of every pursuer. All the rows are equally long, in whole lanes. It is the
// twin of the vector kernel.
func surveyPlain(pursuers [][]int16, evader []int16, marks []uint16, lead int16) (s survey) {
	for c, own := range evader {
		nearest := pursuers[0][c]
		for _, row := range pursuers[1:] {
			nearest = min(nearest, row[c])
		}
		if late := int32(nearest) - int32(own) - int32(lead); late > 0 {
			s = survey{s.size + 1, max(s.life, uint32(nearest)), s.late + uint32(late), s.first | uint32(marks[c])}
		}
	}
	return s
}
