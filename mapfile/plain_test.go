package mapfile_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestCSVAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{
		"1,-1,20\n3,4,5", "\ufeff1;-1;20\r\n3;4;5\r\n;;\r\n", "sep=;\n1,0;-1;20\n3;4;5\n",
		"\n\"1\", \"-1\", \"20\",\n03,4.0,5,\n", "1\t-1\t20\n3\t4\t5\n", "1 -1  20\n3 4 5 \n",
		"1.000000000000000000e+00 -1.000000000000000000e+00 2.000000000000000000e+01\n3E+00 4.00E+00 5.00\n",
	} {
		if m, err := mapfile.Parse("m.CSV", []byte(text)); err != nil || fmt.Sprint(cellsOf(m)) != "[1 -1 20 3 4 5 3square4]" {
			t.Errorf("%q: %v", text, err)
		}
	}
	for text, want := range map[string]string{
		`"1,000",2`: `:1: column 1 holds "1,000", which may be thousands`, "3;2.000": `:1: column 2 holds "2.000", which may`,
		"1.23E+05": `:1: column 1 holds "1.23E+05"`, "1.5e+00": `:1: column 1`,
		"a,b\n1,2": `:1: column 1 holds "a"`, "1,2\n3": ":2: row has 1 tiles",
		"1,2\n\n3,4": ":2: there is a blank row", "1,,2": `:1: column 2 holds ""`,
	} {
		if _, err := mapfile.Parse("m.csv", []byte(text)); err == nil || !strings.Contains(err.Error(), "m.csv"+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPixelsAndNumbersAreReadBack(t *testing.T) {
	for seed := range uint64(50) {
		r := rng.New(seed, "back", 0)
		spec := testkit.Random(t, r, tilemap.Square4, 1+r.Intn(9), 1+r.Intn(9), "abc").Spec()
		for file, names := range map[string][]string{"m.png": {"#00ff10", "#12345680", "(empty)"}, "m.csv": {"-1", "7", "-2147483647"}} {
			spec.Names = names[:len(spec.Names)]
			m := testkit.Must(tilemap.New(spec))(t)
			if !slices.Equal(cellsOf(testkit.Must(mapfile.Read(write(t, file, m)))(t)), cellsOf(m)) {
				t.Fatalf("seed %d: %s changes", seed, file)
			}
		}
	}
}

func TestCSVIsAsTiledExportsIt(t *testing.T) {
	file := testkit.Data(t, "tiled/forms/flips.tmx")
	got := testkit.Must(mapfile.Encode("m.csv", testkit.Must(mapfile.Read(file))(t)))(t)
	if want := testkit.Tiled(t, "tiled", "m.csv", "--export-map", "csv", file); string(got) != string(want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestArtBesideMapsIsNoMap(t *testing.T) {
	dir := filepath.Join(sampleSet(t), "art")
	for _, want := range []string{"a+b.png", "m.csv", "m.tmx"} {
		if want != "a+b.png" {
			save(t, filepath.Join(dir, want), nil)
		}
		if maps, _, err := mapfile.List(dir); len(maps) != 1 || filepath.Base(maps[0]) != want {
			t.Errorf("got %v and %v, want %s", maps, err, want)
		}
	}
}

func FuzzCSV(f *testing.F) {
	f.Add([]byte("1;2\n\"3\";-1\n"))
	f.Fuzz(func(t *testing.T, data []byte) { writesBack(t, "m.csv", data) })
}
