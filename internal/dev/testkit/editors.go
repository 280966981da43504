package testkit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// GameLegend returns one of the legends in testdata/legends.
func GameLegend(t testing.TB, name string) *tilemap.Legend {
	t.Helper()
	return Must(mapfile.ReadLegend(filepath.Join(Root(), "testdata", "legends", name+".json")))(t)
}

// Saved writes a file, and any that it needs beside it, in a new folder. It returns the file's path.
func Saved(t testing.TB, name string, encode func(o mapfile.EncodeOptions, path string) ([]byte, error)) string {
	t.Helper()
	save := func(path string, data []byte) error { return os.WriteFile(path, data, 0o600) }
	path := filepath.Join(t.TempDir(), name)
	if err := save(path, Must(encode(mapfile.EncodeOptions{Save: save}, path))(t)); err != nil {
		t.Fatal(err)
	}
	return path
}

// Tiled runs one of Tiled's programs offscreen, and returns the file that it writes, which has the given name.
func Tiled(t testing.TB, program, out string, args ...string) []byte {
	t.Helper()
	t.Setenv("QT_QPA_PLATFORM", "offscreen")
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	out = filepath.Join(t.TempDir(), out)
	Output(t, "", program, append(args, out)...)
	return Must(os.ReadFile(out))(t)
}
