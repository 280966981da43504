package headroom

import (
	"errors"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/tilemap"
)

func TestTooMuchIsRefusedWithItsCause(t *testing.T) {
	if err := (Need{Bytes: 2 << 20, Steps: 1e6}).Check("a little", "ask for less"); err != nil {
		t.Errorf("2 MB is refused: %v", err)
	}
	for cause, need := range map[string]Need{"GB of memory": {Bytes: 1e30}, "steps": {Steps: 1e30}} {
		err := need.Check("a lot", "ask for less")
		if !errors.As(err, new(*tilemap.LimitError)) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v gives %v, want a limit that names %s", need, err, cause)
		}
	}
}
