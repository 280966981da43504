package generate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/tilemap"
)

// shortestWrap is the fewest cells round a map that wraps.
const shortestWrap = 4

// setWrap checks that the map can tile with itself. A size that was left to the examples is rounded up until it can.
func (t *translation) setWrap() error {
	wrap := tilemap.Wrap(strings.ToLower(string(t.from.Wrap)))
	if wrap == "" {
		return nil
	}
	if t.to.Raw || t.to.Restart {
		return badRequest("leave the wrap out, or "+advice.UseRepair, "the chain alone cannot make a map that wraps")
	}
	period := t.planes[0].Period
	sized := t.from.Pins != nil || t.from.Mask != nil
	if wrap.X() && t.from.Width == 0 && !sized {
		t.to.Width = roundUp(max(t.to.Width, shortestWrap), period.X)
	}
	if wrap.Y() && t.from.Height == 0 && !sized {
		t.to.Height = roundUp(max(t.to.Height, shortestWrap), period.Y)
	}
	t.to.Wrap = wrap
	return cmp.Or(
		wrap.Check(t.Grid(), t.to.Width, t.to.Height),
		checkLap(wrap.X(), "width", t.to.Width, period.X),
		checkLap(wrap.Y(), "height", t.to.Height, period.Y),
		t.checkWrappedExits(),
	)
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

func checkLap(wraps bool, side string, length, period int) error {
	switch {
	case !wraps:
		return nil
	case length < shortestWrap:
		return badRequest(fmt.Sprintf("give %d or more", shortestWrap), "a %s of %d is too little to wrap", side, length)
	case length%period != 0:
		mend := fmt.Sprintf("use a multiple of %d, such as %d", period, roundUp(length, period))
		return badRequest(mend, "the examples' rooms repeat every %d cells, so a %s of %d would cut one where it wraps", period, side, length)
	}
	return nil
}

// checkWrappedExits refuses an exit along a side that is joined to the opposite one.
func (t *translation) checkWrappedExits() error {
	wrap := t.to.Wrap
	joined := map[string]bool{"left": wrap.X(), "right": wrap.X(), "top": wrap.Y(), "bottom": wrap.Y()}
	for _, e := range t.from.Exits {
		if joined[strings.ToLower(e.Side)] {
			return badRequest("choose another side, or a cell X,Y", "the %s wraps, so it cannot have an exit", e.Side)
		}
	}
	return nil
}
