package protocol_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/quarry-maps/quarry/internal/api/protocol"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// serve returns the answers to some requests.
func serve(t *testing.T, requests ...string) []string {
	t.Helper()
	var out strings.Builder
	if err := new(protocol.Server).Serve(t.Context(), strings.NewReader(strings.Join(requests, "\r\n")), &out); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

// converse sends the first of each pair, and wants the second in its answer.
func converse(t *testing.T, pairs [][2]string) {
	t.Helper()
	var requests []string
	for _, pair := range pairs {
		requests = append(requests, pair[0])
	}
	answers := serve(t, requests...)
	if len(answers) != len(pairs) {
		t.Fatalf("%d requests got the answers %q", len(pairs), answers)
	}
	for i, pair := range pairs {
		if !strings.Contains(answers[i], pair[1]) || !json.Valid([]byte(answers[i])) {
			t.Errorf("%s\n got %.600s\nwant %s", pair[0], answers[i], pair[1])
		}
	}
}

const (
	ends = `"legend": {"tiles": {"#": ["solid"], ".": [], "S": ["start"], "G": ["goal"]}}`
	walk = `"rules": [{"rule": "walk"}]`
	ring = `"map": {"text": "...\n.#.\n...\n"}`
)

func TestABadLineGetsAnErrorAndTheNextIsServed(t *testing.T) {
	converse(t, [][2]string{
		{"\ufeff" + `{"id": "a", "call": "VERSION"}`, `{"id":"a","result":{"version":"","protocol":1}}`},
		{`{"id": 1, "call"`, `{"id":null,"error":{"status":2,"message":"the request is not JSON`},
		{`[1]`, `not a JSON object`},
		{`{"id": 2, "call": "chekc"}`, `{"id":2,"error":{"status":2,"message":"there is no call`},
		{`{"call": "check", "mapp": {}}`, `unknown field \"mapp\"`},
		{`{"call": "check", "map": {"text": 1}}`, `the field \"text\" cannot be this number; give a string`},
		{`{"call": "check", "rules": ["walk"]}`, `cannot be this string; give an object`},
		{`{"call": "check", "rules": {"rule": "walk"}}`, `cannot be this object; give a list`},
		{`{"call": "generate", "seed": -1}`, `give a whole number of up to 64 bits, from 0`},
		{`{"call": "read", "legend": "maps/legend.json"}`, `is a file's name`},
		{`{"call": "check", ` + walk + `}`, `has no map`},
		{`{"call": "check", "map": {"name": "a.txt", "text": "##\n#\n"}, ` + walk + `}`, `"file":"a.txt","line":2`},
		{`{"call": "read", "map": {"width": 2, "height": 1, "names": ["."], "tiles": [0, 1]}}`, `tile 1 has no name`},
		{`{"call": "learn", "examples": [null]}`, `has no map`},
		{`{"call": "solve"}`, `there is no board`},
	})
}

func TestTheManualHasEveryCall(t *testing.T) {
	page := string(testkit.Must(os.ReadFile("../../../docs/protocol.md"))(t))
	for _, c := range protocol.Calls {
		if !regexp.MustCompile("(?m)^\\| [^|]*`" + c.Name + "`").MatchString(page) {
			t.Errorf("docs/protocol.md has no row for the call %s", c.Name)
		}
	}
}

func TestAWorldTakesNamedMapsAsFilesOrCells(t *testing.T) {
	cells := `{"name": "a", "width": 2, "height": 1, "names": ["S", "G"], "tiles": [0, 1]}`
	converse(t, [][2]string{
		{`{"call": "check_world", "maps": [` + cells + `], ` + ends + `, ` + walk + `}`, `"playable":true,"maps":["a"]`},
		{`{"call": "check_world", "maps": [{"name": "b.txt", "text": "S#G"}], ` + ends + `, ` + walk + `}`, `"status":1`},
		{`{"call": "check_world", "maps": [{"name": "none.txt"}], ` + walk + `}`, `"file":"none.txt"`},
		{`{"call": "check_world", "maps": [null], ` + walk + `}`, `have names`},
	})
}

func TestCheckTakesAFileOrCells(t *testing.T) {
	cells := `"map": {"width": 3, "height": 1, "names": ["S", "#", "G"], "tiles": [0, 1, 2]}`
	converse(t, [][2]string{
		{`{"call": "check", "map": {"name": "a.txt", "text": "#S.G#\n"}, ` + ends + `, ` + walk + `}`, `"path":[[1,0],[2,0],[3,0]]`},
		{`{"call": "check", ` + cells + `, ` + ends + `, ` + walk + `}`, `"status":1`},
	})
}

func TestAStaleOrWrongHandleIsAnError(t *testing.T) {
	converse(t, [][2]string{
		{`{"call": "learn", "examples": [{"text": "#.\n.#\n"}]}`, `"model":1`},
		{`{"call": "generate", "model": 1, "name": "a.txt", "pins": {"text": "#**\n"}}`, `"text":"#.#\n"`},
		{`{"call": "move", "match": 1}`, `the handle 1 is that of a model`},
		{`{"call": "generate", "model": 7}`, `there is no handle 7`},
		{`{"call": "generate"}`, `names no model`},
		{`{"call": "free", "handle": 1}`, `"held":0`},
		{`{"call": "generate", "model": 1}`, `has been freed`},
		{`{"call": "free", "handle": 1}`, `has been freed`},
	})
}

func TestATiledMapNeedsNoDisk(t *testing.T) {
	tileset := `<tileset name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2"><image source="t.png" width="16" height="8"/>` +
		`<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>`
	level := `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">` +
		`<tileset firstgid="1" source="../art/t.tsx"/>` +
		`<layer name="Ground" width="2" height="1"><data encoding="csv">1,2</data></layer></map>`
	files := fmt.Sprintf(`"files": [{"name": "art/t.tsx", "text": %q}]`, tileset)
	converse(t, [][2]string{
		{fmt.Sprintf(`{"call": "learn", "examples": [{"name": "maps/a.tmx", "text": %q}], %s}`, level, files), `"format":"tmx"`},
		{`{"call": "generate", "model": 1, "name": "b.tmx"}`, `source=\"art/t.tsx\"`},
		{`{"call": "generate", "model": 1}`, `[{"layer":"Ground","tileset":"t","id":1}]`},
		{`{"call": "generate", "model": 1, "name": "b.tmj", "embed_tilesets": true}`, `art/t.png`},
	})
}

// One pursuer is outrun on a ring, and two close in.
func TestSolveTakesAMapOrAGraph(t *testing.T) {
	converse(t, [][2]string{
		{`{"call": "solve", ` + ring + `, "pursuers": 1}`, `"capture":false`},
		{`{"call": "solve", "graph": {"vertices": 4, "edges": [[0,1], [1,2], [2,3], [3,0]]}}`, `"pursuers":2,"capture":true`},
		{`{"call": "solve", "graph": {"text": "IheA@GUAo"}}`, `"pursuers":3`}, // Petersen's
	})
}

func TestABotSeesOnlyItsOwnView(t *testing.T) {
	const corridor = `"map": {"text": ".......\n"}, "pursuer": [{"start": [0,0]}], "evader": [{"start": [6,0]}], "sight": 1`
	converse(t, [][2]string{
		{`{"call": "match", ` + corridor + `, "side": "pursuers"}`, `"opponents":[{"at":null`},
		{`{"call": "move", "match": 1, "to": [[1,0]]}`, `"turns":1,"to_move":"pursuers","over":false`},
		{`{"call": "edit", "match": 1}`, `"pursuers":[],"evaders":[]`},
		{`{"call": "move", "match": 1, "to": [[5,0]]}`, `"status":2`},
		{`{"call": "view", "match": 1, "side": "evaders"}`, `only the view of the pursuers`},
		{`{"call": "edit", "match": 1, "edits": [{"edit": "reveal", "side": "pursuers", "cells": [[6,0]]}]}`, `can only move`},
		{`{"call": "save_match", "match": 1}`, `only the view of the pursuers`},
		{`{"call": "match", ` + corridor + `}`, `"evaders":[{"at":[6,0]`},
		{`{"call": "edit", "match": 2, "edits": [{"edit": "close", "cells": [[1,0]]}]}`, `"match":2`},
		{`{"call": "view", "match": 2}`, `"moves":[[0,0]]`},
	})
}

func TestLongWorkTellsItsProgressAndCanBeCancelled(t *testing.T) {
	requests, in := io.Pipe()
	out, answers := io.Pipe()
	go func() { _ = answers.CloseWithError(new(protocol.Server).Serve(t.Context(), requests, answers)) }()
	field := strings.Repeat(strings.Repeat(".", 40)+`\n`, 40)
	testkit.Must(fmt.Fprintf(in, `{"id": 1, "call": "solve", "progress": true, "pursuers": 2, "map": {"text": "#%s"}}`+"\n", field[1:]))(t)
	lines := bufio.NewScanner(out)
	if !lines.Scan() || !strings.HasPrefix(lines.Text(), `{"id":1,"progress":`) {
		t.Fatalf("the first line is %q", lines.Text())
	}
	go func() {
		_, _ = io.WriteString(in, `{"id": 2, "call": "cancel", "target": 1}`+"\n"+`{"id": 3, "call": "version"}`) // a failure shows below
		_ = in.Close()
	}()
	rest := string(testkit.Must(io.ReadAll(out))(t))
	for _, want := range []string{`{"id":2,"result":{"running":true`, `{"id":1,"error":{"status":130`, `{"id":3,"result"`} {
		if !strings.Contains(rest, want) {
			t.Errorf("%s is not among %s", want, rest)
		}
	}
}

func TestGoroutinesMayShareAServer(t *testing.T) {
	var s protocol.Server
	call := func(request string) string { return string(s.Call(t.Context(), []byte(request), nil)) }
	call(`{"call": "learn", "examples": [{"text": "##.\n#..\n...\n"}]}`)
	call(`{"call": "match", ` + ring + `, "pursuers": 1, "seed": 1}`)
	want := call(`{"call": "generate", "model": 1, "seed": 5}`)
	var all sync.WaitGroup
	for seed := range 8 {
		all.Go(func() {
			call(fmt.Sprintf(`{"call": "generate", "model": 1, "seed": %d}`, seed))
			call(`{"call": "move", "match": 2}`)
			if got := call(`{"call": "generate", "model": 1, "seed": 5}`); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
	all.Wait()
}

func FuzzCall(f *testing.F) {
	f.Add(`{"call": "check", ` + ring + `, ` + ends + `, ` + walk + `}`)
	f.Add(`{"call": "read", "map": {"width": 1, "height": 1, "names": ["."], "tiles": [0], "objects": [{"id": "1", "cells": [[0,0]]}]}}`)
	f.Add(`{"call": "match", ` + ring + `, "side": "evaders", "exit": [[0,0]]}`)
	f.Fuzz(func(t *testing.T, request string) {
		answer := new(protocol.Server).Call(t.Context(), []byte(request), nil)
		if !json.Valid(answer) || strings.Contains(string(answer), "Quarry has a bug") {
			t.Errorf("the answer is %s", answer)
		}
	})
}
