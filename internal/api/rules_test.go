package api_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
)

func bookFromJSON(text string, purpose api.Purpose) (*rulebook.Book, error) {
	var rules api.Rules
	if err := json.Unmarshal([]byte(text), &rules); err != nil {
		return nil, err
	}
	return rules.Book(purpose)
}

func TestOneNumberOfTurnsIsExactOnlyInGenerating(t *testing.T) {
	for purpose, want := range map[api.Purpose]playable.Range{api.Checking: {Max: 12}, api.Generating: {Min: 12, Max: 12}} {
		book, err := bookFromJSON(`[{"rule": "chase", "turns": 12}, {"rule": "Walk", "length": "4..9"}]`, purpose)
		if err != nil || *book.Chase.Turns != want || *book.Walk.Steps != (playable.Range{Min: 4, Max: 9}) {
			t.Errorf("purpose %d: got %+v, %v", purpose, book, err)
		}
	}
}

func TestBadRulesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`[{"rule": "fly"}]`:                    `there is no rule "fly"`,
		`[{"rule": "judge", "Judge": "sh"}]`:   `there is no rule "judge"`,
		`[{"rule": "walk"}, {"rule": "WALK"}]`: "given twice",
		`[{"rule": "walk", "turns": 3}]`:       "a setting of another rule",
		`[{"rule": "walk", "length": "9..4"}]`: "is not a range",
	} {
		if _, err := bookFromJSON(text, api.Checking); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
