package protocol_test

import "testing"

func TestAWorldOutlivesItsModelUntilItIsFreed(t *testing.T) {
	const ledge = `{"call": "learn", "examples": [{"text": "................\n................\n................\n################\n"}], ` +
		`"legend": {"version": 2, "view": "side", "tiles": {"#": ["solid"], ".": []}, ` +
		`"movement": {"tile": 16, "body": [10, 14], "gravity": 900, "jump_speed": 300, "run_speed": 120}}}`
	converse(t, [][2]string{
		{`{"call": "learn", "examples": [{"text": "#.#\n.#.\n#.#\n"}]}`, `"model":1`},
		{`{"call": "world", "model": 1, "width": 4, "height": 4, "places": [{"map": {"text": ".#\n"}, "x": -3}]}`, `"world":2,"width":4`},
		{`{"call": "world", "model": 1, "places": [{"x": 1}]}`, `"status":2`},
		{`{"call": "free", "handle": 1}`, `"held":1`},
		{`{"call": "chunk", "world": 2, "x": -1, "name": "a.txt"}`, `"text":"#.#.\n.#.#\n#.#.\n.#.#\n"`},
		{`{"call": "chunk", "world": 2, "x": 2147483648}`, `"status":2`},
		{`{"call": "cross", "world": 2}`, `the world is not a strip`},
		{`{"call": "free", "handle": 2}`, `"held":0`},
		{`{"call": "chunk", "world": 2}`, `has been freed`},

		// At two pixels a frame, it takes 124 frames to get from the middle of a cell to the seam 16 cells on.
		{ledge, `"model":3`},
		{`{"call": "world", "model": 3, "width": 16, "rules": [{"rule": "platformer"}]}`, `"strip":"right","runs":true`},
		{`{"call": "cross", "world": 4}`, `"start":{"x":8,"y":48},"inputs":[[1,""],[124,"R"],[1,""]],"end":{"x":0,"y":48}`},
		{`{"call": "cross", "world": 4, "x": 1, "from": {"x": 0, "y": 48}}`, `"inputs":[[1,""],[128,"R"],[1,""]]`},
		{`{"call": "cross", "world": 4, "from": {"x": 1e300, "y": 20}}`, `the body cannot stand`},
	})
}
