package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/quarry-maps/quarry/examples"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"quarry": func() { os.Exit(Main()) }})
}

// Each script has the built-in examples in examples/, the module's folder in $PROJECT, and two
// commands: "status N ARG..." runs quarry and wants that exit status, and "age FILE..." makes
// files an hour old.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PROJECT", testkit.Root())
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), examples.FS)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "age": age},
	})
}

func age(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.Chtimes(ts.MkAbs(file), time.Time{}, time.Now().Add(-time.Hour)))
	}
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("quarry", args[1:]...); err != nil {
		exit, ok := err.(interface{ ExitCode() int })
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] || bytes.Contains([]byte(ts.ReadFile("stderr")), []byte("goroutine")) {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
