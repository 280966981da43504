package protocol_test

import "testing"

func TestMapsThatJoinUp(t *testing.T) {
	const room = `{"name": "a.txt", "text": "#########\n#...#...#\n#.......#\n#...#...#\n##.###.##\n#.......#\n#########\n"}`
	const walled = `"map": {"text": ".#.\n"}, "rules": [{"rule": "walk"}]`
	converse(t, [][2]string{
		{`{"call": "check", ` + walled + `}`, `"playable":false`},
		{`{"call": "check", "wrap": "x", ` + walled + `}`, `"path":[[0,0],[2,0]]`},
		{`{"call": "check", "wrap": "z", ` + walled + `}`, `use x, y or xy`},
		{`{"call": "learn", "examples": [` + room + `]}`, `"model":1`},
		{`{"call": "generate", "model": 1, "wrap": "xy"}`, `"wrap":"xy"`},
		{`{"call": "grow", "model": 1, "map": ` + room + `, "left": 4, "name": "b.txt"}`, `#...#...#\n`},
		{`{"call": "grow", "model": 1, "map": ` + room + `, "left": 4, "top": 2}`, `"at":[4,2]`},
		{`{"call": "grow", "model": 1, "map": ` + room + `}`, `grow on no side`},
		{`{"call": "grow", "model": 1, "right": 2}`, `has no map`},
		{`{"call": "levels", "model": 1, "columns": 2, "rows": 2}`, `{"name":"level_1_1","at":[9,7]`},
		{`{"call": "levels", "model": 1, "columns": 2, "rows": 1, "name": "isle.world"}`, `"name":"isle_1_0.tmx"`},
		{`{"call": "levels", "model": 1, "columns": 2, "rows": 1}`, `"proof":{"playable":true`},
		{`{"call": "levels", "model": 1, "columns": 2, "rows": 1, "name": "a.ldtk"}`, `end its name in .world`},
		{`{"call": "levels", "model": 1}`, `cannot have 0x0 levels`},
	})
}
