package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/quarry-maps/quarry/internal/dev/shrink"
)

const reactor = "./bindings/js/reactor"

var reactorEnv = []string{"GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0"}

// npm publishes the package for JavaScript, as the tarball that npm installs. It needs only Go.
func (r *release) npm() error {
	c := newContents("package")
	c.copyFolder("src", "bindings/js/src")
	module, err := r.module()
	c.add("src/quarry.wasm", module, err)
	manifest, err := npmManifest(r.number())
	c.add("package.json", manifest, err)
	c.addReadme("javascript.md")
	c.addLicences(".", reactorEnv, reactor)
	return r.publishPacked("quarry-maps-"+r.number()+".tgz", c, packTar)
}

// module returns the protocol as WebAssembly.
func (r *release) module() ([]byte, error) {
	path := filepath.Join(r.work, "quarry.wasm")
	flags := []string{"build", "-trimpath", "-buildvcs=false", "-buildmode=c-shared", "-tags", "reactor"}
	if _, err := run(reactorEnv, "go", append(flags, "-ldflags", "-w -X main.version="+r.version, "-o", path, reactor)...); err != nil {
		return nil, err
	}
	linked, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !shrink.Knows(runtime.Version()) {
		fmt.Fprintf(os.Stderr, "warning: the WebAssembly module is larger and slower than if it were built with %s\n", shrink.Toolchain)
		return linked, nil
	}
	return shrink.Module(linked)
}

// npmManifest returns package.json with its version, and without what only the checkout needs.
func npmManifest(version string) ([]byte, error) {
	text, err := os.ReadFile("bindings/js/package.json")
	if err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage // raw, since the order within "exports" matters
	if err := json.Unmarshal(text, &fields); err != nil {
		return nil, err
	}
	fields["version"] = json.RawMessage(strconv.Quote(version))
	delete(fields, "scripts")
	delete(fields, "devDependencies")
	return json.MarshalIndent(fields, "", "  ")
}
