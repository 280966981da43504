package words

import "testing"

func TestCountsAndLists(t *testing.T) {
	for _, tt := range [][2]string{
		{Count(0, "cell"), "0 cells"},
		{Count(1, "cell"), "1 cell"},
		{Some([]int{1, 2}, 2, ", "), "1, 2"},
		{Some([]int{1, 2, 3, 4}, 2, ", "), "1, 2 and 2 more"},
	} {
		if tt[0] != tt[1] {
			t.Errorf("got %q, want %q", tt[0], tt[1])
		}
	}
}
