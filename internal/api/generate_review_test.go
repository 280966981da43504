package api_test

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestNumberedFieldsAreNotedTogether(t *testing.T) {
	var review api.Review
	fields := []string{`"act1" of door`, `"act1" of event`, `"act10" of event`, `"act2" of event`, `"north" of the map`}
	review.Add(&api.Generated{Map: testkit.Open(t, tilemap.Square4, 2, 2), Fill: fields})
	const want = `: "act*" of event, "act1" of door, "north" of the map`
	if got := strings.Join(review.Notes(), "\n"); !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want it to end in %s", got, want)
	}
}
