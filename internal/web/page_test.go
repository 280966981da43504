package web

import (
	"path/filepath"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/web/source"
)

func TestEmbeddedBuildIsFresh(t *testing.T) {
	built := testkit.Must(dist.ReadFile("dist/stamp"))(t)
	if string(built) != testkit.Must(source.Stamp("."))(t) {
		t.Error("the workshop's embedded build is stale; run npm install in internal/web/page, and then go generate ./internal/web")
	}
}

// Each file of tests is run in each browser, as in -run TestInBrowsers/firefox/chase.
func TestInBrowsers(t *testing.T) {
	testkit.Long(t)
	testkit.Data(t, "games") // Some of them open real projects.
	for _, browser := range []string{"chromium", "firefox"} {
		for _, file := range testkit.Must(filepath.Glob("page/test/*.test.js"))(t) {
			name := filepath.Base(file)
			t.Run(browser+"/"+name, func(t *testing.T) {
				t.Setenv("FIREFOX", "")
				if browser == "firefox" {
					t.Setenv("FIREFOX", testkit.Program(t, "firefox-esr"))
				}
				testkit.Workshop(t, "--test", "--test-reporter=spec", "test/"+name) // fails the test if one of its own does
			})
		}
	}
}
