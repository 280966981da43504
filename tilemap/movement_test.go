package tilemap_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

const someMovement = `"tile": 32, "body": [18, 24], "gravity": 1000, "jump_speed": 400, "run_speed": 300`

// saved returns a legend after it has been written and read again.
func saved(t *testing.T, text string) *tilemap.Legend {
	t.Helper()
	first := testkit.Must(tilemap.ParseLegend("a.json", []byte(text)))(t)
	return testkit.Must(tilemap.ParseLegend("b.json", testkit.Must(json.Marshal(first))(t)))(t)
}

func TestMovementAndEdgesAreKept(t *testing.T) {
	l := saved(t, `{"edges": {"Top": "WALL"}, "movement": {`+someMovement+`, "Air_Acceleration": 0, "locked": ["Dash"]}}`)
	m := l.Movement()
	if l.Edge("top") != "wall" || m.Gravity != 1000 || m.AirAcceleration == nil || m.Locked[0] != "dash" {
		t.Errorf("the top is %q, and the movement %+v", l.Edge("top"), m)
	}
}

func TestOnlyAHeightOfZeroMeansNoJump(t *testing.T) {
	for jump, want := range map[string]bool{
		`{}`: true, `{"gap": 0}`: true, `{"height": 0, "gap": 3}`: true, `{"height": 0}`: false, `{"height": 0, "gap": 0}`: false,
	} {
		if got := saved(t, `{"tiles": {}, "jump": `+jump+`}`).CanJump(); got != want {
			t.Errorf("%s: CanJump = %t", jump, got)
		}
	}
}

func TestABadMovementNamesItsKey(t *testing.T) {
	for keys, want := range map[string]string{
		`"movement": {"tile": 32}`:                                              `lacks "body"`,
		`"movement": {` + someMovement + `, "fall_sped": 400}`:                  `write "fall_speed"`,
		`"movement": {` + someMovement + `, "drag": -5}`:                        "minus sign",
		`"movement": {` + someMovement + `, "fps": 1e9}`:                        `"fps" cannot be`,
		`"movement": {` + someMovement + `, "dash_speed": 600}`:                 "both dash_speed and dash_frames",
		`"movement": {` + someMovement + `, "wall_jump": [1]}`:                  "two speeds",
		`"movement": {` + someMovement + `, "locked": ["fly"]}`:                 `no ability "fly"`,
		`"movement": {` + someMovement + `, "climb_speed": 0.01}`:               "pixels and seconds",
		`"movement": {` + strings.Replace(someMovement, "400", "7000", 1) + `}`: "would rise 766 tiles",
		`"edges": {"top": "roof"}`:                                              "use wall or open or exit",
		`"edges": {"up": "wall"}`:                                               `no edge "up"`,
	} {
		_, err := tilemap.ParseLegend("a.json", []byte("{\"version\": 2,\n"+keys+"}"))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "a.json:2:") {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}
