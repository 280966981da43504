//go:build linux && cgo

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/cli"
	"github.com/quarry-maps/quarry/internal/dev/cases"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// commandsMap returns the map that the command makes for the examples' request.
func commandsMap(t *testing.T, dir string) string {
	example := filepath.Join(dir, "room.txt")
	if err := os.WriteFile(example, []byte("######\n#....#\n#.##.#\n#....#\n######"), 0o600); err != nil {
		t.Fatal(err)
	}
	var said strings.Builder
	args := []string{"generate", example, "--size", "12x8", "--seed", "1", "--rule", "walk", "--out", dir}
	if cli.Run(t.Context(), args, nil, &said, &said) != 0 {
		t.Fatal(said.String())
	}
	return string(testkit.Must(os.ReadFile(filepath.Join(dir, "map-0001.txt")))(t))
}

func TestTheLibraryFromCAndLuaJIT(t *testing.T) {
	testkit.Long(t)
	dir := t.TempDir()
	testkit.Output(t, "", "go", "build", "-buildmode=c-shared", "-o", filepath.Join(dir, "libquarry.so"), ".")
	t.Setenv("LD_LIBRARY_PATH", dir)
	compile := func(source string) string {
		program := filepath.Join(dir, "program")
		testkit.Output(t, "", "gcc", "-Wall", "-Wextra", "-Werror", "-I.", source, "-L"+dir, "-lquarry", "-pthread", "-o", program)
		return program
	}
	runC := func(source string) string { return testkit.Output(t, "", compile(source)) }

	cases.Check(t, compile("testdata/serve.c"))
	runC("testdata/signals.c")

	want := commandsMap(t, dir)
	for language, printed := range map[string]string{
		"C":      runC("examples/map.c"),
		"LuaJIT": testkit.Output(t, "", "luajit", "examples/map.lua"),
	} {
		lines := strings.Split(strings.TrimSpace(printed), "\n")
		var answer struct {
			Result struct{ File struct{ Text string } }
		}
		err := json.Unmarshal([]byte(lines[len(lines)-1]), &answer)
		if err != nil || answer.Result.File.Text != want {
			t.Errorf("%s prints %s, and the command makes\n%s", language, printed, want)
		}
	}

	// A leak of only 20 bytes in each call would add more than this.
	const allowedKB = 16 << 10
	var early, late int
	testkit.Must(fmt.Sscan(runC("testdata/threads.c"), &early, &late))(t)
	if late-early > allowedKB {
		t.Errorf("memory grew from %d kB after 100,000 calls to %d kB after a million", early, late)
	}
}
