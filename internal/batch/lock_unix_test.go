//go:build linux || darwin

package batch_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/batch"
)

func TestOneRunAtATimeHasALog(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	open := func(resume bool) (*batch.LogWriter, error) {
		return batch.CreateLog(path, batch.Header{Shard: [2]int{0, 1}, Lines: 1}, resume, func([]byte, batch.Sums) {})
	}
	first, err := open(true)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := first.Write([]byte("an item\n")); err != nil {
		t.Fatal(err)
	}
	for _, resume := range []bool{true, false} {
		if _, err := open(resume); !errors.Is(err, batch.ErrLogInUse) {
			t.Errorf("with resume %t, a second run gets %v", resume, err)
		}
	}
	if err := first.Finish(false); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(path); !strings.HasSuffix(string(text), "\nan item\n") {
		t.Errorf("the refused runs left %q", text)
	}
	second, err := open(true)
	if err != nil || second.Items != 1 || second.Finish(true) != nil {
		t.Errorf("after the first run has ended, the next gets %+v, %v", second, err)
	}
}
