package web

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// A missing tileset is noticed when the maps are read, and a missing image only when they are drawn.
func TestOpeningNamesTheFileThatWasLeftOut(t *testing.T) {
	for _, missing := range []string{"village.tsx", "village.png"} {
		files := map[string][]byte{}
		for _, name := range []string{"thornby.tmx", "village.tsx", "village.png"} {
			files[name] = testkit.Must(os.ReadFile(filepath.Join(testkit.Root(), "examples", "village", name)))(t)
		}
		delete(files, missing)
		s := testkit.Must(New(Options{}))(t)
		id, err := s.upload(t.Context(), files)
		if err == nil {
			_, err = s.open(t.Context(), opening{project: project{Set: id}})
		}
		want := strconv.Quote(missing) + " was not opened together with the map; choose it too"
		if err == nil || !strings.HasPrefix(plain(err.Error()), want) {
			t.Errorf("without %s the error is %v, want %s", missing, err, want)
		}
	}
}
