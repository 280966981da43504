package cases

import (
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

func TestServeGivesTheCommandsBytes(t *testing.T) {
	testkit.Long(t)
	s := newSuite(t)
	s.checkDriver(s.quarry, "serve")
}

func TestADifferenceIsFoundAtAnyDepth(t *testing.T) {
	want := parse(t, `{"a": [{"b": 18446744073709551615}, "x"], "c": {}}`)
	for text, same := range map[string]bool{
		`{"a": [{"b": 18446744073709551615, "more": 1}, "x"], "c": {}}`: true,
		`{"a": [{"b": 18446744073709551614}, "x"], "c": {}}`:            false,
		`{"a": [{"b": 18446744073709551615}, "x", "y"], "c": {}}`:       false,
		`{"a": [{"b": 18446744073709551615}, ["x"]], "c": {}}`:          false,
		`{"a": [{"b": 18446744073709551615}, "x"]}`:                     false,
	} {
		if fault := difference(parse(t, text), want, ""); (fault == "") != same {
			t.Errorf("%s: the difference is %q", text, fault)
		}
	}
}
