package film

import (
	"bytes"
	"image/gif"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/rulebook"
)

func TestAFilmFollowsTheRunInItsOwnTime(t *testing.T) {
	const legend = `{"tiles": {"#": ["solid"], "S": ["start"], "G": ["goal"]},
		"movement": {"tile": 32, "body": [18, 24], "gravity": 1000, "jump_speed": 400, "run_speed": 300}}`
	m := testkit.Text(t, legend, "S..........G ####...#####")
	j := testkit.Must(testkit.Must(rulebook.Named("platformer"))(t).Judge(t.Context(), m))(t)
	data, picture, err := RunGIF(t.Context(), m, "level", true, &j, 16)
	if err != nil {
		t.Fatal(err)
	}
	film := testkit.Must(gif.DecodeAll(bytes.NewReader(data)))(t)
	last := len(film.Image) - 1
	hundredths := 0
	for _, delay := range film.Delay[:last] {
		hundredths += delay
	}
	if want := len(j.Platformer.Runs[0].Track) * 100 / 60; hundredths < want-5 || hundredths > want+5 {
		t.Errorf("the film lasts %d hundredths of a second, and the run %d", hundredths, want)
	}
	if film.Image[1].Rect.Max.X > picture.Width/4 || film.Image[last].Rect.Min.X < picture.Width/2 {
		t.Errorf("the body goes from %v to %v", film.Image[1].Rect, film.Image[last].Rect)
	}
}
