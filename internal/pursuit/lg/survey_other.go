//go:build !amd64 || purego

package lg

func surveyOf(pursuers [][]int16, evader []int16, marks []uint16, lead int16) survey {
	return surveyPlain(pursuers, evader, marks, lead)
}
