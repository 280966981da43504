//go:build installed

package installed

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/cases"
)

func TestPythonWheel(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "python", "-m", "venv", "--system-site-packages", "--without-pip", "env")
	python := filepath.Join(dir, "env", "bin", "python")
	run(t, dir, python, "-m", "pip", "install", "--no-index", "--find-links", os.Getenv("QUARRY_DIST"), "--pre", "quarry-maps")

	t.Run("readme", func(t *testing.T) {
		blocks := codeIn(t, one(t, dir, "env/lib/*.*/site-packages/quarry_maps-*/METADATA"), "python")
		wantFirstMap(t, run(t, dir, python, "-c", blocks[0]))
		if got := run(t, dir, python, "-c", "import quarry; print(quarry.version().version)"); got != version+"\n" {
			t.Errorf("the library is %s, want %s", got, version)
		}
		write(t, filepath.Join(dir, "manual.py"), strings.Join(blocks, "\n"))
		run(t, dir, python, "-m", "mypy", "--strict", "--disable-error-code", "import-untyped", "manual.py")
	})
	t.Run("cases", func(t *testing.T) { cases.CheckTyped(t, python, inCheckout("bindings/python/tests/driver.py")) })
	t.Run("tests", func(t *testing.T) {
		t.Log(run(t, dir, python, "-m", "pytest", "--quiet", "-p", "no:cacheprovider", inCheckout("bindings/python")))
	})
}
