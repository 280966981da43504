package main

import (
	"fmt"
	"io/fs"
	"path/filepath"
)

// publishPacked publishes some contents as one file.
func (r *release) publishPacked(name string, c *contents, pack func(fs.FS) ([]byte, error)) error {
	if c.err != nil {
		return c.err
	}
	data, err := pack(c.files)
	if err != nil {
		return err
	}
	return r.publish(name, data)
}

// publishArchive publishes a folder in the kind of archive that a system's users expect.
func (r *release) publishArchive(c *contents, t target) error {
	if t.system == "windows" {
		return r.publishPacked(c.folder+".zip", c, packZip)
	}
	return r.publishPacked(c.folder+".tar.gz", c, packTar)
}

// programs publishes the command for each target, with the manual and the examples.
func (r *release) programs() error {
	for _, t := range r.targets {
		c := newContents(fmt.Sprintf("quarry-%s-%s", r.version, t))
		env := append(t.env(), "CGO_ENABLED=0")
		built := filepath.Join(r.work, c.folder)
		stamp := "-s -w -X github.com/quarry-maps/quarry/internal/cli.version=" + r.version
		_, err := run(env, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags", stamp, "-o", built+"/", "./cmd/quarry")
		if err != nil {
			return err
		}
		c.copyFolder(".", built)
		c.copyFolder("docs", "docs")
		c.copyFolder("examples", "examples")
		c.copyFile("README.md", "README.md")
		c.addLicences(".", env, "./cmd/quarry")
		if err := r.publishArchive(c, t); err != nil {
			return err
		}
	}
	return nil
}

// cArchives publishes the library for each target, with its header.
func (r *release) cArchives() error {
	for _, t := range r.targets {
		c := newContents(fmt.Sprintf("quarry-c-%s-%s", r.version, t))
		r.addLibrary(c, ".", t)
		c.copyFile("quarry.h", "bindings/c/quarry.h")
		c.copyFolder("examples", "bindings/c/examples")
		c.copyFile("protocol.md", "docs/protocol.md")
		c.copyFile("protocol.schema.json", "bindings/protocol.schema.json")
		c.addReadme("c.md")
		c.addLicences(".", t.libraryEnv(), libraryPackage)
		if t.system == "windows" {
			c.add("quarry.def", []byte("LIBRARY quarry.dll\nEXPORTS\nquarry_call\nquarry_free\n"), nil)
		}
		if err := r.publishArchive(c, t); err != nil {
			return err
		}
	}
	return nil
}

func (r *release) tiled() error {
	c := newContents("quarry")
	c.copyFolder(".", "bindings/tiled/quarry")
	c.copyFile("LICENSE", "LICENSE")
	c.addReadme("tiled.md")
	return r.publishPacked("quarry-tiled-"+r.version+".zip", c, packZip)
}
