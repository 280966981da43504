package mapfile_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
)

func TestMovingAIMapsComeBackAsTheyWere(t *testing.T) {
	for _, m := range testkit.Maps(t, testkit.Data(t, "movingai"), nil) {
		want := bytes.ReplaceAll(testkit.Must(os.ReadFile(m.Origin().File))(t), []byte("\r"), nil)
		if got := testkit.Must(mapfile.Encode("out.map", m))(t); !bytes.Equal(bytes.TrimSpace(got), bytes.TrimSpace(want)) {
			t.Errorf("%s changes", m.Origin().File)
		}
	}
}

func TestBadMovingAIMapsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"type octile\nheight 2\nwidth 2\nmap\n..\n.\n": "a.map:6: row has 1 tiles",
		"type octile\nheight 2\nwidth 2\nmap\n..\n":    "a.map:5: there are 1 rows",
		"type octile\nheight x\n":                      "a.map:2: the height",
		"..\n..\n":                                     "a.map:1: this is not the header",
	} {
		if _, err := mapfile.Parse("a.map", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
