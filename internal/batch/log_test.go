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
	for cut := strings.Index(string(whole), "\n") + 1; cut < len(whole); cut++ {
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
