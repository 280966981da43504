package main

import (
	"strings"
	"testing"
)

func TestAThiefWhoPacesIsCaught(t *testing.T) {
	for seed := range uint64(5) {
		level, err := newLevel(t.Context(), seed)
		var out strings.Builder
		if err == nil {
			err = play(t.Context(), level, seed, strings.NewReader(strings.Repeat("ad\n", 2000)), &out)
		}
		if err != nil || !strings.HasSuffix(out.String(), "Caught!\n") {
			t.Errorf("seed %d: the thief was not caught; error: %v", seed, err)
		}
	}
}
