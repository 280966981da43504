package shrink

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

func gzipped(t *testing.T, data []byte) int {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(data)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.Len()
}

// The truth is what the same program prints as native code.
func TestAShrunkProgramDoesTheSame(t *testing.T) {
	testkit.Long(t)
	if !Knows(runtime.Version()) {
		t.Fatalf("check this package against the compiler and runtime of %s, and then change Toolchain", runtime.Version())
	}
	const program = "internal/dev/shrink/testdata/program"
	want := testkit.Output(t, "", testkit.Build(t, program))
	linked := testkit.Must(os.ReadFile(testkit.Build(t, program, "GOOS=wasip1", "GOARCH=wasm")))(t)
	shrunk := testkit.Must(Module(linked))(t)
	path := filepath.Join(t.TempDir(), "shrunk.wasm")
	if err := os.WriteFile(path, shrunk, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := testkit.Output(t, "", "node", "--no-warnings", "testdata/run.mjs", path); got != want {
		t.Errorf("it prints\n%s\nwant\n%s", got, want)
	}
	if before, after := gzipped(t, linked), gzipped(t, shrunk); after > before*4/5 {
		t.Errorf("it has %d bytes gzipped, which is not a fifth less than %d", after, before)
	}
	for name, bad := range map[string][]byte{"without names": shrunk, "cut short": linked[:len(linked)/2], "not a module": []byte(want)} {
		if _, err := Module(bad); err == nil {
			t.Errorf("a file that is %s gives no error", name)
		}
	}
}

func TestOnlyOneReleaseOfGoIsKnown(t *testing.T) {
	for version, want := range map[string]bool{Toolchain: true, Toolchain + ".8": true, Toolchain + "0": false, "go1.2": false} {
		if Knows(version) != want {
			t.Errorf("Knows(%q) is %t", version, !want)
		}
	}
}
