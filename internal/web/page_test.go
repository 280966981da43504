package web

import (
	"strconv"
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

// The tests run in each browser, as in -run TestInBrowsers/firefox. They share a process, and so one start of the browser.
// The page's seeds differ between the browsers, so that a test which needs a lucky one shows up.
func TestInBrowsers(t *testing.T) {
	testkit.Long(t)
	testkit.Data(t, "games") // Some of them open real projects.
	for i, browser := range []string{"chromium", "firefox"} {
		t.Run(browser, func(t *testing.T) {
			t.Setenv("SEED", strconv.Itoa(i+1))
			t.Setenv("FIREFOX", "")
			if browser == "firefox" {
				t.Setenv("FIREFOX", testkit.Program(t, "firefox-esr"))
			}
			testkit.Workshop(t, "--test-reporter=spec", "test/all.js") // fails the test if one of its own does
		})
	}
}
