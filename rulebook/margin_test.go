package rulebook_test

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestALevelShouldNeedNoLongerJumpThanItsExamples(t *testing.T) {
	level := func(gap int) *tilemap.Map {
		floor := "########" + strings.Repeat(".", gap) + strings.Repeat("#", 16-gap)
		return testkit.Text(t, `{"view": "side", "tiles": {"#": ["solid"], ".": []}}`, strings.Repeat(strings.Repeat(".", 24)+" ", 7)+floor)
	}
	model := testkit.Must(generate.Learn(t.Context(), []*tilemap.Map{level(2), level(4)}, generate.LearnOptions{}))(t)
	r := testkit.Must(rulebook.Named("platformer"))(t).Order(t.Context(), model, generate.Request{}, rulebook.OrderOptions{})
	for gap, want := range map[int]bool{4: true, 5: false, 7: false} {
		m := level(gap)
		if !testkit.Must(r.Rules[0](t.Context(), m))(t).Playable || testkit.Must(r.Wishes[0](t.Context(), m))(t).Playable != want {
			t.Errorf("a gap of %d should pass the rule; is it wished for? want %t", gap, want)
		}
	}
}
