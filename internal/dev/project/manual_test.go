package project

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

var (
	link    = regexp.MustCompile(`\]\(([^)#:]*)#?([^):]*)\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)`)
	notSlug = regexp.MustCompile(`[^\w -]`)
	goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")
)

func read(t *testing.T, path string) string { return string(testkit.Must(os.ReadFile(path))(t)) }

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for _, page := range testkit.Manual(t) {
		for _, parts := range link.FindAllStringSubmatch(read(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), parts[1])
			if parts[1] == "" {
				target = page
			}
			named := func(h []string) bool {
				return strings.ReplaceAll(notSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == parts[2]
			}
			_, err := os.Stat(target)
			if err != nil || parts[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(read(t, target), -1), named) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), parts[0])
			}
		}
	}
}

func TestTheManualsGoIsFromExamples(t *testing.T) {
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	all := ""
	for _, pattern := range []string{"examples/*/*.go", "*/example*_test.go"} {
		for _, path := range testkit.Must(filepath.Glob(filepath.Join(testkit.Root(), pattern)))(t) {
			all += read(t, path)
		}
	}
	for _, page := range testkit.Manual(t) {
		for _, block := range goBlock.FindAllStringSubmatch(read(t, page), -1) {
			if !strings.Contains(squeeze(all), squeeze(block[1])) {
				t.Errorf("%s: no example has:\n%s", filepath.Base(page), block[1])
			}
		}
	}
}
