package web

import (
	"regexp"
	"slices"
	"strings"
)

const collectControl = "“Take every collectable” in Play"

// controls puts the page's own words in the place of advice for which it has a control.
var controls = strings.NewReplacer(
	"--collect asks", collectControl+" asks",
	"without --collect", "without "+collectControl,
	"in a legend such as quarry legend writes; or name a --solid-layer", "or click them in Set up",
	"have quarry legend list all", "Set up lists all",
	"what quarry legend lists", "what Set up lists",
	"pass a legend with --legend", "open a legend together with its maps",
	"passes --rule ", "passes the rule ",
	", which --json lists", "",
	"the size or the pins", "the size or the locked cells",
	"move or free one of those pins", "unlock one of those cells",
	"move or free that pin", "unlock that cell",
	"free one of those cells", "unlock one of those cells",
	"free some cells there", "unlock some cells there",
	"free more cells", "select or unlock more cells",
	"loosen the request, add examples that meet it, or raise the budget", "loosen the request, or add examples that meet it",
	"use a file that quarry chase --replay wrote", "choose a file that was saved from a chase",
	`also tag the start "exit", in a legend with "version": 2`, "also mark the start as an exit in Set up",
	`tag a way in "exit"`, "mark a way in as an exit in Set up",
	"leave out the rule walk", "let a map “just look right”",
)

var (
	// commandOnly matches advice that only the command line can follow: a flag, a subcommand, a limit or a setting.
	commandOnly = regexp.MustCompile(`(^|[ (])--[a-z]|\bquarry [a-z]+|allow more memory|raise the budget|less symmetry|` +
		`(use|leave) (a|the) (method|table|window|strategy|symmetry)|(widen|lower) (a|its|that) bound`)

	// quoted matches the user's own text in a message.
	quoted = regexp.MustCompile(`"(\\.|[^"\\])*"`)

	// lacksFile matches a message about a file that was not opened with the others. The readers would advise mending
	// a path, but files that are opened in the page have no folder.
	lacksFile = regexp.MustCompile(`(?m)^.*: (` + quoted.String() + `) ` + notOpened + `;.*$`)

	alternatives = regexp.MustCompile(`,? or `)
)

func needsCommand(text string) bool {
	return commandOnly.MatchString(quoted.ReplaceAllString(text, ""))
}

// plain returns a message of the library's without the advice that the page cannot follow. Each line of a
// message is a cause and then, after semicolons, ways to mend it.
func plain(text string) string {
	text = lacksFile.ReplaceAllString(text, "$1 "+notOpened+"; choose it too, or start the workshop on the map's folder")
	lines := strings.Split(controls.Replace(text), "\n")
	for i, line := range lines {
		clauses := strings.Split(line, "; ")
		for j := 1; j < len(clauses); j++ {
			clauses[j] = plainMend(clauses[j])
		}
		lines[i] = strings.Join(clauses, "; ")
	}
	return strings.Join(lines, "\n")
}

// plainMend keeps the alternatives that the page can follow. If there are none, it says where to go.
func plainMend(mend string) string {
	if !needsCommand(mend) {
		return mend
	}
	kept := slices.DeleteFunc(alternatives.Split(mend, -1), needsCommand)
	if len(kept) == 0 {
		return "only the command line can mend that"
	}
	return strings.Join(kept, ", or ")
}
