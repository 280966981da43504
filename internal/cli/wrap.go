package cli

import (
	"errors"
	"strings"

	"github.com/quarry-maps/quarry/tilemap"
)

// A wrapFlag is the value of --wrap.
type wrapFlag struct{ tilemap.Wrap }

func (w *wrapFlag) Set(text string) error {
	w.Wrap = tilemap.Wrap(strings.ToLower(text))
	if !w.X() && !w.Y() {
		return errors.New("use x, y or xy")
	}
	return nil
}

func (w *wrapFlag) String() string { return string(w.Wrap) }
func (w *wrapFlag) Type() string   { return "axes" }
