package main

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
)

const libraryPackage = "./bindings/c"

// A target is a system and a processor, by Go's names.
type target struct{ system, arch string }

func (t target) String() string { return t.system + "-" + t.arch }

func (t target) env() []string { return []string{"GOOS=" + t.system, "GOARCH=" + t.arch} }

// A platform says how the library is built for a target, and what other tools call that.
type platform struct{ compiler, wheel, dotnet string }

// platforms lists the targets that have a library. Zig links against an old glibc, so that the library runs on old systems too.
var platforms = map[target]platform{
	{"linux", "amd64"}:   {"zig cc -target x86_64-linux-gnu.2.17", "x86_64", "linux-x64"},
	{"linux", "arm64"}:   {"zig cc -target aarch64-linux-gnu.2.17", "aarch64", "linux-arm64"},
	{"darwin", "amd64"}:  {"zig cc -target x86_64-macos.12.0", "macosx_12_0_x86_64", "osx-x64"},
	{"darwin", "arm64"}:  {"zig cc -target aarch64-macos.12.0", "macosx_12_0_arm64", "osx-arm64"},
	{"windows", "amd64"}: {"x86_64-w64-mingw32-gcc", "win_amd64", "win-x64"},
	{"windows", "arm64"}: {"zig cc -target aarch64-windows-gnu", "win_arm64", "win-arm64"},
}

// compiler returns the command of the C compiler. For this machine's own target, CC may name another.
func (t target) compiler() string {
	if t == (target{runtime.GOOS, runtime.GOARCH}) {
		return cmp.Or(os.Getenv("CC"), platforms[t].compiler)
	}
	return platforms[t].compiler
}

func (t target) libraryEnv() []string { return append(t.env(), "CGO_ENABLED=1", "CC="+t.compiler()) }

// libraryName returns the name of the library's file, and the C linker's flags, by which the file records that name.
func (t target) libraryName() (name, flags string) {
	switch t.system {
	case "windows":
		return "quarry.dll", ""
	case "darwin":
		stubs, _ := filepath.Abs("internal/dev/release/macos") // the working folder has been read already
		return "libquarry.dylib", fmt.Sprintf(`-Wl,-install_name,@rpath/libquarry.dylib "-L%s" "-F%[1]s"`, stubs)
	}
	return "libquarry.so", "-Wl,-soname,libquarry.so"
}

// library returns the path of a target's library, which it builds once.
func (r *release) library(t target) (string, error) {
	name, linker := t.libraryName()
	built := filepath.Join(r.work, "library-"+t.String(), name)
	if _, err := os.Stat(built); err == nil {
		return built, nil
	}
	flags := fmt.Sprintf("-s -w -X main.version=%s -extldflags '%s'", r.version, linker)
	_, err := run(t.libraryEnv(),
		"go", "build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags", flags, "-o", built, libraryPackage)
	return built, err
}

func (r *release) addLibrary(c *contents, folder string, t target) {
	built, err := r.library(t)
	c.err = cmp.Or(c.err, err)
	c.copyFile(path.Join(folder, filepath.Base(built)), built)
}
