package testkit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Record compares some promises, one a line, with those in testdata/released/NAME. One that
// is gone fails the test. So does a new one, unless QUARRY_RECORD is set, which adds it.
func Record(t *testing.T, name string, now []string) {
	t.Helper()
	path := filepath.Join("testdata", "released", name)
	data, _ := os.ReadFile(path) // without it, all are new
	all := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	for _, promise := range all {
		if !slices.Contains(now, promise) {
			t.Errorf("released, and now gone or changed: %s", promise)
		}
	}
	adding := os.Getenv("QUARRY_RECORD") != ""
	for _, promise := range now {
		if !slices.Contains(all, promise) {
			all = append(all, promise)
			if !adding {
				t.Errorf("new; if it is to be kept for ever, run the test with QUARRY_RECORD=1: %s", promise)
			}
		}
	}
	slices.Sort(all)
	if adding {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// Manual returns the paths of the README and the pages of the manual.
func Manual(t testing.TB) []string {
	t.Helper()
	return append(Must(filepath.Glob(filepath.Join(Root(), "docs", "*.md")))(t), filepath.Join(Root(), "README.md"))
}
