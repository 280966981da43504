//go:build !purego

package lg

import "golang.org/x/sys/cpu"

func surveyOf(pursuers [][]int16, evader []int16, marks []uint16, lead int16) (s survey) {
	if !cpu.X86.HasAVX2 {
		return surveyPlain(pursuers, evader, marks, lead)
	}
	s.size, s.life, s.late, s.first = surveyAVX2(pursuers, evader, marks, lead)
	return s
}

//go:noescape
func surveyAVX2(pursuers [][]int16, evader []int16, marks []uint16, lead int16) (size, life, late, first uint32)
