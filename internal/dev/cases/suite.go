package cases

import (
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// A suite collects the cases. It runs the command in a folder with a copy of the examples, which no driver is told of.
type suite struct {
	t       *testing.T
	quarry  string
	folder  string
	topic   string
	cases   []oneCase
	handles int
	typed   bool // see [CheckTyped]
}

type oneCase struct {
	topic         string
	request, want object
}

func newSuite(t *testing.T) *suite {
	s := &suite{t: t, quarry: testkit.Build(t, "cmd/quarry"), folder: t.TempDir()}
	if err := os.CopyFS(s.folder, os.DirFS(filepath.Join(testkit.Root(), "examples"))); err != nil {
		t.Fatal(err)
	}
	return s
}

// ask adds a case whose result must have some fields.
func (s *suite) ask(call string, request, result object) { s.add(call, request, "result", result) }

func (s *suite) add(call string, request object, outcome string, want object) {
	id := len(s.cases) + 1
	request = with(request, object{"id": id, "call": call})
	s.cases = append(s.cases, oneCase{s.topic, request, object{"id": id, outcome: with(want)}})
}

// hold adds a case that makes a handle of some kind, and returns the handle.
func (s *suite) hold(kind, call string, request, result object) int {
	s.handles++
	s.ask(call, request, with(result, object{kind: s.handles}))
	return s.handles
}

// refuse adds a case that must fail as a command does.
func (s *suite) refuse(call string, request object, command string) {
	_, said, status := s.run(command)
	lines := strings.Split(strings.TrimSpace(said), "\n")
	s.add(call, request, "error", object{"status": status, "message": strings.TrimPrefix(lines[len(lines)-1], "quarry: ")})
}

func (s *suite) run(command string) (printed, said string, status int) {
	cmd := exec.CommandContext(s.t.Context(), s.quarry, strings.Fields(command)...)
	cmd.Dir = s.folder
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cmd.ProcessState == nil {
		s.t.Fatal(err)
	}
	return string(out), stderr.String(), cmd.ProcessState.ExitCode()
}

// json runs a command with --json. It returns its last line without the name of a file, and its exit status.
func (s *suite) json(command string) (fields object, status int) {
	printed, said, status := s.run(command + " --json")
	if status > 1 {
		s.t.Fatalf("quarry %s: %s", command, said)
	}
	lines := strings.Split(strings.TrimSpace(printed), "\n")
	fields = parse(s.t, lines[len(lines)-1])
	delete(fields, "file")
	return fields, status
}

// made runs a command, and returns its fields with a file that it has written.
func (s *suite) made(command, file string) object {
	fields, _ := s.json(command)
	return with(fields, object{"file": s.file(file)})
}

// file returns a file of the folder as the protocol gives it.
func (s *suite) file(name string) object {
	data := testkit.Must(os.ReadFile(filepath.Join(s.folder, name)))(s.t)
	if utf8.Valid(data) {
		return object{"name": name, "text": string(data)}
	}
	return object{"name": name, "bytes": data}
}

// files returns the files that match some patterns.
func (s *suite) files(patterns ...string) (files []object) {
	for _, pattern := range patterns {
		for _, found := range testkit.Must(filepath.Glob(filepath.Join(s.folder, pattern)))(s.t) {
			files = append(files, s.file(path.Join(path.Dir(pattern), filepath.Base(found))))
		}
	}
	return files
}

func (s *suite) text(name string) string { return s.file(name)["text"].(string) }

func (s *suite) write(name, text string) {
	if err := os.WriteFile(filepath.Join(s.folder, name), []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

// with returns a new object that has the fields of all those given.
func with(objects ...object) object {
	all := object{}
	for _, o := range objects {
		maps.Copy(all, o)
	}
	return all
}

// rule returns a list of one rule.
func rule(name string, settings ...object) []object {
	return []object{with(append(settings, object{"rule": name})...)}
}
