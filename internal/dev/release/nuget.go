package main

import (
	"os"
	"path"
	"path/filepath"
)

// nuget publishes one package, with the library of each target.
func (r *release) nuget() error {
	c := newContents(".")
	for _, t := range r.targets {
		r.addLibrary(c, path.Join("runtimes", platforms[t].dotnet, "native"), t)
	}
	c.addReadme("csharp.md")
	c.addLicences(".", nil, libraryPackage)
	if c.err != nil {
		return c.err
	}
	staged := filepath.Join(r.work, "nuget-staged")
	if err := os.CopyFS(staged, c.files); err != nil {
		return err
	}
	built := filepath.Join(r.work, "nuget")
	_, err := run(nil, "dotnet", "pack", "bindings/csharp/QuarryMaps", "--disable-build-servers", "--output", built,
		"--artifacts-path", filepath.Join(r.work, "dotnet"), "-p:Version="+r.number(), "-p:Staged="+staged)
	if err != nil {
		return err
	}
	return r.publishBuilt(built)
}
