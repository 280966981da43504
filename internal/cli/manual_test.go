package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/examples"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// folder returns a new folder with the built-in examples, and some more files.
func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	err := os.CopyFS(filepath.Join(dir, "examples"), examples.FS)
	for name, text := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// shell runs a line, in which quarry is this program, and returns what it prints and what went wrong.
func shell(t *testing.T, dir, line string) (out, fault string) {
	t.Helper()
	for _, other := range []string{"nauty-geng", "parallel"} {
		if strings.Contains(line, other) {
			testkit.Program(t, other)
		}
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), testkit.Program(t, "bash"), "-o", "pipefail", "-c", line)
	cmd.Dir, cmd.Stderr = dir, &stderr
	data, err := cmd.Output()
	if err != nil {
		fault = err.Error() + ": " + stderr.String()
	}
	return string(data), fault
}

// try runs lines in turn in one new folder. The workshop is closed once it has served its page.
func try(t *testing.T, lines []string) {
	dir := folder(t, nil)
	for _, line := range lines {
		if strings.HasPrefix(line, "quarry workshop") {
			visit(t, dir, line)
		} else if to, moves := strings.CutPrefix(line, "cd "); moves {
			dir = filepath.Join(dir, to)
		} else if _, fault := shell(t, dir, line); fault != "" {
			t.Errorf("%s: %s", line, fault)
		}
	}
}

func visit(t *testing.T, dir, line string) {
	ctx, stop := context.WithCancel(t.Context())
	cmd := exec.CommandContext(ctx, "quarry", append(strings.Fields(line)[1:], "--port", "0")...)
	cmd.Dir = dir
	out := testkit.Must(cmd.StdoutPipe())(t)
	testkit.Must(0, cmd.Start())(t)
	defer func() { stop(); _ = cmd.Wait() }() // it is killed
	said, _ := bufio.NewReader(out).ReadString('\n')
	page := testkit.Must(http.Get(regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(said)))(t)
	if text, _ := io.ReadAll(page.Body); page.Body.Close() != nil || !strings.Contains(string(text), "Quarry workshop") {
		t.Errorf("%s: the page is %q", line, text)
	}
}

func TestEveryHelpHasExamplesThatRun(t *testing.T) {
	var lines []string
	for cmd := range commands() {
		if strings.TrimSpace(cmd.Example) == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			if !cmd.HasSubCommands() || !cmd.HasParent() && !strings.Contains(line, "demo") { // the rest are repeated below
				lines = append(lines, strings.TrimSpace(line))
			}
		}
	}
	testkit.Long(t)
	t.Parallel()
	try(t, lines)
}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// The lines for Go's own tools are those that .ci/run has.
func TestTheManualsCommandsRun(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	for _, page := range testkit.Manual(t) {
		var lines []string
		for _, block := range shellBlock.FindAllSubmatch(testkit.Must(os.ReadFile(page))(t), -1) {
			for line := range strings.Lines(string(block[1])) {
				if strings.Contains(line, "quarry") && !strings.HasPrefix(line, "go ") {
					lines = append(lines, strings.TrimSpace(line))
				}
			}
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			try(t, lines)
		})
	}
}
