package generate_test

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

func TestASizeThatCutsRoomsGetsAWarning(t *testing.T) {
	const legend = `{"tiles": {"#": ["solid"]}}`
	rows := func(lines ...string) string { return strings.Join(lines, "\n") + "\n" }
	plain, wall, doors := strings.Repeat("#......", 4), strings.Repeat("###.###", 4), strings.Repeat(".......", 4)
	shared := strings.Repeat(rows(wall+"#", plain+"#", plain+"#", doors+"#", plain+"#", plain+"#"), 4) + rows(wall+"#")
	own := strings.Repeat(rows(wall, strings.Repeat("#.....#", 4), doors, strings.Repeat("#.....#", 4), strings.Repeat("#.....#", 4), wall), 4)
	for _, tt := range []struct {
		example       string // of rooms that repeat every 7x6 cells
		width, height int
		want          string
	}{
		{own, 21, 12, ""},
		{own, 23, 14, "ask for 21x12 or 28x18"},
		{own, 21, 14, "ask for 21x12 or 21x18"},
		{own, 14, 4, "ask for 14x6"},
		{shared, 22, 13, ""},
		{shared, 21, 13, "ask for 15x13 or 22x13"},
	} {
		model := learn(t, testkit.Text(t, legend, tt.example))
		m := testkit.Must(model.Generate(t.Context(), generate.Request{Width: tt.width, Height: tt.height}))(t)
		got := ""
		for _, w := range m.Origin().Warnings {
			if strings.Contains(w.Cause, "rooms") {
				got += w.Mend
			}
		}
		if got != tt.want {
			t.Errorf("%dx%d: got %q, want %q", tt.width, tt.height, got, tt.want)
		}
	}
}
