package advice

import "testing"

func TestEachFaceSaysItInItsOwnTerms(t *testing.T) {
	const nowhere = "only the command line can mend that"
	for _, tt := range []struct{ command, protocol, page string }{
		{
			"too many keys; raise --key-budget, or use fewer locks",
			`too many keys; raise "key_budget", or use fewer locks`,
			"too many keys; use fewer locks",
		},
		{
			"it is too large; " + MoreMemory + " or use a smaller board",
			"it is too large; allow more memory or use a smaller board",
			"it is too large; use a smaller board",
		},
		{
			"none passed; loosen the request, add one or two examples, or " + RaiseBudget,
			"none passed; loosen the request, add one or two examples, or raise the budget",
			"none passed; loosen the request, or add one or two examples",
		},
		{
			"no\n  note: it gave up; raise --key-budget to be sure",
			"no\n  note: it gave up; raise \"key_budget\" to be sure",
			"no\n  note: it gave up; " + nowhere,
		},
		{
			`--max-run "x" is no length; give a smaller --cell`,
			`"max_run" "x" is no length; ` + nowhere,
			`max run "x" is no length; ` + nowhere,
		},
		{
			"this is not a replay; " + UseReplay,
			`this is not a replay; use a file that the call "save_match" gave`,
			"this is not a replay; choose a file that was saved from a chase",
		},
		{
			"walls cut off 1; --collect asks for every one",
			`walls cut off 1; "collect" asks for every one`,
			"walls cut off 1; “Take every collectable” in Play asks for every one",
		},
	} {
		for face, want := range map[Face]string{Protocol: tt.protocol, Page: tt.page} {
			if got := face.Say(tt.command); got != want {
				t.Errorf("face %d says %q, want %q", face, got, want)
			}
		}
	}
}

func TestTheUsersTextStays(t *testing.T) {
	for _, text := range []string{
		`my --x.txt:2: no tile; give "a --b" or "c" a tag`,
		`a--b/--c/d.txt: the layer "quarry legend" is empty; draw on "\" --sight"`,
	} {
		for _, face := range []Face{Protocol, Page} {
			if got := face.Say(text); got != text {
				t.Errorf("face %d says %q for %q", face, got, text)
			}
		}
	}
}
