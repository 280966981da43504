package protocol_test

import (
	"strings"
	"testing"
)

func TestGenerateWarnsIfNoExamplePasses(t *testing.T) {
	const split = `{"text": "#########\n#...#...#\n#...#...#\n#########\n#.......#\n#.......#\n#########\n"}`
	const whole = `{"text": "######\n#....#\n#.##.#\n#....#\n######"}`
	cases := []struct {
		request string
		warns   bool
	}{
		{`{"call": "learn", "examples": [` + split + `]}`, false},
		{`{"call": "generate", "model": 1, ` + walk + `}`, true},
		{`{"call": "generate", "model": 1, "seed": 1, ` + walk + `}`, true},
		{`{"call": "generate", "model": 1}`, false},
		{`{"call": "learn", "examples": [` + split + `, ` + whole + `]}`, false},
		{`{"call": "generate", "model": 2, ` + walk + `}`, false},
		{`{"call": "world", "model": 1, ` + walk + `}`, true},
	}
	var requests []string
	for _, c := range cases {
		requests = append(requests, c.request)
	}
	for i, answer := range serve(t, requests...) {
		warns := strings.Contains(answer, `"notes":["warning: no example passes`)
		if warns != cases[i].warns || !strings.Contains(answer, `"result"`) {
			t.Errorf("%s\n got %.600s\nwant a result, and a warning: %t", cases[i].request, answer, cases[i].warns)
		}
	}
}
