package project

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/examples"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

var seeded = []string{
	"generate examples/meadow --legend examples/meadow/legend.json --rule platformer " +
		"--tiles o=10..30 --weight e=2.5 --count 2 --seed 1 --out meadow",
	"generate examples/tiled --solid-layer Walls --rule walk --symmetry --seed 18446744073709551615 --out tiled",
	"generate examples/island --legend examples/island/legend.json --rule walk --seed 1 --out island",
	"generate examples/arena --legend examples/arena/legend.json --size 8x8 --rule chase --turns 6 --seed 1 --out arena",
	"generate examples/dungeon --legend examples/dungeon/legend.json --rule walk --chunk 2147483647,-2147483648 --seed 1 --out world",
	"generate examples/meadow --legend examples/meadow/legend.json --rule platformer --chunk -2147483648,0 --seed 1 --out strip",
	"render island --legend examples/island/legend.json --rule walk --out island.png",
	"solve examples/arena/courtyard.txt --grid hex-odd-r --pursuer 0,0 --pursuer 9,8 --evader 5,5 --method lg --log solve.log",
	"chase examples/arena/ruins.txt --grid hex-odd-r --pursuers 3 --evaders 2 --sight 3 " +
		"--pursuer-ai lg --evader-ai lg --budget 2000 --seed 1 --replay chase.json",
	"net export examples/dungeon --context paper --size 8x6 --out net.pnml",
	"net run net.pnml --seed 1 --out net.txt",
}

// runSeeded runs those commands in a new folder, and returns it.
func runSeeded(t *testing.T, program ...string) fs.FS {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), examples.FS); err != nil {
		t.Fatal(err)
	}
	for _, line := range seeded {
		cmd := exec.CommandContext(t.Context(), program[0], append(program[1:], strings.Fields(line)...)...)
		cmd.Dir = dir
		cmd.Env = []string{"PATH=" + os.Getenv("PATH")}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", line, err, out)
		}
	}
	return os.DirFS(dir)
}

func TestASeedGivesTheSameBytesOn386AndWasm(t *testing.T) {
	testkit.Long(t)
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("it takes Linux on amd64")
	}
	want := runSeeded(t, testkit.Build(t, "cmd/quarry"))
	wasm := filepath.Join(strings.TrimSpace(testkit.Output(t, "", "go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")
	for arch, system := range map[string]string{"386": "linux", "wasm": "js"} {
		t.Run(arch, func(t *testing.T) {
			t.Parallel()
			var runner []string
			if arch == "wasm" {
				runner = []string{testkit.Program(t, "node"), "--stack-size=8192", wasm}
			}
			got := runSeeded(t, append(runner, testkit.Build(t, "cmd/quarry", "GOOS="+system, "GOARCH="+arch))...)
			_ = fs.WalkDir(want, ".", func(path string, entry fs.DirEntry, _ error) error {
				if !entry.IsDir() && !bytes.Equal(testkit.Must(fs.ReadFile(got, path))(t), testkit.Must(fs.ReadFile(want, path))(t)) {
					t.Errorf("%s differs", path)
				}
				return nil
			})
		})
	}
}
