package main

import (
	"os"
	"reflect"
	"regexp"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// The comments of the module's types and fields, by keys such as "module/package.Type.Field".
type comments map[string]string

// commented lists the folders that hold the protocol's types.
var commented = []string{"internal/api", "internal/dev/schema", "internal/pursuit/live", "chase", "generate", "playable", "tilemap"}

const module = "github.com/quarry-maps/quarry"

// readComments changes to the module's folder, since the library makes its keys from relative paths.
func readComments() (comments, error) {
	if err := os.Chdir(testkit.Root()); err != nil {
		return nil, err
	}
	var r jsonschema.Reflector
	for _, folder := range commented {
		if err := r.AddGoComments(module, folder, jsonschema.WithFullComment()); err != nil {
			return nil, err
		}
	}
	return r.CommentMap, nil
}

func key(t reflect.Type) string {
	if described, found := describedBy[t]; found {
		t = described
	}
	if t.PkgPath() == "main" { // a stand-in
		return module + "/internal/dev/schema." + t.Name()
	}
	return t.PkgPath() + "." + t.Name()
}

// ofType returns a type's comment, with the name that the schema gives the type.
func (c comments) ofType(t reflect.Type, name string) string {
	text := plain(c[key(t)])
	if name != t.Name() {
		text = regexp.MustCompile(`^An? `+t.Name()).ReplaceAllString(text, "A "+name)
	}
	return text
}

func (c comments) ofField(owner reflect.Type, name string) string {
	return plain(c[key(owner)+"."+name])
}

var (
	docLink = regexp.MustCompile(`\[([A-Z][\w.]*)\]`)
	nilWord = regexp.MustCompile(`\bnil\b`)
)

// plain returns a comment as one line, without what only Go's readers would understand.
func plain(comment string) string {
	comment = docLink.ReplaceAllString(comment, "$1")
	comment = nilWord.ReplaceAllString(comment, "none")
	return strings.Join(strings.Fields(comment), " ")
}
