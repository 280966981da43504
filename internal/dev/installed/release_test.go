//go:build installed

package installed

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

const (
	version = "v0.0.0-test"
	host    = runtime.GOOS + "-" + runtime.GOARCH
)

// one returns the only path that fits a pattern.
func one(t *testing.T, pattern ...string) string {
	t.Helper()
	paths := testkit.Must(filepath.Glob(filepath.Join(pattern...)))(t)
	if len(paths) != 1 {
		t.Fatalf("%s fits %q, want one file", filepath.Join(pattern...), paths)
	}
	return paths[0]
}

func released(t *testing.T, pattern string) string {
	t.Helper()
	return one(t, os.Getenv("QUARRY_DIST"), pattern)
}

// unpack returns a new folder with the contents of one of the release's files.
func unpack(t *testing.T, pattern string) string {
	t.Helper()
	dir := t.TempDir()
	archive := released(t, pattern)
	if strings.HasSuffix(archive, ".tar.gz") {
		run(t, dir, "tar", "xzf", archive)
	} else {
		run(t, dir, "python", "-m", "zipfile", "--extract", archive, ".")
	}
	return dir
}

// run returns what a program prints in some folder, with Windows' line ends made plain.
func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	var stderr strings.Builder
	cmd.Dir = dir
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%.20000s%.20000s", program, args, err, out, stderr.String())
	}
	return strings.ReplaceAll(string(out), "\r\n", "\n")
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	return string(testkit.Must(os.ReadFile(path))(t))
}

func inCheckout(path string) string { return filepath.Join(testkit.Root(), path) }

// codeIn returns the blocks of a README that are in some language.
func codeIn(t *testing.T, readme, language string) (blocks []string) {
	t.Helper()
	for _, found := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(t, readme), -1) {
		blocks = append(blocks, found[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s", readme, language)
	}
	return blocks
}

// firstMap returns the map that each README begins with, as some build of the command makes it.
func firstMap(t *testing.T, command ...string) string {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "room.txt"), "######\n#....#\n#.##.#\n#....#\n######")
	run(t, dir, command[0], append(command[1:], strings.Fields("generate room.txt --size 12x8 --seed 1 --rule walk --out made")...)...)
	return read(t, filepath.Join(dir, "made", "map-0001.txt"))
}

// wantFirstMap checks that a README's first program has printed the command's map, as it is or within JSON.
func wantFirstMap(t *testing.T, printed string) {
	t.Helper()
	want := firstMap(t, os.Getenv("QUARRY"))
	if !strings.Contains(strings.ReplaceAll(printed, `\n`, "\n"), want) {
		t.Errorf("the example prints\n%s\nand the command makes\n%s", printed, want)
	}
}

func TestTiledExtension(t *testing.T) {
	t.Setenv("QUARRY_EXTENSION", filepath.Join(unpack(t, "quarry-tiled-*"), "quarry"))
	t.Setenv("QUARRY_LONG", "1")
	if printed := run(t, testkit.Root(), "go", "test", "-count", "1", "-v", "./bindings/tiled"); strings.Contains(printed, "--- SKIP") {
		t.Error(printed)
	}
}

func TestNPMPackage(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "package.json"), `{"private": true}`)
	run(t, dir, "npm", "install", "--offline", "--no-audit", "--no-fund", released(t, "*.tgz"))
	write(t, filepath.Join(dir, "map.mjs"), codeIn(t, filepath.Join(dir, "node_modules/quarry-maps/README.md"), "js")[0])
	wantFirstMap(t, run(t, dir, "node", "map.mjs"))
}
