// Package js tests the npm package as a stranger gets it: built by the release command, and installed outside the checkout.
package js

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/cases"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// run returns what a program prints in some folder.
func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testkit.Program(t, program), args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%.20000s", program, args, err, out)
	}
	return string(out)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// tools returns the folder of the packages that the tests use.
func tools(t *testing.T) string {
	dir := testkit.Must(filepath.Abs("node_modules"))(t)
	if _, err := os.Stat(dir); err != nil {
		t.Skip("run npm install in bindings/js first")
	}
	return dir
}

func TestTheInstalledPackage(t *testing.T) {
	testkit.Long(t)
	project := testkit.InstallNPM(t)
	if err := os.CopyFS(filepath.Join(project, "test"), os.DirFS("test")); err != nil {
		t.Fatal(err)
	}
	for _, where := range []string{"here", "worker"} {
		t.Run("cases "+where, func(t *testing.T) { cases.Check(t, "node", filepath.Join(project, "test", "driver.js"), where) })
	}
	t.Run("api", func(t *testing.T) { run(t, project, "node", "--test", "test/api.test.js") })
	t.Run("readme", func(t *testing.T) { testReadme(t, project) })
	t.Run("game", func(t *testing.T) {
		t.Setenv("CHROMIUM", testkit.Program(t, "chromium"))
		t.Setenv("QUARRY", testkit.Build(t, "cmd/quarry"))
		t.Setenv("PROJECT", project)
		run(t, filepath.Dir(tools(t)), "node", "--test", "test/game.test.js")
	})
}

// testReadme runs each of the README's whole programs, and checks their types as TypeScript.
func testReadme(t *testing.T, project string) {
	readme := testkit.Must(os.ReadFile(filepath.Join(project, "node_modules", "quarry-maps", "README.md")))(t)
	programs := regexp.MustCompile("(?s)```js\n(import .*?)```").FindAllStringSubmatch(string(readme), -1)

	write(t, filepath.Join(project, "room.txt"), "######\n#....#\n#.##.#\n#....#\n######")
	run(t, project, testkit.Build(t, "cmd/quarry"), strings.Fields("generate room.txt --size 12x8 --seed 1 --rule walk --out made")...)
	made := testkit.Must(os.ReadFile(filepath.Join(project, "made", "map-0001.txt")))(t)
	endings := []string{string(made) + "\ntrue\n", "gave up\n"}
	if len(programs) != len(endings) {
		t.Fatalf("the README has %d programs, and the test knows %d", len(programs), len(endings))
	}
	for i, program := range programs {
		write(t, filepath.Join(project, "map.mjs"), program[1])
		if printed := run(t, project, "node", "map.mjs"); !strings.HasSuffix(printed, endings[i]) {
			t.Errorf("program %d prints\n%s\nwhich should end with\n%s", i+1, printed, endings[i])
		}
		write(t, filepath.Join(project, "map.mts"), program[1])
		run(t, project, filepath.Join(tools(t), ".bin", "tsc"), "--strict", "--noEmit", "--module", "nodenext", "map.mts")
	}
}
