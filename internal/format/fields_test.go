package format_test

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestFieldsThatNameAMapOrAScript(t *testing.T) {
	for field, want := range map[string]bool{
		"dest_map=011-4": true, "dest_x=73": true, "level=forest-2": true, "to=main": true, "NextLevel=2": true,
		"north=cotton_town": true, "act1=teleport town.tmx,21,39": true, "onTouch=traps/pit.lua": true, "cutscene=welcome": true,

		"level=3": false, "north=true": false, "script=": false, "description=A sign": false, "map_type=route": false,
		"music=cave.ogg": false, "minimap=cave.png": false, "speed=1.5": false,
	} {
		name, value, _ := strings.Cut(field, "=")
		if got := format.NamesMapOrScript(tilemap.Property{Name: name, Value: value}); got != want {
			t.Errorf("%s: got %t, want %t", field, got, want)
		}
	}
}

func TestCommandsAreToldFromWords(t *testing.T) {
	for value, want := range map[string]bool{
		"create_npc guard,22,9": true, "talk old_man": true, "not variable_set met:yes": true, "move guard 3,4": true,
		"play_music town": true, "open(gate)": true, "door.open(2);": true,

		"platform_1": false, "old man": false, "well, a sign": false, "Press LEFT_ARROW to go": false, "sword (rusty)": false,
		"3,4": false, "art/big_tree.png": false, "level 2": false, "": false,
	} {
		if got := format.IsCommand(tilemap.Property{Value: value}); got != want {
			t.Errorf("%q: got %t, want %t", value, got, want)
		}
	}
}
