package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

// A step is one thing that testdata/drive.mjs does in the editor.
type step struct {
	Do   string `json:"do"`
	With any    `json:"with"`
}

// An outcome is what the extension said during a step, and the state of the open map after it.
type outcome struct {
	Said     string
	Selected []tilemap.Cell
	File     string
	Modified bool
}

// install puts the extension, with the program in its folder, where a new Tiled finds it. QUARRY_EXTENSION
// can name another copy of the extension's folder.
func install(t *testing.T, program string) (config string) {
	t.Helper()
	config = t.TempDir()
	extensions := filepath.Join(config, "tiled", "extensions")
	copyFolder(t, cmp.Or(os.Getenv("QUARRY_EXTENSION"), "quarry"), filepath.Join(extensions, "quarry"))
	copyFolder(t, "testdata", filepath.Join(extensions, "test"))
	settings := fstest.MapFS{"mapeditor.org/tiled.conf": {Data: []byte("[Install]\nCheckForUpdates=false\nDisplayNews=false\n")}}
	if err := os.CopyFS(config, settings); err != nil {
		t.Fatal(err)
	}
	if program == "" {
		return config
	}
	if err := os.Symlink(program, filepath.Join(extensions, "quarry", "quarry")); err != nil {
		t.Fatal(err)
	}
	return config
}

func copyFolder(t *testing.T, from, to string) {
	t.Helper()
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		t.Fatal(err)
	}
}

// inTiled opens a map in the real editor, and does some steps there.
func inTiled(t *testing.T, program, file string, steps ...step) (outcomes []outcome) {
	t.Helper()
	config := install(t, program)
	plan := filepath.Join(config, "steps.json")
	if err := os.WriteFile(plan, testkit.Must(json.Marshal(steps))(t), 0o600); err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	editor := exec.CommandContext(t.Context(), testkit.Program(t, "tiled"), "--new-instance", file)
	editor.Env = []string{"QT_QPA_PLATFORM=offscreen", "LANG=C.UTF-8", "HOME=" + config, "XDG_CONFIG_HOME=" + config, "STEPS=" + plan}
	editor.Env = append(editor.Env, "PATH="+config)
	editor.Stderr = &log
	if err := editor.Start(); err != nil {
		t.Fatal(err)
	}
	done, err := waitFor(plan + ".done")
	_ = editor.Process.Kill() // it would ask about the changes
	_ = editor.Wait()
	if err := cmp.Or(err, json.Unmarshal(done, &outcomes)); err != nil {
		t.Fatalf("%v; Tiled said: %s", err, log.String())
	}
	for i, o := range outcomes {
		if strings.Contains(o.Said, "the step failed") {
			t.Fatalf("%v: %s", steps[i], o.Said)
		}
	}
	return outcomes
}

// waitFor returns a file once it is there.
func waitFor(path string) (data []byte, err error) {
	const pause, patience = 50 * time.Millisecond, 2 * time.Minute
	for range patience / pause {
		if data, err = os.ReadFile(path); err == nil {
			break
		}
		time.Sleep(pause)
	}
	return data, err
}
