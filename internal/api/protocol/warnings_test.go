package protocol_test

import (
	"encoding/json"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// tiledMap returns a map of three cells, with a wall in the first by its tileset's word alone.
func tiledMap(t *testing.T, tileset string) string {
	text := `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">` + tileset +
		`<layer name="Ground" width="3" height="1"><data encoding="csv">1,2,2</data></layer></map>`
	return string(testkit.Must(json.Marshal(map[string]string{"name": "a.tmx", "text": text}))(t))
}

func TestAdviceNamesFieldsAndCalls(t *testing.T) {
	const keys = `"legend": {"version": 2, "tiles": {"#": ["solid"], ".": [], "S": ["start"], "G": ["goal"], "k": ["key"], "D": ["lock"]}}`
	converse(t, [][2]string{
		{`{"call": "check", ` + ring + `}`, `add \"rules\": [`},
		{`{"call": "solve", ` + ring + `, "capture_radius": -1}`, `\"capture_radius\" cannot be -1`},
		{`{"call": "match", ` + ring + `, "costs": [{"tag": "mud", "cost": 2}]}`, `\"costs\" names the tag \"mud\"`},
		{`{"call": "load_model", "file": {"text": "{}"}}`, `with the calls \"learn\" and \"save_model\"`},
		{`{"call": "read", "map": ` + tiledMap(t, `<tileset firstgid="1" source="no.tsx"/>`) + `}`, `give it in \"files\"`},
		{
			`{"call": "check", "map": {"text": "kDkDkSkDkDkDG\n"}, ` + keys + `, "rules": [{"rule": "walk", "key_budget": 1}]}`,
			`raise \"key_budget\"`,
		},
		{`{"call": "read", "map": {"text": "S.G\n"}, "legend": {"version": 2, "objects": {"ghost": []}}}`, `what the call \"read\" lists`},
	})
}

func TestResultsCarryWhatTheCommandWouldSay(t *testing.T) {
	guessed := tiledMap(t, `<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">`+
		`<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile><tile id="1"/></tileset>`)
	const split = `{"text": "#########\n#...#...#\n#...#...#\n#########\n#.......#\n#.......#\n#########\n"}`
	converse(t, [][2]string{
		{`{"call": "learn", "examples": [` + split + `]}`, `"model":1`},
		{
			`{"call": "generate", "model": 1, "width": 4, "height": 4, "tiles": ["#=99"], ` + walk + `}`,
			`\nwarning: no example passes the rule walk,`,
		},
		{`{"call": "redraw", "model": 1, "map": ` + split + `, "cells": [[1,1]], ` + walk + `}`, `"playable":false,"notes":["warning:`},
		{`{"call": "redraw", "model": 1, "map": ` + split + `, "cells": [[1,1]]}`, `"playable":null}`},
		{`{"call": "read", "map": ` + guessed + `}`, `"assumed":["solid by`},
		{`{"call": "check", "map": ` + guessed + `, ` + walk + `}`, `"assumed":["solid by`},
		{`{"call": "check_world", "maps": [` + guessed + `], ` + walk + `}`, `"assumed":["solid by`},
		{`{"call": "learn", "examples": [` + guessed + `]}`, `"assumed":["solid by`},
		{`{"call": "solve", "map": ` + guessed + `}`, `"notes":["solid by`},
		{`{"call": "match", "map": ` + guessed + `, "pursuers": 1}`, `"notes":["solid by`},
	})
}
