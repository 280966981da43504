package web

import (
	"regexp"

	"github.com/quarry-maps/quarry/internal/advice"
)

// lacksFile matches a message about a file that was not opened with the others. The readers would advise mending
// a path, but files that are opened in the page have no folder.
var lacksFile = regexp.MustCompile(`(?m)^.*: ("(\\.|[^"\\])*") ` + notOpened + `;.*$`)

// plain returns a message of the library's in the page's own terms.
func plain(text string) string {
	return advice.Page.Say(lacksFile.ReplaceAllString(text, "$1 "+notOpened+"; choose it too, or start the workshop on the map's folder"))
}
