//go:build installed

package installed

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/cases"
)

const project = `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net8.0</TargetFramework>
    <Nullable>enable</Nullable>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <RestoreSources>%s</RestoreSources>
    <RestorePackagesPath>packages</RestorePackagesPath>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup>
    <PackageReference Include="QuarryMaps" Version="%s" />
  </ItemGroup>
</Project>`

func TestCSharpPackage(t *testing.T) {
	contents := unpack(t, "*.nupkg")

	t.Run("readme", func(t *testing.T) {
		dir := t.TempDir()
		forEngine := func(code string) bool {
			return strings.Contains(code, "using UnityEngine") || strings.Contains(code, "using Godot")
		}
		blocks := slices.DeleteFunc(codeIn(t, filepath.Join(contents, "README.md"), "csharp"), forEngine)
		write(t, filepath.Join(dir, "Program.cs"), strings.Join(blocks, "\n"))
		write(t, filepath.Join(dir, "Game.csproj"), fmt.Sprintf(project, os.Getenv("QUARRY_DIST"), version[1:]))
		run(t, dir, "cp", "-r", inCheckout("examples"), ".")
		run(t, dir, "dotnet", "build", "--disable-build-servers", "--output", "out")
		wantFirstMap(t, run(t, dir, "dotnet", "out/Game.dll"))
	})

	// The package's two files lie beside the program, as they do in Unity.
	built := t.TempDir()
	run(t, built, "dotnet", "build", inCheckout("bindings/csharp/Tests"), "--disable-build-servers", "--configuration", "Release",
		"--artifacts-path", t.TempDir(), "--output", built, "-p:Version="+version[1:])
	native := "runtimes/" + strings.Replace(host, "amd64", "x64", 1) + "/native/libquarry.so"
	run(t, contents, "cp", "lib/netstandard2.1/QuarryMaps.dll", native, built)
	tests := filepath.Join(built, "Tests.dll")
	for _, runtime := range []string{"dotnet", "mono"} {
		t.Run(runtime+" tests", func(t *testing.T) { t.Log(run(t, built, runtime, tests)) })
		t.Run(runtime+" cases", func(t *testing.T) { cases.CheckTyped(t, runtime, tests, "serve") })
	}
}
