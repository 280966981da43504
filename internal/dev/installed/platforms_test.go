//go:build installed

package installed

import (
	"debug/macho"
	"debug/pe"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/cases"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// folderOf unpacks the archive of the command, or with the prefix "quarry-c" that of the library, and returns the folder in it.
func folderOf(t *testing.T, prefix, target string) string {
	name := prefix + "-" + version + "-" + target
	return filepath.Join(unpack(t, name+".*"), name)
}

// testTarget tries a target's command and library, and returns the library's folder. The runner comes before each program.
func testTarget(t *testing.T, target, compiler, suffix string, runner ...string) string {
	command := append(slices.Clip(runner), filepath.Join(folderOf(t, "quarry", target), "quarry"+suffix))
	wantFirstMap(t, firstMap(t, command...))
	cases.Check(t, command[0], append(command[1:], "serve")...)

	dir := folderOf(t, "quarry-c", target)
	t.Setenv("LD_LIBRARY_PATH", dir)
	compile := func(source string) []string {
		words := append(strings.Fields(compiler), "-I.", source, "-L.", "-lquarry", "-o", "program"+suffix)
		run(t, dir, words[0], words[1:]...)
		return append(runner[1:len(runner):len(runner)], filepath.Join(dir, "program"+suffix))
	}
	write(t, filepath.Join(dir, "readme.c"), codeIn(t, filepath.Join(dir, "README.md"), "c")[0])
	wantFirstMap(t, run(t, dir, runner[0], compile("readme.c")...))
	cases.Check(t, runner[0], compile(inCheckout("bindings/c/testdata/serve.c"))...)
	return dir
}

func TestLinuxOnAMD64(t *testing.T) {
	dir := testTarget(t, "linux-amd64", "gcc", "", "env")
	wantFirstMap(t, run(t, dir, "luajit", "examples/map.lua"))

	game := filepath.Join(dir, "examples", "love", "main.lua")
	write(t, game, read(t, game)+read(t, inCheckout("internal/dev/installed/testdata/play.lua")))
	t.Setenv("ALSOFT_DRIVERS", "null")
	if printed := run(t, dir, "xvfb-run", "--auto-servernum", "love", "examples/love"); printed != "1 caught on level 2\n" {
		t.Errorf("the game prints %q, and a player who stands still must be caught", printed)
	}
}

func TestLinuxOnARM64InQEMU(t *testing.T) {
	testTarget(t, "linux-arm64", "zig cc -target aarch64-linux-gnu", "", "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")
}

func TestWindowsOnAMD64InWine(t *testing.T) {
	const compiler = "x86_64-w64-mingw32-gcc"
	prefix := t.TempDir()
	t.Setenv("WINEPREFIX", prefix)
	t.Setenv("WINEDEBUG", "-all")
	t.Setenv("WINEDLLOVERRIDES", "mscoree,mshtml=")                      // or Wine offers to download these
	t.Cleanup(func() { _ = exec.Command("wineserver", "--kill").Run() }) // it fails if this prefix's server has ended already
	run(t, prefix, "wine", "wineboot", "--init")
	run(t, prefix, compiler, "-shared", "-o", "drive_c/windows/system32/bcryptprimitives.dll",
		inCheckout("internal/dev/installed/testdata/bcryptprimitives.c"))
	testTarget(t, "windows-amd64", compiler, ".exe", "wine")
}

// These cannot be run here, so only their files are read.
func TestTheOtherLibrariesAreForTheirPlatforms(t *testing.T) {
	for target, cpu := range map[string]macho.Cpu{"darwin-amd64": macho.CpuAmd64, "darwin-arm64": macho.CpuArm64} {
		file := testkit.Must(macho.Open(filepath.Join(folderOf(t, "quarry-c", target), "libquarry.dylib")))(t)
		exports := slices.ContainsFunc(file.Symtab.Syms, func(s macho.Symbol) bool { return s.Name == "_quarry_call" })
		if file.Cpu != cpu || file.Type != macho.TypeDylib || !exports {
			t.Errorf("the library for %s is a %v for %v, and has quarry_call: %t", target, file.Type, file.Cpu, exports)
		}
	}
	path := filepath.Join(folderOf(t, "quarry-c", "windows-arm64"), "quarry.dll")
	file := testkit.Must(pe.Open(path))(t)
	if file.Machine != pe.IMAGE_FILE_MACHINE_ARM64 || file.Characteristics&pe.IMAGE_FILE_DLL == 0 {
		t.Errorf("the library for windows-arm64 has the header %+v", file.FileHeader)
	}
}
