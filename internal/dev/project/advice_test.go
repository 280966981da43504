package project

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// sharedTexts calls a function with every string in the packages whose messages can reach more than one face.
func sharedTexts(t *testing.T, try func(path, text string)) {
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		for node := range ast.Preorder(testkit.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0))(t)) {
			if literal, is := node.(*ast.BasicLit); is && literal.Kind == token.STRING {
				try(path, testkit.Must(strconv.Unquote(literal.Value))(t))
			}
		}
		return nil
	}
	for _, dir := range strings.Fields(`tilemap mapfile generate playable chase rulebook internal/api internal/format internal/gen
		internal/rules internal/pursuit internal/petri internal/inventory internal/draw internal/levels internal/textio`) {
		testkit.Must(0, filepath.WalkDir(filepath.Join(testkit.Root(), dir), visit))(t)
	}
}

func TestAdviceSuitsEveryFace(t *testing.T) {
	commandOnly := regexp.MustCompile(`\bquarry [a-z]+|\bflags?\b.* |more memory|raise the budget|use the strategy|those pins`)
	flag := regexp.MustCompile(`\B--[a-z][a-z-]*`)
	schema := read(t, filepath.Join(testkit.Root(), "bindings", "protocol.schema.json"))
	flags := 0
	sharedTexts(t, func(path, text string) {
		if commandOnly.MatchString(advice.Page.Say("a fault; " + text)) {
			t.Errorf("%s: the page cannot follow %q; make it a constant of package advice", path, text)
		}
		for _, name := range flag.FindAllString(text, -1) {
			flags++
			field := advice.Protocol.Say(name)
			if strings.HasPrefix(field, `"`) && !strings.Contains(schema, field+": {") {
				t.Errorf("%s: the protocol has no field %s for %s; say in package advice what it has instead", path, field, name)
			}
		}
	})
	if flags < 10 {
		t.Errorf("only %d flags were found", flags)
	}
}
