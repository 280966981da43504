package tilemap

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
)

const gameLegend = `{
  "version": 2,
  "view": "TOP",
  "tiles": {
    "Lava/*": ["Deadly"],
    "walls:0..25, 78..129": ["solid"],
    "walls:26..77": ["solidtop"],
    "walls:27": ["shape:0,1 1,0 1,1"],
    "walls:28": ["slope:0,0.5"],
    "Front/plants:*": ["leafy"],
    "Values/1..3": ["solid"],
    "10..20": ["hazard"],
    "*": ["star"]
  },
  "objects": {
    "door": ["exit"],
    "door#main": ["START"],
    "door[locked]": ["Lock:{colour}"],
    "chest[holds=key*]": ["key:{holds}"],
    "event[act*=go *{map}.tmx,{x},{y}*]": ["exit", "teleport:{map},{x},{y}"],
    "Traps/*": ["deadly"],
    "gate[!open][side!=north]": ["solid"],
    "Spawn Point": ["arrival:{name}"],
    "a%2Fb": ["solid"],
    "spawn": []
  },
  "edges": {"top": "wall"}
}`

func mustParse(t *testing.T, text string) *Legend {
	t.Helper()
	l, err := ParseLegend("l.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// bothForms returns a legend as it was written, and as Quarry writes it.
func bothForms(t *testing.T, text string) []*Legend {
	t.Helper()
	l := mustParse(t, text)
	written, err := json.Marshal(l)
	if err != nil {
		t.Fatal(err)
	}
	return []*Legend{l, mustParse(t, string(written))}
}

func TestEveryKeyThatMatchesATileAddsItsTags(t *testing.T) {
	for _, l := range bothForms(t, gameLegend) {
		for name, want := range map[string]string{
			"A/walls:25":               "[solid]",
			"A/WALLS:26":               "[solidtop]",
			"A/walls:78 + lava/fire:1": "[solid deadly]",
			"A/walls:130":              "unlisted",
			"A/walls:27":               "[shape:0,1 1,0 1,1 solidtop]",
			"A/walls:27h":              "[shape:1,1 0,0 0,1 solidtop]",
			"A/walls:27hd":             "[shape:0,0 1,1 0,1 solidtop]", // turned clockwise
			"A/walls:28h":              "[shape:1,1 0,0.5 0,1 solidtop]",
			"Front/plants:9":           "[leafy]",
			"Back/plants:9":            "unlisted",
			"Values/2":                 "[solid]",
			"Values/4":                 "unlisted",
			"Values/art:2":             "unlisted",
			"15":                       "[hazard]",
			"Other/15":                 "unlisted",
			"*":                        "[star]",
			"x":                        "unlisted",
		} {
			tags, listed := l.Tags(name)
			got := fmt.Sprint(tags)
			if !listed {
				got = "unlisted"
			}
			if got != want {
				t.Errorf("%s has %s, want %s", name, got, want)
			}
		}
		if l.View() != "top" || l.Open("Lava/fire:1") {
			t.Errorf("the view is %q, or lava is open", l.View())
		}
	}
}

func object(layer, class, name string, pairs ...string) Object {
	o := Object{Layer: layer, Class: class, Name: name}
	for i := 0; i < len(pairs); i += 2 {
		o.Properties = append(o.Properties, Property{Name: pairs[i], Value: pairs[i+1]})
	}
	return o
}

func TestTheMostSpecificKeysGiveAnObjectItsTags(t *testing.T) {
	for _, l := range bothForms(t, gameLegend) {
		for _, tt := range []struct {
			object Object
			want   string
		}{
			{object("O", "Door", "back"), "[exit]"},
			{object("O", "DOOR", "Main"), "[start]"},
			{object("O", "door", "", "locked", "false"), "[exit]"},
			{object("O", "door", "", "Locked", "true", "Colour", "Red"), "[lock:red]"},
			{object("O", "door", "", "locked", "true"), "[]"},
			{object("Traps", "door", ""), "[deadly exit]"},
			{object("O", "chest", "", "holds[0]", "KeyA", "holds[1]", "KeyB"), "[key:keya key:keyb]"},
			{object("O", "event", "", "act1", "say hello", "act2", "go Town.tmx,3,14,0.3"), "[exit teleport:Town,3,14]"},
			{object("O", "event", "", "act1", "go player,Town.tmx,3,14"), "[exit teleport:Town,3,14]"},
			{object("O", "event", "", "act1", "say hello"), "unlisted"},
			{object("O", "gate", "", "side", "south"), "[solid]"},
			{object("O", "gate", "", "side", "north"), "unlisted"},
			{object("O", "gate", "", "open", "1"), "unlisted"},
			{object("O", "", "Spawn Point"), "[arrival:Spawn Point]"},
			{object("O", "a/b", ""), "[solid]"},
			{object("O", "spawn", "Bat"), "[]"},
		} {
			tags, listed := l.ObjectTags(tt.object)
			got := fmt.Sprint(tags)
			if !listed {
				got = "unlisted"
			}
			if got != tt.want {
				t.Errorf("%v has %s, want %s", tt.object, got, tt.want)
			}
		}
	}
}

func TestAVersion1LegendKeepsItsMeaning(t *testing.T) {
	for _, head := range []string{`"version": 1, "objects": {"door": ["exit"]},`, `"objects": [1], "edges": 3, "movement": "fast",`, ``} {
		l := mustParse(t, `{`+head+`"tiles": {"D": ["Deadly"], "w:1..3": ["solid"]}}`)
		written, _ := json.Marshal(l)
		if want := `{"version":1,"tiles":{"D":["Deadly"],"w:1..3":["solid"]}}`; string(written) != want {
			t.Errorf("%s is written as %s", head, written)
		}
		if !l.Open("D") || !l.Open("L/w:2") || !strings.Contains(fmt.Sprint(l.Warnings()), `write "version": 2`) {
			t.Errorf("%s: a tile is closed, or the warnings are %v", head, l.Warnings())
		}
	}
}

func TestTagsThatLookLikeSlipsAreNamed(t *testing.T) {
	for tag, want := range map[string]string{
		"soild": `did you mean "solid"`, "solid, wall": "its own quotes", "solid-top": `did you mean "solidtop"`,
		"wall": `did you mean "solid"`, "lok:red": `did you mean "lock"`, "key red": "a colon", "exits": `did you mean "exit"`,
		"lava": `did you mean "hazard"`, "door:red": `did you mean "lock"`, "door": "",
		"rock": "", "star": "", "question block": "", "deep water": "", "key:red": "", " Solid ": "",
	} {
		l := mustParse(t, fmt.Sprintf(`{"version": 2, "objects": {"x": [%q]}}`, tag))
		if got := fmt.Sprint(l.Warnings()); !strings.Contains(got, want) || want == "" && got != "[]" {
			t.Errorf("%q gives %s, want %q", tag, got, want)
		}
	}
}

func TestBadVersion2LegendsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		`"tiles": {"w:9..3": []}`:           "runs backwards",
		`"tiles": {"w:1..99999999999": []}`: "too large",
		`"tiles": {"*[solid": []}`:          "does not end in ]",
		`"objects": {"door[=1]": []}`:       "names no property",
		`"objects": {"door": "exit"}`:       "a list in [ ]",
		`"objcets": {}`:                     `write "objects"`,
		`"nodes": {}`:                       "a graph of rooms",
		`"jumps": [[[0, -1]]]`:              "add the solid ones",
	} {
		_, err := ParseLegend("l.json", []byte("{\"version\": 2,\n"+text+"}"))
		var bad *InputError
		if !errors.As(err, &bad) || bad.Line != 2 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 2 and %q", text, err, want)
		}
	}
}

// A legend that can be read gives the same tags once it is written and read again.
func FuzzLegendKeys(f *testing.F) {
	f.Add(gameLegend, "A/walls:27h", "event", "go a.tmx,1,2")
	f.Fuzz(func(t *testing.T, text, tile, class, value string) {
		if _, err := ParseLegend("", []byte(text)); err != nil {
			return
		}
		var answers []string
		for _, l := range bothForms(t, text) {
			tileTags, _ := l.Tags(tile)
			objectTags, _ := l.ObjectTags(object("O", class, "", "act1", value))
			answers = append(answers, fmt.Sprint(tileTags, objectTags))
		}
		if answers[0] != answers[1] {
			t.Errorf("%s becomes %s", answers[0], answers[1])
		}
	})
}
