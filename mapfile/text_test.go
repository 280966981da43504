package mapfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestTextIsReadAsPeopleSaveIt(t *testing.T) {
	for name, tt := range map[string]struct{ file, want string }{
		"CRLF":                    {"#.\r\n.#\r\n", "#.\n.#\n"},
		"CR":                      {"#.\r.#", "#.\n.#\n"},
		"BOM":                     {"\ufeff#.\n.#", "#.\n.#\n"},
		"UTF-16":                  {"\xff\xfe#\x00.\x00\n\x00.\x00#\x00", "#.\n.#\n"},
		"blank lines":             {"\n \n#.\n.#\n\n\t\n", "#.\n.#\n"},
		"trailing spaces":         {"#.  \n.#\n", "#.\n.#\n"},
		"a space on every row":    {"#. \n.# \n", "#.\n.#\n"},
		"spaces as tiles":         {"\n   \n# #\n## \n", "   \n# #\n## \n"},
		"spaces within and after": {"### \n# # \n### \n", "###\n# #\n###\n"},
		"and unevenly":            {"###\n# #  \n### \n", "###\n# #\n###\n"},
		"and under a sky":         {"    \n# # \n### \n", "   \n# #\n###\n"},
		"a sky of spaces":         {"   \n###\n", "   \n###\n"},
		"accents":                 {"e\u0301█\n█é\n", "é█\n█é\n"},
		"emoji":                   {"⛰️🌲\n🌲🌲\n", "⛰️🌲\n🌲🌲\n"},
	} {
		m, err := mapfile.Parse("m.txt", []byte(tt.file))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := testkit.Rows(t, m); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestBadTextNamesItsLine(t *testing.T) {
	for file, want := range map[string]string{
		"####\n####\n###\n":     "m.txt:3: row has 3 tiles but the first row has 4; make every row the same length",
		"\n\n###\n####\n####\n": "m.txt:3: row has 3 tiles but most rows have 4",
		"##\n\n##\n":            "m.txt:2: there is a blank line",
		"###\n#\t#\n":           "m.txt:2: column 2 holds the invisible",
		"##\n#\xe9\n":           "m.txt:2: the text is not UTF-8",
		"\n\n":                  "m.txt:1: the file holds no map",
	} {
		_, err := mapfile.Parse("m.txt", []byte(file))
		if !errors.As(err, new(*tilemap.InputError)) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestALegendMergesTiles(t *testing.T) {
	m := testkit.Text(t, `{"tiles": {"P": ["solid"]}, "merge": {"P": ["<", ">"]}}`, "<>. P..")
	if got := testkit.Rows(t, m); got != "PP.\nP..\n" || len(m.Names()) != 2 {
		t.Errorf("got %q with tiles %q", got, m.Names())
	}
}

func TestListPassesOverWhatIsNotALevel(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"b.TXT", "a.txt", "README.txt", "License.md", "smb.json", ".hidden.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	maps, skipped, err := mapfile.List(dir)
	want := []string{filepath.Join(dir, "a.txt"), filepath.Join(dir, "b.TXT")}
	if err != nil || !slices.Equal(maps, want) || len(skipped) != 3 {
		t.Errorf("got %v, skipping %v, %v", maps, skipped, err)
	}
}

func TestALevelMayBeNamedLikeANote(t *testing.T) {
	const level, prose = "# ab\n####\n", "These are my levels.\nEnjoy them.\n"
	for _, tt := range []struct {
		name, text string
		listed     bool
	}{
		{"legend-of-zelda-1.txt", level, true},
		{"note-block.txt", level, true},
		{"note-ragged.txt", "###\n##\n", true},
		{"notes on level 1.txt", prose, false},
		{"legend.en.txt", "# = wall\n", false},
		{"LICENSE-MIT.txt", prose, false},
		{"notes.txt", prose, false},
	} {
		file := filepath.Join(t.TempDir(), tt.name)
		if err := os.WriteFile(file, []byte(tt.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if maps, _, _ := mapfile.List(filepath.Dir(file)); (len(maps) == 1) != tt.listed {
			t.Errorf("%s: got %v", tt.name, maps)
		}
	}
}

func TestOtherKindsOfTextAreNotMaps(t *testing.T) {
	for file, want := range map[string]string{
		`{"kind": "quarry-model", "version": 1}`: "this is a model",
		"{\n \"width\": 3\n}\n":                  "this is JSON",
		`<?xml version="1.0"?><map/>`:            "this is XML",
		`<svg version="1.1"></svg>`:              "this is XML",
		"<>{}\n[][]\n":                           "",
		"{}\n":                                   "",
	} {
		if _, err := mapfile.Parse("m", []byte(file)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("#.\r\n.#"))
	f.Add([]byte("\xff\xfe#\x00"))
	f.Add([]byte("  \né \n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := mapfile.Parse("m.txt", data)
		if err != nil && !errors.As(err, new(*tilemap.InputError)) {
			t.Fatalf("%v is not an InputError", err)
		}
		if err == nil && strings.Count(testkit.Rows(t, m), "\n") != m.Height() {
			t.Fatalf("%q is not written as %d rows", data, m.Height())
		}
	})
}
