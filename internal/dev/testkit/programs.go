package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// Program returns the path of another program. Without it the test skips.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("%s is not installed", name)
	}
	return path
}

// startFolder is where the test began, which is its package's folder.
var startFolder, _ = os.Getwd()

// Root returns the folder of the module.
func Root() string {
	dir := startFolder
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "cmd", "quarry")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// Node returns what Node prints. It needs a package in one of the module's folders, which
// is found as a program is, and where the first argument that ends in .js lies.
func Node(t testing.TB, input, dir, needs string, args ...string) string {
	t.Helper()
	if _, err := os.Stat(filepath.Join(Root(), dir, "node_modules", needs)); err != nil {
		t.Skipf("run npm install in %s first", dir)
	}
	script := slices.IndexFunc(args, func(arg string) bool { return strings.HasSuffix(arg, ".js") })
	args[script] = filepath.Join(Root(), dir, args[script])
	return Output(t, input, "node", args...)
}

// Build compiles one of the module's programs, with some more variables set, and returns its path.
func Build(t testing.TB, dir string, env ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), filepath.Base(dir))
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	cmd := exec.CommandContext(t.Context(), "go", "build", "-o", path, "./"+dir)
	cmd.Dir = Root()
	cmd.Env = append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return path
}

// Workshop runs a script of the workshop's tests in a browser, and returns what it prints.
func Workshop(t testing.TB, args ...string) string {
	t.Helper()
	t.Setenv("CHROMIUM", Program(t, "chromium"))
	t.Setenv("QUARRY", Build(t, "cmd/quarry"))
	return Node(t, "", "internal/web/page", "playwright-core", args...)
}

// Output returns what another program prints, given some input.
func Output(t testing.TB, input, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), Program(t, name), args...)
	var stderr strings.Builder
	cmd.Stdin = strings.NewReader(input)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v: %s%.20000s", name, err, stderr.String(), out)
	}
	return string(out)
}
