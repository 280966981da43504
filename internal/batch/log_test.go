package batch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/batch"
)

// runShard logs the rest of a shard of 7 items, of two lines each.
func runShard(t *testing.T, path string, index int) {
	log, err := batch.CreateLog(path, batch.Header{Shard: [2]int{index, 3}, Lines: 2}, true, func([]byte, batch.Sums) {})
	if err != nil {
		t.Fatal(err)
	}
	for i := range (batch.Shard{Index: index, Count: 3, Done: log.Items}).Items(7) {
		if _, err := fmt.Fprintf(log, "%d a\n%[1]d b\n", i); err != nil {
			t.Fatal(err)
		}
	}
	if err := log.Finish(true); err != nil {
		t.Fatal(err)
	}
}

func TestAShardKilledAtAnyByteLosesAndRepeatsNothing(t *testing.T) {
	var paths []string
	for i := range 3 {
		paths = append(paths, filepath.Join(t.TempDir(), "log"))
		runShard(t, paths[i], i)
	}
	merge := func() (text string, err error) {
		_, err = batch.Merge([]string{paths[2], paths[0], paths[1]}, func(line []byte) error { text += string(line); return nil })
		return text, err
	}
	whole, _ := os.ReadFile(paths[0])
	want := ""
	for i := range 7 {
		want += fmt.Sprintf("%d a\n%[1]d b\n", i)
	}
	for cut := strings.Index(string(whole), "\n") + 1; cut < len(whole)-1; cut++ { // the last newline is not needed
		if err := os.WriteFile(paths[0], whole[:cut], 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := merge(); err == nil || !strings.Contains(err.Error(), "has not finished") {
			t.Fatalf("cut at %d, merging gives %v", cut, err)
		}
		runShard(t, paths[0], 0)
		if got, err := merge(); got != want {
			t.Fatalf("cut at %d, the merged lines are %q: %v", cut, got, err)
		}
	}
}

func TestALogSurvivesAnEditor(t *testing.T) {
	for name, edit := range map[string]*strings.Replacer{
		"CR LF":           strings.NewReplacer("\n", "\r\n"),
		"blank lines":     strings.NewReplacer("\n", "\n \n"),
		"no last newline": strings.NewReplacer("true}\n", "true}"),
		"sorted keys":     strings.NewReplacer(`"kind":"quarry-log","done":true`, `"done": true, "kind": "quarry-log"`),
	} {
		var paths []string
		for i := range 3 {
			path := filepath.Join(t.TempDir(), "log")
			paths = append(paths, path)
			runShard(t, path, i)
			whole, _ := os.ReadFile(path)
			if err := os.WriteFile(path, []byte(edit.Replace(string(whole))), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		runShard(t, paths[0], 0) // resuming a whole log adds nothing
		var got, want strings.Builder
		for i := range 7 {
			fmt.Fprintf(&want, "%d a\n%[1]d b\n", i)
		}
		_, err := batch.Merge(paths, func(line []byte) error {
			got.Write(line)
			return nil
		})
		if err != nil || got.String() != want.String() {
			t.Errorf("%s: the merged lines are %q: %v", name, got.String(), err)
		}
	}
}
