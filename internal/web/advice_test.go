package web

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

func TestAdviceIsForThePage(t *testing.T) {
	for _, tt := range [][2]string{
		{"too many keys; raise --key-budget, or use fewer locks", "too many keys; use fewer locks"},
		{"it is too large; allow more memory or use a smaller board", "it is too large; use a smaller board"},
		{"no\n  note: it gave up; raise --key-budget to be sure", "no\n  note: it gave up; only the command line can mend that"},
		{`my --x.txt:2: no tile; give "a --b" or "c" a tag`, `my --x.txt:2: no tile; give "a --b" or "c" a tag`},
		{"this is not a replay; use a file that quarry chase --replay wrote", "this is not a replay; choose a file that was saved from a chase"},
		{"walls cut off 1; --collect asks for every one", "walls cut off 1; " + collectControl + " asks for every one"},
	} {
		text, want := tt[0], tt[1]
		if got := plain(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

// A missing tileset is noticed when the maps are read, and a missing image only when they are drawn.
func TestOpeningNamesTheFileThatWasLeftOut(t *testing.T) {
	for _, missing := range []string{"village.tsx", "village.png"} {
		files := map[string][]byte{}
		for _, name := range []string{"thornby.tmx", "village.tsx", "village.png"} {
			files[name] = testkit.Must(os.ReadFile(filepath.Join(testkit.Root(), "examples", "village", name)))(t)
		}
		delete(files, missing)
		s := testkit.Must(New(Options{}))(t)
		id, err := s.upload(t.Context(), files)
		if err == nil {
			_, err = s.open(t.Context(), opening{project: project{Set: id}})
		}
		want := strconv.Quote(missing) + " was not opened together with the map; choose it too"
		if err == nil || !strings.HasPrefix(plain(err.Error()), want) {
			t.Errorf("without %s the error is %v, want %s", missing, err, want)
		}
	}
}

// Every text in the packages whose messages can reach the page is tried as a way to mend something.
func TestNoMessageOfTheLibraryAdvisesAFlag(t *testing.T) {
	advice := regexp.MustCompile(`(^|\s)--[a-z]|\bquarry (legend|net|chase|learn|check|generate)\b|` +
		`more memory|raise the budget|use the strategy|those pins`)
	tried := 0
	try := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		for node := range ast.Preorder(testkit.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0))(t)) {
			literal, is := node.(*ast.BasicLit)
			if !is || literal.Kind != token.STRING {
				continue
			}
			text := testkit.Must(strconv.Unquote(literal.Value))(t)
			if got := plain("a fault; " + text); advice.MatchString(got) {
				t.Errorf("%s: the page would say %q", path, got)
			} else if advice.MatchString(text) {
				tried++
			}
		}
		return nil
	}
	for _, dir := range strings.Fields(`tilemap mapfile generate playable chase rulebook internal/api internal/format internal/gen
		internal/rules internal/pursuit internal/petri internal/inventory internal/draw`) {
		testkit.Must(0, filepath.WalkDir(filepath.Join(testkit.Root(), dir), try))(t)
	}
	if tried < 10 {
		t.Errorf("only %d texts with such advice were found", tried)
	}
}
