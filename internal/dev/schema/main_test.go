package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	t.Chdir(testkit.Root())
	d := testkit.Must(derive())(t)
	for path, write := range outputs {
		committed := testkit.Must(os.ReadFile(filepath.FromSlash(path)))(t)
		if !bytes.Equal(committed, write(d)) {
			t.Errorf("%s is stale; run go generate ./internal/api/protocol", path)
		}
	}
}
