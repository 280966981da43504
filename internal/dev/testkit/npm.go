package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// InstallNPM builds the npm package with the release command, and returns a new project that has it installed.
func InstallNPM(t testing.TB) (project string) {
	t.Helper()
	Program(t, "npm")
	project = t.TempDir()
	release := exec.CommandContext(t.Context(), Build(t, "internal/dev/release"), "-version", "v0.0.0", "-packages", "npm", "-out", project)
	release.Dir = Root()
	if out, err := release.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if err := os.WriteFile(filepath.Join(project, "package.json"), []byte(`{"private": true, "type": "module"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	tarball := filepath.Join(project, "quarry-maps-0.0.0.tgz")
	Output(t, "", "npm", "install", "--prefix", project, "--offline", "--no-audit", "--no-fund", tarball)
	return project
}
