package main

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// The forms are the normal ones of PEP 440.
func TestVersionsAreWrittenAsPythonWantsThem(t *testing.T) {
	for number, want := range map[string]string{
		"1.2.3":         "1.2.3",
		"1.2.3-rc.1":    "1.2.3rc1",
		"1.2.3-beta2":   "1.2.3b2",
		"0.0.0-test":    "0.0.0.dev0+test",
		"1.2.3+Build-7": "1.2.3+build.7",
	} {
		if got := pythonVersion(number); got != want {
			t.Errorf("%s is written %s, want %s", number, got, want)
		}
	}
}

func TestWhatIsMissingIsNamedBeforeAnyBuild(t *testing.T) {
	t.Chdir(testkit.Root())
	t.Setenv("PATH", "")
	for _, tt := range []struct {
		name string
		on   target
		want string
	}{
		{"c", target{"windows", "amd64"}, "needs x86_64-w64-mingw32-gcc"},
		{"csharp", target{"darwin", "arm64"}, "needs dotnet"},
		{"python", target{"plan9", "386"}, "not built for plan9/386"},
		{"ruby", target{"linux", "amd64"}, "there is no package"},
	} {
		r := release{targets: []target{tt.on}}
		if _, err := r.choose([]string{"program", tt.name}); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s for %v: got %v, want %q", tt.name, tt.on, err, tt.want)
		}
	}
}
