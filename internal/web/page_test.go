package web

import (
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

func TestJobsInABrowser(t *testing.T) {
	testkit.Long(t)
	testkit.Workshop(t, "--test", "--test-reporter=spec", "test/jobs.test.js") // fails the test if one of its own does
}
